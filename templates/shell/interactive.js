// What the controls share. They show what the page already holds, and solve nothing.
/* exported all, one, fill */

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
const all = (root, selector) => Array.from(root.querySelectorAll(selector));
/** @type {(root: ParentNode, selector: string) => HTMLElement} */
const one = (root, selector) => all(root, selector)[0];
/** @type {(text: string | undefined, values: Record<string, unknown>) => string} */
const fill = (text, values) => (text ?? "").replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);

addEventListener("beforeprint", () => {
  for (const folded of all(document, "details:not([open])")) {
    folded.toggleAttribute("open");
    addEventListener("afterprint", () => folded.removeAttribute("open"), { once: true });
  }
});
