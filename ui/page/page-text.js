// The findable text of what a page shows or has folded, in reading order, through frames and shadow roots.

/** @import { Run } from "./findable.js" */

import { FOLD_PANEL } from "../constants.js";
import { SWITCH } from "../folds/switch.js";
import { collapsed, FindableText, isNoteMark, isWithinWord, offsetsInNode } from "./findable.js";
import { firstWhere } from "./first-where.js";
import { documentIn } from "./frames.js";
import { placesIn, plain } from "./phrase.js";

const END_OF_BLOCK = null;

/** @typedef {{ node: Text, start: number, end: number }} Stretch */
/** @typedef {Node | typeof END_OF_BLOCK} Step */

export class PageText {
  #findable = new FindableText();
  /** @type {Map<Element, number>} Where each element starts in the text. */
  #starts = new Map();
  /** @type {Step[]} What waits for the end of its block. */
  #asides = [];
  /** @type {WeakSet<Node>} */
  #wasSetAside = new WeakSet();
  /** @type {number | null} Where in the text the latest aside stood, if that was a ruby reading. */
  #readingAt = null;
  /** @type {WeakSet<Node>} The invisible elements that opening a fold would show. */
  #invisibleInFold = new WeakSet();
  #options;

  /**
   * @param {Element} root
   * @param {object} [options]
   * @param {boolean} [options.hasHidden] Whether it also takes what no fold would show.
   * @param {Element | null} [options.without] An element that is passed over.
   */
  constructor(root, options = {}) {
    this.#options = options;
    /** @type {Step[]} The next step is last. */
    const pending = [END_OF_BLOCK, root];
    for (let step = pending.pop(); step !== undefined; step = pending.pop()) {
      if (step === END_OF_BLOCK) this.#endBlock(pending);
      else if (step.nodeType === Node.TEXT_NODE) this.#findable.push(/** @type {Text} */ (step));
      else if (step.nodeType === Node.ELEMENT_NODE) this.#enter(/** @type {Element} */ (step), pending);
    }
    this.text = this.#findable.toString();
    this.runs = this.#findable.runs;
  }

  /** @type {(node: Element | undefined) => number | undefined} Where an element starts in the text, if it is read. */
  startOf(node) {
    return node && this.#starts.get(node);
  }

  /** @type {(offset: number) => number} The index of the first run that ends after this place in the text. */
  runAt(offset) {
    return this.runs.findIndex(({ start, text }) => start + text.length > offset);
  }

  /**
   * @param {number} start
   * @param {number} end
   * @returns {Stretch[]} What lies between these places in the text.
   */
  stretches(start, end) {
    const stretches = [];
    const first = firstWhere(
      (at) => this.runs[at].start + this.runs[at].text.length > start,
      this.runs.length,
    );
    for (let at = first; at < this.runs.length && this.runs[at].start < end; at++) {
      const run = this.runs[at];
      const inNode = offsetsInNode(run);
      const [from, to] = [Math.max(start - run.start, 0), Math.min(end - run.start, run.text.length)];
      stretches.push({
        node: run.node,
        start: inNode(from),
        end: Math.min(inNode(to - 1) + 1, run.node.length),
      });
    }
    return stretches;
  }

