// The games that the solver knows, and their openings and examples as the settings of a link.

import { pick } from "./address.js";
import { answer } from "./answers.js";
import { fileIn, filled, valuesIn } from "./opening.js";
import { fileOf, gameOf, isRuleText, withOwnRule } from "./words.js";

/** @import {Settings} from "./address.js" */
/** @import {Answer} from "./answers.js" */
/** @import {Opening} from "./opening.js" */
/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} title
 * @property {string} kind
 * @property {string} summary
 * @property {string} notation
 * @property {string} rules
 * @property {string} method
 * @property {string} source
 * @property {string[]} verbs
 * @property {string[][]} examples
 * @property {Record<string, string>} parameters
 * @property {Record<string, string>} files
 * @property {Opening} opening
 * @property {Opening} study
 * @property {string} to
 * @property {import("./layout.js").Scene | null} picture
 */
/**
 * What applies to the game that some words name.
 * @typedef {object} About
 * @property {string[]} verbs
 * @property {boolean} combinatorial
 * @property {boolean} partizan
 * @property {boolean} misere
 * @property {boolean} bounded whether a game without a table takes a size
 * @property {string[]} game_words the words without the positions
 * @property {boolean} many_numbers whether positions differ in how many numbers they have
 */

/** What the visitor has chosen for every game. */
export const PREFERENCES = ["opponent", "misere", "colours"];

/** @type {Entry[]} */
let entries = [];

/** @returns {Answer<{games: Entry[]}>} */
export function catalogue() {
  /** @type {Answer<{games: Entry[]}>} */
  const own = answer({ verb: "gallery" });
  entries = own.value?.games ?? entries;
  return own;
}

/**
 * @param {Settings} settings
 * @returns {Answer<About>}
 */
export function about(settings) {
  return answer({ verb: "about", ...gameOf(settings) });
}

/** @param {string} name */
export function builtInFile(name) {
  return entries.find(({ files }) => Object.hasOwn(files, name))?.files[name];
}

/** @param {Settings} settings */
export function entryOf({ game = "" }) {
  const isOwn =
    isRuleText(game) || fileOf({ game: game.trim().split(" ")[0].replace("example:", "") });
  const name = isOwn ? "rule" : game.trim().toLowerCase().split(/[:\s]/)[0];
  return entries.find((entry) => entry.name === name);
}

/**
 * @param {Entry} entry
 * @param {string} tab
 */
export function openingOf(entry, tab) {
  return tab === "explore" ? entry.study : entry.opening;
}

/**
 * The settings of a link as the page's controls show them, which is how they are used.
 * @param {Settings} linked
 * @param {string} tab
 * @returns {Settings}
 */
export function asShown(linked, tab) {
  const settings = withOwnRule(linked);
  const entry = entryOf(settings);
  if (!entry || `${settings.game} ${settings.position}`.includes("example:"))
    return { ...settings, tab };
  // The position may fit the opening though the game does not, and a name in it is still one word.
  const opening = openingOf(entry, tab);
  const own = valuesIn(opening, settings);
  const values = own ?? valuesIn(opening, { ...settings, game: opened(entry, { tab }).game });
  const words = values && filled(opening, values, fileOf(settings));
  return { ...settings, tab, ...(own ? words : words && { position: words.position }) };
}

/**
 * @param {Entry} entry
 * @param {Settings} now
 * @returns {Settings}
 */
export function opened(entry, now) {
  const opening = openingOf(entry, now.tab ?? "");
  const [file, values] = [fileIn(opening), opening.map(({ values }) => values[0])];
  return {
    tab: now.tab,
    ...filled(opening, values, file),
    ...(file && { file, text: builtInFile(file) }),
    to: now.tab === "explore" ? entry.to : "",
    ...pick(now, PREFERENCES),
  };
}

/** @param {string[]} example */
function wordsAndOptions(example) {
  const at = example.findIndex((word) => word.startsWith("--"));
  return at < 0 ? [example, []] : [example.slice(0, at), example.slice(at)];
}

/**
 * An example's command line as settings. A built-in file becomes one that can be edited.
 * @param {string[]} example
 * @param {Settings} now
 * @returns {Settings}
 */
function settingsOf(example, now) {
  const [[verb, ...words], options] = wordsAndOptions(example);
  // An example to explore is about one ending.
  const settings = pick(now, now.tab === "explore" ? ["tab"] : ["tab", ...PREFERENCES]);
  for (const [index, option] of options.entries()) {
    if (option === "--to" || option === "--from") settings[option.slice(2)] = options[index + 1];
    if (option === "--misere" || option === "--outcomes") settings[option.slice(2)] = "on";
  }
  if (verb === "check") settings.claim = words.pop();
  if (["prove", "quotient", "list"].includes(verb)) settings[verb] = "on";
  const file = words.map((word) => word.match(/^example:([\w.-]+)/)?.[1]).find(Boolean);
  const [game, ...position] = words.map((word) => word.replace(`example:${file}`, file ?? ""));
  return { ...settings, game, position: position.join(" "), file, text: file && builtInFile(file) };
}

/**
 * The examples that mean something in the section of `now`.
 * @param {Entry} entry
 * @param {Settings} now
 */
export function examplesOf(entry, now) {
  const played = entry.verbs.includes("drill") ? ["play", "solve", "random"] : ["play"];
  const fits = (/** @type {string[]} */ [verb]) =>
    now.tab === "explore" ? verb !== "play" : played.includes(verb);
  return entry.examples.filter(fits).map((words) => {
    const settings = settingsOf(words, now);
    const notes = [
      settings.to && now.tab === "explore" && `up to ${settings.to}`,
      words.includes("--misere") && "misère",
    ];
    const shown = wordsAndOptions(words)[0].slice(now.tab === "explore" ? 0 : 1);
    const text = shown.join(" ").replaceAll("example:", "");
    return { text: [text, ...notes].filter(Boolean).join(", "), settings };
  });
}
