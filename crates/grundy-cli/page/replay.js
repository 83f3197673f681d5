// Replays a game, and keeps the notes that spare the next replay its long searches.

import { result } from "./answers.js";

/** @import {Answer, Call, Fields} from "./answers.js" */
/** @import {Block} from "./prose.js" */
/** @typedef {[number, number][][]} Notes for the start of a game, and for each of its lines */
/**
 * @typedef {object} Play
 * @property {boolean} [computer_first]
 * @property {string} [opponent]
 * @property {boolean} [as_right]
 * @property {number} [seed]
 * @property {string[]} lines
 * @property {boolean} [judged]
 * @property {Notes} [notes]
 */
/** @typedef {Call & {play: Play}} Game */
/** @typedef {{fields: Fields | null, prose: Block[]}} Happening */
/**
 * @typedef {object} Replay
 * @property {Happening[][]} rounds
 * @property {string | null} prompt
 * @property {import("./board.js").View} view
 * @property {Notes} notes
 * @property {true} [unfinished]
 */

/** @type {{setup: string, lines: string[], notes: Notes}} */
let last = { setup: "", lines: [], notes: [] };

/**
 * What stays the same throughout one game.
 * @param {Game} game
 */
export function setupOf(game) {
  return JSON.stringify({ ...game, play: { ...game.play, lines: [], judged: false } });
}

/**
 * @param {Game} game
 * @returns {Answer<Replay>}
 */
export function replay(game) {
  return result(game, async (call) => {
    const [setup, { lines }] = [setupOf(game), game.play];
    const fork = lines.findIndex((line, at) => line !== last.lines[at]);
    const rounds = setup === last.setup ? 1 + (fork < 0 ? lines.length : fork) : 0;
    let notes = last.notes.slice(0, rounds);
    for (;;) {
      /** @type {Replay} */
      const reply = await call({ ...game, play: { ...game.play, notes } });
      notes = reply.notes;
      last = { setup, lines, notes };
      if (!reply.unfinished) return reply;
    }
  });
}
