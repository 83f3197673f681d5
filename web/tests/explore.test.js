import assert from "node:assert/strict";
import { test } from "node:test";

import { download, link, open, position, press, settled, start, text, unfold } from "./browser.js";

const { visit } = await start();
const explore = (settings) => link({ tab: "explore", ...settings });
const panel = (page, verb) => text(page, `[data-verb="${verb}"]`);
const fill = (page, label, value) => page.getByLabel(label, { exact: true }).fill(value);

test("a typed rule is plotted, checked, downloaded and played from a cell", () =>
  visit(explore({}), async (page) => {
    await press(page, /^Your own rule/, "link");
    await page.getByLabel("Text of").fill("moves(n) = [n / 2]");
    await press(page, "Compute");
    assert.match(await text(page, ".problem"), /n \/ 2.*\^.*\/\//s);
    await page.getByLabel("Text of").fill("moves(n) = [n - k for k in [2, 4, 7]]");
    await fill(page, "Up to", "30");
    await fill(page, "A formula to check", "g < 3");
    await press(page, "Compute");
    await page.locator("img.figure").evaluate((image) => image.decode());
    assert.match(await panel(page, "period"), /period 3, preperiod 8, proved/);
    assert.match(await panel(page, "check"), /counterexample is 7/);
    assert.match(await download(page, "Download CSV"), /^n,nim_value\n0,0\n1,0\n2,1\n/);
    await press(page, "3 at 7");
    assert.equal(await position(page), "7");
  }));

test("a slice is tabulated, listed and played from, under its own indices", () =>
  visit(explore({ game: "nim", from: "1,2,5", to: "3,2,7" }), async (page) => {
    assert.match(await text(page, "table.values"), /^x \\ z\s+5\s+6\s+7\s+1\s+6\s+5\s+4/);
    await press(page, "List positions", "checkbox");
    await fill(page, "List the positions where", "g == 7");
    await press(page, "Compute");
    assert.equal(
      await download(page, "Download CSV", '[data-verb="list"]'),
      "x,y,z\n2,2,7\n3,2,6\n",
    );
    await fill(page, "And add up", "z");
    await press(page, "Compute");
    assert.match(await panel(page, "list"), /2 positions. The sum of z is 13/);
    await press(page, "7 at 3,6");
    assert.equal(await position(page), "3 2 6");
  }));

test("a solution is proved and drawn, a false formula is refuted, and a quotient is found", () =>
  visit(explore({ game: "take:3" }), async (page) => {
    await press(page, "Prove for all positions", "checkbox");
    await press(page, "Compute");
    assert.match(await panel(page, "prove"), /proved.*grundy prove take:3/is);
    assert.match(await download(page, "Download DOT"), /digraph/);
    await fill(page, "A formula to check", "g < 3 or n < 1000000");
    await press(page, "Misère quotient", "checkbox");
    await press(page, "Compute");
    assert.match(await panel(page, "prove"), /1000003/);
    assert.equal(
      JSON.parse(await download(page, "Download JSON", '[data-verb="quotient"]')).order,
      6,
    );
  }));

test("what is shown is what is used", () =>
  visit(explore({ game: "octal:0.16", to: "50000" }), async (page) => {
    assert.match(await panel(page, "period"), /50000.*--to 50000/s);
    await open(page, explore({ game: "wythoff", to: "20x20" }));
    assert.equal(await page.locator(".values td").count(), 21 * 21);
    await open(page, explore({ game: "nim", position: "1 1", misere: "on" }));
    await unfold(page, "Type any game");
    await fill(page, "Game", "voting:3");
    await fill(page, "Position", "2 1 1");
    await press(page, "Compute");
    assert.match(await panel(page, "solve"), /Shapley/);
    assert.equal(await page.getByLabel(/The last move|Outcomes only|Prove/).count(), 0);
    await open(page, explore({ game: "kayles", to: "9", text: "moves(n) = [n - 2]" }));
    assert.match(await panel(page, "period"), /my.game: .*period 4/);
  }));

test("a graph is edited, solved from a vertex with two names, and downloaded with its marks", () =>
  visit(explore({}), async (page) => {
    await press(page, /^Bidding games/, "link");
    await page
      .getByLabel("Text of")
      .fill('digraph { "New York" -> {win b}; b -> {"New York" lose}; win [target=max] }');
    await fill(page, "Start vertex", "New York");
    await press(page, "Compute");
    assert.match(await panel(page, "solve"), /1\/3.*'New York'\)$/s);
    assert.equal(await page.getByLabel("Start vertex").inputValue(), "New York");
    assert.match(await download(page, "Download DOT"), /digraph.*2\/3/s);
    const graph = { file: "g.dot", text: await page.getByLabel("Text of").inputValue() };
    await open(page, explore({ game: "bidding", position: "g.dot New York", ...graph }));
    assert.match(await panel(page, "solve"), /1\/3/);
  }));

