// Marks an answer box, by comparing each field with the right answers and with what mistakes give.
/* global all, one, fill, readings */

/** @typedef {{exact: number, printed: number} | number[] | null} Entry A number, a set, or anything. */
/** @typedef {{right: Entry[][], wrong: Entry[][], tolerances: number[], places: number}} Marking */
/** @typedef {{isBlank: boolean, set?: number[], numbers?: Reading[]}} Given */

/** @type {(form: HTMLElement, fields: HTMLElement[]) => Given[]} */
const readFields = (form, fields) => {
  const inputs = fields.map((field) => [...field.querySelectorAll("input")]);
  const texts = inputs.map(([input]) => input.value.trim().toLowerCase());
  return inputs.map((own, at) => {
    if (own[0].type !== "text") {
      const set = [...own.keys()].filter((option) => own[option].checked);
      return { isBlank: !set.length, set };
    }
    const set = [...texts.keys()].filter((other) => texts[other] === texts[at]);
    return { isBlank: !texts[at], ...(form.dataset.kind === "groups" ? { set } : { numbers: readings(texts[at]) }) };
  });
};

/**
 * To how many places a field agrees with an entry: Infinity if fully, and -1 if not at all.
 * @type {(given: Given, entry: Entry, tolerance: number, wanted: number) => number}
 */
const agreement = ({ set, numbers = [] }, entry, tolerance, wanted) => {
  if (!entry) return Infinity;
  if (Array.isArray(entry)) return `${set}` === `${entry}` ? Infinity : -1;
  const each = numbers.map(({ value, places }) => {
    // The edge of a margin is inside it, whatever floats make of the subtraction.
    const isNear = (/** @type {number} */ to, /** @type {number} */ margin) =>
      Math.abs(value - to) <= margin * (1 + 1e-9) + 1e-15 * Math.abs(to);
    if (isNear(entry.printed, tolerance)) return Infinity;
    // 3 is no rounding of 3.16 that anybody means, nor 0.0 of 0.03.
    const saysEnough = places ? value !== 0 : Math.abs(value) >= 10;
    return places < wanted && saysEnough && isNear(entry.exact, 0.5 / 10 ** places) ? places : -1;
  });
  return Math.max(-1, ...each);
};

/**
 * A verdict, how far each field agrees with the nearest right answer, and the mistake that explains it.
 * @type {(form: HTMLElement, given: Given[]) => {verdict: string, marks: number[], cause?: number, field?: number}}
 */
const judge = (form, given) => {
  /** @type {Marking} */
  const { right, wrong, tolerances, places } = JSON.parse(form.dataset.marking ?? "");
  const sets = given.length - tolerances.length;
  const compare = (/** @type {Entry[]} */ entries) => {
    // Either cluster of a merge may be given first.
    const orders = form.dataset.kind === "merge" ? [entries, [entries[1], entries[0], entries[2]]] : [entries];
    return orders.map((order) => order.map((entry, at) => agreement(given[at], entry, tolerances[at - sets], places)));
  };
  const score = (/** @type {number[]} */ marks) => marks.reduce((sum, mark) => sum + (mark < 0 ? 0 : 100 + Math.min(mark, 1)), 0);
  const marks = right.flatMap(compare).reduce((best, other) => (score(other) > score(best) ? other : best));
  const least = Math.min(...marks);
  if (least >= 0) return { verdict: least < Infinity ? "rounded" : "right", marks };

  const fits = wrong.map((entries) =>
    entries.some((entry, at) => entry && marks[at] < 0) ? Math.max(...compare(entries).map((each) => Math.min(...each))) : -1,
  );
  const cause = fits.includes(Infinity) ? fits.indexOf(Infinity) : fits.findIndex((fit) => fit >= 0);
  if (cause >= 0) {
    const isAlone = given.length > 1 && wrong[cause].filter(Boolean).length === 1;
    return { verdict: isAlone ? "mistake_in" : "mistake", marks, cause, field: wrong[cause].findIndex(Boolean) };
  }
  const options = right[0][0];
  const lacksSome = form.dataset.kind === "choice" && Array.isArray(options) && given[0].set?.every((at) => options.includes(at));
  return { verdict: lacksSome ? "more" : score(marks) ? "partly" : "wrong", marks };
};

for (const form of all(document, ".answer-box")) {
  const [fields, output] = [all(form, ".field"), one(form, "output")];
  const words = /** @type {HTMLTemplateElement} */ (one(form, "template")).content;
  /** @type {(field: HTMLElement, mark: string) => void} */
  const setMark = (field, mark) => {
    field.dataset.mark = mark;
    for (const input of all(field, "input")) input.setAttribute("aria-invalid", `${["wrong", "missing"].includes(mark)}`);
  };
  form.oninput = ({ target }) => {
    output.replaceChildren();
    // One observation's group bears on the others' marks.
    const changed = fields.filter((field) => form.dataset.kind === "groups" || field.contains(/** @type {Node} */ (target)));
    changed.forEach((field) => setMark(field, ""));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = readFields(form, fields);
    const isMissing = given.map(({ isBlank, numbers }) => isBlank || numbers?.length === 0);
    if (isMissing.includes(true)) {
      fields.forEach((field, at) => setMark(field, isMissing[at] ? "missing" : ""));
      output.className = given[isMissing.indexOf(true)].isBlank ? "blank" : "unread";
      output.textContent = one(words, `.${output.className}`).textContent;
      return;
    }
    const { verdict, marks, cause, field = 0 } = judge(form, given);
    const cross = verdict === "more" ? "missing" : "wrong";
    fields.forEach((each, at) => setMark(each, marks[at] < 0 ? cross : marks[at] < Infinity ? "rounded" : "right"));
    const places = all(words, ".places").map((each) => each.textContent);
    const values = { given: places[Math.min(...marks)], wanted: places.at(-1), field: one(fields[field], "input").getAttribute("aria-label") };
    const why = all(words, ".cause")[cause ?? -1];
    // A template may leave the mistakes unworded.
    output.className = cause === undefined || why ? verdict : "wrong";
    output.textContent = fill(one(words, `.${output.className}`).textContent ?? "", values);
    if (why) output.append(" ", why.cloneNode(true));
  };
  form.hidden = false;
}
