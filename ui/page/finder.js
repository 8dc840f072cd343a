// Finds a phrase in a page, marks the matches and steps through them.

/** @import { Piece } from "./page-text.js" */

import { PageText } from "./page-text.js";
import { Paintable } from "./paintable.js";

export const MOST_MATCHES = 5000;
const STYLE =
  "::highlight(match){background:#ffe98a;color:#000}::highlight(current){background:#ff9f2e;color:#000}";

export class Finder {
  /** @type {Range[][]} */
  matches = [];
  current = -1;
  /** @type {PageText | null} */
  #text = null;
  /** @type {Set<Highlight>} */
  #highlights = new Set();
  /** @type {WeakSet<Node>} */
  #styled = new WeakSet();
  #paintable = new Paintable();

  /**
   * @param {Document | null | undefined} page
   * @param {string} phrase
   */
  search(page, phrase) {
    this.#unmark();
    if (!page || !phrase.trim()) return;
    this.#text ??= new PageText(page);
    const found = this.#text.find(phrase, MOST_MATCHES);
    this.#paintable.ensure(found.flat().map(({ node }) => node));
    this.matches = found.map((pieces) => pieces.map(toRange));
    for (const range of this.matches.flat()) this.#highlight(range, "match")?.add(range);
    this.step(1);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    if (this.matches.length === 0) return;
    for (const range of this.matches[this.current] ?? []) this.#highlight(range, "current")?.clear();
    this.current = (this.current + direction + this.matches.length) % this.matches.length;
    const ranges = this.matches[this.current];
    for (const range of ranges) this.#highlight(range, "current")?.add(range);
    reveal(ranges[0]);
    // Safari before 17.2 has no highlights, and shows the one match as the selection.
    if (!this.#highlight(ranges[0], "current")) {
      const [first, last] = [ranges[0], ranges[ranges.length - 1]];
      const selection = first.startContainer.ownerDocument?.getSelection();
      selection?.setBaseAndExtent(first.startContainer, first.startOffset, last.endContainer, last.endOffset);
    }
  }

  /** Takes the marks away, and forgets the page's text. */
  reset() {
    this.#unmark();
    this.#text = null;
  }

  #unmark() {
    // WebKit leaves stale paint if a highlight is replaced rather than emptied.
    for (const highlight of this.#highlights) highlight.clear();
    this.#highlights.clear();
    this.#paintable.restore();
    this.matches = [];
    this.current = -1;
  }

  /**
   * @param {Range} range
   * @param {"match" | "current"} name
   * @returns {Highlight | null} That of the range's own window.
   */
  #highlight(range, name) {
    const view = range.startContainer.ownerDocument?.defaultView;
    if (!view?.CSS.highlights) return null;
    const root = /** @type {Document | ShadowRoot} */ (range.startContainer.getRootNode());
    if (!this.#styled.has(root)) {
      this.#styled.add(root);
      const sheet = new view.CSSStyleSheet();
      sheet.replaceSync(STYLE);
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    }
    let highlight = view.CSS.highlights.get(name);
    if (!highlight) {
      highlight = new view.Highlight();
      highlight.priority = name === "current" ? 1 : 0;
      view.CSS.highlights.set(name, highlight);
    }
    this.#highlights.add(highlight);
    return highlight;
  }
}

/**
 * @param {Piece} piece
 * @returns {Range}
 */
function toRange({ node, start, end }) {
  const range = node.ownerDocument.createRange();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range;
}

/** @param {Range} range */
function reveal(range) {
  const node = range.startContainer;
  const holder = node.parentElement ?? /** @type {ShadowRoot} */ (node.getRootNode()).host;
  for (
    let details = holder.closest("details");
    details;
    details = details.parentElement?.closest("details") ?? null
  ) {
    details.open = true;
  }
  const view = holder.ownerDocument.defaultView;
  const isInView = () => {
    const { top, bottom } = range.getBoundingClientRect();
    return top >= 0 && bottom <= (view?.innerHeight ?? 0);
  };
  holder.scrollIntoView({ block: isInView() ? "nearest" : "center", inline: "nearest", behavior: "instant" });
  // The element may be taller than the window.
  if (!isInView())
    view?.scrollBy({ top: range.getBoundingClientRect().top - view.innerHeight / 2, behavior: "instant" });
}
