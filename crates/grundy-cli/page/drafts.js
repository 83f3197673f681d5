// What is typed into a form but not yet sent. It lasts as long as the browser's tab.

import { link, pick } from "./address.js";
import { redraw } from "./redraw.js";

/** @import {Settings} from "./address.js" */
/**
 * @typedef {object} Draft
 * @property {Settings} values what the form shows
 * @property {(changes: Settings) => void} change
 * @property {() => Settings} send ends the draft, and gives its values
 */

/** @type {Map<string, string>} stands in where storage is switched off or full */
const kept = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return kept.get(key) ?? sessionStorage.getItem(`grundy ${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function keep(key, value) {
  if (recall(key) === value) return;
  kept.set(key, value);
  try {
    sessionStorage.setItem(`grundy ${key}`, value);
  } catch {
    // Then it lasts as long as the page.
  }
}

/**
 * A draft belongs to the settings over which it was typed. So moves and hints leave it alone, and
 * it is there again whenever those settings are.
 * @param {string} form
 * @param {Settings} settings
 * @param {string[]} names the settings that the form has
 * @returns {Draft}
 */
export function draftOf(form, settings, names) {
  const key = `${form} ${link(pick(settings, names))}`;
  /** @type {() => Settings} */
  const typed = () => JSON.parse(recall(key) || "{}");
  const values = () => ({ ...pick(settings, names), ...typed() });
  return {
    values: values(),
    change(changes) {
      keep(key, JSON.stringify({ ...typed(), ...changes }));
      redraw();
    },
    send() {
      const sent = pick(values(), names);
      keep(key, "");
      return sent;
    },
  };
}
