// The text that a page shows or has folded, in reading order, through frames and shadow roots. Ruby
// readings and note marks follow their block, so that they break no phrase.

import { FOLD_PANEL } from "../constants.js";
import { SWITCH } from "../folds/switch.js";
import { documentIn } from "./frames.js";
import { placesIn, plain } from "./phrase.js";

/** Stands between blocks, so that no match reaches from one into the next. */
const BLOCK_BREAK = "\0";

/** @typedef {{ node: Text, start: number, end: number }} Stretch */
/** @typedef {Node | string} Step A node to read, or a break that stands for no node. */

/**
 * Whether raised text is the mark of a note and no exponent, by the rule of the library's `note_mark.rs`.
 * @type {(before: string, raised: string) => boolean}
 */
const isNoteMark = (before, raised) =>
  raised.startsWith("[") ||
  (/^[\d[\],\-–* †‡]*$/.test(raised) && /(\p{Alphabetic}{3}|[.,;:”"。])$/u.test(before));

export class PageText {
  /** @type {Text[]} */
  #nodes = [];
  /** @type {number[]} Where each node starts in the text. */
  #starts = [];
  /** @type {number[]} */
  #ends = [];
  /** In its plain form. */
  #text = "";
  /** The last few characters, as the page has them. */
  #latest = "";
  /** @type {Step[]} What waits for the end of its block. */
  #asides = [];
  /** @type {WeakSet<Node>} */
  #wasSetAside = new WeakSet();
  /** Where in the text the latest ruby reading stood. */
  #readingAt = -Infinity;
  /** @type {WeakSet<Node>} The invisible elements that opening a fold would show. */
  #veiled = new WeakSet();
  #hasHidden;

  /**
   * @param {Element} root
   * @param {boolean} hasHidden Whether it also takes what no fold would show.
   */
  constructor(root, hasHidden = false) {
    this.#hasHidden = hasHidden;
    /** @type {Step[]} The next step is last. */
    const pending = [BLOCK_BREAK, root];
    while (pending.length > 0) {
      const step = pending.pop() ?? BLOCK_BREAK;
      if (step === BLOCK_BREAK && this.#asides.length > 0) {
        pending.push(step);
        for (const aside of this.#asides.splice(0).reverse()) pending.push(aside);
        this.#readingAt = -Infinity;
      } else if (typeof step === "string") {
        this.#text += step;
        this.#latest = "";
      } else if (step.nodeType === Node.TEXT_NODE) {
        this.#add(/** @type {Text} */ (step));
      } else if (step.nodeType === Node.ELEMENT_NODE) {
        this.#enter(/** @type {Element} */ (step), pending);
      }
    }
  }

  get length() {
    return this.#nodes.reduce((sum, node) => sum + node.data.trim().length, 0);
  }

  /** @param {Text} node */
  #add(node) {
    const text = plain(node.data);
    if (!text) return;
    this.#nodes.push(node);
    this.#starts.push(this.#text.length);
    this.#text += text;
    this.#ends.push(this.#text.length);
    this.#latest = (this.#latest + node.data.slice(-6)).slice(-6);
  }

  /**
   * @param {Element} node
   * @param {Step[]} pending
   */
  #enter(node, pending) {
    if (node.matches(`style, title, select, textarea, rp, ${SWITCH}`)) return;
    const { display, visibility, opacity, verticalAlign } = getComputedStyle(node);
    const canShow = this.#hasHidden || node.hasAttribute(FOLD_PANEL);
    if ((display === "none" || opacity === "0") && !canShow) return;
    const isVisible = visibility === "visible" || canShow || this.#veiled.has(node.parentNode ?? node);
    if (isVisible && visibility !== "visible") this.#veiled.add(node);
    if (node.matches("br")) return void pending.push(" ");
    const isAside = this.#wasSetAside.has(node);
    if (!isAside && this.#setAside(node, verticalAlign)) return;
    const isBlock = !isAside && !/^(inline|contents|ruby|ruby-base)$/.test(display);
    if (isBlock) pending.push(BLOCK_BREAK);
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
    if (isBlock) pending.push(BLOCK_BREAK);
  }

  /**
   * @param {Element} node
   * @param {string} verticalAlign
   * @returns {boolean} Whether it is a ruby reading or a note mark, and is read later.
   */
  #setAside(node, verticalAlign) {
    const isReading = node.localName === "rt";
    const isRaised = node.localName === "sup" || verticalAlign === "super";
    if (!isReading && !(isRaised && isNoteMark(this.#latest, node.textContent ?? ""))) return false;
    // The readings of a word's characters are that word again.
    if (!isReading || this.#text.length - this.#readingAt > 2) this.#asides.push(BLOCK_BREAK);
    this.#readingAt = isReading ? this.#text.length : -Infinity;
    this.#asides.push(node);
    this.#wasSetAside.add(node);
    return true;
  }

  /**
   * Each match as one stretch for each text node that it touches, since a range cannot leave its tree.
   * @param {RegExp} pattern
   * @param {number} most
   * @returns {Stretch[][]}
   */
  find(pattern, most) {
    const matches = [];
    /** @type {Map<Text, ReturnType<typeof placesIn>>} */
    const places = new Map();
    let at = 0;
    for (const { index: start, 0: found } of this.#text.matchAll(pattern)) {
      const end = start + found.length;
      while ((this.#ends[at] ?? Infinity) <= start) at++;
      const stretches = [];
      for (let next = at; (this.#starts[next] ?? Infinity) < end; next++) {
        const [node, offset] = [this.#nodes[next], this.#starts[next]];
        const placeOf = places.get(node) ?? placesIn(node.data);
        places.set(node, placeOf);
        const [from, to] = placeOf(Math.max(start - offset, 0), Math.min(end, this.#ends[next]) - offset);
        stretches.push({ node, start: from, end: to });
      }
      if (stretches.length > 0 && matches.push(stretches) === most) break;
    }
    return matches;
  }
}
