// The step-through and the answer boxes. They show what the page already holds, and solve nothing.
"use strict";
{
  /** @typedef {[number, number]} Place */
  /** @typedef {[string, Place[]]} Shape A class and a closed path. */
  /** @typedef {{members: number[], color: number}} Cluster */
  /**
   * @typedef {object} Trace
   * @property {string[]} labels
   * @property {[number, number][]} merges Merge i joins these into cluster n + i.
   * @property {(number[] | null)[]} cuts The groups after i merges, if a line gives them.
   * @property {Place[]} nodes Where each cluster is in the dendrogram.
   * @property {Place[]} dots Where each observation is in the plot, if there is one.
   */

  const COLORS = 6;

  /** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
  const all = (root, selector) => Array.from(root.querySelectorAll(selector));
  /** @type {(root: ParentNode, selector: string) => HTMLElement} */
  const one = (root, selector) => all(root, selector)[0];
  /** @type {(text: string | undefined) => number[]} */
  const integers = (text) => text?.match(/\d+/g)?.map(Number) ?? [];
  /** @type {(text: string | undefined, values: Record<string, number>) => string} */
  const fill = (text, values) => (text ?? "").replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);
  /** @type {(color: number) => string} */
  const tint = (color) => `group-${(color % COLORS) + 1}`;

  /** The corners of the convex hull. @type {(places: Place[]) => Place[]} */
  const hull = (places) => {
    const sorted = [...places].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    return [sorted, [...sorted].reverse()].flatMap((side) => {
      /** @type {Place[]} */
      const kept = [];
      for (const [x, y] of side) {
        while (kept.length > 1) {
          const [[ax, ay], [bx, by]] = kept.slice(-2);
          if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
          kept.pop();
        }
        kept.push([x, y]);
      }
      return kept;
    });
  };

  /**
   * Adds a layer under a figure's marks, and returns a function that redraws it.
   * @type {(svg: Element | undefined) => (shapes: Shape[]) => void}
   */
  const layer = (svg) => {
    const create = (name = "g") => document.createElementNS("http://www.w3.org/2000/svg", name);
    const group = create();
    svg?.prepend(group);
    return (shapes) => {
      group.replaceChildren();
      for (const [name, places] of svg ? shapes : []) {
        const path = group.appendChild(create("path"));
        path.setAttribute("class", name);
        path.setAttribute("d", `M${places.join("L")}h.01Z`);
      }
    };
  };

  /** The clusters that a matrix cell lies between. @type {(cell: HTMLElement) => number[][]} */
  const sides = (cell) => {
    const { cellIndex, parentElement } = /** @type {HTMLTableCellElement} */ (cell);
    const headings = [parentElement?.children[0], cell.closest("table")?.rows[0].cells[cellIndex]];
    return headings.map((heading) => integers(heading?.getAttribute("data-members") ?? ""));
  };

  /**
   * Returns a function that lights up what made a cell, in the table and on the plot.
   * @type {(panel: HTMLElement, trace: Trace) => (cell?: HTMLElement) => void}
   */
  const operandLight = (panel, { dots }) => {
    const draw = layer(one(panel, ".points svg"));
    return (cell) => {
      const pairs = cell?.dataset.operands?.split(" ").map(integers) ?? [];
      for (const entry of all(panel, ".distances td:not(:empty)")) {
        const [[a], [b]] = sides(entry);
        const isOperand = a !== b && pairs.some((pair) => pair.includes(a) && pair.includes(b));
        entry.classList.toggle("lit", isOperand);
      }
      for (const entry of all(panel, ".current td")) entry.classList.toggle("lit", entry === cell);
      /** @type {(name: string) => (members: number[]) => Shape} */
      const shape = (name) => (members) => [name, members.map((member) => dots[member])];
      const members = cell ? sides(cell).flat() : [];
      draw([...pairs.map(shape("operand")), ...members.map((m) => [m]).map(shape("member"))]);
    };
  };

  /**
   * Returns a function that colours `clusters` in both figures, and the first `made` merges.
   * @type {(panel: HTMLElement, trace: Trace, members: number[][]) =>
   *   (clusters: Cluster[], made: number, newest?: number) => void}
   */
  const painter = (panel, { labels, nodes, dots }, members) => {
    const [drawHulls, drawBands] = [".points svg", ".tree svg"].map((s) => layer(one(panel, s)));
    const upright = nodes[0][1] === nodes[1][1];
    /** @type {(leaf: number) => Place[]} */
    const band = (leaf) => {
      const [x, y] = nodes[leaf];
      return [-3, 3].map((reach) => (upright ? [x + 3 * reach, y + 5] : [x - 5, y + reach]));
    };
    /** A hull may cover strangers, so members get halos. @type {(cluster: Cluster) => Shape[]} */
    const outline = ({ members, color }) => [
      [`hull ${tint(color)}`, hull(members.map((member) => dots[member]))],
      ...members.map((member) => /** @type {Shape} */ ([`halo ${tint(color)}`, [dots[member]]])),
    ];
    return (clusters, made, newest) => {
      if (dots.length) drawHulls(clusters.flatMap(outline));
      drawBands(clusters.map((c) => [`band ${tint(c.color)}`, c.members.flatMap(band)]));
      for (const mark of all(panel, ".tree [data-merge]")) {
        const merge = Number(mark.dataset.merge);
        const owner = clusters.find((c) => c.members.includes(members[labels.length + merge][0]));
        mark.setAttribute("class", owner && merge < made ? `made ${tint(owner.color)}` : "ahead");
        mark.classList.toggle("newest", merge === newest);
      }
    };
  };

  /**
   * Makes the cut line movable, and returns a function that reports where it is.
   * @type {(line: HTMLElement, trace: Trace, report: (made: number) => void) => () => void}
   */
  const cutLine = (line, { labels, nodes, cuts }, report) => {
    const svg = /** @type {SVGSVGElement} */ (line.previousElementSibling);
    const { width, height } = svg.viewBox.baseVal;
    const upright = nodes[0][1] === nodes[1][1];
    // Levels grow from the leaves to the root, whichever way the tree lies.
    const [foot] = nodes.map(([x, y]) => (upright ? height - y : x));
    const levels = nodes.slice(labels.length).map(([x, y]) => (upright ? height - y : x));
    const stops = cuts.flatMap((groups, made) => {
      const low = Math.max(foot, ...levels.slice(0, made));
      const high = made < levels.length ? Math.min(...levels.slice(made)) : low + 12;
      return groups ? [{ made, low, high }] : [];
    });
    /** @type {(stop: typeof stops[0]) => number} */
    const room = (stop) => (stop.made % levels.length ? stop.high - stop.low : 0);
    let stop = stops.reduce((best, other) => (room(other) > room(best) ? other : best));
    let level = (stop.low + stop.high) / 2;

    const show = () => {
      line.style.setProperty("--level", `${(100 * level) / (upright ? height : width)}%`);
      line.setAttribute("aria-valuenow", `${stop.made}`);
      report(stop.made);
    };
    // The line starts just short of the outermost leaf, clear of the axis's numerals.
    const leaves = nodes.map(([x, y]) => (upright ? x : height - y));
    const start = (Math.min(...leaves) - 12) / (upright ? width : height);
    line.style.setProperty("--start", `${100 * start}%`);
    line.setAttribute("aria-orientation", upright ? "vertical" : "horizontal");
    line.setAttribute("aria-valuemin", "0");
    line.setAttribute("aria-valuemax", `${levels.length}`);
    line.onpointerdown = (event) => line.setPointerCapture(event.pointerId);
    line.onpointermove = (event) => {
      if (!line.hasPointerCapture(event.pointerId)) return;
      const box = svg.getBoundingClientRect();
      const pixels = upright ? box.bottom - event.clientY : event.clientX - box.left;
      const wanted = (pixels * width) / box.width;
      // The line skips the levels at which an inversion leaves the groups undefined.
      const away = (/** @type {typeof stop} */ s) => Math.max(s.low - wanted, wanted - s.high);
      stop = stops.reduce((best, other) => (away(other) < away(best) ? other : best));
      level = Math.min(Math.max(wanted, stop.low), stop.high);
      show();
    };
    line.onkeydown = (event) => {
      const [at, last] = [stops.indexOf(stop), stops.length - 1];
      const [up, down] = [at + 1, at - 1];
      const to = { ArrowUp: up, ArrowRight: up, ArrowDown: down, ArrowLeft: down, Home: 0, End: last };
      const index = to[/** @type {keyof typeof to} */ (event.key)];
      if (index === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      stop = stops[index] ?? stop;
      level = (stop.low + stop.high) / 2;
      show();
    };
    return show;
  };

  /** @type {(panel: HTMLElement) => void} */
  const stepper = (panel) => {
    /** @type {Trace} */
    const trace = JSON.parse(panel.dataset.trace ?? "");
    const { labels, merges, cuts } = trace;
    const steps = all(panel.closest(".run") ?? panel, ".step");
    if (steps.length !== merges.length) return;

    // A cluster keeps the colour of its larger part, so that colours stay put from step to step.
    const members = labels.map((_, index) => [index]);
    const colors = labels.map(() => -1);
    let used = 0;
    for (const [left, right] of merges) {
      const color = colors[members[right].length > members[left].length ? right : left];
      colors.push(color < 0 ? used++ : color);
      members.push([...members[left], ...members[right]]);
    }

    const [status, said, line] = ["output", ".said", ".cut"].map((name) => one(panel, name));
    const [previous, next, toCut] = all(panel, ".bar button");
    const light = operandLight(panel, trace);
    const paint = painter(panel, trace, members);
    const showCut = cutLine(line, trace, (made) => {
      const groups = cuts[made] ?? [];
      const clusters = [...new Set(groups)].map((group) => ({
        members: [...groups.keys()].filter((member) => groups[member] === group),
        color: group - 1,
      }));
      paint(clusters, made);
      const count = fill(status.dataset.cut, { count: clusters.length });
      if (status.textContent === count) return;
      status.textContent = count;
      line.setAttribute("aria-valuetext", count);
      const names = clusters.map((c) => `{${c.members.map((m) => labels[m]).join(", ")}}`);
      said.textContent = names.join(", ");
    });

    /** @type {(made: number, step?: HTMLElement) => void} */
    const showMerges = (made, step) => {
      const absorbed = merges.slice(0, made).flat();
      const ids = [...merges.keys()].slice(0, made).map((merge) => labels.length + merge);
      const standing = ids.filter((id) => !absorbed.includes(id));
      paint(standing.map((id) => ({ members: members[id], color: colors[id] })), made, made - 1);
      const text = step ? status.dataset.merge : status.dataset.start;
      status.textContent = fill(text, { step: made, steps: merges.length });
      said.replaceChildren(...(step ? all(step, ".decision") : []).map((n) => n.cloneNode(true)));
    };

    // 0 is the start, then come the merges, and last the cut.
    const cutting = merges.length + 1;
    let state = 0;
    const go = (/** @type {number} */ wanted) => {
      state = Math.min(Math.max(wanted, 0), cutting);
      const step = /** @type {HTMLElement | undefined} */ (steps[state - 1]);
      const tables = step ? all(step, "table.matrix").map((t) => t.parentElement ?? t) : [];
      // The last merge has no matrix, only a value to work out.
      const shown = step && !tables.length ? all(step, ".working") : tables;
      one(panel, ".current div").replaceChildren(...shown.map((part) => part.cloneNode(true)));
      one(panel, ".current .hint").hidden = !tables.length;
      const cells = all(panel, ".current td.new");
      for (const cell of cells) {
        cell.tabIndex = 0;
        cell.onmouseenter = cell.onfocus = () => light(cell);
        cell.onmouseleave = cell.onblur = () => light(cells.find((c) => c.matches(":focus")));
      }
      light();
      panel.dataset.stage = step ? "merging" : state ? "cutting" : "start";
      one(panel, ".hint span").hidden = !cells.length;
      one(panel, ".distances").hidden = state > 0 && !cells.some((cell) => cell.dataset.operands);
      one(panel, ".hint a").setAttribute("href", `#${step?.querySelector("[id]")?.id ?? ""}`);
      previous.setAttribute("aria-disabled", `${state === 0}`);
      next.setAttribute("aria-disabled", `${state === cutting}`);
      if (state === cutting) showCut();
      else showMerges(state, step);
    };

    previous.onclick = () => go(state - 1);
    next.onclick = () => go(state + 1);
    toCut.onclick = () => {
      go(cutting);
      line.focus();
    };
    panel.onkeydown = (event) => {
      const to = { ArrowLeft: state - 1, ArrowRight: state + 1, Home: 0, End: cutting };
      const wanted = to[/** @type {keyof typeof to} */ (event.key)];
      const target = /** @type {HTMLElement} */ (event.target);
      const isTaken = target.matches(".cut, .scroll") || event.altKey || event.metaKey;
      if (wanted === undefined || isTaken) return;
      event.preventDefault();
      // What has the focus may be about to go.
      if (!target.closest(".bar")) panel.focus({ preventScroll: true });
      go(wanted);
    };
    go(0);
    panel.hidden = false;
  };

  /** What a typed number may mean: "1,250" has two readings. @type {(typed: string) => number[]} */
  const readings = (typed) => {
    const text = typed.normalize("NFKC").replace(/[−–]/g, "-").replace(/^\s*[=≈]/, "").trim();
    const parts = text.split(/\s*[/⁄]\s*/);
    if (parts.length > 2) return [];
    const [tops, bottoms = [1]] = parts.map((part) => {
      const root = part.match(/^(?:sqrt|√)\s*(?:\((.*)\)|(.*))$/i);
      const digits = root ? (root[1] ?? root[2]).trim() : part;
      const isGrouped = /^[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(digits);
      return [digits.replace(",", "."), isGrouped ? digits.replace(/[, ]/g, "") : ""]
        .filter((form) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(form))
        .map((form) => (root ? Math.sqrt(Number(form)) : Number(form)));
    });
    return tops.flatMap((top) => bottoms.map((bottom) => top / bottom)).filter(Number.isFinite);
  };

  /** @type {(form: HTMLElement) => "right" | "wrong" | "blank" | "unread"} */
  const verdict = (form) => {
    const inputs = [...form.querySelectorAll("input")];
    const typed = inputs.map((input) => input.value.trim());
    /** @type {number[][]} */
    const accepted = JSON.parse(form.dataset.accepted ?? "");
    /** @type {(fits: (value: number, index: number, list: number[]) => boolean) => "right" | "wrong"} */
    const judge = (fits) => (accepted.some((list) => list.every(fits)) ? "right" : "wrong");
    if (form.dataset.kind === "choice") {
      return inputs.some((input) => input.checked) ? judge((at) => inputs[at].checked) : "blank";
    }
    if (typed.includes("")) return "blank";
    if (form.dataset.kind === "groups") {
      return judge((group, at, list) => list.indexOf(group) === typed.indexOf(typed[at]));
    }
    const values = typed.map(readings);
    if (values.some((list) => !list.length)) return "unread";
    // The edge of the tolerance is inside it, whatever floats make of the subtraction.
    const margins = JSON.parse(form.dataset.tolerances ?? "").map((/** @type {number} */ each) => each * (1 + 1e-9));
    return judge((right, at) =>
      values[at].some((value) => Math.abs(value - right) <= margins[at] + 1e-15 * Math.abs(right)),
    );
  };

  all(document, ".stepper").forEach(stepper);
  for (const form of all(document, ".answer-box")) {
    const output = one(form, "output");
    form.oninput = () => output.replaceChildren();
    form.onsubmit = (event) => {
      event.preventDefault();
      output.className = verdict(form);
      output.textContent = output.dataset[output.className] ?? "";
    };
    form.hidden = false;
  }

  addEventListener("beforeprint", () => {
    for (const folded of all(document, "details:not([open])")) {
      folded.toggleAttribute("open");
      addEventListener("afterprint", () => folded.removeAttribute("open"), { once: true });
    }
  });
}
