// Where in a page the reader is. While the page is open, that is the element at the top of the window, which
// holds when the page is laid out anew. For another view and for later, it is the text there.

/** @import { Place } from "../types.js" */
/** @import { Passage } from "./passages.js" */
/** @import { Pieces } from "./pieces.js" */

import { reveal } from "../folds/reveal.js";
import { boxOf, Passages } from "./passages.js";
import { floats, mainScroller, topOf } from "./scroller.js";

export class PlaceKeeper {
  /** @type {{ node: Element, share: number } | null} */
  #anchor = null;
  /** What the layout and the scrolling were when the anchor was taken. */
  #width = 0;
  #scrollTop = 0;
  /** Until the page has loaded, pictures that arrive still move the anchor. */
  #isRestoring = false;
  /** Whether the user has scrolled since the page came, and whether they did so at the latest look. */
  hasScrolled = false;
  isScrolling = false;
  /** @type {Passages | null} It is kept, since it takes reading all of the page. */
  #passages = null;
  /** @type {{ first: Passage | null } | null} The text at the anchor, once it has been asked for. */
  #quoted = null;
  /** @type {Passage[] | null} */
  #dueAfterLoad = null;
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
    // A piece that comes above the window changes the number of pixels, and leaves the anchor where it was.
    this.isScrolling = hasMoved && width === this.#width && this.#pixelsToAnchor(scroller) !== 0;
    this.hasScrolled ||= this.isScrolling;
    // The quote holds a distance from the top, which also changes when the anchor stays the same.
    if (hasMoved) this.#quoted = null;
    if (this.isScrolling) this.#takeAnchor(scroller, width);
    else if (width !== this.#width || this.#isRestoring) this.#goBack(scroller);
    this.#isRestoring &&= !hasMoved && this.#page.readyState !== "complete";
    [this.#width, this.#scrollTop] = [width, scroller.scrollTop];
    if (this.#dueAfterLoad && this.#page.readyState === "complete") {
      const passages = this.#dueAfterLoad;
      this.#dueAfterLoad = null;
      if (!this.hasScrolled) this.goTo(passages);
    }
  }

  /** Has to be called when a piece or a frame has come or gone. */
  forgetText() {
    this.#passages = this.#quoted = null;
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
      best && scroller.scrollTop !== 0
        ? { node: best.node, share: (top - best.box.top) / best.box.height }
        : null;
  }

  /** @param {Element} scroller */
  #goBack(scroller) {
    const pixels = this.#pixelsToAnchor(scroller);
    if (!pixels) return;
    this.#quoted = null;
    scroller.scrollBy({ top: pixels, behavior: "instant" });
  }

  /** @type {(scroller: Element) => number | null} How far it has to scroll, if the anchor has a box. */
  #pixelsToAnchor(scroller) {
    if (!this.#anchor?.node.isConnected) return null;
    const { top, height } = this.#anchor.node.getBoundingClientRect();
    return height > 0 ? Math.round(top + this.#anchor.share * height - topOf(scroller)) : null;
  }

  /** @returns {Omit<Place, "file" | "hides_floating">} */
  place() {
    const { node, share } = this.#anchor ?? { node: null, share: 0 };
    const piece = node && this.#pieces.holding(node);
    const at = node ? (piece ?? this.#pieces).elements.indexOf(node) : -1;
    if (node && !this.#quoted) {
      this.#passages ??= new Passages(this.#page, this.#pieces);
      this.#quoted = { first: this.#passages.first(node, mainScroller(this.#page)) };
    }
    const { quote, distance } = this.#quoted?.first ?? { quote: null, distance: 0 };
    return { quote, distance, piece: piece?.number ?? null, element: at < 0 ? null : at, share };
  }

  /** @returns {Passage[] | null} The place for another view, or null at the top of the page. */
  passagesInSight() {
    const node = this.#anchor?.node;
    return node ? new Passages(this.#page, this.#pieces).around(node, mainScroller(this.#page)) : null;
  }

  /** @param {Place} place */
  async restore({ file, quote, distance, piece: number, element, share }) {
    // The element is there at once, and is right unless the archive or the app has changed.
    const piece = this.#pieces.all[number ?? -1];
    if (piece) await this.#pieces.load(piece);
    const node = (piece ?? this.#pieces).elements[element ?? -1];
    if (node) this.#holdOn({ node, share });
    if (quote) await this.goTo([{ quote, file, piece: number, distance }]);
  }

  /**
   * @param {Passage[]} passages
   * @returns {Promise<boolean>} Whether the page has one of them.
   */
  async goTo(passages) {
    await this.#pieces.loadQuote(
      passages.map(({ quote }) => quote),
      passages[0].piece ?? 0,
    );
    const wasComplete = this.#page.readyState === "complete";
    const found = await new Passages(this.#page, this.#pieces).find(passages);
    // The best text may lie in a frame that has not come yet.
    if (found?.passage !== passages[0] && !wasComplete) this.#dueAfterLoad = passages;
    // Find, or the user, may have scrolled meanwhile.
    if (this.#page.defaultView) this.look();
    const node = found?.range.startContainer.parentElement;
    if (!found || !node || this.hasScrolled || !this.#page.defaultView) return Boolean(found);
    const { passage, range } = found;
    // Another view has other distances, and the text has to be in sight there.
    const isAsTaken = passage === passages[0] && passage.file === this.#pieces.file;
    const lowest = this.#page.defaultView.innerHeight / 2;
    const distance = isAsTaken ? passage.distance : Math.min(Math.max(passage.distance, 0), lowest);
    // A fold that the user had left closed stays so, as long as the text has a box.
    if (!isAsTaken || boxOf(range).height === 0) reveal(node);
    const { holder, top } = throughFrames(node, boxOf(range).top, this.#page);
    const box = holder.getBoundingClientRect();
    if (box.height > 0) this.#holdOn({ node: holder, share: (top - distance - box.top) / box.height });
    return true;
  }

  /** @param {{ node: Element, share: number }} anchor */
  #holdOn(anchor) {
    [this.#anchor, this.#isRestoring] = [anchor, true];
    this.hold();
  }
}

/**
 * For text in a frame, the page's own element that holds it, and its top in the page's window.
 * @param {Element} node
 * @param {number} top In the node's own window.
 * @param {Document} page
 * @returns {{ holder: Element, top: number }}
 */
function throughFrames(node, top, page) {
  const frame = node.ownerDocument === page ? null : node.ownerDocument.defaultView?.frameElement;
  if (!frame) return { holder: node, top };
  const box = frame.getBoundingClientRect();
  return throughFrames(frame, box.top + Math.min(Math.max(top, 0), box.height), page);
}
