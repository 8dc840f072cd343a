// Turns the page into its proof: the same layout, with a patch of a colour of its own for each text and picture.
// The app reads from the PDF of that where they have come to lie.

import { shownElements } from "./closed.js";
import { addressOf, targetOf } from "./links.js";
import { headings } from "./outline.js";
import { PICTURE } from "./pictures.js";
import { addRules, DRAWN, force, hasBox, nearest, rootsOf, TEXT } from "./tree.js";

/** A control whose background is changed also changes its size. */
const BLANK = `
  :not(input, select, textarea, button, progress, meter, #a), ::before, ::after, ::marker {
    color: transparent !important; -webkit-text-fill-color: transparent !important; background: none !important;
    border-color: transparent !important; text-shadow: none !important; box-shadow: none !important;
  }
  img { object-position: -99999px 0 !important }
  img, svg { border-radius: 0 !important }
  svg * { visibility: hidden !important }`;
/** An odd factor gives each number another colour, and makes it unlikely that the page has that one too. */
const [SPREAD, COLOURS] = [0x9e3779, 2 ** 24];

/** @typedef {{ outside: string } | { inside: number }} Link */
/** @typedef {{ colour: number, kind: "text" | "picture" | "other", is_expected: boolean, link: Link | null }} Patch */

/** @type {(() => void)[]} */
const undo = [];

/** @type {(node: Element) => Patch["kind"]} */
function kindOf(node) {
  // What is filtered comes into a PDF as a picture, and what is turned has no upright patch.
  const isAltered = (/** @type {Element} */ one) => {
    const { filter, transform, writingMode } = getComputedStyle(one);
    return (
      filter !== "none" || /^matrix\([^,]+, (?!0,)/.test(transform) || writingMode.startsWith("vertical")
    );
  };
  const { color, fontSize } = getComputedStyle(node);
  const isUnseen =
    (/, 0(\.0\d*)?\)$/.test(color) && color.startsWith("rgba")) || Number.parseFloat(fontSize) < 5;
  // Stars lie over each other on purpose, and the names of missing pictures do where the pictures did.
  const hasWords = /[\p{L}\p{N}]/u.test(node.textContent ?? "") && !node.closest(`${DRAWN}, mhtml-alt`);
  if (node.localName === TEXT ? isUnseen || !hasWords : !node.hasAttribute(PICTURE)) return "other";
  if (nearest(node, isAltered)) return "other";
  return node.localName === TEXT ? "text" : "picture";
}

/**
 * @param {Set<Element | null>} onPaper What the layout has room for.
 * @returns {{ patches: Patch[], headings: ReturnType<typeof headings> }}
 */
export function startProof(onPaper) {
  /** @type {Map<Element, number>} For each element, the first patch that is in it or comes after it. */
  const firstFrom = new Map();
  /** @type {Element[]} */
  const coloured = [];
  for (const node of shownElements(document.documentElement)) {
    firstFrom.set(node, coloured.length);
    if (node.matches(`${TEXT}, img, svg`) && hasBox(node)) coloured.push(node);
  }
  /** @type {(node: Element) => Link | null} */
  const linkOf = (node) => {
    const link = nearest(node, (one) => one.matches("a[href]"));
    const [outside, target] = link ? [addressOf(link), targetOf(link)] : [];
    const inside = target ? firstFrom.get(target) : undefined;
    if (outside) return { outside };
    return inside === undefined ? null : { inside };
  };
  const patches = coloured.map((node, at) => ({
    colour: ((at + 1) * SPREAD) % COLOURS,
    kind: kindOf(node),
    is_expected: onPaper.has(node),
    link: linkOf(node),
  }));
  const outline = headings(coloured, firstFrom);
  for (const [at, node] of coloured.entries()) {
    const { style } = /** @type {HTMLElement} */ (node);
    const name = "background-color";
    const [value, priority] = [style.getPropertyValue(name), style.getPropertyPriority(name)];
    undo.push(() => style.setProperty(name, value, priority));
    force(node, { [name]: `#${patches[at].colour.toString(16).padStart(6, "0")}` });
  }
  for (const style of rootsOf(document).map((root) => addRules(root, BLANK))) undo.push(() => style.remove());
  return { patches, headings: outline };
}

export function endProof() {
  for (const step of undo.splice(0)) step();
}
