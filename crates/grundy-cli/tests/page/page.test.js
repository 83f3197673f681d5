import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { assertAccessible, link, position, press, settled, start, touch } from "./browser.js";

const { visit, stop } = await start();
after(stop);

const text = (page, selector) => page.locator(selector).innerText();
const leave = (page, coins) => touch(page, `heap 1, coin ${coins + 1}`);

test("the four exercises are won by clicking, and stay done", () =>
  visit("", async (page) => {
    await press(page, "Exercise 1", "link");
    const wins = [
      ["Second", [8, 4, 0]],
      ["First", [12, 8, 4, 0]],
      ["Second", [9, 5, 1]],
      ["First", [13, 9, 5, 1]],
    ];
    for (const [index, [turn, piles]] of wins.entries()) {
      await press(page, turn);
      for (const coins of piles) await leave(page, coins);
      assert.match(await text(page, ".latest"), /You win!.*Review/s);
      await press(page, index < 3 ? "Next exercise" : "State the rule", "link");
    }
    await page.reload();
    await settled(page);
    assert.equal(await page.locator(".steps .done").count(), 4);
  }));

test("a mistake is explained and undone, and the idea puts the coins in groups", () =>
  visit("", async (page) => {
    await leave(page, 5);
    assert.match(await text(page, ".choices >> nth=0"), /1, 2 or 3 coins/);
    await leave(page, 11);
    assert.match(await text(page, ".latest"), /mistake.*11 mod 4 = 3/s);
    await press(page, "Undo");
    assert.equal(await position(page), "13");
    await press(page, "Hint");
    assert.equal(await page.locator(".frame").count(), 0);
    await press(page, "Hint");
    assert.equal(await page.locator(".frame").count(), 3);
  }));

test("a wrong rule gets a counterexample, and a right one completes the course", () =>
  visit(link({ step: "rule" }), async (page) => {
    await page.getByLabel("If the last coin wins").fill("k mod (m+1) = 0");
    await page.getByLabel("If the last coin loses").fill("k mod 4 = 1");
    await press(page, "Test my rule");
    assert.match(await text(page, "main .good"), /Right/);
    assert.match(await text(page, "main .bad"), /m = 2 and k = 4, your rule says to go first/);
    await page.getByLabel("If the last coin loses").fill("(k-1) mod (m+1) = 0");
    await press(page, "Test my rule");
    assert.match(await text(page, ".steps .done"), /Your rule/);
  }));

const SHAPES = [
  ["nim", "3 4 5", ["heap 1, coin 2"], "1 4 5"],
  ["kayles", "7", ["heap 1, coin 3", "heap 1, coin 4"], "2 3"],
  ["wythoff", "3 4", ["heap 1, coin 2", "heap 2, coin 3"], "1 2"],
  ["sliding-coins", "2 5", ["square 5", "square 1"], "0 1"],
  ["silver-dollar-2d", "3,3 1,2", ["cell 3,3", "cell 3,1"], "3,1 1,2"],
  ["turning-turtles", "THTH", ["coin 4", "coin 1"], "HHTT"],
  ["turning-corners", "TTT TTT TTH", ["coin 0,1"], "THH TTT THT"],
  ["toggle:cycle", "5", ["lamp 2"], "TTTHH"],
  ["chomp", "3 3 3", ["row 2, column 2"], "3 1 1"],
  ["circular-nim:2", "3 5 4 2", ["heap 2, coin 3", "heap 3, coin 4"], "3 2 3 2"],
  ["tripod-nim", "2 3 4 5", ["heap 2, coin 2"], "2 1 4 5"],
  ["zahlenschlacht:3", "5", ["number 4"], "5 without 4"],
  ["domineering", "2x2", ["cell a1"], "#./#."],
  ["col g.dot", "", ["vertex b"], "left=b"],
  ["node-kayles grid:2,3", "", ["vertex a1"], "removed=a1,b1,a2"],
  ["hackenbush example:bush.dot", "", ["edge 7"], "cut=7"],
  ["nim", "2 + take:2 5", ["heap 1, coin 4 in B"], "nim 2 + take:2 3"],
];

