// Shows where a new cell came from: its lines of working, and the distances that they take.
/* global all, one, layer */
/* exported cellSources */

/** @type {(text: string | null | undefined) => number[]} */
const integers = (text) => text?.match(/\d+/g)?.map(Number) ?? [];

/** The members of the two clusters that a cell lies between. @type {(cell: HTMLElement) => number[][]} */
const sides = (cell) => {
  const { cellIndex, parentElement } = /** @type {HTMLTableCellElement} */ (cell);
  const headings = [parentElement?.children[0], cell.closest("table")?.rows[0].cells[cellIndex]];
  return headings.map((heading) => integers(heading?.getAttribute("data-members")));
};

/** The part of the distances that lies across two clusters. @type {(distances: HTMLElement, sides: number[][]) => Node} */
const excerpt = (distances, [down, across]) => {
  const copy = /** @type {HTMLElement} */ (distances.cloneNode(true));
  const table = /** @type {HTMLTableElement} */ (one(copy, "table"));
  const rows = [...table.rows].map((row) => [...row.cells]);
  const heading = (/** @type {number} */ member, /** @type {string} */ scope) =>
    Object.assign(one(distances, `[data-members="${member}"]`).cloneNode(true), { scope });
  table.rows[0].replaceChildren(rows[0][0], ...across.map((member) => heading(member, "col")));
  table.tBodies[0].replaceChildren();
  for (const a of down) {
    const entries = across.map((b) => rows[Math.max(a, b)][Math.min(a, b) + 1]);
    table.tBodies[0].insertRow().append(heading(a, "row"), ...entries);
  }
  copy.className = "operands";
  return copy;
};

/**
 * Returns a function that makes the new cells of the current matrix answer from a merge's template.
 * @type {(panel: HTMLElement, trace: Trace, shown: () => void) => (stage?: HTMLTemplateElement) => void}
 */
const cellSources = (panel, { dots }, shown) => {
  const [source, draw] = [one(panel, ".source"), layer(one(panel, ".points svg"))];
  /** @type {(name: string) => (members: number[]) => Shape} */
  const shape = (name) => (members) => [name, members.map((member) => dots[member])];

  return (stage) => {
    source.replaceChildren();
    source.style.translate = "";
    draw([]);
    if (!stage) return;
    const [cells, lines] = [all(panel, ".current td.new"), all(stage.content, ".formula")];
    /** @type {number[][]} */
    const linesOf = JSON.parse(stage.dataset.lines ?? "");
    const select = (/** @type {HTMLElement} */ cell) => {
      for (const other of cells) other.classList.toggle("lit", other === cell);
      const pairs = cell.dataset.operands?.split(" ").map(integers) ?? [];
      const both = sides(cell).sort((a, b) => b.length - a.length);
      const working = Object.assign(document.createElement("div"), { className: "working" });
      working.append(...linesOf[cells.indexOf(cell)].map((at) => lines[at].cloneNode(true)));
      source.replaceChildren(working, pairs.length ? excerpt(one(panel, ".distances"), both) : "");
      source.style.translate = "";
      draw([...pairs.map(shape("operand")), ...both.flat().map((m) => [m]).map(shape("member"))]);
      shown();
    };
    for (const cell of cells) {
      cell.tabIndex = 0;
      cell.onfocus = () => {
        select(cell);
        // A tap is over before the page moves under it.
        setTimeout(() => [source, cell].forEach((part) => part.scrollIntoView({ block: "nearest" })));
      };
      // Scrolling would move another cell under the mouse, so the working comes up to it instead.
      cell.onpointermove = (event) => {
        if (event.pointerType !== "mouse" || source.style.translate) return;
        if (!cell.matches(".lit")) select(cell);
        const [box, own] = [source, cell].map((part) => part.getBoundingClientRect());
        const hidesCell = box.left < own.right && innerHeight - box.height < own.bottom;
        if (box.bottom > innerHeight) source.style.translate = `0 ${(hidesCell ? own.top : innerHeight) - box.bottom}px`;
      };
      cell.onpointerleave = () => (source.style.translate = "");
    }
    one(panel, ".current .hint span").hidden = cells.length < 2;
    if (cells.length === 1) select(cells[0]);
  };
};
