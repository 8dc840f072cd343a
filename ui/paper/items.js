// The boxes that an element lays out.

import { shownChildren } from "./closed.js";
import { hasBox } from "./tree.js";

/** @typedef {{ node: Element, box: DOMRect }} Item */

export const px = (/** @type {number} */ length) => `${length}px`;

/** @type {(node: Element) => Item[]} */
export function itemsOf(node) {
  const children = /** @type {Element[]} */ (
    shownChildren(node).filter((child) => child.nodeType === Node.ELEMENT_NODE)
  );
  return children.flatMap((child) => {
    if (getComputedStyle(child).display === "contents") return itemsOf(child);
    return hasBox(child) ? [{ node: child, box: child.getBoundingClientRect() }] : [];
  });
}

/** @type {(item: Item) => boolean} */
export const isPlaced = ({ node }) => /absolute|fixed/.test(getComputedStyle(node).position);
