// Keeps track of a page's pictures, and sees to it that they keep their size and fit on a page.

import { shownElements } from "./closed.js";
import { allIn, boxAround, DRAWN, force, nearest } from "./tree.js";

/** Marks a picture that the window shows, and that the paper has to have. */
export const PICTURE = "data-mhtml-picture";
/** In pixels. A smaller one is an icon. */
const SMALLEST = 40;
/** A file with no more pixels across than this only holds a place. */
const LARGEST_SPACER = 8;
/** A drawing with no words and fewer shapes is an ornament. */
const FEWEST_SHAPES = 4;
/** A picture that is taller than so many pages could not be read if it were shrunk onto one. */
const TALLEST_SHRUNK = 1.6;
/** In pixels. A box that is at most so much taller than its picture is the card of that. */
const BESIDE_PICTURE = 160;

/** @type {(node: Element) => boolean} */
function isPicture(node) {
  if (!node.matches("img, svg")) return false;
  const { width, height, right } = node.getBoundingClientRect();
  if (Math.min(width, height) < SMALLEST || right <= 0) return false;
  if (node.localName === "img") return /** @type {HTMLImageElement} */ (node).naturalWidth > LARGEST_SPACER;
  const shapes = node.querySelectorAll("path, rect, circle, ellipse, polygon, polyline, line, image");
  return (
    node.querySelector("text") !== null ||
    (shapes.length >= FEWEST_SHAPES && !node.closest("[aria-hidden=true]"))
  );
}

/**
 * @param {Document} page
 * @returns {Record<string, number>} The greatest width of each file, by its address.
 */
export function notePictures(page) {
  /** @type {Record<string, number>} */
  const widths = {};
  const shown = shownElements(page.documentElement);
  for (const image of /** @type {HTMLImageElement[]} */ (shown.filter((node) => node.localName === "img")))
    if (image.offsetWidth > 1 && !image.currentSrc.startsWith("data:"))
      widths[image.currentSrc] = Math.max(widths[image.currentSrc] ?? 0, image.offsetWidth);
  for (const picture of shown.filter(isPicture)) picture.setAttribute(PICTURE, "");
  return widths;
}

/**
 * @param {Document} page
 * @param {Record<string, number>} widths
 */
export function setWidths(page, widths) {
  for (const image of page.images) {
    const width = widths[image.currentSrc];
    if (width) force(image, { width: `${width}px`, height: "auto" });
  }
}

/**
 * A box around a picture that is placed by hand has its height from those around it, which are about to lose theirs.
 * @param {Document} page
 * @param {number} pageHeight
 */
export function holdHeights(page, pageHeight) {
  /** @type {Map<Element, number>} */
  const heights = new Map();
  for (const picture of allIn(page).filter((node) => node.hasAttribute(PICTURE))) {
    const own = picture.getBoundingClientRect().height;
    let isPlaced = false;
    for (let box = /** @type {Element | null} */ (picture); box; box = boxAround(box)) {
      const { height } = box.getBoundingClientRect();
      if (height > Math.min(2 * own, pageHeight) || (box.closest(DRAWN) === box && box !== picture)) break;
      if (isPlaced) heights.set(box, height);
      isPlaced ||= getComputedStyle(box).position === "absolute";
    }
  }
  for (const [box, height] of heights)
    force(box, { "min-height": `${height}px`, "box-sizing": "border-box" });
}

/**
 * @param {Document} page
 * @param {number} pageHeight
 */
export function fitPictures(page, pageHeight) {
  const room = 0.94 * pageHeight;
  const tall = allIn(page).filter((node) => {
    const height = node.matches("img") ? node.getBoundingClientRect().height : 0;
    return height > room && height < TALLEST_SHRUNK * pageHeight && !node.closest(DRAWN);
  });
  for (const image of tall) force(image, { "max-height": `${room}px`, "object-fit": "contain" });
  // A picture stays on one page with its frame and its caption.
  const cards = allIn(page)
    .filter((node) => node.hasAttribute(PICTURE))
    .map((picture) => {
      const tallest = Math.min(picture.getBoundingClientRect().height + BESIDE_PICTURE, room);
      const isOutermost = (/** @type {Element} */ box) =>
        (boxAround(box)?.getBoundingClientRect().height ?? Infinity) > tallest;
      return nearest(picture, isOutermost) ?? picture;
    });
  for (const card of cards) force(card, { "break-inside": "avoid" });
}

/**
 * A webview draws the alternative text of a picture that was not saved only if that fits into one line.
 * @param {Document} page
 */
export function nameMissingPictures(page) {
  const pictures = /** @type {HTMLImageElement[]} */ (allIn(page).filter((node) => node.matches("img[alt]")));
  const missing = pictures.filter(
    (one) =>
      one.complete && one.naturalWidth === 0 && one.alt.trim() && one.offsetHeight > 1 && !one.closest(DRAWN),
  );
  const looks = missing.map((picture) => {
    const { display, position } = getComputedStyle(picture);
    return {
      display: display === "inline" ? "inline" : "block",
      position,
      color: "#666",
      font: "12px / 1.3 system-ui, sans-serif",
    };
  });
  for (const [at, picture] of missing.entries()) {
    const name = page.createElement("mhtml-alt");
    name.textContent = picture.alt;
    force(name, looks[at]);
    picture.replaceWith(name);
  }
}
