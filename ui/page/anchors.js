// Follows the anchors that the webview cannot: those in a fold, or in a piece that is not loaded. Links that
// only a script would have answered lead to a dead end.

/** @import { Pieces } from "./pieces.js" */

import { DEAD_END, FOLD_CONTROL } from "../constants.js";
import { goTo, liesInFold } from "../folds/reveal.js";

/** @type {WeakMap<Document, string>} */
const followed = new WeakMap();
/** A link to the top says so in its words or its names. */
const TO_TOP =
  /(?<![a-z])top(?![a-z])|totop|scroll-?up|[↑▲⬆]|oben|haut|arriba|наверх|顶部|頂部|トップ|先頭|맨 ?위/i;

/**
 * A link with nothing after its `#` would jump to the top. Nearly all such links were buttons of a script.
 * @param {Element[]} elements
 */
export function disarmEmptyLinks(elements) {
  for (const link of elements) {
    if (link.localName !== "a" || link.getAttribute("href") !== "#" || link.hasAttribute(FOLD_CONTROL))
      continue;
    const names = ["class", "id", "title", "aria-label"].map((name) => link.getAttribute(name));
    if (!TO_TOP.test([link.textContent, ...names].join(" "))) link.setAttribute("href", DEAD_END);
  }
}

/**
 * Whether a link has just led to the dead end. The page then leaves that, so that the next click is noticed too.
 * @param {Document} page
 * @returns {boolean}
 */
export function leaveDeadEnd(page) {
  if (page.location?.hash !== DEAD_END) return false;
  page.defaultView?.history.replaceState(null, "", page.URL.replace(DEAD_END, followed.get(page) ?? ""));
  return true;
}

/**
 * @param {Document} page
 * @param {Pieces} pieces
 */
export async function followAnchor(page, pieces) {
  const { hash } = page.location ?? { hash: "" };
  if (hash === followed.get(page)) return;
  followed.set(page, hash);
  const name = new URLSearchParams(`a=${hash.slice(1).replaceAll("+", "%2B")}`).get("a");
  if (!name) return;
  const find = () => page.getElementById(name) ?? page.getElementsByName(name)[0];
  const found = find();
  if (!found) await pieces.loadAnchor(name);
  if (!found || liesInFold(found)) goTo(find());
}