test("a move is clicked on every shape, and its game is played out", () =>
  visit("", async (page) => {
    for (const [game, from, spots, to] of SHAPES) {
      const graph = { file: "g.dot", text: "graph { a -- b -- c -- d }" };
      await page.evaluate(
        (hash) => (location.hash = hash),
        link({ tab: "play", game, position: from, opponent: "human", ...graph }),
      );
      await page.locator(".command", { hasText: `play ${game} ` }).waitFor();
      await settled(page);
      await touch(page, ...spots);
      assert.equal(await position(page), to, game);
      while (!(await text(page, ".status")).includes("over")) {
        await page.locator("details .move").last().dispatchEvent("click");
        await settled(page);
      }
      assert.match(await text(page, ".latest"), /wins.*Review/s, game);
    }
  }));

for (const tab of ["play", "explore"]) {
  test(`every family in the list of ${tab} opens with an answer`, () =>
    visit(link({ tab }), async (page) => {
      const names = await page
        .locator("optgroup option")
        .evaluateAll((all) => all.map((own) => own.value));
      const faults = [];
      for (const name of names) {
        await page.getByLabel("Family").selectOption(name);
        await settled(page);
        const problems = await page.locator(".problem:visible").allInnerTexts();
        const answers = await page.locator(".panels .card, .latest > *").count();
        if (problems.length > 0 || answers === 0) faults.push(`${name}: ${problems}`);
      }
      assert.ok(names.length > 40);
      assert.deepEqual(faults, []);
    }));
}

test("the board is played by keyboard, and results are marked only on request", () =>
  visit(link({ tab: "play", game: "nim", position: "3 4 5", opponent: "human" }), async (page) => {
    assert.equal(await page.locator(".win").count(), 0);
    await press(page, "Mark the moves by result", "checkbox");
    assert.equal(
      await page.locator(".spot.win").getAttribute("aria-label"),
      "heap 1, coin 2, wins",
    );
    await page.locator('.spot[tabindex="0"]').focus();
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowUp", "Enter"])
      await page.keyboard.press(key);
    await settled(page);
    assert.equal(await position(page), "3 2 5");
  }));

test("a board beyond reach is played, says so, and is the same after a reload", () =>
  visit(
    link({ tab: "play", game: "domineering", position: "12x12", seed: 1, colours: "on" }),
    async (page) => {
      assert.match(await text(page, ".latest"), /no longer perfect/);
      assert.ok(await page.getByText("The results of these moves are not known yet.").isVisible());
      for (let round = 0; round < 3; round++) {
        await page.locator("details .move").first().click();
        await settled(page);
      }
      const reached = await position(page);
      assert.equal(reached.replace(/[^#]/g, "").length, 12);
      await page.reload();
      await settled(page);
      assert.equal(await position(page), reached);
    },
  ));

test("a typed rule is plotted, checked, downloaded and played from a cell", () =>
  visit(link({ tab: "explore" }), async (page) => {
    await page.getByLabel("Family").selectOption("rule");
    await page.getByLabel("Text", { exact: true }).fill("moves(n) = [n / 2]");
    await press(page, "Compute");
    assert.match(await text(page, '[data-verb="solve"] .problem'), /n \/ 2.*\^.*\/\//s);
    await page.getByLabel("Text", { exact: true }).fill("moves(n) = [n - k for k in [2, 4, 7]]");
    await page.getByLabel("Up to").fill("30");
    await page.getByLabel("A formula").fill("g < 3");
    await press(page, "Compute");
    await page.locator("img.figure").evaluate((image) => image.decode());
    assert.match(
      await text(page, '[data-verb="period"]'),
      /period 3, preperiod 8, proved.*grundy period my.game/s,
    );
    assert.match(await text(page, '[data-verb="check"]'), /counterexample is 7/);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download CSV"),
    ]);
    assert.match(await readFile(await download.path(), "utf8"), /^n,nim_value\n0,0\n1,0\n2,1\n/);
    await page.getByRole("button", { name: "3 at 7" }).click();
    await page.locator(".spot").nth(6).waitFor();
    assert.equal(await position(page), "7");
  }));

test("a slice is tabulated, listed and played from, under its own indices", () =>
  visit(link({ tab: "explore", game: "nim", from: "1,2,5", to: "3,2,7" }), async (page) => {
    assert.match(await text(page, "table.values"), /^x \\ z\s+5\s+6\s+7\s+1\s+6\s+5\s+4/);
    await page.getByLabel("List the positions").fill("g == 7");
    await page.getByLabel("And add up").fill("z");
    await press(page, "Compute");
    assert.match(await text(page, '[data-verb="list"]'), /2 positions. The sum of z is 13/);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.locator('[data-verb="list"]').getByRole("button", { name: "Download CSV" }).click(),
    ]);
    assert.equal(await readFile(await download.path(), "utf8"), "x,y,z\n2,2,7\n3,2,6\n");
    await page.getByRole("button", { name: "7 at 3,6" }).click();
    await page.locator(".spot").first().waitFor();
    assert.equal(await position(page), "3 2 6");
  }));

