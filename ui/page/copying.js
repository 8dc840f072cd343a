// Copies what is selected. The library reads it, so that formulas, code and tables come out right.

/** @import { CopyKind, Quote } from "../types.js" */

import * as backend from "../backend.js";
import { PIECE_MARK, QUOTE_CONTEXT } from "../constants.js";
import { SWITCH } from "../folds/switch.js";
import { firstCharacters, lastCharacters } from "./characters.js";
import { fileAt, HIGHLIGHT } from "./frames.js";
import { PageText } from "./page-text.js";
import { FORMULA, styledCopy, withWholeFormulas } from "./styled-copy.js";

/** @returns {string} What is selected in one of our own fields. */
export function selectedInField() {
  const field = document.activeElement;
  const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  return isField ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) : "";
}

/**
 * @param {number} id The archive's.
 * @param {Range} selected
 * @param {CopyKind} kind
 */
export async function copyRange(id, selected, kind) {
  const page = selected.startContainer.ownerDocument;
  if (!page || page === document) return backend.copy(getSelection()?.toString() ?? "");
  const range = withWholeFormulas(selected);
  const [exact, content] = [page.getSelection()?.toString() || range.toString(), asInPage(range, page)];
  // A few words in one line need no reading, and keep the spaces at their ends.
  const isPlain =
    kind === "plain" &&
    !exact.trim().includes("\n") &&
    !content.content.querySelector(`${FORMULA}, [${PIECE_MARK}]`);
  const quote = (kind === "quote" && quoteOf(range, page)) || { exact, prefix: "", suffix: "", position: 0 };
  const styled = isPlain ? "" : styledCopy(range);
  return backend.copySelection(id, { kind, file: fileAt(page.URL), quote, html: content.innerHTML, styled });
}

/**
 * @param {number} id The archive's.
 * @param {Element} block
 */
export async function copyCode(id, block) {
  const range = block.ownerDocument.createRange();
  range.selectNode(block);
  // biome-ignore lint/performance/useDomNodeTextContent: Only the layout knows where the lines of code end.
  const exact = /** @type {HTMLElement} */ (block).innerText;
  const quote = { exact, prefix: "", suffix: "", position: 0 };
  const file = fileAt(block.ownerDocument.URL);
  return backend.copySelection(id, { kind: "code", file, quote, html: "", styled: styledCopy(range) });
}

/** @type {(range: Range, page: Document) => Quote | null} */
function quoteOf(range, page) {
  const read = new PageText(page.documentElement);
  const [start, end] = read.offsetsOf(range) ?? [0, 0];
  const [prefix, suffix] = [
    lastCharacters(read.text.slice(0, start), QUOTE_CONTEXT),
    firstCharacters(read.text.slice(end), QUOTE_CONTEXT),
  ];
  return start < end ? { exact: read.text.slice(start, end), prefix, suffix, position: 0 } : null;
}

/** @type {(range: Range, page: Document) => HTMLTemplateElement} */
function asInPage(range, page) {
  /** @type {Node} */
  let copy = range.cloneContents();
  // Rows and items mean nothing without their table or list, nor a link's text without the link.
  for (
    let up = /** @type {Node | null} */ (range.commonAncestorContainer);
    up && up !== page.body && up.parentElement;
    up = up.parentNode
  ) {
    const around = /** @type {Element} */ (up);
    const isNeeded =
      /^(TR|TBODY|THEAD|TFOOT|TABLE|UL|OL)$/.test(up.nodeName) &&
      /^(T[A-Z]+|LI)$/.test(/** @type {Element} */ (copy).firstElementChild?.nodeName ?? "");
    if (!isNeeded && !/^(A|B|STRONG|I|EM|PRE|CODE|H[1-6])$/.test(up.nodeName)) continue;
    const holder = page.createDocumentFragment();
    holder.appendChild(around.cloneNode()).appendChild(copy);
    copy = holder;
  }
  const box = page.createElement("template");
  box.content.append(copy);
  for (const own of box.content.querySelectorAll(SWITCH)) own.remove();
  // A highlight is the user's own, and is not passed on.
  for (const own of box.content.querySelectorAll(`${HIGHLIGHT}, mhtml-text`))
    own.replaceWith(...own.childNodes);
  return box;
}
