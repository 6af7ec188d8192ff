// The step-through, used as a reader would and checked against the JSON trace.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromiumOnly, folder, phone, visit } from "./browser.js";

const traceOf = (name) => JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
const sorted = (lists) => lists.map((list) => list.toSorted((a, b) => a - b).join(" ")).sort();
const lastNumber = (text) => Number(text.replaceAll("−", "-").match(/-?\d+(\.\d+)?/g).at(-1));
const next = (panel) => panel.locator(".next").click();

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
  const leaves = labels.map((label) => all(".tree text").find((text) => text.textContent.replace(/^\d+\. /, "") === label));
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
    lit: all(".current .lit").map(entry)[0],
    quoted: all(".source tbody td").map(entry),
    operands: all(".operand").map(covered),
    hulls: all(".hull").map((hull) => {
      const halos = all(`.halo.${hull.classList[1]}`).flatMap(covered);
      return covered(hull).filter((dot) => halos.includes(dot));
    }),
    bands: all(".band").map(beside),
    drawn: branches.filter(isDrawn).map((branch) => Number(branch.dataset.merge)),
    colors: new Set(all(".band").map((band) => getComputedStyle(band).stroke)).size,
    working: all(".source .formula").at(-1)?.textContent,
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

  assert.deepEqual(sorted(shown.clusters.map((text) => text.split(" ").map(Number))), sorted(before));
  assert(Math.abs(best.value - height) < 6e-5, `${best.value} is not ${height}`);
  assert(Math.abs(lastNumber(shown.said.split(". ")[0]) - height) < 6e-5, shown.said);
  if (before.length === 2) assert.equal(lastNumber(shown.working), best.value);
  assert.deepEqual(sorted([shown.drawn]), sorted([[...Array(made).keys()]]));
  assert.deepEqual(sorted(shown.bands), sorted(joined));
  assert.deepEqual(sorted(shown.hulls), hasPlot ? sorted(joined) : []);
  assert.equal(await panel.locator("output").textContent(), `Merge ${made} of ${run.steps.length}`);
}

