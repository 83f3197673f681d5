// The solver's text for people, and what stands in for an answer that has not come.

import { Refusal } from "./answers.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

/** @import {Answer} from "./answers.js" */
/** @typedef {{tone: string, text?: string, lines?: string[], rows?: string[][]}} Block */

/** @type {Record<string, string>} what the page has in place of each flag of the command line */
const CONTROLS = {
  to: "“Up to”",
  from: "“From”",
  misere: "“The last move loses”",
  outcomes: "“Outcomes only”",
  where: "“List the positions where”",
  sum: "“And add up”",
  heaps: "“Numbers in a position”",
  size: "“Sizes”",
  count: "“Questions on a sheet”",
  copies: "“Sheets”",
  as: "“You are”",
  opponent: "“Opponent”",
  json: "“Download JSON”",
  "format dot": "“Download DOT”",
};

/** Anything else after two dashes is the user's own text, such as an edge of a graph. */
const OTHER_FLAGS = ["checkpoint", "effort", "format", "numeration", "profile", "summary"];

/** An answer that comes sooner than this needs no sign of life. */
const QUIET_MS = 400;

/** @param {string} text */
export function withoutFlags(text) {
  return text
    .replace(/ \(--(time|memory)-limit\)/g, "")
    .replace(/(?<=^|[\s(])--(format dot|[a-z][a-z-]+)\b/g, (whole, flag) => {
      if (Object.hasOwn(CONTROLS, flag)) return CONTROLS[flag];
      return OTHER_FLAGS.includes(flag) ? `the command's option “${flag}”` : whole;
    })
    .replace(/(\.?) 'grundy games'/, (_, stop) => `${stop} The gallery`)
    .replace("; The gallery", "; the gallery");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Text that keeps its columns. It may scroll sideways, so a keyboard can reach it.
 * @param {string[]} lines
 */
export function picture(lines, kind = "picture") {
  return h("pre", { class: kind, tabindex: 0 }, lines.join("\n"));
}

/** @param {string} text with backticks round what is typed */
export function paragraph(text) {
  const pieces = withoutFlags(text).split("`");
  return h(
    "p",
    {},
    pieces.map((piece, index) => (index % 2 ? h("code", {}, piece) : piece)),
  );
}

/** @param {Block[]} blocks */
export function prose(blocks) {
  return blocks.map(({ tone, text = "", lines, rows }) => {
    if (lines) return picture(lines.map((line) => withoutFlags(line).replace(/^ {2}/, "")));
    if (!rows) return h("p", { class: tone }, withoutFlags(text));
    const cells = (/** @type {string[]} */ row) => row.map((own) => h("td", {}, withoutFlags(own)));
    const body = rows.map((row) => h("tr", {}, cells(row)));
    return h("div", { class: "scroll", tabindex: 0 }, h("table", { class: "facts" }, body));
  });
}

/**
 * @param {string} message
 * @param {() => void} [retry]
 */
export function problem(message, retry) {
  const text = withoutFlags(message);
  return h(
    "div",
    { class: "problem", role: "alert", key: "problem" },
    text.includes("\n") ? picture([text], "") : h("p", {}, text),
    retry && button("Try again", retry),
  );
}

/**
 * Why there is no answer, or how far it is.
 * @param {Answer<unknown> | undefined} answer
 */
export function standIn(answer) {
  if (!answer) return null;
  const { value, error, progress, started, stop, retry } = answer;
  if (error) {
    const isFinal = error instanceof Refusal && !error.isLimit;
    return problem(error.message, isFinal ? undefined : retry);
  }
  const elapsed = performance.now() - started;
  if (value !== undefined || elapsed < QUIET_MS) return null;
  const millions = Math.floor((progress?.steps ?? 0) / 1e6);
  const steps = millions > 0 ? `, ${millions.toLocaleString("en-GB")} million steps` : "";
  return h(
    "div",
    { class: "working", key: "working" },
    h("progress", { "aria-label": "Progress", value: progress?.done }),
    h("span", {}, `Working: ${Math.round(elapsed / 1000)} s${steps}`),
    button("Stop", stop),
  );
}
