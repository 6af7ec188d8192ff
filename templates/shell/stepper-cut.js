// The step-through's cut line. A *level* is a distance along the tree's axis, from its start.
/* global one */
/* exported cutLine */

/**
 * Makes the line movable. `show` reports where it is, and `press` says whether a key moved it.
 * @type {(line: HTMLElement, trace: Trace, report: (made: number, height: string) => void) =>
 *   {show: () => void, press: (key: string) => boolean}}
 */
const cutLine = (line, { labels, heights, cuts, axis: [[x, y, first], [endX, endY, last]], nodes }, report) => {
  const svg = /** @type {SVGSVGElement} */ (line.previousElementSibling);
  const { width, height } = svg.viewBox.baseVal;
  const upright = x === endX;
  const [origin, length] = upright ? [height - y, y - endY] : [x, endX - x];
  const levelOf = (/** @type {number} */ value) => ((value - first) / (last - first)) * length;
  const levels = heights.map(levelOf);
  // The line rests only where it gives groups: not among tied merges, or within an inversion.
  const stops = cuts.flatMap((isCut, made) => {
    const low = Math.max(0, ...levels.slice(0, made));
    const high = made < levels.length ? Math.min(...levels.slice(made)) : Math.max(length, low + 12);
    return isCut && low < high ? [{ made, low, high }] : [];
  });
  /** @type {(stop: typeof stops[0]) => number} */
  const room = (stop) => (stop.made % levels.length ? stop.high - stop.low : 0);
  let stop = stops.reduce((best, other) => (room(other) > room(best) ? other : best));

  /** Rests at the roundest height within the stop that is near the level `wanted`. */
  const show = (wanted = (stop.low + stop.high) / 2, slack = (stop.high - stop.low) / 4) => {
    const margin = Math.min(1, (stop.high - stop.low) / 4);
    const aim = Math.min(Math.max(wanted, stop.low + margin), stop.high - margin);
    const exact = first + (aim / length) * (last - first);
    const roundings = Array.from({ length: 15 }, (_, digits) => Number(exact.toPrecision(digits + 1)));
    const suits = (/** @type {number} */ level) => stop.low < level && level < stop.high && Math.abs(level - aim) <= slack;
    const value = roundings.find((each) => suits(levelOf(each))) ?? exact;
    line.style.setProperty("--level", `${(100 * (origin + levelOf(value))) / (upright ? height : width)}%`);
    line.setAttribute("aria-valuenow", `${stop.made}`);
    report(stop.made, (one(line, "span").textContent = `${value}`.replaceAll("-", "−")));
  };

  // The line starts just short of the outermost leaf, clear of the axis's numerals.
  const leaves = nodes.slice(0, labels.length).map(([x, y]) => (upright ? x : height - y));
  line.style.setProperty("--start", `${(100 * (Math.min(...leaves) - 12)) / (upright ? width : height)}%`);
  line.setAttribute("aria-orientation", upright ? "vertical" : "horizontal");
  line.setAttribute("aria-valuemin", "0");
  line.setAttribute("aria-valuemax", `${levels.length}`);
  line.onpointerdown = (event) => line.setPointerCapture(event.pointerId);
  line.onpointermove = (event) => {
    if (!line.hasPointerCapture(event.pointerId)) return;
    const box = svg.getBoundingClientRect();
    const pixels = upright ? box.bottom - event.clientY : event.clientX - box.left;
    const wanted = (pixels * width) / box.width - origin;
    const away = (/** @type {typeof stop} */ each) => Math.max(each.low - wanted, wanted - each.high);
    stop = stops.reduce((best, other) => (away(other) < away(best) ? other : best));
    show(wanted, 1.5);
  };
  const press = (/** @type {string} */ key) => {
    const at = stops.indexOf(stop);
    /** @type {Record<string, number>} */
    const to = { ArrowUp: at + 1, ArrowRight: at + 1, ArrowDown: at - 1, ArrowLeft: at - 1, Home: 0, End: stops.length - 1 };
    stop = stops[to[key]] ?? stop;
    if (key in to) show();
    return key in to;
  };
  return { show, press };
};
