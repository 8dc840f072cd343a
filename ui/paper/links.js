// Gives links their real addresses, and finds what those within the page lead to.

import { APP_LINK } from "../constants.js";
import { allIn } from "./tree.js";

const OUTSIDE = /^(https?|ftp|mailto|tel):/i;

/** @type {(link: Element) => Element | null} */
export function targetOf(link) {
  const href = link.getAttribute("href") ?? "";
  if (!/^#./.test(href)) return null;
  const name = new URLSearchParams(`a=${href.slice(1).replaceAll("+", "%2B")}`).get("a") ?? "";
  const roots = /** @type {(Document | ShadowRoot)[]} */ ([link.getRootNode(), link.ownerDocument]);
  const found = roots.map(
    (root) => root.getElementById(name) ?? root.querySelector(`a[name="${CSS.escape(name)}"]`),
  );
  return found[0] ?? found[1];
}

/** @type {(link: Element) => string | null} */
export function addressOf(link) {
  const href = link.getAttribute("href") ?? "";
  return OUTSIDE.test(href) ? href : null;
}

/**
 * A link that leads to neither the web nor a place in the page would name one of our own addresses in the PDF.
 * @param {Document} page
 */
export function restoreAddresses(page) {
  for (const link of allIn(page).filter((node) => node.matches("a[href], area[href]"))) {
    const href = link.getAttribute("href") ?? "";
    const outside =
      href.startsWith(APP_LINK) && new URLSearchParams(href.slice(APP_LINK.length)).get("outside");
    if (outside) link.setAttribute("href", outside);
    else if (!targetOf(link)) link.removeAttribute("href");
  }
}
