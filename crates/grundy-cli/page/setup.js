// What Play, Explore and Worksheets share: the gallery, and then one game with its settings.

import { go, link, pick } from "./address.js";
import {
  PREFERENCES,
  about,
  asShown,
  catalogue,
  entryOf,
  examplesOf,
  openingOf,
} from "./catalogue.js";
import { bound, choice, field, fold, form, stepper, textBox } from "./controls.js";
import { h } from "./dom.js";
import { draftOf, keep, recall } from "./drafts.js";
import { gallery } from "./gallery.js";
import { fileOpener } from "./opener.js";
import { filled, valuesIn } from "./opening.js";
import { paragraph, standIn } from "./prose.js";
import { fileOf } from "./words.js";

/** @import {Settings, State} from "./address.js" */
/** @import {About, Entry} from "./catalogue.js" */
/** @import {Child} from "./dom.js" */
/** @import {Draft} from "./drafts.js" */
/** @import {Opening} from "./opening.js" */
/**
 * @typedef {object} Section
 * @property {string} tab
 * @property {string} verb the gallery has the games with this verb
 * @property {string} heading over the gallery
 * @property {string} lead
 * @property {string[]} names the settings of its form, beside those that name the game
 * @property {string} action what the form's button says
 * @property {boolean} isFormFirst
 * @property {boolean} [isPositionless]
 * @property {(draft: Draft, about: About) => (Child | Child[])[]} controls
 * @property {(state: State, about: About) => (Child | Child[])[]} content
 */

const NAMING = ["game", "position", "file", "text"];

/** @param {Draft} draft */
export function endingField(draft) {
  return field(
    "The last move",
    choice(bound(draft, "misere"), { "": "wins", on: "loses (misère)" }),
  );
}

/**
 * A control for each setting of the opening, if the words fit it.
 * @param {Opening} opening
 * @param {Draft} draft
 * @param {(value: string, isInGame: boolean) => boolean} isUsed
 */
function settingControls(opening, draft, isUsed) {
  // Half-typed values may not fit, so they are kept beside the words.
  /** @type {string[] | undefined} */
  const values = draft.values.pieces
    ? JSON.parse(draft.values.pieces)
    : valuesIn(opening, draft.values);
  return (
    values &&
    opening.flatMap(({ label, values: options }, at) => {
      const isInGame = !opening
        .slice(0, at)
        .some((own) => !own.label && own.values[0].includes(" "));
      if (!label || !isUsed(options[0], isInGame)) return [];
      const set = (/** @type {string} */ value) => {
        const pieces = values.with(at, value);
        draft.change({
          ...filled(opening, pieces, fileOf(draft.values)),
          pieces: JSON.stringify(pieces),
        });
      };
      const binding = { name: `setting-${at}`, value: values[at], set };
      if (options.length > 1)
        return field(label, choice(binding, Object.fromEntries(options.map((own) => [own, own]))));
      const isCount = /^(0|[1-9]\d{0,3})$/.test(options[0]);
      return isCount
        ? stepper(label, binding)
        : field(label, textBox(binding), options[0].length > 14 ? "wide" : "");
    })
  );
}

/** @param {Draft} draft */
function wordBoxes(draft) {
  return Object.entries({ game: "Game", position: "Position" }).map(([name, label]) => {
    const set = (/** @type {string} */ value) => draft.change({ [name]: value, pieces: "" });
    return field(label, textBox({ ...bound(draft, name), set }), "wide");
  });
}

/** @param {Draft} draft */
function editor(draft) {
  const file = fileOf(draft.values);
  const rows = Math.min(12, Math.max(4, (draft.values.text ?? "").split("\n").length));
  return [
    file && field(`Text of ${file}`, textBox(bound(draft, "text"), { rows, wrap: "off" }), "full"),
    file && fileOpener((text) => draft.change({ text })),
  ];
}

/**
 * @param {Entry} entry
 * @param {Settings} settings
 * @param {boolean} hasExamples
 */
function description(entry, settings, hasExamples) {
  const examples = (hasExamples ? examplesOf(entry, settings) : []).map(({ text, settings }) =>
    h("a", { class: "example", href: link(settings) }, text),
  );
  return [
    examples.length > 0 && h("nav", { class: "examples full", "aria-label": "Examples" }, examples),
    fold("Rules, method and source", () => [
      paragraph(entry.rules),
      paragraph(`It is written \`${entry.notation}\`.`),
      Object.entries(entry.parameters).map(([name, meaning]) =>
        paragraph(`\`${name}\`: ${meaning}`),
      ),
      paragraph(`Method: ${entry.method}`),
      paragraph(`Source: ${entry.source}`),
    ]),
  ];
}

