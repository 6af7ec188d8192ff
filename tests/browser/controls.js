// The step-through and the answer boxes, used as a reader would and checked against the JSON trace.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromiumOnly, folder, phone, visit } from "./browser.js";

const traceOf = (name) => JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
const sorted = (lists) => lists.map((list) => list.toSorted((a, b) => a - b).join(" ")).sort();

/** The clusters after `made` merges of a run, the newest last. */
function clustersAfter(run, made) {
  const count = run.steps.length + 1;
  const clusters = new Map([...Array(count).keys()].map((id) => [id, [id]]));
  run.steps.slice(0, made).forEach(({ left, right }, index) => {
    clusters.set(count + index, [...clusters.get(left), ...clusters.get(right)]);
    [left, right].forEach((id) => clusters.delete(id));
  });
  return [...clusters.values()];
}

/** What a panel shows, read from its geometry rather than from the script's data. */
function read(panel, labels) {
  const all = (selector) => [...panel.querySelectorAll(selector)];
  const members = (heading) => heading.dataset.members.split(" ").map(Number);
  const entry = (cell) => ({
    value: Number(cell.textContent.replace("−", "-")),
    sides: [cell.parentElement.cells[0], cell.closest("table").rows[0].cells[cell.cellIndex]].map(members),
  });
  const path = all(".points path[stroke-linecap=round]")[0]?.getAttribute("d") ?? "";
  const dots = [...path.matchAll(/M([\d.]+) ([\d.]+)/g)].map(([, x, y]) => new DOMPoint(+x, +y));
  const covered = (shape) =>
    [...dots.keys()].filter((at) => shape.isPointInFill(dots[at]) || shape.isPointInStroke(dots[at]));
  const leaves = labels.map((label) => all(".tree text").find((text) => text.textContent === label));
  const beside = (band) => {
    const { x, y, width, height } = band.getBBox();
    const isBeside = (leaf) => {
      const [across, down] = ["x", "y"].map((name) => Number(leaf.getAttribute(name)));
      return width > height ? across > x && across < x + width : down - 4 > y && down - 4 < y + height;
    };
    return [...leaves.keys()].filter((at) => isBeside(leaves[at]));
  };
  const isDrawn = (mark) => getComputedStyle(mark).opacity === "1";
  const branches = all(".tree path[data-merge]");
  return {
    clusters: [...new Set(all(".current [data-members]").map((th) => th.dataset.members))],
    best: all(".current .best").map(entry),
    lit: all(".distances .lit").map(entry),
    operands: all(".operand").map(covered),
    hulls: all(".hull").map((hull) => {
      const halos = all(`.halo.${hull.classList[1]}`).flatMap(covered);
      return covered(hull).filter((dot) => halos.includes(dot));
    }),
    bands: all(".band").map(beside),
    drawn: branches.filter(isDrawn).map((branch) => Number(branch.dataset.merge)),
    colors: new Set(all(".band").map((band) => getComputedStyle(band).stroke)).size,
    working: panel.querySelector(".current .working")?.textContent,
    said: panel.querySelector(".said").textContent,
  };
}

async function checkMerge(panel, { labels }, run, made, hasPlot) {
  const shown = await panel.evaluate(read, labels);
  const [before, now] = [made - 1, made].map((count) => clustersAfter(run, count));
  const height = run.steps[made - 1].height.float;
  const merged = sorted([now.at(-1)])[0];
  const best = shown.best.find(({ sides }) => sorted([sides.flat()])[0] === merged);
  const joined = now.filter((members) => members.length > 1);
  const step = panel.page().locator(".run", { has: panel.page().locator(":focus") }).locator(".step");

  if (before.length > 2) {
    assert.deepEqual(sorted(shown.clusters.map((text) => text.split(" ").map(Number))), sorted(before));
    assert(Math.abs(best.value - height) < 6e-5, `${best.value} is not ${height}`);
  } else {
    assert.equal(shown.working, await step.last().locator(".working").textContent());
  }
  assert.deepEqual(sorted([shown.drawn]), sorted([[...Array(made).keys()]]));
  assert.deepEqual(sorted(shown.bands), sorted(joined));
  assert.deepEqual(sorted(shown.hulls), hasPlot ? sorted(joined) : []);
  assert.equal(shown.said, await step.nth(made - 1).locator(".decision").textContent());
  assert.equal(await panel.locator("output").textContent(), `Merge ${made} of ${run.steps.length}`);
}

