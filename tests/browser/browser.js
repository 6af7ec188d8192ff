// What every file of checks shares. tests/suite/browser.rs runs each with BROWSER, which is chromium
// or firefox-esr, and with PAGES, a folder that it has filled.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const folder = process.env.PAGES;
export const phone = { viewport: { width: 375, height: 700 }, hasTouch: true };

const program = process.env.BROWSER ?? "chromium";
const isFirefox = program === "firefox-esr";
/** A test's options, where it needs what a stock Firefox cannot emulate: print, dark, touch, no script. */
export const chromiumOnly = { skip: isFirefox };

const executablePath = process.env.PATH.split(delimiter).map((path) => join(path, program)).find(existsSync);
assert(executablePath, `${program} is not on the PATH`);
// This channel speaks WebDriver BiDi. Playwright 1.66 sends it a command that Firefox 153 refuses.
export const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath }));
after(() => browser.close());

/** Adds a page's uncaught errors to `faults`. */
export function noteErrors(page, faults) {
  page.on("pageerror", ({ stack }) => {
    // Firefox may lay out a formula that it has only half read. pages.js checks the whole ones.
    if (!stack.startsWith("Invalid markup: Incorrect number of children")) faults.push(stack);
  });
}

/** Runs `use` on a page, which must log no error and ask for nothing beyond its own file. */
export async function visit(name, options, use) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(join(folder, name)).href;
  const faults = [];
  page.setDefaultTimeout(10_000);
  noteErrors(page, faults);
  page.on("console", (line) => /error|warning/.test(line.type()) && faults.push(line.text()));
  page.on("request", (request) => {
    if (request.url() !== url && !request.url().startsWith("data:")) faults.push(request.url());
  });
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}
