// The command that gives the same answer as a call, in any folder.

import { builtInFile } from "./catalogue.js";
import { h } from "./dom.js";

/** @import {Call} from "./answers.js" */

/** @param {string} word */
function quoted(word) {
  return /^[\w.,:=+/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {Call} asked */
function optionsOf({ misere, outcomes, from, to, where, sum, heaps, play, drill }) {
  const values = {
    sheet: Boolean(drill),
    ...{ from, to, where, sum, heaps, misere, outcomes, ...drill },
    first: play?.computer_first && "computer",
    opponent: play?.opponent,
    as: play?.as_right && "right",
    ...(play && { seed: String(play.seed ?? 0) }),
  };
  return Object.entries(values).flatMap(([name, value]) => {
    if (!value) return [];
    if (value === true) return [`--${name}`];
    return /^-/.test(String(value)) ? [`--${name}=${value}`] : [`--${name}`, String(value)];
  });
}

/** @param {Call} asked */
function commandOf(asked) {
  const [name, text] = Object.entries(asked.files ?? {})[0] ?? [];
  const isBuiltIn = name !== undefined && builtInFile(name) === text;
  // A name from a link must not lead out of the folder.
  const path = isBuiltIn ? `example:${name}` : name?.replace(/^\W|[^\w.-]/g, "_");
  const words = (asked.words ?? []).map((word) =>
    name && (word === name || word.startsWith(`${name}:`)) ? path + word.slice(name.length) : word,
  );
  const options = optionsOf(asked);
  const hasDash = words.some((word) => /^-(-|[a-z])/i.test(word));
  const all = hasDash ? [...options, "--", ...words] : [...words, ...options];
  const line = ["grundy", asked.verb, ...all].map(quoted).join(" ");
  if (text === undefined || isBuiltIn) return line;
  let end = "END";
  while (text.includes(end)) end += "S";
  // A new folder keeps the file from replacing one of the user's own.
  const body = text.replace(/\r\n?/g, "\n").trimEnd();
  return `(cd "$(mktemp -d)" && cat > ${path} <<'${end}' &&\n${body}\n${end}\n${line})`;
}

/** @param {Call} asked */
export function command(asked) {
  // A terminal would obey a control character that was pasted into it.
  const text = commandOf(asked).replace(/[^\P{Cc}\n\t]/gu, " ");
  const code = h("code", { tabindex: text.includes("\n") && 0 }, text);
  return h("p", { class: "command", key: "command" }, h("span", {}, "Command "), code);
}
