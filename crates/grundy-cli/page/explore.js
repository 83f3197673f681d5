// Explore: every report that a game has, for a family or a rule of one's own.

import { answer } from "./answers.js";
import { entryOf } from "./catalogue.js";
import { bound, field, stepper, textBox, tick } from "./controls.js";
import { h } from "./dom.js";
import { figure, inWords, panel, tablePanel } from "./panels.js";
import { standIn } from "./prose.js";
import { endingField } from "./setup.js";
import { gameOf } from "./words.js";

/** @import {Settings} from "./address.js" */
/** @import {Call} from "./answers.js" */
/** @import {About} from "./catalogue.js" */
/** @import {Outline} from "./table.js" */

/**
 * `20x20` and `20 20` are `20,20`.
 * @param {string | undefined} text
 */
function sizeOf(text) {
  return text?.trim().replace(/(?<=\d)(\s*[x×,]\s*|\s+)(?=\d)/gi, ",") || undefined;
}

/**
 * The answers about the position.
 * @param {Settings} settings
 * @param {About} about
 * @param {Omit<Call, "verb">} here
 */
function positionPanels(settings, { verbs, combinatorial, partizan, bounded }, here) {
  if (combinatorial) {
    const hasThermograph = partizan && !here.misere && !settings.outcomes;
    return [
      panel("Solution", { verb: "solve", ...here, outcomes: Boolean(settings.outcomes) }),
      hasThermograph && panel("Thermograph", { verb: "plot", ...here, brief: true }, figure),
      panel("Random play", { verb: "random", ...here, brief: true }),
    ];
  }
  const sized = { ...here, to: bounded ? sizeOf(settings.to) : undefined };
  // Some games take a size only for their plot.
  const isForPlot = answer({ verb: "solve", ...sized }).error?.message.includes("'plot' has it");
  const solved = { verb: "solve", ...(isForPlot ? here : sized) };
  const isGraph = entryOf(settings)?.kind === "graph" && Object.keys(here.files ?? {}).length > 0;
  return [
    panel("Solution", solved, inWords(solved, isGraph ? ["DOT"] : [])),
    verbs.includes("plot") && panel("Plot", { verb: "plot", ...sized, brief: !sized.to }, figure),
  ];
}

/**
 * The answers about all positions up to a size.
 * @param {Settings} settings
 * @param {About} about
 * @param {Omit<Call, "verb"> & {words: string[], to: string}} range
 */
function rangePanels(settings, { partizan }, range) {
  const whole = { verb: "table", ...range, outcomes: Boolean(settings.outcomes) };
  const plan = answer({ ...whole, verb: "outline" });
  const outline = /** @type {Outline | undefined} */ (plan.value?.fields);
  const isDeep = Boolean(plan.error) && range.to.split(",").length > 2;
  const { where, sum, claim } = settings;
  const listed = { verb: "list", ...range, where: where ?? "P", sum };
  const isListed = settings.list || where || sum || isDeep;
  return [
    claim && panel("Your formula", { verb: "check", ...range, words: [...range.words, claim] }),
    isListed && panel("Positions", listed, inWords(listed, sum ? [] : ["CSV", "LaTeX"])),
    outline && !partizan && panel("Plot", { ...whole, verb: "plot" }, figure),
    outline ? tablePanel(whole, outline, settings) : !isDeep && standIn(plan),
  ];
}

/**
 * The answers about the whole game.
 * @param {Settings} settings
 * @param {About} about
 * @param {Omit<Call, "verb"> & {words: string[]}} game
 * @param {boolean} hasPosition
 */
