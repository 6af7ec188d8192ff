// `showwork serve` on a new course, on a loopback port of its own for each test.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { browser, folder, phone, noteErrors } from "./browser.js";

const program = readFileSync(join(folder, "program.txt"), "utf8");
const lesson = (last, more = "") => `title: Lesson
points: {A: 0, B: 1, C: 3, D: ${last}}
rules: [single, complete]
questions: [{ask: next_merge, after: 1}, {ask: solve}, {ask: cut, k: 2}]
${more}`;

/** Runs `use` on the page `name` of a new course, which has the file lesson.yaml too. */
async function preview(name, use) {
  const cwd = mkdtempSync(join(folder, "course"));
  const path = (name) => join(cwd, "exercises", name);
  const save = (name, text) => {
    writeFileSync(path(".draft"), text);
    renameSync(path(".draft"), path(name));
  };
  execFileSync(program, ["init"], { cwd, stdio: "ignore" });
  mkdirSync(path("week"));
  save("week/lesson.yaml", lesson(7));
  let server, address;
  const start = async (port) => {
    server = spawn(program, ["serve", "--port", port], { cwd, stdio: ["ignore", "pipe", "ignore"] });
    const [line] = await once(createInterface(server.stdout), "line");
    address = new URL(line.split(" ")[1]);
    assert.equal(address.hostname, "127.0.0.1");
  };
  const stop = () => server.kill() && once(server, "exit");
  await start("0");
  const context = await browser.newContext({ viewport: phone.viewport });
  try {
    const page = await context.newPage();
    const faults = [];
    noteErrors(page, faults);
    await page.goto(address.href + name);
    await use({ page, path, save, stop, restart: () => start(address.port) });
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
    await stop();
  }
}

const problem = (page) => page.locator("#preview--notices pre");
const shows = (page, text) => page.locator("main", { hasText: text }).waitFor();
const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1;
  });

/** Opens one solution, and scrolls to it. Returns a check that both still hold. */
async function settle(page) {
  const state = () => [...document.querySelectorAll("main details")].map((fold) => fold.open);
  await page.locator("main summary").nth(-2).click();
  const [top, open] = [await page.evaluate(() => scrollY), await page.evaluate(state)];
  assert(top > 1000 && open.includes(true) && open.includes(false));
  return async () => {
    await page.waitForLoadState();
    await page.waitForFunction((top) => Math.abs(scrollY - top) < 2, top);
    assert.deepEqual(await page.evaluate(state), open);
  };
}

test("a failing expect stands over the page that the new data give", () =>
  preview("week/lesson.html", async ({ page, save }) => {
    save("week/lesson.yaml", lesson(4321, "expect: {single: [1, 2, 4]}"));
    await shows(page, "4318");
    assert.match(await problem(page).textContent(), /lesson.yaml:5/);
    assert(await isOnScreen(problem(page)));
  }));

test("a save keeps the place and the open solutions", () =>
  preview("week/lesson.html", async ({ page, save }) => {
    const isAsLeft = await settle(page);
    save("week/lesson.yaml", lesson(7).replace("Lesson", "Edited"));
    await shows(page, "Edited");
    await isAsLeft();
  }));

test("an error wraps over the last page, and mending it keeps the place", () =>
  preview("week/lesson.html", async ({ page, save }) => {
    const isAsLeft = await settle(page);
    save("week/lesson.yaml", lesson(7).replace("complete", "no_such_rule_as_this"));
    await problem(page).waitFor();
    await isAsLeft();
    assert(await isOnScreen(problem(page)));
    const lines = (await problem(page).textContent()).split("\n");
    assert(lines.some((line) => line.includes("help") && line.length > 60));
    assert(await problem(page).evaluate((pre) => pre.scrollWidth <= pre.clientWidth));

    save("week/lesson.yaml", lesson(7).replace("Lesson", "Mended"));
    await shows(page, "Mended");
    await isAsLeft();
    assert.equal(await problem(page).count(), 0);
  }));

for (const name of ["", "quiz.exam.html"]) {
  test(`a quiz's key is one click from /${name}`, () =>
    preview(name, async ({ page }) => {
      await page.locator("#preview--keys a").click();
      await shows(page, "Key: Linkage quiz");
    }));
}

test("the index follows a table, and shows the expect that it now fails", () =>
  preview("", async ({ page, save }) => {
    save("t.csv", "name,x\nP,0\nQ,1\nR,3\n");
    save("table.yaml", "{title: Tabled, data: t.csv, rules: [single], expect: [1, 2]}");
    await shows(page, "Tabled");
    assert.equal(await problem(page).count(), 0);
    save("t.csv", "name,x\nP,0\nQ,1\nR,9\n");
    assert.match(await problem(page).textContent(), /table.yaml:1/);
    await shows(page, "Tabled");
  }));

test("a renamed page gives way to the index, which leads to its new name", () =>
  preview("week/lesson.html", async ({ page, path }) => {
    renameSync(path("week/lesson.yaml"), path("week/new.yaml"));
    await page.locator("main a[href='week/new.html']").waitFor();
    assert.match(await problem(page).textContent(), /week\/lesson.html/);
    await page.getByRole("link", { name: "Lesson" }).click();
    await page.waitForURL(/\d\/week\/new.html$/);
    assert.equal(await page.locator("h1").textContent(), "Lesson");
  }));

test("a stopped server says so, and the page comes back with it", () =>
  preview("week/lesson.html", async ({ page, save, stop, restart }) => {
    const notice = page.getByText("The preview has stopped");
    const isAsLeft = await settle(page);
    assert(await notice.isHidden());
    await stop();
    await notice.waitFor();
    assert(await isOnScreen(notice));

    // The new server has no last page to show, and the place outlives that too.
    save("week/lesson.yaml", "points: [");
    await restart();
    await problem(page).waitFor();
    save("week/lesson.yaml", lesson(7).replace("Lesson", "Returned"));
    await shows(page, "Returned");
    await isAsLeft();
    assert(await notice.isHidden());
  }));
