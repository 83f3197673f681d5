// A game in progress: the board, the coach's words, and the buttons.

import { go } from "./address.js";
import { Board, moveButton } from "./board.js";
import { positionOf } from "./call.js";
import { button, field, fill, form, html, set, textBox, tick } from "./dom.js";
import { command, problem, prose } from "./prose.js";
import { Replayer } from "./replay.js";

/** @import {Settings, State} from "./address.js" */
/** @import {Move, View} from "./board.js" */
/** @import {Happening, Replay} from "./call.js" */

/** These lines have buttons of their own. */
const TOOLS = ["hint", "why", "undo"];

/**
 * @param {Happening[]} round what one line of the player's brought
 * @param {View | null} view with one, boards in text and the advice on typing are left out
 */
function said(round, view) {
  return round.flatMap(({ fields, prose: blocks }) => {
    if (!view) return prose(blocks);
    if (!fields) return prose(blocks.filter((block) => block.text && block.tone !== "plain"));
    const isOnBoard =
      fields.event === "undo" || (fields.event === "hint" && view.scene?.frames.length);
    return prose(isOnBoard ? blocks.filter((block) => !block.lines) : blocks);
  });
}

export class Match {
  /** @type {State} */
  #state = { settings: {}, lines: [] };
  /** @type {Replay | null} */
  #replay = null;
  #replayer = new Replayer();
  /** @param {Move} move */
  #play = (move) => this.#say(`to ${move.to}`);
  #board = new Board(this.#play);
  #status = html("p", { class: "status", "aria-live": "polite" });
  #latest = html("div", { class: "latest", role: "log" });
  #earlier = html("div");
  #history = html("details", {}, html("summary", {}, "Earlier"), this.#earlier);
  #offers = html("div", { class: "choices" });
  #moveList = html("div", { class: "choices" });
  #typed = textBox("line");
  #typing = form(
    ({ line }) => this.#say(line),
    field("Type a move", this.#typed, "wide"),
    html("button", {}, "Send"),
  );
  #more = html(
    "details",
    {},
    html("summary", {}, "List or type the moves"),
    this.#moveList,
    this.#typing,
  );
  #asking = ["Hint", "Why"].map((word) => button(word, () => this.#say(word.toLowerCase())));
  #undo = button("Undo", () => this.#takeBack());
  #colours = set(tick("colours", "Mark the moves by result"), {
    change: () => this.#switchColours(),
  });
  #unmarked = html("p", { class: "quiet", hidden: true });
  #footer = html("div");
  element = html(
    "div",
    { class: "match" },
    html(
      "section",
      { class: "card", "aria-label": "Game" },
      this.#status,
      this.#board.element,
      this.#unmarked,
      this.#offers,
      html(
        "div",
        { class: "tools" },
        ...this.#asking,
        this.#undo,
        button("Start again", () => go(this.#state.settings)),
      ),
    ),
    html("section", { class: "card coach" }, html("h2", {}, "Coach"), this.#latest, this.#history),
    html(
      "section",
      { class: "card moves", "aria-label": "Moves" },
      this.#colours,
      this.#more,
      this.#footer,
    ),
  );

  /**
   * @param {State} state
   * @param {Settings} game the settings that name the game and the players
   * @param {AbortSignal} signal
   * @returns {Promise<string | undefined>} the winner, once there is one
   */
  async show(state, game, signal) {
    const play = {
      computer_first: game.first === "computer" && game.opponent !== "human",
      opponent: game.opponent ?? "",
      as_right: game.side === "right",
      seed: Number(game.seed ?? 0),
      lines: state.lines,
      judged: Boolean(state.settings.colours),
    };
    const asked = { verb: "play", ...positionOf(game), play };
    this.#state = state;
    set(this.element, { "aria-busy": "true" });
    try {
      this.#replay = await this.#replayer.replay(asked, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#replay = null;
      fill(this.#latest, problem(error));
    }
    set(this.element, { "aria-busy": "false", "data-failed": !this.#replay });
    fill(this.#footer, command(asked));
    if (!this.#replay) return;
    this.#draw(this.#replay, play.judged);
    const end = this.#replay.rounds.flat().find((event) => event.fields?.event === "end");
    return end?.fields?.winner?.toString();
  }

  /**
   * @param {Replay} replay
   * @param {boolean} judged
   */
  #draw({ rounds, prompt, offers, view }, judged) {
    const who = prompt?.replace(/[:\s]+$/, "") ?? "The game is over";
    fill(
      this.#status,
      html("strong", {}, who),
      view && html("span", {}, `Position: ${view.position}`),
    );
    this.#board.element.hidden = this.#colours.hidden = !view;
    if (view) this.#board.show(view);
    const unmarked = view?.moves.filter((move) => !move.result).length ?? 0;
    const which = unmarked === view?.moves.length ? "these" : "the unmarked";
    this.#unmarked.textContent = `The results of ${which} moves are not known yet.`;
    this.#unmarked.hidden = !judged || unmarked === 0;
    const moves = view?.moves.map((move) => moveButton(move, this.#play)) ?? [];
    fill(
      this.#moveList,
      ...moves,
      view && !view.complete && html("p", {}, "There are more; type the one you want."),
    );
    this.#typed.value = "";
    this.#typed.placeholder = view?.how_to_move ?? "";
    this.#more.open ||= !view?.scene || judged;
    this.#typing.hidden = !prompt;
    this.#offer(offers.filter((line) => !TOOLS.includes(line)));
    for (const [index, own] of [...this.#asking, this.#undo].entries()) {
      own.disabled = !prompt || !(view || offers.includes(TOOLS[index]));
    }
    if (view || !prompt) this.#undo.disabled = this.#state.lines.length === 0;
    /** @type {HTMLInputElement} */ (this.#colours.control).checked = judged;

    const told = rounds.map((round) => said(round, view));
    fill(this.#latest, ...(told.pop() ?? []));
    fill(
      this.#earlier,
      ...told.reverse().map((round) => html("div", { class: "round" }, ...round)),
    );
    this.#history.hidden = told.length === 0;
  }

  /**
   * Buttons that stay the same are kept, and with them the keyboard's focus.
   * @param {string[]} lines
   */
  #offer(lines) {
    this.#offers.hidden = lines.length === 0;
    const shown = [...this.#offers.children].map((own) => own.textContent);
    if (shown.join("\n") === lines.join("\n")) return;
    fill(
      this.#offers,
      ...lines.map((line) => button(line, () => this.#say(line), { class: "primary" })),
    );
  }

  /** @param {string} line */
  #say(line) {
    const isReady = this.element.getAttribute("aria-busy") !== "true";
    if (isReady && line.trim()) go(this.#state.settings, [...this.#state.lines, line]);
  }

  /** A finished game takes no more lines, so its last one is dropped instead. */
  #takeBack() {
    if (this.#replay?.prompt) this.#say("undo");
    else go(this.#state.settings, this.#state.lines.slice(0, -1));
  }

  #switchColours() {
    const { settings, lines } = this.#state;
    go({ ...settings, colours: settings.colours ? "" : "on" }, lines);
  }
}
