// What the coach has said, round by round.

import { fold } from "./controls.js";
import { h } from "./dom.js";
import { prose } from "./prose.js";

/** @import {Child} from "./dom.js" */
/** @import {Happening, Replay} from "./replay.js" */

/**
 * A round as two parts: up to the computer's reply, and from it on.
 * @param {Happening[]} round
 */
export function halves(round) {
  const at = round.findIndex(
    ({ fields }) => fields?.event === "move" && fields.player === "computer",
  );
  return at < 0 ? [round, []] : [round.slice(0, at), round.slice(at)];
}

/** @param {Happening[]} happenings */
export function hasMistake(happenings) {
  return happenings.some(
    ({ fields }) => fields?.verdict === "mistake" && fields.player === "human",
  );
}

/**
 * Boards in text are left out, since the page has its own.
 * @param {Happening[]} happenings
 * @param {boolean} showsIdea whether the board now shows what a hint would
 */
function said(happenings, showsIdea) {
  const drawn = ["undo", "toss", showsIdea && "hint"];
  return happenings.flatMap(({ fields, prose: blocks }) => {
    const isDrawn = !fields || drawn.includes(String(fields.event));
    return prose(isDrawn ? blocks.filter((block) => !block.lines) : blocks);
  });
}

/**
 * @param {Replay} replay
 * @param {boolean} isReplyHidden whether the board is still the one before the computer's reply
 * @param {Child} trouble
 */
export function coach({ rounds: [[, ...start], ...later], view }, isReplyHidden, trouble) {
  // The first event tells the rules, which the page shows apart.
  const rounds = [start, ...later];
  const last = rounds.pop() ?? [];
  const [own, reply] = halves(last);
  // The explanation of a mistake is about the board before the reply, and leaves with it.
  const isPast = !isReplyHidden && hasMistake(own) && reply.length > 0;
  if (isPast) rounds.push(own);
  const showsIdea = Boolean(view.scene?.frames.length);
  const latest = said(isReplyHidden ? own : isPast ? reply : last, showsIdea);
  const earlier = rounds.map((round) => said(round, showsIdea)).filter((round) => round.length > 0);
  const invitation = h("p", { class: "quiet" }, "Make your move, or ask for a hint.");
  const history = () => earlier.reverse().map((round) => h("div", { class: "round" }, round));
  return h(
    "section",
    { class: "card coach", key: "coach" },
    h("h2", {}, "Coach"),
    trouble,
    h(
      "div",
      { class: "latest", role: "log" },
      latest.length > 0 || isReplyHidden ? latest : invitation,
    ),
    earlier.length > 0 && fold("Earlier", history),
  );
}