test("a solution is proved and drawn, and a false formula is refuted", () =>
  visit(link({ tab: "explore", game: "take:3" }), async (page) => {
    await press(page, "Prove for all positions", "checkbox");
    await press(page, "Compute");
    assert.match(await text(page, '[data-verb="prove"]'), /proved.*grundy prove take:3/is);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download DOT"),
    ]);
    assert.match(await readFile(await download.path(), "utf8"), /digraph/);
    await page.getByLabel("A formula").fill("g < 3 or n < 1000000");
    await press(page, "Compute");
    assert.match(await text(page, '[data-verb="prove"]'), /1000003/);
  }));

test("games without a board are played by their buttons", async () => {
  await visit(link({ tab: "play", game: "pennies", seed: 1 }), async (page) => {
    for (const line of ["heads", "tails", "heads"]) await press(page, line);
    assert.match(await text(page, ".status"), /Round 4/);
    assert.ok(await page.locator('[name="opponent"]').isHidden());
    await assertAccessible(page);
    await press(page, "done");
    assert.match(await text(page, ".status"), /over/);
  });
  await visit(link({ tab: "play", game: "coin-removal", position: "HT" }), async (page) => {
    for (let move = 0; move < 2; move++) {
      await page.locator(".choices .primary").click();
      await settled(page);
    }
    assert.match(await text(page, ".latest"), /Solved, in 2 moves/);
  });
});

test("a graph is edited, solved and downloaded with its marks", () =>
  visit(link({ tab: "explore" }), async (page) => {
    await page.getByLabel("Family").selectOption("bidding");
    await settled(page);
    const graph = "digraph { a -> {win b}; b -> {a lose}; win [target=max] }";
    await page.getByLabel("Text", { exact: true }).fill(graph);
    await press(page, "Compute");
    assert.match(await text(page, '[data-verb="solve"]'), /1\/3/);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download DOT"),
    ]);
    assert.match(await readFile(await download.path(), "utf8"), /digraph.*2\/3/s);
  }));

test("a link of version 1 reopens its game, and Back and reload lose nothing", () =>
  visit(
    "#v=1&tab=play&game=nim&position=3+4+5&opponent=human&do=to+1+4+5&do=hint",
    async (page) => {
      assert.match(await text(page, ".latest"), /Hint 1 of 4/);
      await touch(page, "heap 3, coin 1");
      await page.reload();
      await settled(page);
      assert.equal(await position(page), "1 4 0");
      await page.goBack();
      await page.locator(".status", { hasText: "1 4 5" }).waitFor();
    },
  ));

test("progress of version 1 is read", () =>
  visit("", async (page) => {
    await page.evaluate(() =>
      localStorage.setItem(
        "grundy-progress",
        '{"version":1,"done":["2","rule-wins","rule-loses"]}',
      ),
    );
    await page.reload();
    await settled(page);
    assert.deepEqual(await page.locator(".steps .done").allInnerTexts(), [
      "Exercise 2 ✓",
      "Your rule ✓",
    ]);
  }));

test("long integers arrive whole, and users' text stays text", async () => {
  await visit(link({ tab: "explore", game: "nim", position: "10^30+1" }), async (page) => {
    assert.match(await text(page, '[data-verb="solve"]'), /Nim value\s+10{29}1/);
  });
  const graph = { file: "g.dot", text: 'graph { "<b>x</b>" -- y }' };
  await visit(link({ tab: "play", game: "snort g.dot", ...graph }), async (page) => {
    assert.equal(await page.locator("main b").count(), 0);
    assert.match(await page.locator(".stage").textContent(), /<b>x<\/b>/);
  });
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  test(`every section is accessible and fits the screen: ${colorScheme}, ${width} wide`, async () => {
    const views = [
      `${link({ last: "loses", n: 14 })}&do=hint&do=hint&do=2`,
      link({ step: "rule", wins: "k = 4" }),
      link({ tab: "play", game: "domineering", position: "3x3", colours: "on" }),
      link({ tab: "explore", game: "wythoff", position: "3 5", to: "20,20" }),
    ];
    for (const view of views) {
      const check = async (page) => {
        await assertAccessible(page);
        assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width, view);
      };
      await visit(view, check, { colorScheme, viewport: { width, height: 800 } });
    }
  });
}
