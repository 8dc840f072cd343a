// Follows the anchors that the webview cannot: those in a fold, or in a piece that is not loaded.

/** @import { Pieces } from "./pieces.js" */

import { goTo, liesInFold } from "../folds/reveal.js";

/** @type {WeakMap<Document, string>} */
const followed = new WeakMap();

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
