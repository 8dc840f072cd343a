// Opens the folds that lie around a node, in whichever frame or shadow root.

/** @import { Folds } from "./folds.js" */

import { FOLD_PANEL } from "../constants.js";

/** @type {WeakMap<Document, Folds>} */
export const FOLDS = new WeakMap();

/**
 * @param {Node} node
 * @returns {Element[]} It and all that it shows in, from the outermost on.
 */
function around(node) {
  const all = [];
  for (let up = /** @type {Node | null | undefined} */ (node); up && up.ownerDocument !== document; ) {
    const own =
      /** @type {Partial<Pick<Element, "assignedSlot"> & Pick<ShadowRoot, "host"> & Pick<Document, "defaultView">>} */ (
        up
      );
    if (up.nodeType === Node.ELEMENT_NODE) all.push(/** @type {Element} */ (up));
    up = own.assignedSlot ?? up.parentNode ?? (up.ownerDocument ? own.host : own.defaultView?.frameElement);
  }
  return all.reverse();
}

/** @type {(node: Element, inner: Node | undefined) => boolean} */
const isClosedOver = (node, inner) => node.matches("details:not([open])") && inner?.nodeName !== "SUMMARY";

/** @type {(node: Node) => boolean} */
export const liesInFold = (node) =>
  around(node).some((one, at, all) => one.hasAttribute(FOLD_PANEL) || isClosedOver(one, all[at + 1]));

/**
 * @param {Node} node
 * @returns {(() => void)[]} What closes again each fold that had to be opened, from the innermost on.
 */
export function reveal(node) {
  const undos = around(node).map((one, at, all) => {
    if (!isClosedOver(one, all[at + 1]))
      return one.hasAttribute(FOLD_PANEL) ? FOLDS.get(one.ownerDocument)?.reveal(one) : null;
    one.setAttribute("open", "");
    return () => one.removeAttribute("open");
  });
  return undos.flatMap((undo) => undo ?? []).reverse();
}

/** @param {Element | null | undefined} node Brought to the top of the window, out of any fold. */
export function goTo(node) {
  if (node) reveal(node);
  node?.scrollIntoView({ behavior: "instant" });
}
