// Reaching into the archive's frames. They share our origin, and run no script.
// Their nodes belong to other windows, so `instanceof` is of no use here.

import { APP_LINK, ARTICLE, EVERYTHING, FOLD_CONTROL } from "../constants.js";
import { element } from "../dom.js";

/** A link that is the control of a fold leads nowhere. */
export const LINK = `:any-link:not([${FOLD_CONTROL}])`;

/** In a page with no doctype, a bare `:hover` or `:active` matches links alone. */
const HOVERED = ":is(:hover)";
export const PRESSED = ":is(:active)";

/** The element around text that the user has highlighted. */
export const HIGHLIGHT = "mhtml-highlight";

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
 * Every element inside `root`. WebKit keeps the answer to a plain selector such as `*` in the
 * document, which then stays in memory for good after its frame has gone.
 * @param {ParentNode} root
 * @returns {Element[]}
 */
export function elementsIn(root) {
  return [...root.querySelectorAll(":is(*)")];
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {Element[]}
 */
export function elementsThroughShadows(root) {
  return elementsIn(root).flatMap((node) =>
    node.shadowRoot ? [node, ...elementsThroughShadows(node.shadowRoot)] : node,
  );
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
 * The link, the picture and the highlight under the pointer, through frames and shadow roots.
 * @param {Document | null | undefined} page
 * @returns {{ link: Element | null, picture: HTMLImageElement | null, highlight: Element | null }}
 */
export function hovered(page) {
  /** @param {ParentNode | null | undefined} parent */
  const hoveredChild = (parent) => {
    let child = parent?.firstElementChild;
    while (child && !child.matches(HOVERED)) child = child.nextElementSibling;
    return child;
  };
  /** @type {ReturnType<typeof hovered>} */
  const found = { link: null, picture: null, highlight: null };
  let node = hoveredChild(page);
  while (node) {
    if (node.matches(LINK)) found.link = node;
    if (node.localName === HIGHLIGHT) found.highlight = node;
    if (node.matches("img")) found.picture = /** @type {HTMLImageElement} */ (node);
    node = hoveredChild(documentIn(node)) ?? hoveredChild(node) ?? hoveredChild(node.shadowRoot);
  }
  return found;
}

/**
 * The name of the archive's file at a URL.
 * @param {string} url
 * @returns {string}
 */
export function fileAt(url) {
  return decodeURIComponent(url.split(/[?#]/)[0].split("/").pop() ?? "");
}

/**
 * @param {Element} link
 * @returns {string | null} The address, if the link leaves the archive.
 */
export function outsideAddressOf(link) {
  const href = hrefOf(link);
  return href.startsWith(APP_LINK) ? new URLSearchParams(href.slice(APP_LINK.length)).get("outside") : null;
}

/**
 * Adds rules that the page's own markup does not show.
 * @param {Document | ShadowRoot} root
 * @param {string} css
 */
export function addStyle(root, css) {
  const view = (root.ownerDocument ?? /** @type {Document} */ (root)).defaultView;
  if (!view) return;
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/**
 * @param {Element} link
 * @returns {string}
 */
export function hrefOf(link) {
  return link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "";
}

/** @type {(file: string) => boolean} */
export const isReaderFile = (file) => file === ARTICLE || file === EVERYTHING;
