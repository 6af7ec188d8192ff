// Reads a number as a person types it: 3,16 or 3 1/2 or 2√2 or (2+5+4+7)/4.
/* exported readings */

/** @typedef {{value: number, places: number}} Reading `places` is Infinity for an exact form. */

/** The value of some arithmetic, or NaN. @type {(text: string) => number} */
const evaluate = (text) => {
  /** @type {string[]} */
  const tokens = text.match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S/g) ?? [];
  const take = (/** @type {string} */ token) => tokens[0] === token && tokens.shift();
  /** @type {() => number} */
  const atom = () => {
    if (take("√")) return Math.sqrt(atom());
    if (!take("(")) return Number(tokens.shift());
    const inside = sum();
    return take(")") ? inside : NaN;
  };
  /** @type {() => number} */
  const power = () => {
    if (take("-")) return -power();
    if (take("+")) return power();
    const base = atom();
    return take("^") ? base ** power() : base;
  };
  const product = () => {
    let value = power();
    while (["*", "/", "√", "("].includes(tokens[0])) {
      const divides = take("/");
      if (!divides) take("*");
      value = divides ? value / power() : value * power();
    }
    return value;
  };
  const sum = () => {
    let value = product();
    while (["+", "-"].includes(tokens[0])) value += product();
    return value;
  };
  const value = sum();
  return tokens.length ? NaN : value;
};

/** What typed text may mean: "1,250" has two readings. @type {(typed: string) => Reading[]} */
const readings = (typed) => {
  const text = typed
    // Normalizing would make 3² into 32, and 3½ into 31/2.
    .replace(/[²³]/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^\s*[=≈~]/, "")
    .replace(/[−–]/g, "-")
    .replace(/[×·⋅]/g, "*")
    .replace(/[÷⁄]/g, "/")
    .replace(/sqrt/g, "√")
    .replace(/(^|[^\d.,/^√])(\d+) +([1-9]\d*) *\/ *(\d+)(?![\d.,])/g, (typed, before, whole, top, bottom) =>
      +top < +bottom ? `${before}(${whole}+${top}/${bottom})` : typed,
    );
  const ungrouped = text.replace(/(^|[^\d.,])([1-9]\d{0,2}(?:[, ]\d{3})+)(?!\d)/g, (_, before, digits) => before + digits.replace(/\D/g, ""));
  return [text, ungrouped].flatMap((each) => {
    const form = each.replaceAll(",", ".");
    const decimals = form.match(/\.\d+/g)?.map((digits) => digits.length - 1);
    const isWhole = /^[-+\s]*\d+\.?\s*$/.test(form);
    const places = decimals && !form.includes("e") ? Math.max(...decimals) : isWhole ? 0 : Infinity;
    const value = evaluate(form);
    return Number.isFinite(value) ? [{ value, places }] : [];
  });
};
