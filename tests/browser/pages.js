// What must hold of every page: accessible, offline, no wider than a phone, whole in print.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { chromiumOnly, folder, phone, visit } from "./browser.js";

async function violations(page, options) {
  await page.evaluate(axe.source);
  const run = (options) => window.axe.run({ resultTypes: ["violations"], ...options });
  const results = await page.evaluate(run, options);
  return results.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

/** Unfolds the solutions, and leaves step-throughs by turns at a merge, the cut and the start. */
function useControls() {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  document.querySelectorAll(".answer-box button").forEach((button) => button.click());
  document.querySelectorAll(".stepper").forEach((panel, index) => {
    const presses = [[".next", ".next"], [".to-cut"], []][index % 3];
    presses.forEach((button) => panel.querySelector(button).click());
  });
  document.querySelector(".stepper .current .new")?.focus();
}

/** Figure text that, in the real font, is clipped or meets other text. */
function crowdedText() {
  return [...document.querySelectorAll("svg.plot")].flatMap((svg) => {
    const { width, height } = svg.viewBox.baseVal;
    const boxes = [...svg.querySelectorAll("text")].map((text) => {
      const box = text.getBBox();
      // A box is a whole line high, and the ink is in its middle.
      const [top, bottom] = [0.2, 0.8].map((share) => box.y + share * box.height);
      return { text: text.textContent, left: box.x, right: box.x + box.width, top, bottom };
    });
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isClipped = (box) => box.left < 0 || box.top < 0 || box.right > width || box.bottom > height;
    return boxes.filter((box) => isClipped(box) || boxes.some((other) => meet(box, other)));
  });
}

/** Formulas that are malformed, or that this engine sets without room or out of their box. */
function brokenFormulas() {
  const arities = { msup: 2, msub: 2, mfrac: 2, mover: 2, munder: 2, mroot: 2, msubsup: 3, munderover: 3 };
  const malformed = [...document.querySelectorAll(`${Object.keys(arities)}`)].filter(
    (part) => part.children.length !== arities[part.localName],
  );
  const clipped = [...document.querySelectorAll(".formula math")].filter((math) => {
    const [own, box] = [math, math.closest(".formula")].map((part) => part.getBoundingClientRect());
    return box.height && (!own.width || own.top < box.top - 1 || own.bottom > box.bottom + 1);
  });
  return [...malformed, ...clipped].map((part) => part.outerHTML);
}

const visible = (page, selector) => page.locator(selector).filter({ visible: true }).count();
const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".html"));
assert(names.length > 0);

for (const name of names) {
  test(`${name} fits a phone and is accessible in light and dark`, () =>
    visit(name, phone, async (page) => {
      const overflow = () => page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
      assert.equal(await visible(page, ".stepper"), await page.locator(".stepper").count());
      assert.equal(await overflow(), 0);
      await page.evaluate(useControls);
      assert.equal(await overflow(), 0);
      assert.deepEqual(await page.evaluate(crowdedText), []);
      assert.deepEqual(await page.evaluate(brokenFormulas), []);
      // What follows does not depend on the engine, and is most of the time.
      if (chromiumOnly.skip) return;
      assert.deepEqual(await violations(page, {}), []);

      await page.setViewportSize({ width: 1100, height: 800 });
      await page.emulateMedia({ colorScheme: "dark" });
      const runOnly = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"];
      assert.deepEqual(await violations(page, { runOnly }), []);
    }));

  test(`${name} has all its working and no control, without a script and in print`, chromiumOnly, () =>
    visit(name, { javaScriptEnabled: false }, async (page) => {
      assert.equal(await visible(page, "button, input, [role=slider]"), 0);
      await page.emulateMedia({ media: "print" });
      const working = ".step, .step table, details > *";
      assert.equal(await visible(page, working), await page.locator(working).count());
    }));
}
