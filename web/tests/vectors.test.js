// The known answers of the command, asked of the WebAssembly engine.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { isSite, site } from "./browser.js";

const folder =
  process.env.VECTORS ??
  fileURLToPath(new URL("../../crates/grundy-cli/tests/vectors", import.meta.url));
const VERBS = ["solve", "table", "list", "period", "quotient", "check", "prove", "plot", "random"];
const SWITCHES = ["misere", "outcomes", "summary", "profile"];
const VALUES = ["from", "to", "heaps", "numeration", "where", "sum"];

/** The call for a command line; none for what only the command has, such as sweeps and limits. */
function callOf({ args: [verb, ...rest], files = {} }) {
  const call = { verb, words: [], files, format: "json" };
  while (rest.length > 0) {
    const word = rest.shift();
    const option = word.match(/^--([a-z].*)/)?.[1];
    if (!option) call.words.push(word);
    else if (SWITCHES.includes(option)) call[option] = true;
    else if (VALUES.includes(option))
      call[option] = option === "heaps" ? Number(rest.shift()) : rest.shift();
    else return undefined;
  }
  return VERBS.includes(verb) ? call : undefined;
}

/** Keeps long integers whole, as their digits. */
function parse(json) {
  return JSON.parse(
    json.replace(/"(?:[^"\\]|\\.)*"|(?<![\d.e-])(-?\d{16,})(?![\d.e])/g, (all, digits) =>
      digits ? `"#${digits}"` : all,
    ),
  );
}

function numberOf(value) {
  const [above, below = "1"] = String(value).replace("#", "").split("/");
  return /^-?\d+$/.test(above)
    ? Number((BigInt(above) * 10n ** 30n) / BigInt(below)) / 1e30
    : Number(above);
}

function matches(want, got) {
  if (Array.isArray(want))
    return got?.length === want.length && want.every((own, at) => matches(own, got[at]));
  if (!(want instanceof Object)) return want === got;
  if ("approx" in want)
    return Math.abs(numberOf(got) - numberOf(want.approx)) <= (want.tol ?? 1e-9);
  if ("len" in want) return Object.keys(got ?? {}).length === want.len;
  if (!("set" in want))
    return got instanceof Object && Object.keys(want).every((key) => matches(want[key], got[key]));
  return (
    got?.length === want.set.length &&
    want.set.every((own) => got.some((other) => matches(own, other)))
  );
}

test(
  "the engine gives the known answers that fit its memory",
  { skip: !isSite },
  async (context) => {
    globalThis.postMessage = () => {};
    const glue = await readFile(join(site, "grundy_wasm.js"));
    const engine = await import(`data:text/javascript;base64,${glue.toString("base64")}`);
    engine.initSync({ module: await readFile(join(site, "grundy_wasm_bg.wasm")) });
    const [faults, counts] = [[], { passed: 0, tooLarge: 0, commandOnly: 0 }];
    for (const name of (await readdir(folder)).filter((own) => own.endsWith(".jsonl"))) {
      for (const vector of (await readFile(join(folder, name), "utf8"))
        .trim()
        .split("\n")
        .map(parse)) {
        const call = callOf(vector);
        const reply = call && JSON.parse(engine.reply(JSON.stringify(call)));
        const isRight = () =>
          vector.error
            ? reply.error && !reply.limit
            : reply.text && matches(vector.expect, parse(reply.text));
        if (!call) counts.commandOnly++;
        else if (isRight()) counts.passed++;
        else if (/memory limit/.test(reply.error)) counts.tooLarge++;
        else faults.push(`${vector.args.join(" ")}: ${(reply.error ?? reply.text).slice(0, 200)}`);
      }
    }
    context.diagnostic(JSON.stringify(counts));
    assert.deepEqual(faults, []);
    assert.ok(counts.passed > 10 * (counts.tooLarge + counts.commandOnly));
  },
);
