// Hides what floats over a page, such as cookie bars, and lets a page scroll that they have locked.

import { addStyle, elementsThroughShadows } from "./frames.js";

const MARK = "data-mhtml-floating";
/** The ids that no element has make these win over a site's own important rules. */
const STRONG = ":not(#a#a#a)";
const STYLE = `
  [${MARK}=hidden]${STRONG} { display: none !important }
  [${MARK}=still]${STRONG} { position: static !important }
  [${MARK}=locked]${STRONG} { overflow: visible !important; position: static !important }
  [${MARK}=blurred]${STRONG} { filter: none !important; pointer-events: auto !important }`;

/** @type {WeakSet<Node>} */
const styled = new WeakSet();

/**
 * @param {Document} page
 * @param {boolean} isHidden
 */
export function setFloatingHidden(page, isHidden) {
  const all = elementsThroughShadows(page);
  if (!isHidden) {
    for (const node of all) node.removeAttribute(MARK);
    return;
  }
  const total = page.body?.textContent?.length ?? 0;
  /** @type {(node: Element) => string | null} */
  const treatmentOf = (node) => {
    const { position, overflowY, filter } = getComputedStyle(node);
    if (node.matches("html, body"))
      return /hidden|clip/.test(overflowY) || position === "fixed" ? "locked" : null;
    if (position === "sticky") return "still";
    const isContent = () =>
      (node.textContent?.length ?? 0) * 2 > total || node.matches(":has(main, article)");
    if (filter.includes("blur")) return isContent() ? "blurred" : null;
    // A workbook's tabs are the only way to its other sheets.
    return (position === "fixed" || node.matches("dialog[open]")) &&
      !node.matches(".mhtml-tabs") &&
      !isContent()
      ? "hidden"
      : null;
  };
  for (const [at, treatment] of all.map(treatmentOf).entries()) {
    if (!treatment) continue;
    const root = /** @type {Document | ShadowRoot} */ (all[at].getRootNode());
    if (!styled.has(root)) addStyle(root, STYLE);
    styled.add(root);
    all[at].setAttribute(MARK, treatment);
  }
}
