// The answer boxes, filled in as a student would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { chromiumOnly, visit } from "./browser.js";

test("numbers are read as people type them", () => {
  const script = readFileSync(new URL("../../templates/shell/numbers.js", import.meta.url), "utf8");
  const readings = runInNewContext(`${script}; readings`);
  const values = (typed) => [...new Set(readings(typed).map(({ value }) => value))];
  const root = Math.SQRT2;
  for (const [value, ...forms] of [
    [2 * root, "2√2", "2 sqrt(2)", "2*SQRT 2", "√8", "4/√2", "2×√(1+1)", "8^(1/2)"],
    [3.5, "3 1/2", "3½", "3 ½", "7/2", "3,5", "= 3.50", "３．５", "35e-1", "1 + 2 1/2", "(1+6)÷2"],
    [-3.5, "-3 1/2", "−3.5", "1 - 9/2", "-7/2"],
    [4.5, "(2+5+4+7)/4", "(1/4)(2 + 5 + 4 + 7)"],
    [5, "√(3²+4²)", "sqrt((-3)^2 + 4^2)", "9 - 2^2", "9 + -2^2"],
    [root / 2, "√2/2", "1/√2"],
    [12500.5, "12,500.5", "12 500,5", "25 001/2"],
  ]) {
    for (const typed of forms) assert(values(typed).length === 1 && Math.abs(values(typed)[0] - value) < 1e-9, typed);
  }
  assert.deepEqual(values("1,250"), [1.25, 1250]);
  for (const typed of ["", "a half", "1/0", "2x", "2 3", "(1", "1)", "1+", "√-1", "1.2.3"]) {
    assert.deepEqual(values(typed), [], typed);
  }
});

/** Gives a box a text for each typed field, or the letters to tick. Returns what it says, and its marks. */
async function answer(box, ...values) {
  const fields = await box.locator(".field").all();
  for (const [at, value] of values.entries()) {
    const labels = await fields[at].locator("label").all();
    if (!labels.length) await fields[at].locator("input").fill(value);
    for (const label of labels) {
      const [input, isWanted] = [label.locator("input"), value.includes((await label.textContent()).trim())];
      if (isWanted || (await input.getAttribute("type")) === "checkbox") await input.setChecked(isWanted);
    }
  }
  await box.locator("button").click();
  const marks = (fields) => fields.map((field) => getComputedStyle(field, "::after").content[1].replace('"', "-")).join("");
  return `${await box.locator(".field").evaluateAll(marks)} ${await box.locator("output").textContent()}`;
}

/** Each case is what is given, and then what must be said. */
function boxTest(title, question, cases) {
  test(title, () =>
    visit("questions.html", {}, async (page) => {
      const box = page.locator(".answer-box").nth(question - 1);
      for (const values of cases) assert.match(await answer(box, ...values.slice(0, -1)), values.at(-1));
    }));
}

boxTest("one number is right, wrong, unread or missing", 1, [
  ["−0,25", /^✓ Right\.$/],
  ["-1/4", /^✓ Right\.$/],
  ["0.25", /^✗ Not right\. Try again/],
  ["-0.26", /^✗ Not right/],
  ["a quarter", /^\? Type a number/],
  ["", /^\? Complete/],
]);

boxTest("heights are marked one by one, to as many places as they are given", 2, [
  ["1", "3", "3.1623", /^✓✓✓ Right\.$/],
  ["1", "3", "sqrt(10)", /^✓✓✓ Right\.$/],
  ["1", "3", "3.16", /^✓✓≈ Right to 2 decimal places\. Now give it to 4 decimal places\.$/],
  ["1", "3", "3.2", /^✓✓≈ Right to 1 decimal place\./],
  ["1", "3", "3.20", /^✓✓✗ Partly right/],
  ["1", "3", "3", /^✓✓✗/],
  ["1", "3", "10", /^✓✓✗ .* your entry 3\. The square root is not taken\.$/],
  ["1", "3.16", "5.83", /^✓✗✗ .* These are the heights of complete linkage\.$/],
  ["1", "4", "3.1623", /^✓✗✓ .* your entry 2\. .*the entry for A and C/],
  ["1", "", "x", /^-\?\? Complete/],
]);