/**
 * The way back to the last place at which something was typed in this section.
 * @param {Section} section
 * @param {Settings} settings
 */
function wayBack({ tab, names }, settings) {
  const [typedAt, here] = [
    recall(`typed ${tab}`),
    link(pick(settings, ["tab", ...NAMING, ...names])),
  ];
  return (
    typedAt && typedAt !== here && h("a", { href: typedAt, key: "typed" }, "Back to what you typed")
  );
}

/**
 * @param {Section} section
 * @param {Settings} settings
 * @param {Entry | undefined} entry
 * @param {About | undefined} applies
 */
function settingsCard(section, settings, entry, applies) {
  const { tab, names, action, isPositionless } = section;
  const own = draftOf(tab, settings, [...NAMING, ...names]);
  const noteAt = (/** @type {Settings} */ place) =>
    keep(`typed ${tab}`, link(pick(asShown(place, tab), ["tab", ...NAMING, ...names])));
  /** @type {Draft} */
  const draft = { ...own, change: (changes) => (noteAt(settings), own.change(changes)) };
  const send = () => {
    const sent = draft.send();
    const file = fileOf(sent);
    const next = { tab, ...pick(settings, PREFERENCES), ...sent, file, text: file && sent.text };
    noteAt(next);
    go(next);
  };
  // Worksheets set their own positions, but a named graph such as grid:3,3 belongs to the game.
  /** @type {(value: string, isInGame: boolean) => boolean} */
  const isUsed = (value, isInGame) => !isPositionless || isInGame || /^[a-z]+:/.test(value);
  const controls = entry && settingControls(openingOf(entry, tab), draft, isUsed);
  // The boxes stay where they are while they are typed in.
  const isTypedOut = !entry || !valuesIn(openingOf(entry, tab), settings);
  const boxes = () => [h("div", { class: "tools" }, wordBoxes(draft))];
  return h(
    "section",
    { class: "card settings", key: "settings", "aria-label": "Settings" },
    form(
      send,
      isTypedOut ? wordBoxes(draft) : controls,
      editor(draft),
      ...(applies ? section.controls(draft, applies) : []),
      h("button", { class: "primary", key: "send" }, action),
      !isTypedOut && fold("Type any game, or a sum with +", boxes),
      entry && description(entry, settings, !isPositionless),
    ),
  );
}

/** @type {Record<string, About | undefined>} what applied in each section before the settings went wrong */
const lastAbout = {};

/**
 * @param {Section} section
 * @param {State} state
 */
export function sectionPage(section, state) {
  const [all, { tab }] = [catalogue(), section];
  if (!all.value) return [standIn(all)];
  const settings = asShown(state.settings, tab);
  if (!settings.game) {
    return [
      h(
        "div",
        { class: "title" },
        h("h1", { tabindex: -1 }, section.heading),
        wayBack(section, settings),
      ),
      h("p", { class: "lead" }, section.lead),
      gallery(
        all.value.games.filter(({ verbs }) => verbs.includes(section.verb)),
        settings,
      ),
    ];
  }
  const [entry, applies] = [entryOf(settings), about(settings)];
  const memory = `${tab} ${entry?.name}`;
  const known = (lastAbout[memory] = applies.value ?? lastAbout[memory]);
  const parts = [
    h(
      "div",
      { key: "content", class: "content", tabindex: -1 },
      ...(applies.value
        ? section.content({ ...state, settings }, applies.value)
        : [standIn(applies)]),
    ),
    settingsCard(section, settings, entry, known),
  ];
  const isOwnOpening = entry && valuesIn(openingOf(entry, tab), settings);
  const isSum = applies.value?.game_words.includes("+") && !isOwnOpening;
  return [
    h(
      "div",
      { class: "title" },
      h("h1", { tabindex: -1 }, isSum ? "A sum of games" : (entry?.title ?? "Another game")),
      wayBack(section, settings),
      h("a", { href: link({ tab, ...pick(settings, PREFERENCES) }), key: "all" }, "All games"),
    ),
    section.isFormFirst ? parts.reverse() : parts,
  ];
}
