// The page's only contact with the solver, and the command that asks the same.

/** @import {Settings} from "./address.js" */
/** @import {Block} from "./prose.js" */
/** @import {View} from "./board.js" */

/**
 * @typedef {object} Call
 * @property {string} verb
 * @property {string[]} [words]
 * @property {Record<string, string>} [files]
 * @property {boolean} [misere]
 * @property {boolean} [outcomes]
 * @property {string} [from]
 * @property {string} [to]
 * @property {string} [where]
 * @property {string} [sum]
 * @property {number} [heaps]
 * @property {Play} [play]
 */
/**
 * @typedef {object} Play
 * @property {boolean} computer_first
 * @property {string} opponent
 * @property {boolean} as_right
 * @property {number} seed
 * @property {string[]} lines
 * @property {boolean} judged
 * @property {import("./replay.js").Notes} [notes]
 */
/** @typedef {string | number | boolean | null} Scalar an integer of over 15 digits is a string */
/** @typedef {{[name: string]: Scalar | Scalar[] | Scalar[][]}} Fields */
/** @typedef {{from: Scalar[], names: string[], axes: number[]}} Outline the axes that a table shows */
/** @typedef {{fields: Fields, prose: Block[], svg: string | null, outline?: Outline}} Report */
/** @typedef {{fields: Fields | null, prose: Block[]}} Happening */
/** @typedef {{rounds: Happening[][], prompt: string | null, offers: string[], view: View | null}} Replay */

/** The question was sound, but its answer lies past a limit. */
export class OutOfReach extends Error {}

/**
 * @template T
 * @param {Call} asked
 * @param {AbortSignal} [signal] aborting it stops the work
 * @returns {Promise<T>} rejected with the solver's message
 */
export async function call(asked, signal) {
  const response = await fetch("call", {
    method: "POST",
    body: JSON.stringify(asked),
    signal,
  }).catch((cause) => {
    throw new Error("The server does not answer. Is 'grundy serve' still running?", { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  const answer = await response.json();
  if (answer.error) throw new (answer.limit ? OutOfReach : Error)(answer.error);
  return answer;
}

/** @param {string | undefined} text */
function wordsOf(text) {
  return text?.match(/\S+/g) ?? [];
}

/**
 * The game that the settings name, without its position.
 * @param {Settings} settings
 */
export function gameOf({ game = "", file, text = "", misere }) {
  const isRuleText = /^[^:]*(\(|->|→)/.test(game);
  const words = isRuleText ? [game] : wordsOf(game);
  return { words, files: file ? { [file]: text } : {}, misere: Boolean(misere) };
}

/** @param {Settings} settings */
export function positionOf(settings) {
  const game = gameOf(settings);
  return { ...game, words: [...game.words, ...wordsOf(settings.position)] };
}

/** @param {Call} asked */
export function commandOf({
  verb,
  words = [],
  misere,
  outcomes,
  from,
  to,
  where,
  sum,
  heaps,
  play,
}) {
  const options = [
    ...(from ? ["--from", from] : []),
    ...(to ? ["--to", to] : []),
    ...(where ? ["--where", where] : []),
    ...(sum ? ["--sum", sum] : []),
    ...(heaps ? ["--heaps", String(heaps)] : []),
    ...(misere ? ["--misere"] : []),
    ...(outcomes ? ["--outcomes"] : []),
    ...(play?.computer_first ? ["--first", "computer"] : []),
    ...(play?.opponent ? ["--opponent", play.opponent] : []),
    ...(play?.as_right ? ["--as", "right"] : []),
    ...(play?.seed ? ["--seed", String(play.seed)] : []),
  ];
  /** @param {string} word */
  const quoted = (word) =>
    /^[\w.,:=+/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["grundy", verb, ...words, ...options].map(quoted).join(" ");
}
