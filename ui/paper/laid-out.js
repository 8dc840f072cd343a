// Reads back the text and the pictures that lie on the paper, for the app to hold against the library's reading.

import { addedTexts, shownChildren } from "./closed.js";
import { FITTED } from "./narrow.js";
import { PICTURE } from "./pictures.js";
import { DRAWN } from "./tree.js";

/** In pixels: how far a line may stand out of its box, and how much of two must overlap to be unreadable. */
const SLACK = 4;
const LEAST_OVERLAP = 24;
const BAND = 6;
/** In bytes. */
const LONG_TEXT = 80;
/** A picture is on the paper if this share of it is. */
const LEAST_SHOWN = 0.4;

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Bounds */

export class LaidOut {
  /** @type {string[]} */
  texts = [];
  /** @type {Set<Element | null>} The pictures, and the elements around the texts. */
  onPaper = new Set();
  /** How many lines there are, and how many of them lie over another. */
  lines = 0;
  overlapping = 0;
  /** The bytes of the long texts, and the lines that they take. */
  prose = [0, 0];
  /** @type {Map<number, [number, number][]>} The stretches that lines take up, by their height on the paper. */
  #taken = new Map();

  /**
   * @param {Element} node
   * @param {Bounds} clip
   * @param {number} zoom WebKit measures in a zoomed box by that box's own pixels.
   */
  read(node, clip, zoom = 1) {
    const style = getComputedStyle(node);
    if (style.display === "none" || style.opacity === "0" || node.matches("head, style, title")) return;
    const fitted = Number(node.getAttribute(FITTED));
    const scale =
      fitted &&
      Math.abs(node.getBoundingClientRect().width - /** @type {HTMLElement} */ (node).offsetWidth) < 2
        ? fitted
        : zoom;
    if (node.hasAttribute(PICTURE) && style.visibility === "visible") this.#readPicture(node, clip, scale);
    let own = clip;
    if (
      style.overflowY !== "visible" &&
      style.display !== "inline" &&
      !node.matches("html, body, td, th") &&
      !node.closest(DRAWN)
    ) {
      const box = scaled(node.getBoundingClientRect(), scale);
      own = {
        ...{ left: Math.max(clip.left, box.left), right: Math.min(clip.right, box.right) },
        ...{ top: Math.max(clip.top, box.top), bottom: Math.min(clip.bottom, box.bottom) },
      };
    }
    const inner = /** @type {HTMLIFrameElement} */ (node).contentDocument?.documentElement;
    if (inner) {
      const framed = new LaidOut();
      framed.read(inner, { left: 0, top: 0, right: node.clientWidth, bottom: node.clientHeight });
      return void this.texts.push(...framed.texts);
    }
    const [before, after] = addedTexts(node);
    if (before) this.texts.push(before);
    if (node.matches("input, select, textarea")) {
      const { value, selectedOptions } = /** @type {HTMLInputElement & HTMLSelectElement} */ (node);
      this.texts.push(selectedOptions ? (node.textContent ?? "") : value);
    } else if (style.contentVisibility !== "hidden") {
      for (const child of shownChildren(node)) {
        if (child.nodeType === Node.ELEMENT_NODE) this.read(/** @type {Element} */ (child), own, scale);
        else if (child.nodeType === Node.TEXT_NODE && style.visibility === "visible")
          this.#readText(child, own, scale);
      }
    }
    if (after) this.texts.push(after);
  }

  /** @type {(picture: Element, clip: Bounds, zoom: number) => void} */
  #readPicture(picture, clip, zoom) {
    const { left, right, top, bottom } = scaled(picture.getBoundingClientRect(), zoom);
    const width = Math.min(right, clip.right) - Math.max(left, clip.left);
    const height = Math.min(bottom, clip.bottom) - Math.max(top, clip.top);
    if (width > 0 && width * height > LEAST_SHOWN * (right - left) * (bottom - top))
      this.onPaper.add(picture);
  }

  /**
   * @param {Node} text
   * @param {Bounds} clip
   * @param {number} zoom
   */
  #readText(text, clip, zoom) {
    if (!text.textContent?.trim()) return;
    const range = /** @type {Document} */ (text.ownerDocument).createRange();
    range.selectNodeContents(text);
    const lines = [...range.getClientRects()]
      .filter(({ width }) => width > 0)
      .map((box) => scaled(box, zoom));
    const isWithin = (/** @type {Bounds} */ { left, right, top, bottom }) =>
      left >= clip.left - SLACK &&
      right <= clip.right + SLACK &&
      (top + bottom) / 2 >= clip.top &&
      (top + bottom) / 2 <= clip.bottom;
    if (lines.length === 0 || !lines.every(isWithin)) return;
    this.texts.push(text.textContent);
    this.onPaper.add(text.parentElement);
    if (text.parentElement?.closest(DRAWN)) return;
    const { length } = new TextEncoder().encode(text.textContent.trim().replace(/\s+/g, " "));
    const keepsLines =
      text.parentElement &&
      getComputedStyle(text.parentElement).whiteSpace !== "normal" &&
      /\S\s*\n\s*\S/.test(text.textContent);
    if (length > LONG_TEXT && !keepsLines && !text.parentElement?.closest("td, th"))
      this.prose = [this.prose[0] + length, this.prose[1] + lines.length];
    for (const { left, right, top, bottom } of lines) {
      const band = Math.round((top + bottom) / 2 / BAND);
      const taken = this.#taken.get(band) ?? [];
      this.#taken.set(band, taken);
      this.lines++;
      if (taken.some(([from, to]) => Math.min(to, right) - Math.max(from, left) > LEAST_OVERLAP))
        this.overlapping++;
      else taken.push([left, right]);
    }
  }
}

/** @type {(box: DOMRect, zoom: number) => Bounds} */
const scaled = ({ left, right, top, bottom }, zoom) => ({
  left: left * zoom,
  right: right * zoom,
  top: top * zoom,
  bottom: bottom * zoom,
});
