// Where in a page the reader is: the element at the top of the window. Unlike a number of pixels,
// that holds when the page is laid out anew.

/** @import { Place } from "../types.js" */
/** @import { Pieces } from "./pieces.js" */

import { mainScroller, topOf } from "./scroller.js";

export class PlaceKeeper {
  /** @type {{ node: Element, share: number } | null} */
  #anchor = null;
  /** What the layout and the scrolling were when the anchor was taken. */
  #width = 0;
  #scrollTop = 0;
  /** Until the page has loaded, pictures that arrive still move the anchor. */
  #isRestoring = false;
  #page;
  #pieces;

  /**
   * @param {Document} page
   * @param {Pieces} pieces
   */
  constructor(page, pieces) {
    this.#page = page;
    this.#pieces = pieces;
    this.#width = page.defaultView?.innerWidth ?? 0;
  }

  look() {
    const [scroller, width] = [mainScroller(this.#page), this.#page.defaultView?.innerWidth ?? 0];
    const hasMoved = Math.abs(scroller.scrollTop - this.#scrollTop) >= 1;
    if (width !== this.#width || (this.#isRestoring && !hasMoved)) this.#goBack(scroller);
    else if (hasMoved) this.#takeAnchor(scroller, width);
    this.#isRestoring &&= !hasMoved && this.#page.readyState !== "complete";
    [this.#width, this.#scrollTop] = [width, scroller.scrollTop];
  }

  /** Keeps the same content at the top of the window, after a change to what is above it. */
  hold() {
    const scroller = mainScroller(this.#page);
    this.#goBack(scroller);
    this.#scrollTop = scroller.scrollTop;
  }

  /**
   * @param {Element} scroller
   * @param {number} width
   */
  #takeAnchor(scroller, width) {
    const top = topOf(scroller);
    const points = [2, 40, 100].flatMap((down) => [0.5, 0.3].map((share) => [width * share, top + down]));
    const nodes = points.flatMap(([x, y]) => this.#page.elementsFromPoint(x, y));
    const boxes = nodes
      .filter((node) => scroller.contains(node) && !floats(node, scroller))
      .map((node) => ({ node, box: node.getBoundingClientRect() }));
    // The smallest changes least within itself, but the first of the small ones is nearest to the top.
    const high = boxes.filter(({ box }) => box.height > 0);
    const best =
      high.find(({ box }) => box.height < 400) ?? high.sort((a, b) => a.box.height - b.box.height)[0];
    this.#anchor =
      best && scroller.scrollTop > 0
        ? { node: best.node, share: (top - best.box.top) / best.box.height }
        : null;
  }

  /** @param {Element} scroller */
  #goBack(scroller) {
    if (!this.#anchor?.node.isConnected) return;
    const { top, height } = this.#anchor.node.getBoundingClientRect();
    if (height > 0)
      scroller.scrollBy({ top: top + this.#anchor.share * height - topOf(scroller), behavior: "instant" });
  }

  /** @returns {Pick<Place, "piece" | "element" | "share">} */
  get place() {
    const { node, share } = this.#anchor ?? { node: null, share: 0 };
    const piece = node && this.#pieces.holding(node);
    const at = node ? (piece ?? this.#pieces).elements.indexOf(node) : -1;
    return { piece: piece?.number ?? null, element: at < 0 ? null : at, share };
  }

  /** @param {Place} place */
  async restore({ piece: number, element, share }) {
    const piece = this.#pieces.all[number ?? -1];
    if (piece) await this.#pieces.load(piece);
    const node = (piece ?? this.#pieces).elements[element ?? -1];
    if (!node) return;
    const scroller = mainScroller(this.#page);
    [this.#anchor, this.#isRestoring] = [{ node, share }, true];
    this.#goBack(scroller);
    this.#scrollTop = scroller.scrollTop;
  }
}

/**
 * @param {Element} node
 * @param {Element} scroller
 * @returns {boolean}
 */
function floats(node, scroller) {
  for (let up = /** @type {Element | null} */ (node); up && up !== scroller; up = up.parentElement) {
    if (/fixed|sticky/.test(getComputedStyle(up).position)) return true;
  }
  return false;
}
