// A place in a page as quotes of its text, by which it is found again in another view or another save.

/** @import { Quote } from "../types.js" */
/** @import { Run } from "./findable.js" */
/** @import { Pieces } from "./pieces.js" */

import * as backend from "../backend.js";
import { QUOTE_CONTEXT } from "../constants.js";
import { charactersIn, firstCharacters, isSecondHalf, lastCharacters } from "./characters.js";
import { offsetsInNode } from "./findable.js";
import { firstWhere } from "./first-where.js";
import { isReaderFile } from "./frames.js";
import { PageText } from "./page-text.js";
import { floats, topOf } from "./scroller.js";

/** In characters. */
const LONGEST_QUOTE = 64;
/** So many lines after the first are tried one by one. Further away the steps double. */
const NEAR_LINES = 16;

/**
 * @typedef {object} Passage
 * @property {Quote} quote
 * @property {string} file The one that it was taken in.
 * @property {number | null} piece
 * @property {number} distance How many pixels it lies below the top of the window.
 */

export class Passages {
  #pieces;
  #read;

  /**
   * @param {Document} page
   * @param {Pieces} pieces
   */
  constructor(page, pieces) {
    this.#pieces = pieces;
    // What Reader has left out is no place to go to, unless the user has opened it.
    const without = isReaderFile(pieces.file) ? page.querySelector(".left-out:not([open])") : null;
    this.#read = new PageText(page.documentElement, { without });
  }

  /**
   * The first text in the window.
   * @param {Element} atTop The search starts at this element.
   * @param {Element} scroller
   * @returns {Passage | null}
   */
  first(atTop, scroller) {
    const offset = this.#firstInSight(atTop, scroller);
    return offset === null ? null : this.#passageAt(offset, scroller);
  }

  /**
   * That text and then lines around it, since another view may lack any of them. The nearest come first.
   * @param {Element} atTop
   * @param {Element} scroller
   * @returns {Passage[]}
   */
  around(atTop, scroller) {
    const offset = this.#firstInSight(atTop, scroller) ?? this.#read.text.length;
    const starts = [...this.#read.text.matchAll(/^./gm)].map(({ index }) => index);
    const nextLine = starts.filter((start) => start <= offset).length;
    const lines = [];
    for (let step = 0; step < NEAR_LINES; step++) lines.push(nextLine + step);
    for (let step = 1; step < starts.length; step *= 2)
      lines.push(nextLine - step, nextLine + NEAR_LINES + step);
    const offsets = [offset, ...lines.flatMap((line) => starts[line] ?? [])];
    return offsets.flatMap((one) => this.#passageAt(one, scroller) ?? []);
  }

  /**
   * @param {Passage[]} passages
   * @returns {Promise<{ passage: Passage, range: Range } | null>} The first that the page has, with its first character.
   */
  async find(passages) {
    const quotes = passages.map(({ quote, file, piece }) => {
      const start = file === this.#pieces.file ? this.#startOf(piece) : 0;
      return { ...quote, position: start + quote.position };
    });
    const { text, runs } = this.#read;
    const found = await backend.findQuote(quotes, text);
    if (!found) return null;
    const offset = firstCharacters(text, found.position).length;
    const run = runs[this.#read.runAt(offset)];
    return { passage: passages[found.quote], range: characterAt(run, offset - run.start) };
  }

  /** @type {(piece: number | null) => number} In characters. */
  #startOf(piece) {
    const starts = this.#pieces.all[piece ?? -1]?.elements.map((node) => this.#read.startOf(node));
    return charactersIn(this.#read.text.slice(0, starts?.find((start) => start !== undefined) ?? 0));
  }

  /** @type {(atTop: Element, scroller: Element) => number | null} A place in the text. */
  #firstInSight(atTop, scroller) {
    const [top, first] = [topOf(scroller), this.#read.runAt(this.#read.startOf(atTop) ?? 0)];
    if (first < 0) return null;
    for (const run of this.#read.runs.slice(first)) {
      const holder = run.node.parentElement;
      if (!holder || holder.ownerDocument !== scroller.ownerDocument) continue;
      const reachesWindow = (/** @type {number} */ offset) =>
        boxOf(characterAt(run, offset)).bottom > top + 1;
      const last = run.text.trimEnd().length - 1;
      if (reachesWindow(last) && !floats(holder, scroller))
        return run.start + firstWhere(reachesWindow, last);
    }
    return null;
  }

  /** @type {(offset: number, scroller: Element) => Passage | null} */
  #passageAt(offset, scroller) {
    const { text, runs } = this.#read;
    let start = offset;
    if (text[start] === " ") start++;
    if (isSecondHalf(text, start)) start--;
    const run = runs[this.#read.runAt(start)];
    const exact = firstCharacters(text.slice(start), LONGEST_QUOTE).split("\n")[0];
    if (!run || !exact) return null;
    const piece = this.#pieces.holding(run.node)?.number ?? null;
    const before = text.slice(0, start);
    const quote = {
      exact,
      prefix: lastCharacters(before, QUOTE_CONTEXT),
      suffix: firstCharacters(text.slice(start + exact.length), QUOTE_CONTEXT),
      position: Math.max(charactersIn(before) - this.#startOf(piece), 0),
    };
    const distance = boxOf(characterAt(run, start - run.start)).top - topOf(scroller);
    return { quote, file: this.#pieces.file, piece, distance };
  }
}

/** @type {(run: Run, offset: number) => Range} */
function characterAt(run, offset) {
  const [range, start] = [run.node.ownerDocument.createRange(), offsetsInNode(run)(Math.max(offset, 0))];
  range.setStart(run.node, start);
  range.setEnd(run.node, Math.min(start + 1, run.node.length));
  return range;
}

/** @type {(range: Range) => DOMRect} The first character of a line also has an empty box at the end of the line before. */
export const boxOf = (range) => [...range.getClientRects()].at(-1) ?? new DOMRect();
