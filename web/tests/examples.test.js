// Every link to a game works, and every command that it shows gives the same answer in an empty folder.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, readdir, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { grundy, link, open, start, tiles } from "./browser.js";

const { visit } = await start();
const [bin, folder] = await Promise.all([1, 2].map(() => mkdtemp(join(tmpdir(), "grundy-"))));
await symlink(grundy, join(bin, "grundy"));
after(() => Promise.all([bin, folder].map((own) => rm(own, { recursive: true }))));

/** @returns {Promise<string>} what the command prints, without spaces, escapes and `example:` */
function run(command) {
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, TMPDIR: bin };
  return new Promise((resolve) => {
    const child = execFile(
      "sh",
      ["-c", command],
      { cwd: folder, env, maxBuffer: 1 << 26 },
      (_, out, err) => resolve(squeezed(out + err)),
    );
    child.stdin.end();
  });
}

const squeezed = (text) => text.replace(/[\s\\]|example:/g, "");

/** Each command on the page, with passages of the page of which it must print one. */
function shownCommands(page) {
  return page.locator(".command code").evaluateAll((all) =>
    all.map((code) => {
      const card = code.closest(".match, .panels > *, .content");
      const first = (selector) => card.querySelector(selector);
      // The command prints a partizan table with a line for each value.
      const cells = [...card.querySelectorAll(".values tr:last-child button")].map(
        (own) => own.textContent,
      );
      const row = cells.find((own) => own.includes("|")) ?? cells.slice(0, 3).join(" ");
      const passages = first(".rule")?.textContent.split(/(?<=\.) /) ?? [
        first(".figure")?.alt ??
          first(":scope > p:not(.quiet, .command), .questions li > p")?.textContent ??
          row,
      ];
      const isLeftOut = /^This was left out/.test(first(":scope > .quiet")?.textContent);
      return {
        command: code.textContent,
        isLeftOut,
        passages: passages.filter(Boolean).map((own) => own.split(/[;,] “/)[0]),
      };
    }),
  );
}

async function faultsAt(page, hash, seen) {
  await open(page, hash);
  const faults = await page.locator(".problem").allInnerTexts();
  const prose = await page.evaluate(() => {
    const copy = document.querySelector("main").cloneNode(true);
    for (const own of copy.querySelectorAll(".command, textarea")) own.remove();
    return copy.textContent;
  });
  faults.push(...(prose.match(/\s--[a-z]+|the command's option \S+/g) ?? []));
  const commands = await shownCommands(page);
  if (commands.length === 0) faults.push("nothing is shown");
  const fresh = commands.filter(
    ({ command, isLeftOut }) => !isLeftOut && !seen.has(command) && seen.add(command),
  );
  await Promise.all(
    fresh.map(async ({ command, passages }) => {
      const printed = await run(command);
      if (/^error/.test(printed) || !passages.some((own) => printed.includes(squeezed(own))))
        faults.push(`${command} does not print ${passages}`);
    }),
  );
  return faults.map((fault) => `${hash.slice(0, 70)}: ${fault}`);
}

for (const [tab, least] of Object.entries({ play: 150, explore: 250, sheets: 48 })) {
  test(`every game and example of ${tab} works, and so does its command`, () =>
    visit("", async (page) => {
      const [faults, seen] = [[], new Set()];
      let count = 0;
      for (const [, hash] of await tiles(page, tab)) {
        faults.push(...(await faultsAt(page, hash, seen)));
        const examples = await page
          .locator(".example")
          .evaluateAll((all) => all.map((own) => own.hash));
        for (const example of examples) faults.push(...(await faultsAt(page, example, seen)));
        count += 1 + examples.length;
      }
      assert.equal(faults.join("\n"), "");
      assert.ok(count >= least, `${count}`);
    }));
}

test("a command carries the text that was typed, and writes nothing where it is run", () =>
  visit("", async (page) => {
    for (const settings of [
      {
        game: "matrix",
        position: "odd-or-even.csv",
        file: "odd-or-even.csv",
        text: "7,0\r\n0,3\r\n",
      },
      {
        game: "../it's.game",
        position: "5",
        file: "../it's.game",
        text: "# $(touch x)\nEND = 2\nmoves(n) = [n - END]",
      },
      { game: "game", position: "-1/2 + nim 1" },
    ]) {
      await open(page, link({ tab: "explore", ...settings }));
      const [{ command, passages }] = await shownCommands(page);
      assert.ok(
        (await run(command)).includes(squeezed(passages[0].replace(/^.*?: /, ""))),
        command,
      );
    }
    assert.deepEqual(await readdir(folder), []);
  }));

test("the command of a game has its opponent, its ending and its seed", () =>
  visit(
    link({
      tab: "play",
      game: "clobber",
      position: "2x4",
      first: "computer",
      side: "right",
      opponent: "random",
      misere: "on",
    }),
    async (page) => {
      const [{ command }] = await shownCommands(page);
      const reply = await page.locator(".latest p").last().textContent();
      assert.match(reply, /^The computer's move/);
      assert.ok((await run(command)).includes(squeezed(reply)), command);
    },
  ));
