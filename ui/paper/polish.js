// What makes a page look like a document: our own margins, and headings with their text.

import { addRules, allIn, DRAWN, force, nearest, rootsOf, rulesIn, TEXT } from "./tree.js";

/** A PDF has no text that is wholly transparent, and its search needs the words that a picture shows. */
const RULES = `
  ${TEXT}, mhtml-item { all: unset !important }
  *, ::before, ::after { page: auto !important; transition: none !important; print-color-adjust: exact !important; -webkit-print-color-adjust: exact !important }
  html { text-rendering: geometricPrecision !important }
  img, svg, tr:not(:has(table, div, p ~ p)) { break-inside: avoid }
  .mhtml-unseen { color: #00000002 !important; font-size: 4px !important; max-height: none !important; overflow: visible !important }
  html, body { background-color: transparent !important; min-height: 0 !important }`;
/** In pixels. So much of what follows a heading has to fit on its page. */
const HEADING_ROOM = 64;
const HAN = /[\u3000-\u9fff\uff00-\uffef]/;
/** @type {[RegExp, string][]} */
const REGIONS = [
  [/^zh.*-(hk|mo)/i, "HK"],
  [/^zh.*-(tw|hant)/i, "TC"],
  [/^zh/i, "SC"],
  [/^ko/i, "KR"],
];

/**
 * A page's own margins would take the place of ours, and cut off the ends of its lines.
 * @param {CSSStyleSheet | CSSRule} holder
 */
function dropPageRules(holder) {
  const rules = [...rulesIn(holder).entries()].filter(([, { type }]) => type !== CSSRule.STYLE_RULE);
  for (const [at, rule] of rules.reverse()) {
    if (rule.type === CSSRule.PAGE_RULE) /** @type {CSSStyleSheet} */ (holder).deleteRule(at);
    else dropPageRules(/** @type {CSSImportRule} */ (rule).styleSheet ?? rule);
  }
}

/**
 * Linux has one font for all of Han, and takes another region's forms from it by a substitution. Such a glyph has no
 * character in a PDF, where it can then be neither found nor copied. The font's own variant for the region needs none.
 * @param {Document} page
 */
function nameFontOfRegion(page) {
  const hasHan = (/** @type {Node} */ node) =>
    node.nodeType === Node.TEXT_NODE && HAN.test(node.textContent ?? "");
  const plans = allIn(page)
    .filter((node) => [...node.childNodes].some(hasHan))
    .map((node) => {
      const language = nearest(node, (one) => one.hasAttribute("lang"))?.getAttribute("lang") ?? "";
      return {
        node,
        own: getComputedStyle(node).fontFamily,
        region: REGIONS.find(([tags]) => tags.test(language))?.[1],
      };
    });
  for (const { node, own, region } of plans)
    if (region) force(node, { "font-family": `${own}, "Noto Sans CJK ${region}"` });
}

/** @param {Document} page */
export function addPaperRules(page) {
  nameFontOfRegion(page);
  for (const sheet of page.styleSheets) dropPageRules(sheet);
  for (const root of rootsOf(page)) addRules(root, RULES);
}

/**
 * WebKit does not know `break-after: avoid`. So each heading, which it does not break, gets a tail that
 * the text below is drawn over.
 * @param {Document} page
 */
export function keepHeadingsWithText(page) {
  const headings = allIn(page).filter(
    (node) => node.matches("h1, h2, h3, h4, h5, h6") && !node.closest(DRAWN),
  );
  const plans = headings.map((node) => {
    const { display, borderBottom, paddingBottom, backgroundColor, overflowY, position } =
      getComputedStyle(node);
    const isPlain =
      display === "block" &&
      overflowY === "visible" &&
      position !== "absolute" &&
      /, 0\)$/.test(backgroundColor);
    return { node, borderBottom, paddingBottom, isPlain };
  });
  for (const { node, borderBottom, paddingBottom } of plans.filter(({ isPlain }) => isPlain)) {
    const tail = node.appendChild(page.createElement("mhtml-tail"));
    force(tail, {
      display: "block",
      height: `${HEADING_ROOM}px`,
      margin: `${paddingBottom} 0 -${HEADING_ROOM}px`,
      "border-top": borderBottom,
    });
    force(node, { "break-inside": "avoid", "border-bottom": "0", "padding-bottom": "0" });
  }
}