for (const [name, hasPlot] of [["points", true], ["similarities", false], ["inversion", true]]) {
  test(`${name}: buttons and keys move the matrix and the figures together`, () =>
    visit(`${name}.html`, {}, async (page) => {
      const trace = traceOf(name);
      for (const [index, run] of [...trace.runs.entries()].slice(-2)) {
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

test("under every rule, a new cell shows the line that gives it, and the distances that it takes", () =>
  visit("points.html", {}, async (page) => {
    const { labels, runs } = traceOf("points");
    const points = [[0, 0], [1, 1], [4, 0], [6, 2], [2, 7], [10, 9]];
    for (const [index, { rule }] of runs.entries()) {
      const panel = page.locator(".stepper").nth(index);
      for (let made = 1; made <= 3; made++) await next(panel);
      const cells = await panel.locator(".current .new").all();
      assert.equal(cells.length, labels.length - 3);
      for (const [at, cell] of cells.entries()) {
        await (at % 2 ? cell.focus() : cell.hover());
        const { lit, working, quoted, operands } = await panel.evaluate(read, labels);
        assert.deepEqual([lit.value, lastNumber(working)], Array(2).fill(Number(await cell.textContent())), rule);
        const [g, h] = lit.sides;
        const pairs = ["single", "complete", "average"].includes(rule) ? g.flatMap((a) => h.map((b) => [a, b])) : [];
        assert.deepEqual(sorted(quoted.map(({ sides }) => sides.flat())), sorted(pairs));
        assert.deepEqual(sorted(operands), sorted(pairs));
        for (const { value, sides } of quoted) {
          const [[ax, ay], [bx, by]] = sides.map(([member]) => points[member]);
          assert(Math.abs(value - Math.hypot(ax - bx, ay - by)) < 6e-5);
        }
      }
    }
  }));

for (const way of ["mouse", "focus", "tap"]) {
  test(`a cell at the foot of a phone brings its working into view, by ${way}`, way === "tap" ? chromiumOnly : {}, () =>
    visit("twelve.html", phone, async (page) => {
      const panel = page.locator(".stepper");
      for (let made = 1; made <= 3; made++) await next(panel);
      const cell = panel.locator(".current .new").first();
      await cell.evaluate((cell) => cell.scrollIntoView({ block: "end" }));
      const { x, y } = await cell.boundingBox();
      if (way === "focus") await cell.focus();
      else await (way === "tap" ? page.touchscreen.tap(x + 9, y + 9) : page.mouse.move(x + 9, y + 9));
      await page.waitForFunction(() => {
        const [source, lit] = [".source", ".lit"].map((name) => document.querySelector(name)?.getBoundingClientRect());
        const areInView = [source, lit].every((box) => box && box.top >= 0 && box.bottom <= innerHeight + 1);
        return areInView && (source.top >= lit.bottom || source.bottom <= lit.top + 1);
      });
      assert(await cell.evaluate((cell) => cell.matches(".lit")));
    }));
}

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
          // The height that the line states must give these groups.
          const stated = await panel.getByRole("slider").textContent();
          const isKept = ({ height }) => (name === "similarities" ? -1 : 1) * (lastNumber(stated) - height.float) > 0;
          assert.equal(runs[0].steps.filter(isKept).length, made, stated);
          assert(shown.said.startsWith(`A cut at ${stated} gives {`), shown.said);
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

test("the arrow keys work at the cut, however it was reached", () =>
  visit("points.html", {}, async (page) => {
    const panel = page.locator(".stepper").first();
    const status = () => panel.locator("output").textContent();
    const groups = async () => Number((await status()).match(/groups: (\d+)/)[1]);
    for (let presses = 0; presses < 6; presses++) await next(panel);
    const first = await groups();
    for (const [key, change] of [["ArrowLeft", 1], ["ArrowRight", 0], ["ArrowDown", 1], ["ArrowUp", 0]]) {
      await page.keyboard.press(key);
      assert.equal(await groups(), first + change, key);
    }
    await panel.getByRole("button", { name: "Previous" }).click();
    for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    assert.equal(await groups(), first + 1);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await status(), "Merge 5 of 5");
  }));

test("twelve long names fit a phone, in a panel that never shrinks, and every group has its own colour", () =>
  visit("twelve.html", phone, async (page) => {
    const panel = page.locator(".stepper");
    const boxes = await panel.evaluate((panel) => {
      const button = panel.querySelector(".next");
      const measure = () => {
        const { left, top } = button.getBoundingClientRect();
        return { height: panel.offsetHeight, top, isClear: document.elementFromPoint(left + 9, top + 9) === button };
      };
      scrollBy(0, panel.getBoundingClientRect().top + 600);
      return Array.from({ length: 12 }, () => (button.click(), measure()));
    });
    boxes.slice(1).forEach(({ height }, at) => assert(height >= boxes[at].height, `after merge ${at + 1}`));
    assert.equal(new Set(boxes.slice(0, -1).map(({ top }) => top)).size, 1);
    assert(boxes.every(({ isClear }) => isClear));
    assert(boxes.at(-1).height < 1400, `${boxes.at(-1).height} px`);

    await page.keyboard.press("Home");
    const colors = (bands) => new Set(bands.map((band) => getComputedStyle(band).stroke)).size;
    assert.equal(await panel.locator(".band").evaluateAll(colors), 12);
  }));

test("each merge links to the step that prints its matrix", () =>
  visit("points.html", {}, async (page) => {
    const panel = page.locator(".stepper").last();
    for (const step of traceOf("points").runs.at(-1).steps) {
      await next(panel);
      const id = await panel.locator(".current a").getAttribute("href");
      const text = await page.locator(".step", { has: page.locator(`[id="${id.slice(1)}"]`) }).textContent();
      assert(text.includes(`${Number(step.height.float.toFixed(4))}`), id);
    }
  }));
