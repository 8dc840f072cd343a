// The boxes of a clean copy that can be pointed at.

import { BOX_MARK } from "../constants.js";
import { documentIn } from "../page/frames.js";
import { inOwnWindow } from "../page/selection.js";

const PICTURE = "img, svg, video, canvas";
/** What stands beside the content is nearly always wanted whole. */
const AREA = "nav, aside, dialog, [role=navigation], [role=complementary], [role=banner], [role=dialog]";
/** In pixels. Boxes whose edges are no further apart count as one. */
const SAME_EDGE = 2;
/** An area that covers more of the window than this holds the content too. */
const LARGEST_AREA = 0.5;

/**
 * The innermost element at a point of our own window, through frames and shadow roots.
 * @param {Document} page
 * @param {number} x
 * @param {number} y
 * @returns {Element | null}
 */
export function elementAt(page, x, y) {
  const corner = inOwnWindow(new DOMRect(), page);
  let found = page.elementFromPoint(x - corner.x, y - corner.y);
  while (found?.shadowRoot) {
    const inner = found.shadowRoot.elementFromPoint(x - corner.x, y - corner.y);
    if (!inner || inner === found) break;
    found = inner;
  }
  const framed = found && documentIn(found);
  return (framed && elementAt(framed, x, y)) ?? found;
}

/** @type {(node: Element) => DOMRect} In our own window. */
export const placeOf = (node) => inOwnWindow(node.getBoundingClientRect(), node.ownerDocument);

/** @type {(node: Element) => Element | null} */
const around = (node) =>
  node.parentElement ??
  /** @type {ShadowRoot | null} */ (node.parentNode)?.host ??
  (node.ownerDocument.defaultView?.parent === window
    ? null
    : (node.ownerDocument.defaultView?.frameElement ?? null));

/** @type {(node: Element) => boolean} */
export const isBox = (node) =>
  node.hasAttribute(BOX_MARK) &&
  !node.matches("html, body, svg *") &&
  node.getBoundingClientRect().width * node.getBoundingClientRect().height > 0;

/**
 * From the inside out. Of several in the same place it has the outermost, so that no empty frame stays behind.
 * @param {Element | null} node
 * @returns {Element[]}
 */
export function boxesAround(node) {
  /** @type {Element[]} */
  const boxes = [];
  for (let up = node; up; up = around(up)) {
    if (!isBox(up)) continue;
    const last = boxes.at(-1);
    if (last && isSamePlace(placeOf(last), placeOf(up))) boxes.pop();
    boxes.push(up);
  }
  return boxes;
}

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const isSamePlace = (a, b) =>
  [a.left - b.left, a.top - b.top, a.right - b.right, a.bottom - b.bottom].every(
    (gap) => Math.abs(gap) <= SAME_EDGE,
  );

/**
 * The one that the user most likely means: an area of the site, a picture, or else the nearest block.
 * @param {Element[]} boxes
 * @returns {number}
 */
export function likeliest(boxes) {
  const isArea = (/** @type {Element} */ box) => {
    const { width, height } = box.getBoundingClientRect();
    const isBeside =
      box.matches(AREA) || onlyChildIs(box, AREA) || getComputedStyle(box).position === "fixed";
    return isBeside && width * Math.min(height, innerHeight) < LARGEST_AREA * innerWidth * innerHeight;
  };
  const isWhole = (/** @type {Element} */ box) =>
    box.matches(PICTURE) || onlyChildIs(box, PICTURE) || getComputedStyle(box).display !== "inline";
  const area = boxes.map(isArea).lastIndexOf(true);
  return area >= 0 ? area : Math.max(boxes.findIndex(isWhole), 0);
}

/** @type {(box: Element, selector: string) => boolean} Whether it only wraps such an element. */
function onlyChildIs(box, selector) {
  const inner = box.querySelector(selector);
  return inner !== null && isSamePlace(inner.getBoundingClientRect(), box.getBoundingClientRect());
}
