// Buttons, the controls of forms, and cards.

import { h } from "./dom.js";
import { keep, recall } from "./drafts.js";
import { redraw } from "./redraw.js";

/** @import {Attributes, Child, Tree} from "./dom.js" */
/** @import {Draft} from "./drafts.js" */
/** @typedef {{name: string, value: string, set: (value: string) => void}} Binding */
/** @typedef {{target: HTMLInputElement}} Input */

/**
 * @param {Draft} draft
 * @param {string} name
 * @returns {Binding}
 */
export function bound(draft, name) {
  return { name, value: draft.values[name] ?? "", set: (value) => draft.change({ [name]: value }) };
}

/**
 * @param {string} text
 * @param {(event: MouseEvent) => void} click
 * @param {Attributes} attributes
 */
export function button(text, click, attributes = {}) {
  return h("button", { type: "button", key: text, click, ...attributes }, text);
}

/**
 * @param {string} label
 * @param {Tree} control
 */
export function field(label, control, kind = "") {
  return h("label", { class: `field ${kind}`, key: label }, h("span", {}, label), control);
}

/**
 * @param {Binding} binding
 * @param {Attributes} attributes with `rows`, it has several lines
 */
export function textBox({ name, value, set }, attributes = {}) {
  return h(attributes.rows ? "textarea" : "input", {
    name,
    value,
    input: (/** @type {Input} */ { target }) => set(target.value),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    class: "code",
    ...attributes,
  });
}

/**
 * A box between two buttons, which count while it holds a whole number. It also takes `10^20`.
 * @param {string} label
 * @param {Binding} binding
 * @param {Attributes} attributes
 */
export function stepper(label, binding, attributes = {}) {
  /** @type {(sign: string, word: string, by: bigint) => Tree} */
  const step = (sign, word, by) =>
    button(sign, () => binding.set(String(BigInt(binding.value) + by)), {
      "aria-label": `${word}: ${label}`,
      disabled: !/^\d+$/.test(binding.value) || BigInt(binding.value) + by < 0n,
    });
  const box = textBox(binding, { id: binding.name, ...attributes });
  return h(
    "div",
    { class: "field narrow", key: label },
    h("label", { for: binding.name }, label),
    h("div", { class: "stepper" }, step("−", "Less", -1n), box, step("+", "More", 1n)),
  );
}

/**
 * @param {Binding} binding
 * @param {Record<string, string>} options the text for each value
 */
export function choice({ name, value, set }, options) {
  const each = Object.entries(options).map(([value, text]) => h("option", { value }, text));
  const shown = Object.hasOwn(options, value) ? value : Object.keys(options)[0];
  const change = (/** @type {Input} */ { target }) => set(target.value);
  return h("select", { name, value: shown, change }, each);
}

/**
 * @param {string} label
 * @param {Binding} binding
 */
export function tick(label, { name, value, set }) {
  const change = (/** @type {Input} */ { target }) => set(target.checked ? "on" : "");
  const box = h("input", { name, type: "checkbox", checked: value !== "", change });
  return h("label", { class: "tick", key: name }, box, label);
}

/**
 * @param {() => void} send
 * @param {(Child | Child[])[]} children
 */
export function form(send, ...children) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send();
  };
  return h("form", { submit }, ...children);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function card(title, ...children) {
  return h("section", { class: "card", key: title }, h("h2", {}, title), ...children);
}

/**
 * A part that is drawn only while it is open, and stays as it was left.
 * @param {string} title
 * @param {() => (Child | Child[])[]} content
 * @param {string} owner tells it from others of that title
 */
export function fold(title, content, owner = "") {
  const key = `open ${title} ${owner}`;
  const open = Boolean(recall(key));
  const click = (/** @type {Event} */ event) => {
    event.preventDefault();
    keep(key, open ? "" : "on");
    redraw();
  };
  const summary = h("summary", { click }, title);
  return h("details", { class: "full", key: title, open }, summary, ...(open ? content() : []));
}