test("a typed partizan rule has its thermograph", () =>
  visit(
    explore({
      game: "p.game",
      position: "4",
      file: "p.game",
      text: "left(n) = [n - 1, n - 2]\nright(n) = [n - 1, n - 3]",
    }),
    async (page) => {
      assert.match(
        await page.locator('[data-verb="plot"] img').getAttribute("alt"),
        /thermograph/i,
      );
    },
  ));

test("bad settings get the solver's reason, once, and it names no flag", () =>
  visit("", async (page) => {
    for (const [settings, reason] of [
      [{ game: "wythoff", to: "5,5,5" }, /“Up to” '5,5,5' must have/],
      [{ game: "nim", from: "9", to: "3" }, /“From” '9' lies beyond “Up to” 3/],
      [{ game: "nimm", position: "3" }, /did you mean 'nim'\? The gallery lists them all/],
      [{ game: "octal:0.9", to: "9" }, /^octal: .*9/],
    ]) {
      await open(page, explore(settings));
      assert.match(await text(page, ".problem"), reason);
    }
  }));

test("long work shows its progress, and can be stopped", () =>
  visit("", async (page) => {
    await page.evaluate(
      (hash) => (location.hash = hash),
      explore({ game: "octal:0.007", to: "3000000" }),
    );
    const period = page.locator('[data-verb="period"]');
    await period.locator("progress[value]").waitFor();
    await period.getByRole("button", { name: "Stop" }).click();
    assert.match(await period.innerText(), /Stopped.*Try again/s);
    await open(page, explore({ game: "nim", position: "10^30+1" }));
    assert.match(await panel(page, "solve"), /Nim value\s+10{29}1/);
  }));

test("worksheets for a class are drawn, and printed apart from their key", () =>
  visit(link({ tab: "sheets" }), async (page) => {
    await press(page, /^Kayles/, "link");
    await fill(page, "Sheets", "12");
    await fill(page, "Sizes", "5-20");
    await press(page, "Make new sheets");
    const settings = await page.locator(".questions li > p:first-child").allTextContents();
    assert.equal(new Set(settings).size, 60);
    assert.ok(
      settings
        .join()
        .match(/\d+/g)
        .every((heap) => heap >= 5 && heap <= 20),
    );
    const markdown = await download(page, "Download Markdown");
    assert.ok(settings.every((own) => markdown.includes(own)));
    await page.evaluate(
      () =>
        (window.print = () => (window.printed = document.querySelector(".sheets").dataset.printed)),
    );
    await press(page, "Print the key");
    await settled(page);
    assert.equal(await page.evaluate("printed"), "key");
    if (process.env.FIREFOX) return;
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(
      [
        await page.locator(".key:visible").count(),
        await page.locator(".questions:visible").count(),
      ],
      [12, 0],
    );
  }));

test("a file is read in the encoding in which it was saved", () =>
  visit(explore({}), async (page) => {
    await press(page, /^Matrix games/, "link");
    const choose = async (buffer) => {
      await page
        .getByLabel("Or take the text")
        .setInputFiles({ name: "m.csv", mimeType: "text/csv", buffer });
      await settled(page);
    };
    await choose(Buffer.from("PK\x03\x04"));
    assert.match(await text(page, ".problem"), /save the sheet as CSV/);
    await choose(Buffer.from("\ufeff,é,b\r\nx,7,0\r\ny,0,3\r\n", "utf16le"));
    await press(page, "Compute");
    assert.match(await panel(page, "solve"), /21\/10.*é/s);
  }));
