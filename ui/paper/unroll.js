// Opens what is folded, and lets every box grow to the height of what it holds.

import { FOLD_MENU, FOLD_SAVED } from "../constants.js";
import { Changes } from "../folds/changes.js";
import { forceOpen, sayOpen } from "../folds/look.js";
import { shownText } from "./closed.js";
import { allIn, boxAround, DRAWN, force, hasBox, textSizeOf } from "./tree.js";

/** A box that is smaller than this hides its text on purpose, for screen readers. */
const SMALLEST_BOX = 4;
const ROUNDS = 3;

/** @param {Document} page */
export function openFolds(page) {
  const [all, changes] = [allIn(page), new Changes()];
  const closed = all.filter((node) => node.matches(`details:not([open], .left-out, [${FOLD_MENU}])`));
  for (const details of closed) {
    details.removeAttribute("name");
    details.setAttribute("open", "");
  }
  // One that opens over the page is a menu.
  const covers = (/** @type {Element} */ node) =>
    node.localName !== "summary" && /absolute|fixed/.test(getComputedStyle(node).position);
  for (const menu of closed.filter((details) => [...details.children].some(covers)))
    menu.removeAttribute("open");
  const panels = all.filter((node) => (node.getAttribute(FOLD_SAVED) ?? "open") !== "open");
  for (const panel of panels) sayOpen(changes, panel, true);
  for (let round = 0; round < 2; round++) forceOpen(panels.map((panel) => [changes, panel]));
}

/**
 * @param {Element} node
 * @returns {Record<string, string>} What lets it grow with its content.
 */
function growing(node) {
  const [style, parent] = [getComputedStyle(node), boxAround(node)];
  const isColumn = style.display === "flex" && style.flexDirection === "column";
  const isInColumn = parent && /column/.test(getComputedStyle(parent).flexDirection);
  // A box that cuts off also keeps its floats in, and must go on doing that.
  const isOwnFlow = isColumn || (style.display === "block" && style.overflowY !== "visible");
  return {
    ...{
      overflow: "visible",
      height: "auto",
      "max-height": "none",
      contain: "none",
      "-webkit-line-clamp": "none",
    },
    ...{ "-webkit-mask-image": "none" },
    ...(isOwnFlow &&
      !node.matches("html, body") && {
        display: isColumn && style.alignItems === "center" ? "flex" : "flow-root",
      }),
    ...(style.overflowX !== "visible" && { "min-width": "0" }),
    ...(isInColumn && { flex: "none" }),
    ...(style.display === "grid" && { "grid-template-rows": "none", "grid-auto-rows": "auto" }),
    ...(style.position === "absolute" && { position: "relative", inset: "auto", transform: "none" }),
  };
}

/**
 * @param {Document} page
 * @returns {string} The text that has gone with the floating items.
 */
export function hideFloating(page) {
  const total = textSizeOf(page.body ?? page.documentElement);
  const floating = allIn(page).filter(
    (node) =>
      getComputedStyle(node).position === "fixed" && !node.closest(DRAWN) && textSizeOf(node) * 2 < total,
  );
  const text = floating.map(shownText).join(" ");
  for (const node of floating) force(node, { display: "none" });
  return text;
}

/**
 * What floats would cover the text, so it takes a place of its own.
 * @param {Element[]} all
 */
function settleFloating(all) {
  const floating = all.filter((node) => /fixed|sticky/.test(getComputedStyle(node).position) && hasBox(node));
  const total = textSizeOf(document.body ?? document.documentElement);
  /** @type {Record<string, string>[]} */
  const changes = floating.map((node) => {
    const [{ position }, { right, left, bottom }, textSize] = [
      getComputedStyle(node),
      node.getBoundingClientRect(),
      textSizeOf(node),
    ];
    const isAway = right <= 0 || left >= innerWidth || bottom <= 0;
    const isEmpty = textSize === 0 && !node.querySelector("img, iframe, input, textarea");
    const goes = position === "fixed" && (isAway || isEmpty);
    // The page has left room for a bar at its top, which in a row of boxes would become a column.
    const isTopBar = position === "fixed" && bottom < innerHeight / 4 && textSize * 2 < total;
    const still = { position: "relative", inset: "auto", transform: "none", "z-index": "auto" };
    return {
      ...(isTopBar ? { position: "absolute" } : still),
      ...(position === "fixed" && !isTopBar && { height: "auto", "max-width": "100%" }),
      ...(goes && { display: "none" }),
    };
  });
  for (const [at, node] of floating.entries()) force(node, changes[at]);
}

/** @type {(node: Element) => boolean} */
function losesContent(node) {
  const { overflowY, display, clip } = getComputedStyle(node);
  if (overflowY === "visible" || display === "inline" || clip.startsWith("rect")) return false;
  const { clientWidth, clientHeight, scrollHeight } = node;
  if (Math.min(clientWidth, clientHeight) < SMALLEST_BOX || node.matches("td, th, input, select, textarea"))
    return false;
  // Paper cannot break inside a box that scrolls, even if it has nothing to scroll.
  const isCut = scrollHeight > clientHeight + SMALLEST_BOX;
  return (isCut || (/auto|scroll/.test(overflowY) && clientHeight > 200)) && textSizeOf(node) > 0;
}

/**
 * All measuring of a round comes before its changes, or each element would cost a new layout.
 * @param {Document} page
 */
export function unroll(page) {
  const all = allIn(page).filter((node) => !node.closest(DRAWN));
  for (const node of all.filter((one) => getComputedStyle(one).contentVisibility === "auto"))
    force(node, { "content-visibility": "visible" });
  settleFloating(all);
  /** @type {Set<Element>} */
  const grown = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    /** @type {Element[]} */
    const found = [];
    const roots = all.filter((node) => node.matches("html, body"));
    for (const node of [...roots, ...all.filter((one) => !grown.has(one) && losesContent(one))]) {
      for (let up = /** @type {Element | null} */ (node); up && !grown.has(up); up = boxAround(up)) {
        grown.add(up);
        found.push(up);
      }
    }
    for (const [at, styles] of found.map(growing).entries()) force(found[at], styles);
    if (found.length === 0) break;
  }
}
