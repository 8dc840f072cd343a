// A long page comes with marks in place of most of its content. Each is exchanged for its piece
// while that is near the window, so the webview never has more than a few pieces to lay out.

/** @import { Quote } from "../types.js" */

import * as backend from "../backend.js";
import { PIECE_MARK } from "../constants.js";
import { elementsIn, fileAt } from "./frames.js";
import { countIn } from "./phrase.js";
import { scrollerOf } from "./scroller.js";

/** In heights of the window. */
const NEAR = 2;
const FAR = 6;
const MOST_LOADED = 8;

export class Piece {
  /** @type {Node[] | null} Its first and last node while it is loaded, which are comments. */
  ends = null;
  /** @type {Element[]} All of its elements while it is loaded, in order. */
  elements = [];
  /** @type {Promise<void> | null} */
  loading = null;

  /** @param {HTMLElement} mark */
  constructor(mark) {
    this.mark = mark;
    this.number = Number(mark.getAttribute(PIECE_MARK));
  }

  /** @returns {Node} */
  get start() {
    return this.ends?.[0] ?? this.mark;
  }

  /** @returns {Range} */
  get range() {
    const range = this.mark.ownerDocument.createRange();
    range.setStartBefore(this.start);
    range.setEndAfter(this.ends?.[1] ?? this.mark);
    return range;
  }

  /** @returns {DOMRect} */
  get box() {
    return (this.ends ? this.range : this.mark).getBoundingClientRect();
  }
}

export class Pieces {
  /** @type {Piece | null} One that must stay, since the current match of Find is in it. */
  pinned = null;
  /** @type {Promise<void> | null} */
  #busy = null;
  /** @type {number | null} Where the first piece was at the last look. */
  #top = null;
  #id;
  #page;
  #onChange;

  /**
   * @param {number} id The archive's.
   * @param {Document} page
   * @param {() => void} onChange Called when a piece has come or gone.
   */
  constructor(id, page, onChange) {
    this.#id = id;
    this.#page = page;
    this.#onChange = onChange;
    this.file = fileAt(page.URL);
    /** The elements that are in no piece. */
    this.elements = elementsIn(page);
    this.all = this.elements
      .filter((node) => node.hasAttribute(PIECE_MARK))
      .map((mark) => new Piece(/** @type {HTMLElement} */ (mark)));
  }

  /**
   * @param {Node} node
   * @returns {Piece | undefined}
   */
  holding(node) {
    return this.all.find(
      (piece) => piece.ends && piece.range.intersectsNode(node) && !node.contains(piece.start),
    );
  }

