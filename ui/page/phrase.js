// What counts as the same text when finding: letter case, accents and the shapes of quotes do not.

const ALIKE = ["'‘’‚‛ʼ′‹›", '"“”„‟″«»', "-‐‑‒–—−", "oø", "lł", "dđ", "iı"];
/** Latin, Greek and Cyrillic letters, many of which are a plain one with an accent. */
const ACCENTED = [
  [0xc0, 0x24f],
  [0x370, 0x4ff],
  [0x1e00, 0x1fff],
];
const ACCENTS = /[\u0300-\u036f]/g;

/** @type {Map<string, string> | undefined} Each plain character with all that stand for it. */
let forms;

/** @type {(text: string) => string} */
function plain(text) {
  const bare = text.normalize("NFD").replace(ACCENTS, "").normalize("NFC").toLowerCase();
  return [...bare]
    .map((character) => ALIKE.find((set) => set.includes(character))?.[0] ?? character)
    .join("");
}

/** @returns {Map<string, string>} */
function allForms() {
  const all = new Map(ALIKE.map((set) => [set[0], set]));
  for (const [first, last] of ACCENTED) {
    for (let code = first; code <= last; code++) {
      const character = String.fromCodePoint(code);
      const base = plain(character);
      if (base !== character) all.set(base, (all.get(base) ?? base) + character);
    }
  }
  return all;
}

/**
 * @param {string} phrase
 * @returns {RegExp} It finds every match.
 */
export function patternOf(phrase) {
  forms ??= allForms();
  /** @type {(character: string) => string} */
  const alike = (character) => {
    if (character === " ") return "\\s+";
    const set = (forms?.get(character) ?? character).replace(/[\\\]^[-]/g, "\\$&");
    // An accent may also follow its letter, and so may a hyphen that shows only at a line's end.
    return `[${set}][\\u0300-\\u036f\\xad]*`;
  };
  return new RegExp([...plain(phrase).replace(/\s+/g, " ")].map(alike).join(""), "giu");
}
