// Tells whether the window shows next to nothing of a page that has text.

import { documentIn } from "./frames.js";
import { PageText } from "./page-text.js";

/** The window is probed at so many points across, and at so many down. */
const [COLUMNS, ROWS] = [8, 24];
/** In characters. */
const LEAST_SEEN = 30;
const LEAST_HELD = 400;
/** In pixels. A smaller picture is a logo or a spinner. */
const SMALLEST_PICTURE = 120;

/** @type {(root: Document | ShadowRoot, x: number, y: number) => Element | null} */
function elementAt(root, x, y) {
  const node = root.elementFromPoint(x, y);
  const [inner, box] = [node && documentIn(node), node?.getBoundingClientRect()];
  if (inner && box) return elementAt(inner, x - box.left, y - box.top);
  return (node?.shadowRoot && node.shadowRoot !== root && elementAt(node.shadowRoot, x, y)) || node;
}

/**
 * @param {Element} node
 * @returns {number} How many characters it shows, or as many as a picture is worth.
 */
function weightOf(node) {
  for (let up = /** @type {Element | null} */ (node); up; up = up.parentElement)
    if (getComputedStyle(up).opacity === "0") return 0;
  const { width, height } = node.getBoundingClientRect();
  const isPicture =
    node.matches("img, svg, svg *, video") || /url\("(?!data:,)/.test(getComputedStyle(node).backgroundImage);
  if (isPicture && Math.min(width, height) >= SMALLEST_PICTURE) return LEAST_SEEN;
  const own = [...node.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
  // A box that is higher than this may have its text far from the point.
  const isSmall = height < (node.ownerDocument.defaultView?.innerHeight ?? 0) / 2;
  return isSmall
    ? new PageText(node).text.length
    : own.reduce((sum, it) => sum + (it.textContent ?? "").trim().length, 0);
}

/**
 * @param {Document} page
 * @returns {boolean}
 */
export function looksBlank(page) {
  const [width, height] = [page.defaultView?.innerWidth ?? 0, page.defaultView?.innerHeight ?? 0];
  const met = new Set();
  let seen = 0;
  for (let at = 0; at < COLUMNS * ROWS && seen < LEAST_SEEN; at++) {
    const [column, row] = [at % COLUMNS, Math.floor(at / COLUMNS)];
    const node = elementAt(page, ((column + 0.5) * width) / COLUMNS, ((row + 0.5) * height) / ROWS);
    if (node && !met.has(node)) seen += weightOf(node);
    met.add(node);
  }
  return (
    seen < LEAST_SEEN && new PageText(page.documentElement, { hasHidden: true }).text.length > LEAST_HELD
  );
}
