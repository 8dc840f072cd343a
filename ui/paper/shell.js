// Finds the bars, menus and side columns around a page's content. On paper they would cover it or fill pages.

import { shownElements } from "./closed.js";
import { PICTURE } from "./pictures.js";
import { allIn, DRAWN, force, hasBox, nearest, textSizeOf } from "./tree.js";

/** In characters. A box with a longer run of text has something to say. */
const LONGEST_ENTRY = 200;
/** A box with more than this share of the page's text is a part of its content. */
const LARGEST_SHARE = 0.4;
/** In pixels. A lower box in the margin is a note. */
const LOWEST_COLUMN = 150;
const PROMPT = "textarea, [contenteditable=true]";

/** @type {(box: Element, total: number, longest?: number) => boolean} Whether it holds only entries and buttons. */
function isMenu(box, total, longest = LONGEST_ENTRY) {
  const shown = shownElements(box);
  const sizes = shown
    .flatMap((node) => [...node.childNodes].filter((it) => it.nodeType === Node.TEXT_NODE))
    .map((text) => text.textContent?.trim().length ?? 0);
  return (
    sizes.reduce((sum, size) => sum + size, 0) < LARGEST_SHARE * total &&
    sizes.every((size) => size <= longest) &&
    !shown.some((node) => node.matches(`[${PICTURE}], pre, table, iframe, math, main, h1`))
  );
}

/** @type {(node: Element) => boolean} */
function hangsInMargin(node) {
  const around = /** @type {HTMLElement} */ (node).offsetParent?.getBoundingClientRect();
  const { left, right, height } = node.getBoundingClientRect();
  return (
    around !== undefined && height > LOWEST_COLUMN && (right <= around.left + 1 || left >= around.right - 1)
  );
}

/** @type {(page: Document) => number} */
const sizeOfPage = (page) =>
  shownElements(page.documentElement)
    .flatMap((node) => [...node.childNodes])
    .reduce(
      (sum, it) => sum + (it.nodeType === Node.TEXT_NODE ? (it.textContent?.trim().length ?? 0) : 0),
      0,
    );

/**
 * @param {Document} page
 * @returns {Element[]} What floats over the page, hangs in its margin, or is the box to write the next question in.
 */
export function floatingMenus(page) {
  const total = sizeOfPage(page);
  /** @type {Set<Element>} */
  const menus = new Set();
  for (const node of allIn(page).filter((one) => !one.closest(DRAWN))) {
    const { position } = getComputedStyle(node);
    if (!/fixed|sticky|absolute/.test(position) || !hasBox(node) || nearest(node, (one) => menus.has(one)))
      continue;
    const isBar =
      position === "sticky" &&
      ((node.matches("header, nav, [role=banner]") && !node.closest("main, article")) ||
        node.querySelector(PROMPT) !== null);
    const floats =
      position === "fixed"
        ? isMenu(node, total, Infinity)
        : (isBar || hangsInMargin(node)) && isMenu(node, total);
    if (floats) menus.add(node);
  }
  return [...menus];
}

/**
 * Beside a long chat, its short side bar would leave an empty column on page after page. It goes below.
 * @param {Document} page
 * @param {number} pageHeight
 * @returns {Element[]} Those of the side bars that are only menus.
 */
export function stackColumns(page, pageHeight) {
  const isLongRow = (/** @type {Element} */ node) => {
    const { display, flexDirection } = getComputedStyle(node);
    return node.clientHeight > 2 * pageHeight && display === "flex" && flexDirection === "row";
  };
  const plans = allIn(page)
    .filter(isLongRow)
    .map((row) => {
      const [size, isWide] = [textSizeOf(row), row.clientWidth > 0.9 * page.documentElement.clientWidth];
      const main = [...row.children].find(
        (child) => textSizeOf(child) > 0.7 * size && (isWide || child.clientWidth < 0.8 * row.clientWidth),
      );
      const others = main ? [...row.children].filter((child) => child !== main && hasBox(child)) : [];
      return { row, main, others, menus: others.filter((other) => isMenu(other, size)) };
    });
  for (const { row, main, others } of plans) {
    if (!main || others.length === 0) continue;
    force(row, { display: "flow-root" });
    // A frame that is moved would load again.
    row.append(...others.filter((other) => !other.querySelector("iframe")));
    for (const other of others) force(other, { "min-height": "0" });
    force(main, { width: "auto", margin: "0" });
  }
  return plans.flatMap(({ menus }) => menus);
}