  /** Does what the place in the page calls for, one piece at a time. */
  look() {
    if (this.all.length === 0 || this.#busy) return;
    // Loading what only flies by would be wasted, and would stop the webview's smooth way to the end.
    const [before, height] = [this.#top, this.#page.defaultView?.innerHeight ?? 0];
    this.#top = this.all[0].box.top;
    if (Math.abs(this.#top - (before ?? this.#top)) > NEAR * height) return;
    this.#busy = this.#catchUp().finally(() => {
      [this.#busy, this.#top] = [null, this.all[0].box.top];
    });
  }

  async #catchUp() {
    for (let next = this.#wanted(); next && this.#page.defaultView; next = this.#wanted())
      await this.load(next);
    const height = this.#page.defaultView?.innerHeight ?? 0;
    const loaded = this.all.slice(0, -1).filter((piece) => piece.ends && piece !== this.pinned);
    if (loaded.length <= MOST_LOADED) return;
    await this.#endOfFlight();
    const selection = this.#page.getSelection();
    const holdsSelection = (/** @type {Piece} */ piece) =>
      !selection?.isCollapsed &&
      [selection?.anchorNode, selection?.focusNode].some((node) => node && this.holding(node) === piece);
    // Each takes a layout of the page, so the next has to wait for the next look.
    const far = loaded.find(
      (piece) =>
        piece !== this.pinned && distanceOf(piece.box, height) > FAR * height && !holdsSelection(piece),
    );
    if (far) this.#unload(far);
  }

  /** @returns {Piece | undefined} The nearest that is missing. The last is always there, so that End goes to the end. */
  #wanted() {
    const height = this.#page.defaultView?.innerHeight ?? 0;
    let [nearest, least] = /** @type {[Piece | undefined, number]} */ ([undefined, NEAR * height]);
    for (const piece of this.all.filter(({ ends }) => !ends)) {
      const { box } = piece;
      const distance = box.height > 0 ? distanceOf(box, height) : Infinity;
      if (distance < least) [nearest, least] = [piece, distance];
    }
    return nearest ?? this.all.slice(-1).find(({ ends }) => !ends);
  }

  /**
   * @param {string} name
   * @returns {Promise<void>} Settles once the piece that has this anchor is loaded, if one has it.
   */
  async loadAnchor(name) {
    if (this.all.length === 0) return;
    const piece = this.all[(await backend.pieceWithAnchor(this.#id, this.file, name)) ?? -1];
    if (piece) await this.load(piece);
  }

  /**
   * @param {Quote[]} quotes
   * @param {number} near The piece that is tried first.
   * @returns {Promise<void>} Settles once the piece with the first of them is loaded, if one has any.
   */
  async loadQuote(quotes, near) {
    if (this.all.length === 0) return;
    const piece = this.all[(await backend.pieceWithQuote(this.#id, this.file, quotes, near)) ?? -1];
    if (piece) await this.load(piece);
  }

  /**
   * @param {Piece} piece
   * @returns {Promise<void>}
   */
  load(piece) {
    piece.loading ??= backend.pieceHtml(this.#id, this.file, piece.number).then(async (html) => {
      if (piece.box.top < 0) await this.#endOfFlight();
      const { mark } = piece;
      this.#keepingPlace(piece, () => {
        const ends = [this.#page.createComment(""), this.#page.createComment("")];
        mark.before(ends[0]);
        mark.after(ends[1]);
        // This parses it in the page's own document, where no script runs. The first way alone keeps shadow roots.
        if (html.includes("shadowrootmode") && mark.setHTMLUnsafe && !mark.matches("tr")) {
          mark.setHTMLUnsafe(html);
          mark.before(...mark.childNodes);
        } else {
          mark.insertAdjacentHTML("beforebegin", html);
        }
        mark.remove();
        piece.ends = ends;
      });
      for (let node = piece.start.nextSibling; node && node !== piece.ends?.[1]; node = node.nextSibling) {
        const child = /** @type {Element} */ (node);
        if (node.nodeType === Node.ELEMENT_NODE) piece.elements.push(child, ...elementsIn(child));
      }
      this.#onChange();
    });
    return piece.loading;
  }

  /**
   * A change above the window has to be made up for by scrolling, which would stop the webview on its
   * smooth way to the end.
   * @returns {Promise<void>} Settles once the page has moved little from one frame to the next.
   */
  async #endOfFlight() {
    const nextFrame = () => new Promise(requestAnimationFrame);
    let before;
    do {
      await nextFrame();
      before = this.all[0].box.top;
      await nextFrame();
    } while (Math.abs(this.all[0].box.top - before) > (this.#page.defaultView?.innerHeight ?? Infinity));
  }

  /** @param {Piece} piece */
  #unload(piece) {
    this.#keepingPlace(piece, () => {
      const { range, box } = piece;
      piece.mark.style.height = `${Math.max(box.height, 1)}px`;
      range.deleteContents();
      range.insertNode(piece.mark);
      [piece.ends, piece.elements, piece.loading] = [null, [], null];
    });
    this.#onChange();
  }

  /**
   * A piece is never quite as high as its mark, and what is in the window must not move for that.
   * @param {Piece} piece
   * @param {() => void} change
   */
  #keepingPlace(piece, change) {
    const parent = piece.start.parentElement;
    const scroller = parent && scrollerOf(parent);
    const [before, height] = [piece.box, this.#page.defaultView?.innerHeight ?? 0];
    change();
    // If its end was in sight and its start was not, the reader has come from below.
    if (before.top < 0 && before.bottom <= height + 1)
      scroller?.scrollBy({ top: piece.box.bottom - before.bottom, behavior: "instant" });
  }

  /**
   * How often the pattern is in the text of each piece.
   * @param {RegExp} pattern
   * @param {() => boolean} isWanted Asked between batches.
   * @returns {Promise<number[]>}
   */
  async count(pattern, isWanted) {
    /** @type {number[]} */
    const counts = [];
    while (counts.length < this.all.length && isWanted()) {
      const texts = await backend.pieceTexts(this.#id, this.file, counts.length);
      if (texts.length === 0) break;
      counts.push(...texts.map((text) => countIn(text, pattern)));
    }
    return counts;
  }
}

/** @type {(box: DOMRect, height: number) => number} */
const distanceOf = ({ top, bottom }, height) => Math.max(top - height, -bottom, 0);
