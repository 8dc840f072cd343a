// Gives each run of text an element, by which it can be measured and coloured.

import { allIn, TEXT } from "./tree.js";

const TAKES_NO_ELEMENTS = "style, title, option, optgroup, select, textarea, svg *, math *, noscript, iframe";

/**
 * Puts each run of text into an element that changes nothing about it.
 * @param {Document} page
 */
export function wrapTexts(page) {
  const parents = allIn(page).filter(
    (node) => !node.matches(TAKES_NO_ELEMENTS) && !node.closest(".katex, mjx-container, svg, math"),
  );
  /** @type {{ run: ChildNode[], isItem: boolean }[]} */
  const runs = [];
  for (const parent of parents) {
    /** @type {ChildNode[][]} */
    const own = [[]];
    for (const child of parent.childNodes) {
      if (child.nodeType === Node.TEXT_NODE || child.nodeName === "WBR") own[own.length - 1].push(child);
      else if (own[own.length - 1].length > 0) own.push([]);
    }
    for (const run of own.filter((nodes) => nodes.some((node) => node.textContent?.trim())))
      runs.push({ run, isItem: /flex|grid/.test(getComputedStyle(parent).display) });
  }
  for (const { run, isItem } of runs) {
    const text = page.createElement(TEXT);
    // In a flex box it becomes a block, whose patch would not tell its lines.
    const outer = isItem ? page.createElement("mhtml-item") : text;
    run[0].before(outer);
    text.append(...run);
    if (isItem) outer.append(text);
  }
}
