// What is selected, in whichever frame or shadow root.

import { elementsThroughShadows, windowsFrom } from "./frames.js";

/** @typedef {(...roots: (ShadowRoot | { shadowRoots: ShadowRoot[] })[]) => StaticRange[]} ComposedRanges */

/**
 * @param {HTMLIFrameElement | null} frame
 * @returns {Range | null} That of the window which has the focus, or else any.
 */
export function selectedRange(frame) {
  const views = [window, ...[...windowsFrom(frame?.contentWindow)].map(({ view }) => view)];
  const selecting = views.filter((view) => view.getSelection()?.type === "Range").reverse();
  const view = selecting.find((one) => one.document.hasFocus()) ?? selecting[0];
  const selection = view?.getSelection();
  if (!selection || selection.rangeCount === 0) return null;
  const range = selection.getRangeAt(0);
  return range.collapsed ? inShadowRoot(selection, view.document) : range;
}

/**
 * A selection within a shadow root looks collapsed from outside.
 * @param {Selection} selection
 * @param {Document} page
 * @returns {Range | null}
 */
function inShadowRoot(selection, page) {
  const shadowRoots = elementsThroughShadows(page).flatMap((node) => node.shadowRoot ?? []);
  const composed = /** @type {{ getComposedRanges?: ComposedRanges }} */ (selection).getComposedRanges;
  let own;
  try {
    own = composed?.call(selection, { shadowRoots })[0];
  } catch {
    // Safari 17 takes the roots one by one.
    own = composed?.call(selection, ...shadowRoots)[0];
  }
  const range = page.createRange();
  if (own) range.setStart(own.startContainer, own.startOffset);
  if (own) range.setEnd(own.endContainer, own.endOffset);
  return range.collapsed ? null : range;
}

/**
 * @param {DOMRect} box In the window of `page`.
 * @param {Document | null} page
 * @returns {DOMRect} The same in our own window.
 */
export function inOwnWindow(box, page) {
  const frame = page === document ? null : page?.defaultView?.frameElement;
  if (!frame) return box;
  const { x, y } = frame.getBoundingClientRect();
  const moved = new DOMRect(box.x + x + frame.clientLeft, box.y + y + frame.clientTop, box.width, box.height);
  return inOwnWindow(moved, frame.ownerDocument);
}
