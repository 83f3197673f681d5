// Replays a game, and keeps the notes that spare the next replay its long searches.

import { call } from "./call.js";

/** @import {Call, Play, Replay} from "./call.js" */
/** @typedef {[number, number][][]} Notes for the start of a game, and for each of its lines */
/** @typedef {Call & {play: Play}} Game */

export class Replayer {
  /** @type {{setup: string, lines: string[], notes: Notes}} */
  #last = { setup: "", lines: [], notes: [] };

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   * @returns {Promise<Replay>}
   */
  async replay(game, signal) {
    const { lines } = game.play;
    const setup = JSON.stringify({ ...game, play: { ...game.play, lines: [], judged: false } });
    const fork = lines.findIndex((line, at) => line !== this.#last.lines[at]);
    const rounds = setup === this.#last.setup ? 1 + (fork < 0 ? lines.length : fork) : 0;
    let notes = this.#last.notes.slice(0, rounds);
    for (;;) {
      const reply = /** @type {Replay & {notes: Notes, unfinished?: true}} */ (
        await call({ ...game, play: { ...game.play, notes } }, signal)
      );
      notes = reply.notes;
      this.#last = { setup, lines, notes };
      if (!reply.unfinished) return reply;
    }
  }
}