  /**
   * @param {Range} range
   * @returns {[number, number] | null} Where it starts and ends in the text, if it holds any.
   */
  offsetsOf(range) {
    /** @type {(run: Run, place: Node, offset: number) => number | null} */
    const within = (run, place, offset) =>
      run.node === place
        ? run.start + firstWhere((at) => offsetsInNode(run)(at) >= offset, run.text.length)
        : null;
    const all = this.runs
      .filter(
        ({ node }) => node.ownerDocument === range.startContainer.ownerDocument && range.intersectsNode(node),
      )
      .map((run) => ({
        node: run.node,
        start: within(run, range.startContainer, range.startOffset) ?? run.start,
        end: within(run, range.endContainer, range.endOffset) ?? run.start + run.text.length,
      }))
      .filter(({ start, end }) => start < end);
    // The mark of a note is read at the end of its block, and must not draw the selection there.
    const inLine = all.filter(({ node }) => !this.#liesAside(node));
    const chosen = inLine.length > 0 ? inLine : all;
    return chosen.length > 0 ? [chosen[0].start, chosen[chosen.length - 1].end] : null;
  }

  /** @type {(node: Node | null) => boolean} */
  #liesAside(node) {
    return node !== null && (this.#wasSetAside.has(node) || this.#liesAside(node.parentNode));
  }

  /** @param {Step[]} pending */
  #endBlock(pending) {
    this.#findable.endBlock();
    if (this.#asides.length > 0) pending.push(END_OF_BLOCK);
    for (const aside of this.#asides.splice(0).reverse()) pending.push(aside);
    this.#readingAt = null;
  }

  /**
   * @param {Element} node
   * @param {Step[]} pending
   */
  #enter(node, pending) {
    if (node === this.#options.without || node.matches(`style, title, select, textarea, rp, ${SWITCH}`))
      return;
    const { display, visibility, opacity, verticalAlign } = getComputedStyle(node);
    const canShow = this.#options.hasHidden || node.hasAttribute(FOLD_PANEL);
    if ((display === "none" || opacity === "0") && !canShow) return;
    const isVisible =
      visibility === "visible" || canShow || this.#invisibleInFold.has(node.parentNode ?? node);
    if (isVisible && visibility !== "visible") this.#invisibleInFold.add(node);
    if (node.matches("br")) return this.#findable.pushSpace();

    const isAside = this.#wasSetAside.has(node);
    if (!isAside && this.#setAside(node, verticalAlign)) return;
    this.#starts.set(node, this.#findable.length);
    const isBlock = !isAside && !/^(inline|contents|ruby|ruby-base)$/.test(display);
    if (isBlock) pending.push(END_OF_BLOCK);
    const inner = documentIn(node)?.documentElement;
    const slotted = node.matches("slot") ? /** @type {HTMLSlotElement} */ (node).assignedNodes() : [];
    const children = inner
      ? [inner]
      : slotted.length > 0
        ? slotted
        : [...(node.shadowRoot ?? node).childNodes];
    for (const child of children.reverse()) {
      if (isVisible || child.nodeType !== Node.TEXT_NODE) pending.push(child);
    }
    if (isBlock) pending.push(END_OF_BLOCK);
  }

  /**
   * @param {Element} node
   * @param {string} verticalAlign
   * @returns {boolean} Whether it is a ruby reading or a note mark, and is read later.
   */
  #setAside(node, verticalAlign) {
    const { end, length } = this.#findable;
    const isReading = node.localName === "rt";
    const isRaised = node.localName === "sup" || verticalAlign === "super";
    if (!isReading && !(isRaised && isNoteMark(end, collapsed(node.textContent ?? "").trim()))) return false;
    const since = length - (this.#readingAt ?? -Infinity);
    const isSameWord = isReading && since <= end.length && isWithinWord(end.slice(end.length - since));
    if (!isSameWord) this.#asides.push(END_OF_BLOCK);
    this.#readingAt = isReading ? length : null;
    this.#asides.push(node);
    this.#wasSetAside.add(node);
    return true;
  }

  /**
   * Each match as one stretch for each text node that it touches, since a range cannot leave its tree.
   * @param {RegExp} pattern It is matched against the plain form of the text.
   * @param {number} most
   * @returns {Stretch[][]}
   */
  find(pattern, most) {
    const { text, starts, ends } = this.#inPlainForm();
    const matches = [];
    /** @type {Map<Run, ReturnType<typeof stretchesIn>>} */
    const known = new Map();
    let at = 0;
    for (const { index: start, 0: found } of text.matchAll(pattern)) {
      const end = start + found.length;
      while ((ends[at] ?? Infinity) <= start) at++;
      const stretches = [];
      for (let next = at; (starts[next] ?? Infinity) < end; next++) {
        const [run, offset] = [this.runs[next], starts[next]];
        const stretchOf = known.get(run) ?? stretchesIn(run);
        known.set(run, stretchOf);
        if (ends[next] > offset)
          stretches.push(stretchOf(Math.max(start - offset, 0), Math.min(end, ends[next]) - offset));
      }
      if (stretches.length > 0 && matches.push(stretches) === most) break;
    }
    return matches;
  }

  /** @returns {{ text: string, starts: number[], ends: number[] }} With where each run stands in it. */
  #inPlainForm() {
    let [text, copied] = ["", 0];
    const [starts, ends] = /** @type {number[][]} */ ([[], []]);
    for (const run of this.runs) {
      text += this.text.slice(copied, run.start);
      starts.push(text.length);
      text += plain(run.text);
      ends.push(text.length);
      copied = run.start + run.text.length;
    }
    return { text, starts, ends };
  }
}

/**
 * @param {Run} run
 * @returns {(start: number, end: number) => Stretch} What a span of the run's plain form is in its node.
 */
function stretchesIn(run) {
  const [inRun, inNode] = [placesIn(run.text), offsetsInNode(run)];
  return (start, end) => {
    const [from, to] = inRun(start, end);
    return { node: run.node, start: inNode(from), end: Math.min(inNode(to - 1) + 1, run.node.length) };
  };
}
