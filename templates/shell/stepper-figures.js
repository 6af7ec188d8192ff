// Colours the clusters in the step-through's plot and tree.
/* global all, one */
/* exported layer, painter */

/** @typedef {[number, number]} Place */
/** @typedef {[string, Place[]]} Shape A class and a closed path. */
/**
 * @typedef {object} Trace
 * @property {string[]} labels
 * @property {[number, number][]} merges Merge i joins these into cluster n + i.
 * @property {number[]} heights
 * @property {boolean[]} cuts Whether a line can keep exactly i merges.
 * @property {number[][]} axis The x, y and height at each end of the tree's axis.
 * @property {Place[]} nodes Where each cluster is in the tree.
 * @property {Place[]} dots Where each observation is in the plot, if there is one.
 */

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

/**
 * Returns a function that shows the first `made` merges, and gives the members of what they leave.
 * @type {(panel: HTMLElement, trace: Trace) => (made: number, isCut: boolean) => number[][]}
 */
const painter = (panel, { labels, merges, nodes, dots }) => {
  const members = labels.map((_, index) => [index]);
  for (const sides of merges) members.push(sides.flatMap((id) => members[id]).sort((a, b) => a - b));
  // From the root down, a larger part keeps the colour and a smaller takes the next. So k groups
  // have the first k colours, and none changes from step to step.
  const colors = members.map(() => 1);
  for (let merge = merges.length; merge--; ) {
    const [larger, smaller] = [...merges[merge]].sort((a, b) => members[b].length - members[a].length);
    colors[larger] = colors[labels.length + merge];
    colors[smaller] = labels.length - merge;
  }

  const [drawHulls, drawBands] = [".points svg", ".tree svg"].map((svg) => layer(one(panel, svg)));
  const upright = nodes[0][1] === nodes[1][1];
  /** @type {(leaf: number) => Place[]} */
  const band = (leaf) => {
    const [x, y] = nodes[leaf];
    return [-3, 3].map((reach) => (upright ? [x + 3 * reach, y + 5] : [x - 5, y + reach]));
  };
  /** A hull may cover strangers, so members get halos. @type {(id: number) => Shape[]} */
  const outline = (id) => [
    [`hull group-${colors[id]}`, hull(members[id].map((member) => dots[member]))],
    ...members[id].map((member) => /** @type {Shape} */ ([`halo group-${colors[id]}`, [dots[member]]])),
  ];
  return (made, isCut) => {
    const absorbed = merges.slice(0, made).flat();
    const standing = [...Array(labels.length + made).keys()].filter((id) => !absorbed.includes(id));
    const shown = standing.filter((id) => isCut || id >= labels.length);
    if (dots.length) drawHulls(shown.flatMap(outline));
    drawBands(shown.map((id) => [`band group-${colors[id]}`, members[id].flatMap(band)]));
    for (const mark of all(panel, ".tree [data-merge]")) {
      const merge = Number(mark.dataset.merge);
      const owner = shown.find((id) => members[id].includes(members[labels.length + merge][0]));
      mark.setAttribute("class", merge < made ? `made group-${colors[owner ?? 0]}` : "ahead");
      mark.classList.toggle("newest", !isCut && merge === made - 1);
    }
    return standing.map((id) => members[id]).sort((a, b) => a[0] - b[0]);
  };
};
