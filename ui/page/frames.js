// Reaching into the archive's frames. They share our origin, and run no script.
// Their nodes belong to other windows, so `instanceof` is of no use here.

import { element } from "../dom.js";

/**
 * The one place where an archive's page gets a frame. Never add `allow-scripts`.
 * @param {string} url
 * @param {string} title
 * @returns {HTMLIFrameElement}
 */
export function sandboxedFrame(url, title) {
  return element("iframe", { sandbox: "allow-same-origin allow-modals", src: url, title });
}

/**
 * The document of a frame element, or null for any other element.
 * @param {Element} node
 * @returns {Document | null}
 */
export function documentIn(node) {
  return node.matches("iframe, frame") ? /** @type {HTMLIFrameElement} */ (node).contentDocument : null;
}

/**
 * @typedef {object} PlacedWindow
 * @property {Window} view
 * @property {number[]} path The index of each frame on the way down to it.
 */

/**
 * A window and all that are inside it, less any that an error page has taken from our origin.
 * @param {Window | null | undefined} view
 * @param {number[]} [path]
 * @returns {Generator<PlacedWindow>}
 */
export function* windowsFrom(view, path = []) {
  try {
    if (!view?.document) return;
  } catch {
    return;
  }
  yield { view, path };
  for (let at = 0; view[at]; at++) yield* windowsFrom(view[at], [...path, at]);
}

/**
 * The link under the pointer, through frames and shadow roots.
 * @param {Document | null} page
 * @returns {Element | null}
 */
export function hoveredLink(page) {
  /** @param {ParentNode | null} parent */
  const hoveredChild = (parent) => {
    let child = parent?.firstElementChild;
    while (child && !child.matches(":hover")) child = child.nextElementSibling;
    return child;
  };
  let link = null;
  let node = hoveredChild(page);
  while (node) {
    if (node.matches(":any-link")) link = node;
    node = hoveredChild(documentIn(node)) ?? hoveredChild(node) ?? hoveredChild(node.shadowRoot);
  }
  return link;
}

/**
 * @param {Element} link
 * @returns {string}
 */
export function hrefOf(link) {
  return link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "";
}
