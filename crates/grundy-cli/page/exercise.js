// One exercise of a lesson: choose whether to go first or second, and then win.

import { go } from "./address.js";
import { answer } from "./answers.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { settingsIn, stepKey } from "./lessons.js";
import { match } from "./match.js";
import { complete } from "./progress.js";
import { picture, standIn } from "./prose.js";
import { replay } from "./replay.js";
import { illustration } from "./scene.js";
import { gameOf } from "./words.js";

/** @import {State} from "./address.js" */
/** @import {Tree} from "./dom.js" */
/** @import {Exercise, Lesson} from "./lessons.js" */

/** @type {Record<string, string[]>} who must start for the student to win, by the outcome */
const WINNING_STARTS = { N: ["human"], P: ["computer"], L: ["human", "computer"] };

/**
 * @param {Lesson} lesson
 * @param {Exercise} exercise
 * @param {State} state
 * @param {Tree} onward the link to the next step
 */
export function exerciseStep(lesson, exercise, state, onward) {
  const { settings, lines } = state;
  const { step = "", first } = settings;
  const game = {
    ...gameOf(settingsIn(lesson, exercise.game, exercise.position)),
    misere: exercise.misere,
  };
  const solved = answer({ verb: "solve", ...game, outcomes: true });
  const start = replay({ verb: "play", ...game, play: { opponent: "human", lines: [] } });
  if (!solved.value || !start.value) return [standIn(solved) ?? standIn(start)];
  const winning = WINNING_STARTS[String(solved.value.fields.outcome)] ?? [];
  if (winning.length === 0)
    return [h("p", { class: "card bad" }, "This exercise cannot be won, whoever starts.")];

  const choose = (/** @type {string} */ first, anyway = "") =>
    go({ ...settings, first, anyway, seed: "", seen: "" });
  const isWrong = first !== undefined && !winning.includes(first);
  const isPlayed =
    first !== undefined && (!isWrong || Boolean(settings.anyway) || lines.length > 0);
  const { tree, winner } = isPlayed ? match(state, game, { first }, true) : {};
  if (winner === "human") complete(stepKey(lesson, step));
  const question = [
    h(
      "strong",
      {},
      isWrong || winner
        ? "Choose again: do you go first or second?"
        : "You can win this. Do you go first or second?",
    ),
    button("First", () => choose("human")),
    button("Second", () => choose("computer")),
    isWrong && !isPlayed && button("Play it and see why", () => choose(first, "on")),
  ];
  const wrong = `Going ${first === "human" ? "first" : "second"} loses here, however well you play.`;
  const asks = !isPlayed || isWrong || winner;
  const { view } = start.value;
  const task = h(
    "section",
    { class: "card task", key: "task", "aria-label": `Exercise ${step}`, "aria-live": "polite" },
    exercise.text && h("p", {}, exercise.text),
    !isPlayed && h("p", { class: "quiet" }, `${view.rule} ${view.ending}`),
    !isPlayed &&
      h(
        "div",
        { class: "still" },
        view.scene
          ? illustration(view.scene, innerWidth < 600 ? 8 : 17.5, view.position)
          : picture(view.picture),
      ),
    isWrong && h("p", { class: "bad" }, wrong),
    asks &&
      h(
        "div",
        { class: "tools" },
        winner === "human" ? [h("strong", { class: "good" }, "Solved."), onward] : question,
      ),
  );
  return [(asks || exercise.text) && task, tree];
}
