// What counts as the same text when finding. Words are spelled as the folder's search spells them, and
// the shapes of quotes and dashes do not count.

import { RESPELLINGS } from "./respellings.js";

const ALIKE = ["'‘’‚‛ʼ′‹›", '"“”„‟″«»', "-‐‑‒–—−"];
const SHAPES = new RegExp(`[${ALIKE.map((set) => set.slice(1)).join("")}]`, "g");
const RESPELLED = new RegExp(`[${String.fromCodePoint(...RESPELLINGS.keys())}]`, "gu");
const BEYOND_ASCII = /[\u0080-\uffff]/;
/** A character with its marks, the rest of its Hangul syllable, or the voicing of a narrow kana. */
const CLUSTERS = /.(?:\p{M}|[\u1160-\u11ff]|\uff9e|\uff9f)*/gsu;

/** @type {(text: string) => string} The form in which a phrase and a text are compared. */
export function plain(text) {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(SHAPES, (shape) => ALIKE.find((set) => set.includes(shape))?.[0] ?? shape)
    .normalize("NFKD")
    .toLowerCase()
    .replace(RESPELLED, (character) => RESPELLINGS.get(character.codePointAt(0) ?? 0) ?? character)
    .normalize("NFC");
}

/**
 * @param {string} text
 * @returns {(start: number, end: number) => [number, number]} Where a span of its plain form stands in it.
 */
export function placesIn(text) {
  if (!BEYOND_ASCII.test(text)) return (start, end) => [start, end];
  /** @type {number[][]} For each unit of the plain form, the two ends of what it was made from. */
  const [starts, ends] = [[], []];
  for (const { index, 0: cluster } of text.matchAll(CLUSTERS)) {
    for (let count = plain(cluster).length; count > 0; count--) {
      starts.push(index);
      ends.push(index + cluster.length);
    }
  }
  return (start, end) => [starts[start] ?? text.length, ends[end - 1] ?? text.length];
}

/**
 * @param {string} phrase
 * @returns {RegExp} It finds every match in a text's plain form.
 */
export function patternOf(phrase) {
  const source = plain(phrase)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, " +");
  // A phrase of nothing but invisible characters is nowhere.
  return new RegExp(source || "(?!)", "gu");
}

/** @type {(text: string, pattern: RegExp) => number} */
export const countIn = (text, pattern) => plain(text).match(pattern)?.length ?? 0;