function gamePanels(settings, { verbs, many_numbers }, game, hasPosition) {
  const [to, { claim }, outcomes] = [sizeOf(settings.to), settings, Boolean(settings.outcomes)];
  const numbers = to?.split(",").length ?? 1;
  const last = numbers === 1 ? to : undefined;
  const proved = {
    verb: "prove",
    ...(claim ? { ...game, words: [...game.words, claim] } : { ...game, outcomes }),
    heaps: many_numbers ? Number(settings.heaps) || (numbers > 1 ? numbers : undefined) : undefined,
  };
  // A period runs along one heap, unless every position has two.
  const hasPeriod =
    verbs.includes("period") && (to || !hasPosition) && (numbers === 1 || !many_numbers);
  const period = { verb: "period", ...game, outcomes, to: last, brief: numbers > 1 };
  return [
    verbs.includes("prove") && (settings.prove || (claim && !to)) && panel("Proof", proved),
    verbs.includes("quotient") &&
      settings.quotient &&
      panel("Misère quotient", { verb: "quotient", ...game, misere: false, to: last }),
    hasPeriod && !settings.quotient && panel("Period", period),
  ];
}

/** @type {import("./setup.js").Section} */
export const EXPLORE = {
  tab: "explore",
  verb: "solve",
  heading: "Explore a game",
  lead: "Solve a position, see the table and its period, and have a formula proved. Pick a game, or write your own rule.",
  names: [
    "from",
    "to",
    "claim",
    "list",
    "where",
    "sum",
    "misere",
    "outcomes",
    "prove",
    "heaps",
    "quotient",
  ],
  action: "Compute",
  isFormFirst: true,

  controls(draft, { verbs, combinatorial, misere, bounded, many_numbers }) {
    /** @type {(label: string, name: string, placeholder: string, kind?: string) => import("./dom.js").Tree} */
    const box = (label, name, placeholder, kind = "narrow") =>
      field(label, textBox(bound(draft, name), { placeholder }), kind);
    const { list, where, sum, prove } = draft.values;
    const [hasTable, isListed] = [verbs.includes("table"), Boolean(list || where || sum)];
    const listing = {
      ...bound(draft, "list"),
      value: isListed ? "on" : "",
      set: (/** @type {string} */ list) =>
        draft.change(list ? { list } : { list, where: "", sum: "" }),
    };
    return [
      hasTable && box("From", "from", "0"),
      (hasTable || bounded) && box("Up to", "to", hasTable ? "N or X,Y" : "N"),
      misere && endingField(draft),
      hasTable && box("A formula to check", "claim", "P == (n % 4 == 0)", "wide"),
      combinatorial &&
        h(
          "div",
          { class: "tools ticks", key: "questions" },
          misere && tick("Outcomes only", bound(draft, "outcomes")),
          hasTable && tick("List positions", listing),
          verbs.includes("prove") && tick("Prove for all positions", bound(draft, "prove")),
          verbs.includes("quotient") && tick("Misère quotient", bound(draft, "quotient")),
        ),
      hasTable &&
        isListed && [
          box("List the positions where", "where", "P", "wide"),
          box("And add up", "sum", "x + y"),
        ],
      verbs.includes("prove") &&
        prove &&
        many_numbers &&
        stepper("Numbers in a position", bound(draft, "heaps"), { placeholder: "as in Up to" }),
    ];
  },

  content(state, about) {
    // A game with an ending of its own has no nim values.
    const hasOutcomesOnly = !about.misere && state.settings.to;
    const settings = hasOutcomesOnly ? { ...state.settings, outcomes: "on" } : state.settings;
    const here = { ...gameOf(settings), misere: about.misere && Boolean(settings.misere) };
    const game = { ...here, words: about.game_words };
    const [hasTable, to] = [about.verbs.includes("table"), sizeOf(settings.to)];
    const hasPosition = !hasTable || here.words.length > game.words.length;
    const [proof, quotient, period] = hasTable
      ? gamePanels(settings, about, game, hasPosition)
      : [];
    const [solution, ...more] = hasPosition ? positionPanels(settings, about, here) : [];
    const ranged =
      hasTable && to
        ? rangePanels(settings, about, { ...game, from: sizeOf(settings.from), to })
        : [];
    const panels = [proof, quotient, solution, period, ...ranged, ...more].filter(Boolean);
    const needsSize =
      hasTable && !to && (settings.list || settings.where || settings.sum || panels.length === 0);
    return [
      needsSize &&
        h("p", { class: "card" }, "Give a size in “Up to” for a table, a plot or a list."),
      h("div", { class: "panels", key: "panels" }, panels),
    ];
  },
};
