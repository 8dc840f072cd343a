// The text that is drawn in a page, in reading order, through frames and shadow roots.

import { documentIn } from "./frames.js";

/** Stands between blocks, so that no match reaches from one into the next. */
const BLOCK_BREAK = "\0";

/** @typedef {{ node: Text, start: number, end: number }} Stretch */

export class PageText {
  /** @type {Text[]} */
  #nodes = [];
  /** @type {number[]} Where each node starts in the text. */
  #starts = [];
  #text = "";

  /** @param {Document} page */
  constructor(page) {
    /** @type {(Node | null)[]} The next node is last; null is the end of a block. */
    const pending = [page.documentElement];
    while (pending.length > 0) {
      const node = pending.pop();
      if (!node) {
        this.#text += BLOCK_BREAK;
      } else if (node.nodeType === Node.TEXT_NODE) {
        this.#nodes.push(/** @type {Text} */ (node));
        this.#starts.push(this.#text.length);
        this.#text += node.nodeValue;
      } else if (node.nodeType === Node.ELEMENT_NODE) {
        this.#enter(/** @type {Element} */ (node), pending);
      }
    }
  }

  /**
   * @param {Element} node
   * @param {(Node | null)[]} pending
   */
  #enter(node, pending) {
    const { display, visibility } = getComputedStyle(node);
    if (display === "none" || node.matches("style, title, select, textarea")) return;
    if (node.matches("br") || !/^(inline|contents|ruby)$/.test(display)) {
      this.#text += node.matches("br") ? " " : BLOCK_BREAK;
      if (!node.matches("br")) pending.push(null);
    }
    const inner = documentIn(node)?.documentElement;
    const slotted = node.matches("slot") ? /** @type {HTMLSlotElement} */ (node).assignedNodes() : [];
    const children = inner
      ? [inner]
      : slotted.length > 0
        ? slotted
        : [...(node.shadowRoot ?? node).childNodes];
    for (const child of children.reverse()) {
      if (visibility === "visible" || child.nodeType !== Node.TEXT_NODE) pending.push(child);
    }
  }

  /**
   * Each match as one stretch for each text node that it touches, since a range cannot leave its tree.
   * @param {RegExp} pattern
   * @param {number} most
   * @returns {Stretch[][]}
   */
  find(pattern, most) {
    const matches = [];
    let at = 0;
    for (const { index: start, 0: found } of this.#text.matchAll(pattern)) {
      const end = start + found.length;
      while ((this.#starts[at + 1] ?? Infinity) <= start) at++;
      const stretches = [];
      for (let next = at; (this.#starts[next] ?? Infinity) < end; next++) {
        const [node, offset] = [this.#nodes[next], this.#starts[next]];
        stretches.push({
          node,
          start: Math.min(Math.max(start - offset, 0), node.length),
          end: Math.min(end - offset, node.length),
        });
      }
      if (matches.push(stretches) === most) break;
    }
    return matches;
  }
}
