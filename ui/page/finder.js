// Marks the matches in what the webview has of a page.

/** @import { Stretch } from "./page-text.js" */

import { reveal } from "../folds/reveal.js";
import { addStyle } from "./frames.js";
import { PageText } from "./page-text.js";
import { Paintable } from "./paintable.js";

export const MOST_MATCHES = 5000;
const STYLE =
  "::highlight(match){background:#ffe98a;color:#000}::highlight(current){background:#ff9f2e;color:#000}";

export class Finder {
  /** @type {Range[][]} */
  matches = [];
  current = -1;
  /** @type {{ node: Node, start: number } | null} Where the current match starts. */
  #chosen = null;
  /** @type {Set<Highlight>} */
  #highlights = new Set();
  /** @type {WeakSet<Node>} */
  #styled = new WeakSet();
  #paintable = new Paintable();
  /** @type {(() => void)[]} What closes the folds that were opened for the current match. */
  #closers = [];

  /**
   * Marks the matches, and keeps the current one if it is still among them.
   * @param {Document | null | undefined} page
   * @param {RegExp | null} pattern
   */
  search(page, pattern) {
    this.#unmark();
    if (!page || !pattern) return;
    const found = new PageText(page.documentElement).find(pattern, MOST_MATCHES);
    this.#paintable.ensure(found.flat().map(({ node }) => node));
    this.matches = found.map((stretches) => stretches.map(toRange));
    for (const range of this.matches.flat()) this.#highlight(range, "match")?.add(range);
    this.current = found.findIndex(
      ([{ node, start }]) => node === this.#chosen?.node && start === this.#chosen.start,
    );
    for (const range of this.matches[this.current] ?? []) this.#highlight(range, "current")?.add(range);
  }

  /** @param {number} index Of the match that is to be the current one, and is brought into sight. */
  choose(index) {
    for (const range of this.matches[this.current] ?? []) this.#highlight(range, "current")?.clear();
    this.current = index;
    const ranges = this.matches[index];
    this.#chosen = { node: ranges[0].startContainer, start: ranges[0].startOffset };
    for (const range of ranges) this.#highlight(range, "current")?.add(range);
    // Typing a word passes through many matches, which must not leave the page unfolded.
    this.closeFolds();
    this.#closers = reveal(ranges[0].startContainer);
    scrollTo(ranges[0]);
    // Safari before 17.2 has no highlights, and shows the one match as the selection.
    if (!this.#highlight(ranges[0], "current")) {
      const [first, last] = [ranges[0], ranges[ranges.length - 1]];
      const selection = first.startContainer.ownerDocument?.getSelection();
      selection?.setBaseAndExtent(first.startContainer, first.startOffset, last.endContainer, last.endOffset);
    }
  }

  /** Takes the marks away, and forgets the current match. */
  reset() {
    this.#unmark();
    this.#chosen = null;
  }

  /** Closes those that were opened for the latest match. */
  closeFolds() {
    for (const close of this.#closers.splice(0)) close();
  }

  /** The folds that the current match lies in stay open for good. */
  leaveOpen() {
    this.#closers = [];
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
      addStyle(root, STYLE);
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
 * @param {Stretch} stretch
 * @returns {Range}
 */
function toRange({ node, start, end }) {
  const range = node.ownerDocument.createRange();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range;
}

/** @param {Range} range */
export function scrollTo(range) {
  const node = range.startContainer;
  const holder = node.parentElement ?? /** @type {ShadowRoot} */ (node.getRootNode()).host;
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
