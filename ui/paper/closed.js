// Keeps what the window does not show off the paper, and reads back what it does show.

import { allIn, DRAWN, force, hasBox, textSizeOf } from "./tree.js";

/** In pixels. A box that cuts off and is no larger than this shows nothing. */
const SHUT = 1;

/** In pixels. */
const WIDEST_WINDOW = 4000;

/** @type {(node: Element) => boolean} */
const clips = (node) => getComputedStyle(node).overflowY !== "visible";

/** @type {(node: Element) => boolean} */
function isShut(node) {
  const { display, contentVisibility } = getComputedStyle(node);
  if (/^(inline|contents|table)($|-[rchf])/.test(display) || contentVisibility === "auto") return false;
  if (Math.min(node.clientWidth, node.clientHeight) > SHUT) return false;
  /** @type {(inner: Element) => boolean} One that is placed in a box further out is not cut off. */
  const escapes = (inner) =>
    /absolute|fixed/.test(getComputedStyle(inner).position) &&
    hasBox(inner) &&
    !node.contains(/** @type {HTMLElement} */ (inner).offsetParent ?? null);
  return !allIn(node).some(escapes);
}

/** @type {(node: Element) => boolean} */
function isClosedDrawer(node) {
  const { position, transform } = getComputedStyle(node);
  if (position !== "absolute" && position !== "fixed") return false;
  const { left, right, top, bottom, width, height } = node.getBoundingClientRect();
  const { offsetWidth, offsetHeight, style } = /** @type {HTMLElement} */ (node);
  const isScaledAway = Math.min(width, height) <= SHUT && Math.min(offsetWidth, offsetHeight) > SHUT;
  if (isScaledAway) return true;
  // A script has placed this one in its owner's window, which was wider than ours.
  if (style.left.endsWith("px") && transform === "none" && left > innerWidth && left < WIDEST_WINDOW)
    return false;
  if (position === "fixed") return Math.min(right, bottom, innerWidth - left, innerHeight - top) <= SHUT;
  return right <= SHUT && [node, ...allIn(node)].some(clips);
}

/**
 * Letting a scroller grow opens all boxes around it, so those that are closed have to go first.
 * @param {Document} page
 */
export function putAwayClosed(page) {
  const boxes = allIn(page).filter((node) => !node.matches("html, body") && !node.closest(DRAWN));
  const closed = boxes.filter(
    (node) =>
      ((clips(node) && isShut(node)) || isClosedDrawer(node)) &&
      hasBox(node) &&
      (textSizeOf(node) > 0 || allIn(node).some((inner) => inner.shadowRoot || inner.matches("iframe"))),
  );
  for (const node of closed) force(node, { display: "none" });
}

/**
 * @param {Element} node
 * @returns {Node[]} The children that it shows, through its shadow root or as a slot.
 */
export function shownChildren(node) {
  if (node.matches("details:not([open])")) return [...node.querySelectorAll(":scope > summary")];
  const slotted = node.matches("slot") ? /** @type {HTMLSlotElement} */ (node).assignedNodes() : [];
  return slotted.length > 0 ? slotted : [...(node.shadowRoot ?? node).childNodes];
}

/**
 * @param {Element} node
 * @returns {Element[]} It and all in it that its styles let be seen, in the order in which they show.
 */
export function shownElements(node) {
  /** @type {Element[]} */
  const shown = [];
  /** @param {Element} one */
  const visit = (one) => {
    const { display, opacity, visibility, contentVisibility, clip } = getComputedStyle(one);
    if (display === "none" || opacity === "0" || clip.startsWith("rect")) return;
    if (visibility === "visible") shown.push(one);
    if (
      contentVisibility === "hidden" ||
      (one.matches(`${DRAWN}, select, textarea`) && !one.matches(".mhtml-stage"))
    )
      return;
    for (const child of shownChildren(one))
      if (child.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (child));
  };
  visit(node);
  return shown;
}

/** @type {(node: Element) => string[]} What its styles write before it and after it, in quotes. */
export const addedTexts = (node) =>
  ["::before", "::after"]
    .map((pseudo) => getComputedStyle(node, pseudo).content)
    .map((content) => (content.includes('"') && !content.startsWith("url") ? content : ""));

/**
 * @param {Element} node
 * @returns {string} All that its styles let be seen, wherever that lies.
 */
export function shownText(node) {
  const { display, opacity, visibility, contentVisibility } = getComputedStyle(node);
  if (display === "none" || opacity === "0" || contentVisibility === "hidden") return "";
  const isVisible = visibility === "visible";
  const inner = /** @type {HTMLIFrameElement} */ (node).contentDocument?.documentElement;
  if (inner) return isVisible ? shownText(inner) : "";
  /** @type {(child: Node) => string} */
  const textOf = (child) => {
    if (child.nodeType === Node.ELEMENT_NODE) return shownText(/** @type {Element} */ (child));
    return isVisible && child.nodeType === Node.TEXT_NODE ? (child.textContent ?? "") : "";
  };
  const children = shownChildren(node).map(textOf).join(" ");
  if (!isVisible) return children;
  const [before, after] = addedTexts(node);
  const stated = node.matches("img, input") ? (node.getAttribute("alt") ?? node.getAttribute("value")) : "";
  return [before, stated, children, after].join(" ");
}
