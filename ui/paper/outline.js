// The headings that a PDF's outline is made of.

import { TEXT } from "./tree.js";

const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
/** In characters. */
const LONGEST_HEADING = 120;
/** Reader heads each turn of a chat and each post of a thread with one of these. */
const TURN = "main > .turn";
/** Its level is at most this, and the headings in what was said come under it. */
const DEEPEST_TURN = 3;

/** @type {(heading: Element, texts: Element[], next: Element | undefined) => string} */
function titleOf(heading, texts, next) {
  const own = texts.map((text) => text.textContent).join("");
  // Reader heads each turn with its speaker, which alone would not tell it from the others.
  const whole = heading.matches(TURN) ? `${own}: ${next?.textContent ?? ""}` : own;
  const letters = [...whole.replace(/\s+/g, " ").replace(/^[ #¶]+|[ #¶]+$/g, "")];
  return letters.length > LONGEST_HEADING
    ? `${letters.slice(0, LONGEST_HEADING).join("")}…`
    : letters.join("");
}

/** @type {(coloured: Element[], firstFrom: Map<Element, number>) => { level: number, text: string, patch: number }[]} */
export function headings(coloured, firstFrom) {
  /** @type {Map<Element, Element[]>} */
  const texts = new Map();
  for (const text of coloured.filter((node) => node.localName === TEXT)) {
    const heading = text.closest(HEADING);
    if (heading) texts.set(heading, [...(texts.get(heading) ?? []), text]);
  }
  const hasTurns = document.querySelector(TURN) !== null;
  const all = [...texts].map(([heading, own]) => {
    const level = Number(heading.getAttribute("aria-level") ?? heading.localName.slice(1));
    const [patch, last] = [own[0], own[own.length - 1]].map((text) => firstFrom.get(text) ?? 0);
    const isTurn = heading.matches(TURN);
    const inTurn = !isTurn && hasTurns && heading.closest("main") && patch > 0;
    const depth = (level >= 1 && level <= 6 ? Math.floor(level) : 2) + (inTurn ? DEEPEST_TURN : 0);
    return { level: depth, text: titleOf(heading, own, coloured[last + 1]), patch };
  });
  return all.filter(({ text }) => text);
}
