// Moves a step-through from its start, through the merges, to the cut.
/* global all, one, fill, painter, cutLine, cellSources */

for (const panel of all(document, ".stepper")) {
  /** @type {Trace} */
  const trace = JSON.parse(panel.dataset.trace ?? "");
  const stages = [...panel.querySelectorAll("template")];
  const [status, said, line, link] = ["output", ".said", ".cut", ".current a"].map((name) => one(panel, name));
  const [previous, next, toCut] = all(panel, ".bar button");

  // The panel never shrinks, since that would move its buttons from under a finger.
  const holdHeight = () => (panel.style.minHeight = `${panel.getBoundingClientRect().height}px`);
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) panel.style.minHeight = "";
    width = innerWidth;
  });

  const paint = painter(panel, trace);
  const offerSources = cellSources(panel, trace, holdHeight);
  const cut = cutLine(line, trace, (made, height) => {
    const groups = paint(made, true).map((members) => `{${members.map((at) => trace.labels[at]).join(", ")}}`);
    status.textContent = fill(status.dataset.cut, { count: groups.length });
    said.textContent = fill(said.dataset.cut, { height, groups: groups.join(", ") });
    line.setAttribute("aria-valuetext", `${height}. ${status.textContent}`);
    holdHeight();
  });

  /** The heading of the step that prints a stage's matrix, wherever it is. @type {(stage: HTMLTemplateElement) => string | undefined} */
  const workedAt = (stage) => {
    // A wide matrix is printed in several blocks, so the order of its entries says nothing.
    const entries = (/** @type {ParentNode} */ root) => `${all(root, ".matrix td:not(:empty)").map((cell) => cell.textContent).sort()}`;
    const own = all(panel.closest(".run") ?? panel, ".step");
    const same = [...own, ...all(document, ".step")].find((step) => entries(step) === entries(stage.content));
    return (stage === stages.at(-1) ? own.at(-1) : same)?.querySelector("[id]")?.id;
  };

  // 0 is the start, then come the merges, and last the cut.
  const cutting = stages.length + 1;
  let state = 0;
  const go = (/** @type {number} */ wanted) => {
    if (!panel.hidden) holdHeight();
    state = Math.min(Math.max(wanted, 0), cutting);
    const stage = /** @type {HTMLTemplateElement | undefined} */ (stages[state - 1]);
    const [decision = "", matrix = ""] = [...(stage?.content.children ?? [])].slice(0, 2).map((part) => part.cloneNode(true));
    panel.dataset.stage = stage ? "merging" : state ? "cutting" : "start";
    said.replaceChildren(decision);
    one(panel, ".current div").replaceChildren(matrix);
    offerSources(stage);
    const id = stage && workedAt(stage);
    Object.assign(link, { hidden: !id, href: `#${id}` });
    previous.setAttribute("aria-disabled", `${state === 0}`);
    next.setAttribute("aria-disabled", `${state === cutting}`);
    if (state === cutting) return cut.show();
    paint(state, false);
    status.textContent = fill(stage ? status.dataset.merge : status.dataset.start, { step: state, steps: stages.length });
  };

  const press = (/** @type {number} */ wanted) => {
    go(wanted);
    if (state === cutting) line.focus();
  };
  previous.onclick = () => press(state - 1);
  next.onclick = () => press(state + 1);
  toCut.onclick = () => press(cutting);
  panel.onkeydown = (event) => {
    const { key, altKey, metaKey } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (altKey || metaKey || target.matches(".scroll, .formula")) return;
    // Whoever came to the cut by the right arrow can go back by the left.
    const goesBack = target !== line && ["ArrowLeft", "Home"].includes(key);
    if (state === cutting && !goesBack) return void (cut.press(key) && event.preventDefault());
    const wanted = { ArrowLeft: state - 1, ArrowRight: state + 1, Home: 0, End: cutting }[key];
    if (wanted === undefined) return;
    event.preventDefault();
    // What has the focus may be about to go.
    if (!target.closest(".bar")) panel.focus({ preventScroll: true });
    go(wanted);
  };
  go(0);
  panel.hidden = false;
}
