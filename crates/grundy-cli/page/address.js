// All that a link should carry is in the address, so links, Back and reload lose nothing.

import { redraw } from "./redraw.js";

const VERSION = "1";

/** @typedef {Record<string, string | undefined>} Settings */
/** @typedef {{settings: Settings, lines: string[]}} State the lines are those of a game so far */

/** @returns {State | null} null for a link made by a later version */
export function read(address = location.hash) {
  const parameters = new URLSearchParams(address.slice(1));
  if ((parameters.get("v") ?? VERSION) !== VERSION) return null;
  const lines = parameters.getAll("do");
  parameters.delete("do");
  parameters.delete("v");
  const settings = Object.fromEntries(parameters);
  // In a link of the first release, moves with no game are those of its default.
  const isNim = settings.tab === "play" && !settings.game && lines.length > 0;
  return { settings: isNim ? { ...settings, game: "nim", position: "3 4 5" } : settings, lines };
}

/**
 * @param {Settings} settings
 * @param {string[]} lines
 */
export function link(settings, lines = []) {
  const parameters = new URLSearchParams({ v: VERSION });
  for (const [name, value] of Object.entries(settings)) if (value) parameters.set(name, value);
  for (const line of lines) parameters.append("do", line);
  return `#${parameters}`;
}

/**
 * @param {Settings} settings
 * @param {string[]} lines
 */
export function go(settings, lines = []) {
  visit(link(settings, lines));
}

/** @param {string} address */
export function visit(address) {
  if (address !== location.hash) history.pushState(null, "", address);
  redraw();
}

/**
 * Like `go`, but Back does not stop at the address that is left.
 * @param {Settings} settings
 * @param {string[]} lines
 */
export function amend(settings, lines) {
  history.replaceState(null, "", link(settings, lines));
  redraw();
}

/**
 * @param {Settings} settings
 * @param {string[]} names
 * @returns {Settings}
 */
export function pick(settings, names) {
  return Object.fromEntries(names.map((name) => [name, settings[name]]));
}

/** @param {Settings} settings */
export function seedOf({ seed = "" }) {
  return /^\d{1,15}$/.test(seed) ? Number(seed) : undefined;
}

export function freshSeed() {
  return String(1 + Math.floor(Math.random() * 999_999));
}
