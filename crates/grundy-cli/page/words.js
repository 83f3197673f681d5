// From the settings of a link to the words and files of a call.

/** @import {Settings} from "./address.js" */

const FILE_WORD = /^(?!example:)([^\s=(]+?\.(?:game|dot|gv|csv|tsv|txt))(?::|$)/i;
const OWN_RULE = "my.game";

/**
 * Double quotes keep a name together.
 * @param {string} text
 */
export function wordsIn(text) {
  const words = [...text.matchAll(/["“]([^"“”]*)["”](?=\s|$)|\S+/g)];
  return words.map(([whole, quoted]) => quoted ?? whole).filter(Boolean);
}

/** @param {string} game */
export function isRuleText(game) {
  return /^[^:]*(\(|->|→)/.test(game);
}

/** @param {Settings} settings */
function wordsOf({ game = "", position = "" }) {
  return [...(isRuleText(game) ? [game] : wordsIn(game)), ...wordsIn(position)];
}

/**
 * The file that the words name, whose text the settings hold.
 * @param {Settings} settings
 */
export function fileOf(settings) {
  const words = wordsOf(settings);
  if (settings.file && words.includes(settings.file)) return settings.file;
  return words.map((word) => word.match(FILE_WORD)?.[1]).find(Boolean);
}

/**
 * A link may hold the text of a rule that nothing names. That is then the game.
 * @param {Settings} settings
 */
export function withOwnRule(settings) {
  const isNameless = settings.text && !settings.file && !fileOf(settings);
  return isNameless ? { ...settings, game: OWN_RULE, file: OWN_RULE } : settings;
}

/** @param {Settings} settings */
export function gameOf(settings) {
  const file = fileOf(settings);
  return { words: wordsOf(settings), files: file ? { [file]: settings.text ?? "" } : {} };
}