for (const [name, hasPlot] of [["points", true], ["similarities", false], ["inversion", true]]) {
  test(`${name}: buttons and keys move the matrix and the figures together`, () =>
    visit(`${name}.html`, {}, async (page) => {
      const trace = traceOf(name);
      for (const [index, run] of trace.runs.entries()) {
        const panel = page.locator(".stepper").nth(index);
        assert.deepEqual((await panel.evaluate(read, trace.labels)).drawn, []);
        for (let made = 1; made <= run.steps.length; made++) {
          await panel.getByRole("button", { name: "Next" }).click();
          await checkMerge(panel, trace, run, made, hasPlot);
        }
        await panel.getByRole("button", { name: "Previous" }).click();
        await checkMerge(panel, trace, run, run.steps.length - 1, hasPlot);
        for (const key of ["Home", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
          await page.keyboard.press(key);
        }
        await checkMerge(panel, trace, run, 1, hasPlot);
      }
    }));
}

test("a new cell lights up its operands, under the pointer or the focus", () =>
  visit("points.html", {}, async (page) => {
    const { labels, runs } = traceOf("points");
    const panel = page.locator(".stepper").first();
    for (let made = 1; made <= 2; made++) await panel.getByText("Next", { exact: true }).click();
    const cells = await panel.locator(".current .new").all();
    const minima = runs[0].steps.flatMap((step) => step.computations).filter(({ op }) => op === "min");
    const operands = sorted(minima.map(({ operands }) => operands.map(({ text }) => Number(text))));
    assert.equal(cells.length, labels.length - 2);
    for (const point of ["hover", "focus"]) {
      for (const cell of cells) {
        await cell[point]();
        const shown = await panel.evaluate(read, labels);
        const values = shown.lit.map(({ value }) => value);
        assert(operands.includes(sorted([values])[0]), `${values} are no operands`);
        assert.equal(Math.min(...values), Number(await cell.textContent()));
        assert.deepEqual(sorted(shown.operands), sorted(shown.lit.map(({ sides }) => sides.flat())));
      }
      await panel.locator("output").click();
      assert.deepEqual((await panel.evaluate(read, labels)).lit, []);
    }
  }));

/** Drags the cut line to just past the bar of a merge, with a mouse or a finger. */
async function dragPast(panel, merge, touch) {
  const page = panel.page();
  const line = panel.getByRole("slider");
  await line.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const box = await line.boundingBox();
  const bar = await panel.locator(`path[data-merge="${merge}"]`).boundingBox();
  const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const to = box.width > box.height ? { ...from, y: bar.y - 1 } : { ...from, x: bar.x + bar.width + 1 };
  if (touch) {
    const session = await page.context().newCDPSession(page);
    const steps = { touchStart: [from], touchMove: [to], touchEnd: [] };
    for (const [type, touchPoints] of Object.entries(steps)) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  } else {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.up();
  }
}

for (const name of ["points", "similarities"]) {
  for (const touch of [false, true]) {
    test(`${name}: the cut line follows ${touch ? "a finger" : "the mouse"} and the keys`, touch ? chromiumOnly : {}, () =>
      visit(`${name}.html`, touch ? phone : {}, async (page) => {
        const { labels, runs } = traceOf(name);
        const panel = page.locator(".stepper").first();
        const check = async (made) => {
          const [shown, groups] = [await panel.evaluate(read, labels), clustersAfter(runs[0], made)];
          assert.deepEqual(sorted(shown.bands), sorted(groups));
          assert.equal(shown.colors, groups.length);
          assert.equal(await panel.locator("output").textContent(), `Number of groups: ${groups.length}`);
        };
        await panel.getByRole("button", { name: "Cut the tree" }).click();
        await page.keyboard.press("Home");
        await check(0);
        await page.keyboard.press("ArrowUp");
        await check(1);
        for (const merge of [labels.length - 2, 0, 2]) {
          await dragPast(panel, merge, touch);
          await check(merge + 1);
        }
      }));
  }
}

test("the cut line skips groups that an inversion puts out of reach", () =>
  visit("inversion.html", {}, async (page) => {
    await page.getByRole("button", { name: "Cut the tree" }).first().click();
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowUp");
    assert.equal(await page.locator(".stepper output").first().textContent(), "Number of groups: 1");
  }));

async function answer(box, ...values) {
  for (const [index, value] of values.entries()) await box.locator("input").nth(index).fill(value);
  await box.getByRole("button", { name: "Check" }).click();
  return box.locator("output").textContent();
}

test("answer boxes tell right from wrong", () =>
  visit("questions.html", {}, async (page) => {
    const [number, heights, groups] = await page.locator(".answer-box").all();
    for (const typed of ["-0.25", "−0,25", " -1/4 ", "-.2500", "-25e-2"]) {
      assert.match(await answer(number, typed), /^Right/, typed);
    }
    for (const typed of ["0.25", "-0.26", "-4/1"]) assert.match(await answer(number, typed), /^Not right/);
    for (const typed of ["a quarter", "1/0", "-0.25x"]) assert.match(await answer(number, typed), /^Type a/);
    assert.match(await answer(number, ""), /^Complete/);

    assert.match(await answer(heights, "1", "3", "3,1623"), /^Right/);
    assert.match(await answer(heights, "1", "3", "sqrt(10)"), /^Right/);
    assert.match(await answer(heights, "3", "1", "3.1623"), /^Not right/);

    assert.match(await answer(groups, "2", "2", "2", "1"), /^Right/);
    assert.match(await answer(groups, "1", "1", "2", "2"), /^Not right/);
    assert.match(await answer(groups, "1", "1", "1", "1"), /^Not right/);
  }));

test("the option that the solution names is the only right one", () =>
  visit("questions.html", {}, async (page) => {
    const choice = page.locator(".answer-box[data-kind=choice]");
    assert.match(await answer(choice), /^Complete/);
    const solution = await page.locator(".solution").last().textContent();
    const right = [];
    for (const option of await choice.getByRole("radio").all()) {
      await option.check();
      const letter = (await option.locator("..").textContent()).trim();
      if ((await answer(choice)).startsWith("Right")) right.push(letter);
    }
    assert.deepEqual(right, [solution.match(/\((\w)\)/)[1]]);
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