boxTest("groups may have any names", 3, [
  ["x", "x", "x", "7", /^✓✓✓✓ Right\.$/],
  ["1", "1", "2", "2", /^✗✗✗✗ .* follows the merges of complete linkage/],
  ["1", "2", "2", "3", /^✗✗✗✓ Partly/],
]);

boxTest("the next merge takes its pair, in either order", 5, [
  ["AB", "C", "3", /^✓✓✓ Right\.$/],
  ["C", "AB", "3", /^✓✓✓ Right\.$/],
  ["B", "C", "3", /^✗✓✓ Partly/],
  ["C", "D", "3", /^✓✗✓ .* the runner-up at step 2\.$/],
  ["C", "AB", "4", /^✓✓✗ .*the entry for A and C/],
  ["", "AB", "3", /^\?-- Complete/],
]);

boxTest("a tie lets either pair merge", 6, [
  ["P", "Q", "1", /^✓✓✓ Right\.$/],
  ["R", "Q", "1", /^✓✓✓ Right\.$/],
  ["P", "R", "1", /✗/],
]);

boxTest("a matrix is filled in as a triangle", 7, [
  ["3 1/2", "(√34 + 5)/2", "√10", /^✓✓✓ Right\.$/],
  ["3", "5.4155", "3.1623", /^✗✓✓ .* your entry \{A, B\}–C\./],
]);

boxTest("distances by another metric are named", 8, [
  ["1", "4", "3", "8", "7", "4", /^✓✓✓✗✗✗ .* your entry A–D\. .*Manhattan/],
]);

boxTest("the author's own question may have several right options", 9, [
  ["bc", /^✓ Right\.$/],
  ["b", /^\? Right so far/],
  ["abc", /^✗ Not right/],
]);

boxTest("a mistake that the lesson warns of is named, with its formulas", 10, [
  ["49/6", /^✓ Right\.$/],
  ["12.25", /^✗ .* without the factor from the sizes\.$/],
  ["4.04", /^✗ .* This is the distance 2Δ, not Δ\.$/],
]);

test("a box for numbers says how many places it wants, and an edit clears only its own mark", () =>
  visit("questions.html", {}, async (page) => {
    const box = page.locator(".answer-box").nth(1);
    assert.match(await box.locator(".hint").textContent(), /^Round to 4 decimal places/);
    await answer(box, "2", "9", "3.1623");
    await box.locator("input").first().fill("1");
    assert.deepEqual(await box.locator("input").evaluateAll((all) => all.map((it) => it.ariaInvalid)), ["false", "true", "false"]);
    assert.equal(await box.locator("output").textContent(), "");
  }));

test("each option gets the verdict that the solution gives it", () =>
  visit("questions.html", {}, async (page) => {
    const box = page.locator(".answer-box").nth(3);
    assert.match(await answer(box), /Complete/);
    const solution = await page.locator(".solution").nth(3).textContent();
    for (const letter of "abc") {
      const said = await answer(box, letter);
      if (solution.includes(`is (${letter})`)) assert.equal(said, "✓ Right.");
      else assert(solution.includes(`(${letter}) ${said.split("that answer. ")[1]}`), said);
    }
  }));

test("printing hides the controls and unfolds the solutions, then folds them again", chromiumOnly, () =>
  visit("questions.html", {}, async (page) => {
    const folded = () => document.querySelectorAll("details:not([open])").length;
    const before = await page.evaluate(folded);
    await page.evaluate(`addEventListener("beforeprint", () => (window.whilePrinting = (${folded})()))`);
    await page.pdf();
    assert(before > 0);
    assert.equal(await page.evaluate("window.whilePrinting"), 0);
    assert.equal(await page.evaluate(folded), before);
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("button, input").filter({ visible: true }).count(), 0);
  }));
