// A selection as HTML that the library can read without the page's style sheets.

import { PIECE_MARK } from "../constants.js";
import { SWITCH } from "../folds/switch.js";
import { documentIn, HIGHLIGHT } from "./frames.js";

/** The outermost element of a formula, as KaTeX, MathJax and MediaWiki make it. */
export const FORMULA =
  ".katex-display, .katex, mjx-container, .MathJax_Display, .MathJax, .mwe-math-element, math";
/** What the library looks at to tell blocks, code, emphasis and what is hidden. */
const STYLES = [
  "display",
  "visibility",
  "white-space",
  "font-family",
  "font-style",
  "font-weight",
  "text-decoration-line",
  "vertical-align",
  "list-style-type",
  "flex-direction",
];
/** Around a selection these would add a label or a frame that was not selected. */
const STRUCTURE =
  /^(li|ul|ol|dl|dd|dt|td|th|tr|thead|tbody|tfoot|table|blockquote|details|summary|dialog|button|figure|sup|sub|body|html)$/;
const LEFT_OUT = `style, script, link, template, ${SWITCH}`;

/** @type {(node: Node) => Element | null} */
const elementAt = (node) =>
  node.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (node) : node.parentElement;

/** @type {(node: Node) => Element | null} */
function formulaAround(node) {
  const inner = elementAt(node)?.closest(FORMULA) ?? null;
  return (inner?.parentElement && formulaAround(inner.parentElement)) ?? inner;
}

/** @type {(range: Range) => Range} Half a formula has no TeX. */
export function withWholeFormulas(range) {
  const [wider, first, last] = [
    range.cloneRange(),
    formulaAround(range.startContainer),
    formulaAround(range.endContainer),
  ];
  if (first) wider.setStartBefore(first);
  if (last) wider.setEndAfter(last);
  return wider;
}

/** @type {(range: Range) => string} */
export function styledCopy(range) {
  const inert = document.implementation.createHTMLDocument();
  const top = elementAt(range.commonAncestorContainer);
  const isAll = top === null;
  let copy = childrenOf(top ?? range.commonAncestorContainer, isAll ? null : range, inert);
  for (let up = top; up; up = up.parentElement) {
    const inner = copy.find((node) => node.nodeType === Node.ELEMENT_NODE)?.nodeName ?? "";
    // Rows and items mean nothing without their table or list.
    const isNeeded = /^(LI|T[DHR]|TBODY|THEAD|TFOOT)$/.test(inner);
    const shell = shellOf(up, STRUCTURE.test(up.localName) && !isNeeded ? "div" : up.localName, inert);
    if (shell.localName !== up.localName) shell.style.display = "block";
    if (shell.localName === "ol") shell.setAttribute("start", String(firstNumber(up, range)));
    shell.append(...copy);
    copy = [shell];
  }
  inert.body.append(...copy);
  return inert.body.innerHTML;
}

/** @type {(list: Element, range: Range) => number} */
function firstNumber(list, range) {
  const items = [...list.children].filter((child) => child.matches("li"));
  const skipped = items.findIndex((item) => range.intersectsNode(item));
  return /** @type {HTMLOListElement} */ (list).start + Math.max(skipped, 0);
}

/**
 * @param {Node} parent
 * @param {Range | null} range Null inside a shadow root or a frame, of which all is selected.
 * @param {Document} inert
 * @returns {Node[]}
 */
function childrenOf(parent, range, inert) {
  return [...parent.childNodes].flatMap((node) =>
    !range || range.intersectsNode(node) ? copyOf(node, range, inert) : [],
  );
}

/** @type {(node: Node, range: Range | null, inert: Document) => Node[]} */
function copyOf(node, range, inert) {
  if (node.nodeType === Node.TEXT_NODE) {
    const [start, end] = [
      node === range?.startContainer ? range.startOffset : 0,
      node === range?.endContainer ? range.endOffset : undefined,
    ];
    return [inert.createTextNode(/** @type {Text} */ (node).data.slice(start, end))];
  }
  const own = /** @type {Element} */ (node);
  if (node.nodeType !== Node.ELEMENT_NODE || own.matches(LEFT_OUT)) return [];
  if (own.matches(`${HIGHLIGHT}, mhtml-text, found-text`)) return childrenOf(own, range, inert);
  if (own.matches(`${FORMULA}, [${PIECE_MARK}]`)) return [formulaOf(own, inert)];
  const style = getComputedStyle(own);
  // A page keeps the numbers of its lines and its buttons from being copied in this way.
  const isKeptOut = (style.webkitUserSelect ?? style.userSelect) === "none" && own.childElementCount === 0;
  if (style.display === "none" || isKeptOut) return [];
  const inner = documentIn(own)?.body ?? own.shadowRoot;
  const slotted = own.matches("slot") ? /** @type {HTMLSlotElement} */ (own).assignedNodes() : [];
  const shell = shellOf(own, documentIn(own) ? "div" : own.localName, inert);
  if (slotted.length > 0) shell.append(...slotted.flatMap((child) => copyOf(child, null, inert)));
  else shell.append(...childrenOf(inner ?? own, inner ? null : range, inert));
  return [shell];
}

/** @type {(formula: Element, inert: Document) => Node} Reader's formulas bring the TeX that their page had. */
function formulaOf(formula, inert) {
  const tex = formula.getAttribute("data-tex");
  if (tex === null) return inert.importNode(formula, true);
  const math = inert.createElement("math");
  math.setAttribute("data-source", "tex");
  math.setAttribute("display", formula.getAttribute("display") ?? "inline");
  math.append(tex);
  return math;
}

/** @type {(node: Element, name: string, inert: Document) => HTMLElement} */
function shellOf(node, name, inert) {
  const shell = /** @type {HTMLElement} */ (
    name === node.localName ? inert.importNode(node) : inert.createElement(name)
  );
  if (node.hasAttribute("class")) shell.setAttribute("class", node.getAttribute("class") ?? "");
  const style = getComputedStyle(node);
  shell.setAttribute("style", STYLES.map((one) => `${one}:${style.getPropertyValue(one)}`).join(";"));
  // Reader draws the label of an item from this.
  if (node.matches("li[data-label]")) shell.prepend(`${node.getAttribute("data-label")} `);
  return shell;
}
