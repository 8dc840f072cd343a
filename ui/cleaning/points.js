// The ends of a selection, as the library names places in a clean copy.

/** @import { Point } from "../types.js" */

import { BOX_MARK } from "../constants.js";

/** @type {(text: string) => number} */
const lengthOf = (text) => [...text.replace(/[ \t\n\f\r]/g, "")].length;

/**
 * @param {Range} range
 * @returns {[Point, Point] | null} Null if it has no words, or if one of its ends lies in no box.
 */
export function pointsOf(range) {
  const [root, page] = [range.commonAncestorContainer, range.startContainer.ownerDocument ?? document];
  const walker = page.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  /** @type {{ node: Node, start: number, end: number }[]} */
  const pieces = [];
  for (
    let node = root.nodeType === Node.TEXT_NODE ? root : walker.nextNode();
    node;
    node = walker.nextNode()
  ) {
    if (!range.intersectsNode(node)) continue;
    const text = node.nodeValue ?? "";
    const start = node === range.startContainer ? range.startOffset : 0;
    const end = node === range.endContainer ? range.endOffset : text.length;
    if (lengthOf(text.slice(start, end)) > 0 && node.parentElement?.hasAttribute(BOX_MARK))
      pieces.push({ node, start, end });
  }
  const [first, last] = [pieces[0], pieces.at(-1)];
  return last ? [pointAt(first.node, first.start), pointAt(last.node, last.end)] : null;
}

/** @type {(node: Node, at: number) => Point} */
function pointAt(node, at) {
  let offset = lengthOf((node.nodeValue ?? "").slice(0, at));
  for (let before = node.previousSibling; before; before = before.previousSibling) {
    if (before.nodeType === Node.TEXT_NODE) offset += lengthOf(before.nodeValue ?? "");
  }
  return { in_box: node.parentElement?.getAttribute(BOX_MARK) ?? "", offset };
}
