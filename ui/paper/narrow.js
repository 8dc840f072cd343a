// Brings what is wider than the paper, or than the box that cuts it off, back within that.

import { allIn, boxAround, DRAWN, force, textSizeOf } from "./tree.js";

const NARROWING_ROUNDS = 4;
/** One of so many boxes around a line may give it its height. */
const BOXES_OF_LINE = 3;
/** A run of characters that is longer than this may not fit into a line. */
const LONG_RUN = /[!-~]{48}/;
/** Marks a table that is made to fit in another way. */
export const FITTED = "data-mhtml-fitted";

/**
 * Lets a long address or line of code break after its punctuation, and so not inside a word.
 * @param {Element} node
 */
function offerBreaks(node) {
  for (const text of [...node.childNodes].filter((it) => it.nodeType === Node.TEXT_NODE)) {
    if (!LONG_RUN.test(text.textContent ?? "")) continue;
    const pieces = (text.textContent ?? "").split(/(?<=[,;/&=|)>}\]])(?=[^\s,;/&=|)>}\]])/);
    const parted = node.ownerDocument.createDocumentFragment();
    for (const piece of pieces) parted.append(piece, node.ownerDocument.createElement("wbr"));
    text.replaceWith(parted);
  }
}

/**
 * @param {Element} node
 * @returns {Record<string, string>}
 */
function wrapping(node) {
  const { whiteSpace, display, flexDirection } = getComputedStyle(node);
  const isRow = /flex/.test(display) && flexDirection === "row";
  const cannotShrink = () =>
    [...node.children].filter((child) => getComputedStyle(child).flexShrink === "0").length > 2;
  return {
    "overflow-wrap": "break-word",
    ...(whiteSpace === "pre" && { "white-space": "pre-wrap" }),
    ...(whiteSpace === "nowrap" && { "white-space": "normal" }),
    ...(isRow && (cannotShrink() || node.children.length > 3) && { "flex-wrap": "wrap" }),
    ...(display === "grid" && { "grid-auto-flow": "row" }),
  };
}

/** @param {Set<Element>} narrowed A line that now wraps may stand in a box that is as high as one line. */
function makeRoomForLines(narrowed) {
  const boxes = new Set(narrowed);
  for (const node of narrowed) {
    let box = boxAround(node);
    for (let step = 0; box && step < BOXES_OF_LINE; step++, box = boxAround(box)) boxes.add(box);
  }
  const outgrown = [...boxes].filter(
    (box) => box.clientHeight > 0 && box.scrollHeight > 1.5 * box.clientHeight && textSizeOf(box) > 0,
  );
  for (const box of outgrown) force(box, { height: "auto", "max-height": "none" });
}

/**
 * @param {Document} page
 * @param {number} width
 */
export function narrow(page, width) {
  const all = allIn(page).filter(
    (node) => !node.parentElement?.closest(DRAWN) && !node.closest(`[${FITTED}], html > head, style`),
  );
  for (const node of all.filter((one) => !one.closest(DRAWN))) offerBreaks(node);
  /** @type {Set<Element>} */
  const narrowed = new Set();
  for (let round = 0; round < NARROWING_ROUNDS; round++) {
    /** @type {Map<Element, Record<string, string>>} */
    const changes = new Map();
    for (const node of all) {
      const { right, width: own, left } = node.getBoundingClientRect();
      if (own < 4) continue;
      const parent = boxAround(node);
      const isTooWide =
        right > width + 1 && left < width && own > Math.min(parent?.clientWidth || width, width) + 1;
      const isCut = node.scrollWidth > node.clientWidth + 2 && node.clientWidth > 4;
      const overflows =
        isCut && (getComputedStyle(node).overflowX !== "visible" || left + node.scrollWidth > width + 1);
      if (isTooWide && node.matches("img, video")) changes.set(node, { "max-width": "100%", height: "auto" });
      else if (isTooWide)
        changes.set(node, {
          ...wrapping(node),
          "max-width": "100%",
          "min-width": "0",
          "box-sizing": "border-box",
        });
      else if (overflows && textSizeOf(node) > 0) {
        changes.set(node, { ...wrapping(node), "min-width": "0" });
        for (const inner of node.children)
          if (
            !inner.hasAttribute(FITTED) &&
            (inner.scrollWidth > node.clientWidth || getComputedStyle(inner).display === "inline")
          )
            changes.set(inner, { ...wrapping(inner), "max-width": "100%", "min-width": "0" });
      }
    }
    for (const [node, styles] of changes) {
      force(node, styles);
      narrowed.add(node);
    }
    if (changes.size === 0) break;
  }
  makeRoomForLines(narrowed);
}
