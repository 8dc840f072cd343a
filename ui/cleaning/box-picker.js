// Lets the user point at a box. No listener fires in the archive's frame, so an unseen cover lies over it.

/** @import { PageView } from "../page/page-view.js" */

import { BOX_MARK } from "../constants.js";
import { byId } from "../dom.js";
import { placeBeside } from "../page/beside.js";
import { mainScroller, scrollerOf } from "../page/scroller.js";
import { boxesAround, elementAt, isBox, likeliest, placeOf } from "./boxes.js";

/** By how much of the window's height each key scrolls. */
const SCROLLS = /** @type {Record<string, number>} */ ({
  ArrowDown: 0.1,
  ArrowUp: -0.1,
  PageDown: 0.9,
  " ": 0.9,
  PageUp: -0.9,
});
/** In pixels, for a wheel that counts in lines. */
const LINE = 16;

export class BoxPicker {
  #cover = byId("clean-cover");
  #outline = byId("clean-outline");
  #bar = byId("box-choice");
  /** @type {Element[]} Those under the pointer, from the inside out. */
  #boxes = [];
  #at = 0;
  /** Whether the box has been clicked, and no longer follows the pointer. */
  #isChosen = false;
  /** Where the bar points, from the top left corner of the window. */
  #click = new DOMRect();
  #page;
  #onRemove;

  /**
   * @param {PageView} page
   * @param {(name: string) => void} onRemove
   */
  constructor(page, onRemove) {
    this.#page = page;
    this.#onRemove = onRemove;
    this.#cover.addEventListener("pointermove", ({ x, y }) => this.#isChosen || this.#point(x, y));
    this.#cover.addEventListener("pointerleave", () => this.#isChosen || this.clear());
    this.#cover.addEventListener("click", ({ x, y }) => this.#choose(x, y));
    this.#cover.addEventListener("wheel", (event) => this.#scroll(event), { passive: true });
    this.#cover.addEventListener("keydown", (event) => this.#press(event));
    byId("box-remove").addEventListener("click", () => this.#remove());
    byId("box-larger").addEventListener("click", () => this.#step(1));
    byId("box-smaller").addEventListener("click", () => this.#step(-1));
    this.#bar.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {boolean} isOn */
  setOn(isOn) {
    if (this.#cover.hidden !== isOn) return;
    this.#cover.hidden = !isOn;
    this.clear();
  }

  focus() {
    this.#cover.focus();
  }

  clear() {
    [this.#boxes, this.#isChosen] = [[], false];
    this.look();
  }

  /** Keeps the outline on its box, and within the page. */
  look() {
    const [box, room] = [this.#boxes[this.#at], byId("page").getBoundingClientRect()];
    this.#outline.hidden = !box;
    this.#bar.hidden = !box || !this.#isChosen;
    if (!box) return;
    const own = placeOf(box);
    const [left, top] = [Math.max(own.left, room.left), Math.max(own.top, room.top)];
    const [width, height] = [Math.min(own.right, room.right) - left, Math.min(own.bottom, room.bottom) - top];
    Object.assign(this.#outline.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    this.#outline.classList.toggle("is-chosen", this.#isChosen);
    byId("box-larger", HTMLButtonElement).disabled = this.#at === this.#boxes.length - 1;
    byId("box-smaller", HTMLButtonElement).disabled = this.#at === 0 && ![...box.children].some(isBox);
    placeBeside(this.#bar, this.#click, room);
  }

  /** @type {(x: number, y: number) => Element | null} */
  #elementAt(x, y) {
    const page = this.#page.frame?.contentDocument;
    return page ? elementAt(page, x, y) : null;
  }

  /** @type {(x: number, y: number) => void} */
  #point(x, y) {
    this.#boxes = boxesAround(this.#elementAt(x, y));
    [this.#at, this.#isChosen] = [likeliest(this.#boxes), false];
    this.look();
  }

  /** @type {(x: number, y: number) => void} A click beside the chosen box only lets go of that. */
  #choose(x, y) {
    const chosen = this.#isChosen ? this.#boxes[this.#at] : null;
    this.#point(x, y);
    this.#isChosen = this.#boxes.length > 0 && (!chosen || this.#boxes.includes(chosen));
    if (chosen && this.#isChosen) this.#at = this.#boxes.indexOf(chosen);
    this.#click = new DOMRect(x, y - LINE / 2, 0, LINE);
    this.look();
  }

  /** @param {1 | -1} by */
  #step(by) {
    const inner = this.#at + by < 0 && [...this.#boxes[0].children].find(isBox);
    if (inner) this.#boxes.unshift(inner);
    else this.#at = Math.min(Math.max(this.#at + by, 0), this.#boxes.length - 1);
    this.look();
  }

  /** @param {"nextElementSibling" | "previousElementSibling"} side */
  #stepAside(side) {
    let other = this.#boxes[this.#at][side];
    while (other && !isBox(other)) other = other[side];
    if (!other) return;
    other.scrollIntoView({ block: "nearest" });
    [this.#boxes, this.#at, this.#click] = [boxesAround(other), 0, placeOf(other)];
    this.look();
  }

  #remove() {
    const name = this.#boxes[this.#at]?.getAttribute(BOX_MARK);
    this.#isChosen = false;
    this.look();
    if (name) this.#onRemove(name);
  }

  /** @param {WheelEvent} event */
  #scroll({ x, y, deltaX, deltaY, deltaMode }) {
    const [under, page] = [this.#elementAt(x, y), this.#page.frame?.contentDocument];
    if (!under || !page) return;
    const unit = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE;
    // What cannot go further hands the rest on to the page.
    for (const scroller of new Set([scrollerOf(under), mainScroller(page)])) {
      const before = scroller.scrollTop + scroller.scrollLeft;
      scroller.scrollBy({ left: deltaX * unit, top: deltaY * unit, behavior: "instant" });
      if (scroller.scrollTop + scroller.scrollLeft !== before) break;
    }
    this.#point(x, y);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [page, room] = [this.#page.frame?.contentDocument, this.#cover.getBoundingClientRect()];
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = this.#isChosen
      ? {
          ArrowUp: () => this.#step(1),
          ArrowDown: () => this.#step(-1),
          ArrowLeft: () => this.#stepAside("previousElementSibling"),
          ArrowRight: () => this.#stepAside("nextElementSibling"),
          Enter: () => this.#remove(),
          Delete: () => this.#remove(),
          Backspace: () => this.#remove(),
          Escape: () => this.clear(),
        }
      : { Enter: () => this.#choose(room.x + room.width / 2, room.y + room.height / 2) };
    const scroll = () => {
      if (page) mainScroller(page).scrollBy(0, SCROLLS[event.key] * room.height);
      this.clear();
    };
    const act = keys[event.key] ?? (event.key in SCROLLS ? scroll : null);
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }
}
