import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  assertAccessible,
  link,
  open,
  press,
  settled,
  start,
  tiles,
  touch,
} from "./browser.js";

const { visit } = await start();

const VIEWS = [
  link({ last: "loses", n: 14 }, ["hint", "hint", "2"]),
  link({ step: 1, first: "human" }),
  link({ step: "rule", wins: "k = 4", loses: "k = 1 mod m+1" }),
  link({ lesson: "write" }),
  link({ tab: "play" }),
  link({ tab: "play", game: "domineering", position: "3x3", colours: "on" }, ["b1 b2"]),
  link({ tab: "play", game: "pennies" }, ["hht"]),
  link({ tab: "play", game: "nim", position: "10^20 3" }),
  link({ tab: "explore", game: "wythoff", position: "3 5", to: "20,20", prove: "on" }),
  link({ tab: "explore", game: "matrix", position: "m.csv", file: "m.csv", text: "1,2\n3,0" }),
  link({ tab: "sheets", game: "nim", copies: 2 }),
];

const width = (page) =>
  page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");

/** Whether the top of each element is on the screen, and the whole of the first. */
function areInSight(page, ...selectors) {
  return page.evaluate((selectors) => {
    const boxes = selectors.map((own) => document.querySelector(own).getBoundingClientRect());
    return (
      boxes[0].bottom <= innerHeight &&
      boxes.every(({ top }) => top >= 0 && top + 20 <= innerHeight)
    );
  }, selectors);
}

for (const [colorScheme, options] of [
  ["light", { viewport: { width: 1280, height: 800 } }],
  ["dark", PHONE],
]) {
  test(`every section is accessible and fits the screen: ${colorScheme}, ${options.viewport.width} wide`, () =>
    visit(
      "",
      async (page) => {
        for (const view of VIEWS) {
          await open(page, view);
          await assertAccessible(page);
          assert.equal(await width(page), 0, view);
        }
      },
      { colorScheme, ...options },
    ));
}

test("on a phone every opening has targets of 44 px, and a hint is seen with the board", () =>
  visit(
    "",
    async (page) => {
      const faults = [];
      for (const [title, hash] of [["the classroom", link({})], ...(await tiles(page, "play"))]) {
        await open(page, hash);
        const sizes = await page
          .locator(".spot, main button, nav a, main select")
          .evaluateAll((all) =>
            all.map((own) => {
              const { width, height } = own.getBoundingClientRect();
              return own.matches(".spot") ? own.getScreenCTM().a : Math.min(width, height);
            }),
          );
        if (Math.min(...sizes) < 43.9) faults.push(`${title}: ${Math.min(...sizes)} px`);
        await press(page, "Hint");
        if ((await width(page)) > 0 || !(await areInSight(page, ".stage", ".latest")))
          faults.push(`${title}: out of sight`);
      }
      assert.deepEqual(faults, []);
    },
    PHONE,
  ));

test("a table keeps its headings, and a cell leads to its board and the winner", () =>
  visit(
    link({ tab: "explore", game: "wythoff", to: "30,30" }),
    async (page) => {
      const cell = page.getByRole("button", { name: "at 30,30" });
      await cell.scrollIntoViewIfNeeded();
      const [frame, row, column] = await Promise.all(
        [".tall", 'th[scope="row"] >> nth=30', 'th[scope="col"] >> nth=31'].map((own) =>
          page.locator(own).boundingBox(),
        ),
      );
      assert.ok(Math.abs(row.x - frame.x) < 2 && Math.abs(column.y - frame.y) < 2);
      await press(page, "1 at 0,1");
      assert.ok(await areInSight(page, ".stage", ".latest"));
      assert.equal(await page.evaluate("document.activeElement.dataset.name"), "heap 2, coin 1");
      await page.keyboard.press("Enter");
      await settled(page);
      assert.equal(await page.locator(".status strong").textContent(), "You win!");
      assert.ok(await areInSight(page, ".stage", ".status", ".latest"));
    },
    PHONE,
  ));

test("the focus goes to what is next", () =>
  visit(
    link({ lesson: "two-heaps", step: 2 }),
    async (page) => {
      const focused = () => page.evaluate("document.activeElement.textContent");
      await press(page, "First");
      await touch(page, "heap 1, coin 1");
      assert.equal(await focused(), "Undo");
      await open(page, link({ step: 2, first: "human", seed: 1 }, ["1", "3", "3"]));
      await touch(page, "heap 1, coin 1");
      assert.equal(await focused(), "Next exercise");
      assert.ok(await areInSight(page, "[data-next]", ".status"));
    },
    PHONE,
  ));
