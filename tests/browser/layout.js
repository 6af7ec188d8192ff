// How a lesson is set: what stands side by side, level brackets, and a sign of what scrolls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, visit } from "./browser.js";

const wide = { viewport: { width: 1100, height: 800 } };

/** For each table or figure that has a text, whether it stands clear at the right of it. */
function standsBeside() {
  return [...document.querySelectorAll(".sides")].map(({ children: [text, aside] }) => {
    return aside.getBoundingClientRect().left >= text.getBoundingClientRect().right;
  });
}

test("working stands beside its matrix on a wide screen, and above it on a phone", async () => {
  for (const [options, isBeside] of [[wide, true], [phone, false]]) {
    await visit("lesson.html", options, async (page) => {
      assert(await page.locator(".step .sides:has(.working) .aside .matrix").count());
      assert.deepEqual([...new Set(await page.evaluate(standsBeside))], [isBeside]);
    });
  }
});

test("a large bracket that carries a power is level with the one that it closes", () =>
  visit("lesson.html", wide, async (page) => {
    const drops = await page.locator("msqrt:has(msup mo[minsize])").evaluateAll((roots) =>
      roots.map((root) => {
        const tops = [...root.querySelectorAll("mo[minsize]")].map((mo) => mo.getBoundingClientRect().top);
        return Math.max(...tops) - Math.min(...tops);
      }),
    );
    assert(drops.length > 0 && drops.every((drop) => drop < 1), `${drops}`);
  }));

test("an edge is shaded only while it hides something", () =>
  visit("lesson.html", phone, async (page) => {
    const listing = page.locator("pre").first();
    await listing.evaluate((pre) => (pre.style.color = "transparent"));
    await listing.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await listing.boundingBox();
    const shades = async () => {
      const strip = (left) => page.screenshot({ clip: { x: left, y: y + height / 2, width: 4, height: 4 } });
      const plain = await strip(x + width / 2);
      return [!plain.equals(await strip(x + 1)), !plain.equals(await strip(x + width - 5))];
    };
    assert.deepEqual(await shades(), [false, true]);
    await listing.evaluate((pre) => (pre.scrollLeft = pre.scrollWidth));
    assert.deepEqual(await shades(), [true, false]);
  }));

test("a long formula stays within its cell on a phone", () =>
  visit("sums.html", phone, async (page) => {
    const gaps = await page.locator("td.long math").evaluateAll((formulas) =>
      formulas.map((formula) => {
        const edge = Math.max(...[...formula.querySelectorAll("mn")].map((mn) => mn.getBoundingClientRect().right));
        return formula.closest("td").getBoundingClientRect().right - edge;
      }),
    );
    assert(gaps.length > 0 && gaps.every((gap) => gap >= 0), `${gaps}`);
  }));
