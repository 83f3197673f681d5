// Starts a host of the page on a free loopback port, and a browser beside it.
// PAGE_HOST is `server` for `grundy serve`, or `site` for the folder that web/build has written.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const grundy = process.env.GRUNDY ?? here("../../target/debug/grundy");
export const site = process.env.SITE ?? here("../../target/site");
export const isSite = process.env.PAGE_HOST === "site";
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true };

function launch() {
  if (process.env.FIREFOX)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
    });
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? places.find(existsSync) });
}

async function startServer() {
  const server = spawn(grundy, ["serve", "--port", "0", "--time-limit", "60"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const address = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  return { address, stop: () => server.kill() };
}

/** Serves the site under a path, as a plain web server that knows nothing of WebAssembly. */
async function startSite() {
  const path = "/maths/year 9/".replace(" ", "%20");
  const types = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
  };
  const server = createServer(async ({ url }, response) => {
    const name = url.startsWith(path) ? url.slice(path.length) || "index.html" : "outside";
    const body = await readFile(join(site, name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      "content-type": types[extname(name)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${path}`, stop };
}

export async function start() {
  const [host, browser] = await Promise.all([isSite ? startSite() : startServer(), launch()]);
  after(() => browser.close().finally(host.stop));
  /** Runs `use` on a fresh page, which must log no error and fetch from nowhere else. */
  async function visit(hash, use, { allowed = /^$/, ...options } = {}) {
    const settings = { reducedMotion: "reduce", ...options };
    // A plain Firefox can emulate neither media features nor touch.
    const unset = {
      colorScheme: null,
      contrast: null,
      forcedColors: null,
      reducedMotion: null,
      hasTouch: false,
    };
    const context = await browser.newContext({ ...settings, ...(process.env.FIREFOX && unset) });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "request",
      (request) => request.url().includes(new URL(host.address).host) || faults.push(request.url()),
    );
    try {
      await page.goto(host.address + hash);
      await settled(page);
      await use(page);
    } finally {
      await context.close();
      assert.deepEqual(
        faults.filter((fault) => !allowed.test(fault)),
        [],
      );
    }
  }
  return { visit, stopHost: host.stop };
}

export function link(settings, lines = []) {
  return `#${new URLSearchParams([...Object.entries({ v: 1, ...settings }), ...lines.map((line) => ["do", line])])}`;
}

/** Waits until every answer has come. */
export function settled(page) {
  return page.waitForFunction(() => document.querySelector('main[aria-busy="false"]'), null, {
    polling: 10,
  });
}

/** Follows a link within the page. */
export async function open(page, hash) {
  await page.evaluate((hash) => {
    location.hash = hash;
    dispatchEvent(new HashChangeEvent("hashchange"));
  }, hash);
  await settled(page);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

export async function back(page) {
  await page.evaluate(
    () =>
      new Promise(
        (done) => (addEventListener("hashchange", () => done(), { once: true }), history.back()),
      ),
  );
  await settled(page);
}

export async function press(page, name, role = "button") {
  await page
    .getByRole(role, { name, exact: typeof name === "string" })
    .first()
    .click();
  await settled(page);
}

export async function unfold(page, title) {
  await page
    .locator("details:not([open]) > summary", { hasText: title })
    .evaluateAll((all) => all.forEach((own) => own.click()));
}

export function spot(page, name) {
  return page.locator(`.spot[data-name="${name}"]`);
}

export async function touch(page, ...names) {
  for (const name of names) await spot(page, name).click();
  await settled(page);
}

export function text(page, selector) {
  return page.locator(selector).innerText();
}

export async function position(page) {
  return (await page.locator(".status span").textContent()).replace("Position: ", "");
}

/** The links of a section's gallery, by title. */
export async function tiles(page, tab) {
  await open(page, link({ tab }));
  return page
    .locator(".tile")
    .evaluateAll((all) => all.map((own) => [own.querySelector("h3").textContent, own.hash]));
}

export async function download(page, name, within = "main") {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(within).getByRole("button", { name }).click(),
  ]);
  return readFile(await file.path(), "utf8");
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    page.url(),
  );
}
