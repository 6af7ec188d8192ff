// Getting around the shipped course, with no script.
import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, visit } from "./browser.js";

const LESSON = "four-profiles.html";
const still = { javaScriptEnabled: false };
const place = (page) => page.evaluate(() => scrollY);
const scroll = (page, share) => page.evaluate((share) => scrollTo(0, share * document.body.scrollHeight), share);

/** Whether it is on the screen with nothing over it. */
const inReach = (locator) =>
  locator.evaluate((element) => {
    const { left, top, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 5, top + height / 2));
  });

test("on a phone, the course and the contents are in reach all the way down", () =>
  visit(LESSON, { ...phone, ...still }, async (page) => {
    for (const share of [0, 0.2, 0.5, 0.8, 1]) {
      await scroll(page, share);
      assert(await inReach(page.locator(".page-bar .course")), `the course at ${share}`);
      assert(await inReach(page.locator(".page-bar .open")), `the contents at ${share}`);
    }
    assert.equal(await page.locator(".page-bar .course").getAttribute("href"), "index.html");
  }));

test("opening and closing the menu keeps the reader's place", () =>
  visit(LESSON, { ...phone, ...still }, async (page) => {
    await scroll(page, 0.5);
    const before = await place(page);
    const { x, y, width, height } = await page.locator(".page-bar .open").boundingBox();
    for (const isOpen of [true, false, true]) {
      await page.mouse.click(x + width - 10, y + height / 2);
      await page.locator(".page-bar .menu").waitFor({ state: isOpen ? "visible" : "hidden" });
      assert.equal(await place(page), before);
    }
  }));

test("the menu leads to every section, closes, and leaves the heading clear of the bar", () =>
  visit(LESSON, { ...phone, ...still }, async (page) => {
    const [links, headings] = [page.locator(".page-bar li a:not(.top)"), page.locator("main h2")];
    assert((await links.count()) > 4);
    assert.deepEqual(await links.allTextContents(), await headings.allTextContents());
    for (let index = (await links.count()) - 1; index >= 0; index--) {
      await page.locator(".page-bar .open").click();
      await links.nth(index).click();
      await page.locator(".page-bar .menu").waitFor({ state: "hidden" });
      assert(await inReach(headings.nth(index)), `section ${index}`);
    }
  }));

test("the keyboard opens the menu and goes on into it", () =>
  visit(LESSON, { ...phone, ...still }, async (page) => {
    for (const key of ["Tab", "Tab", "Enter", "Tab", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator(".page-bar .top:focus").count(), 1);
  }));

test("on a wide screen the menu stands beside the text, and in print it is gone", () =>
  visit(LESSON, { viewport: { width: 1280, height: 800 }, ...still }, async (page) => {
    await scroll(page, 0.6);
    const [menu, text] = [await page.locator(".page-bar .menu").boundingBox(), await page.locator("main").boundingBox()];
    assert(menu.x >= 0 && menu.x + menu.width <= text.x);
    assert(await inReach(page.locator(".page-bar .top")));
    assert.equal(await page.locator(".page-bar .neighbour").count(), 2);
    await page.emulateMedia({ media: "print" });
    assert(await page.locator(".page-bar").isHidden());
  }));

test("a step-through's buttons stick below the bar, not behind it", () =>
  visit(LESSON, phone, async (page) => {
    const panel = page.locator(".stepper").first();
    await panel.evaluate((panel) => scrollBy(0, panel.getBoundingClientRect().top + 100));
    assert(await inReach(panel.locator(".next")));
  }));

test("the index starts with the simplest lesson, and gives levels in rising order", () =>
  visit("index.html", still, async (page) => {
    assert.equal(await page.locator("main li a").first().getAttribute("href"), "first-example.html");
    const levels = await page.locator("main li em").allTextContents();
    assert.deepEqual(levels.filter((level, at) => level !== levels[at - 1]), ["Introductory", "Intermediate"]);
  }));
