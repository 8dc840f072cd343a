// Lets a box scroll sideways if it cuts off the lines of its text. A script may have sized those for a wider screen.

/** In pixels. A line may lose less than this to a rounding or a fading edge. */
const LEAST_CUT = 24;
/** In characters. Shorter texts are labels, which are often cut on purpose. */
const SHORTEST_TEXT = 40;
const MOST_TEXTS = 2000;
/** In pixels: the room that is left before the lines once they are scrolled to. */
const MARGIN = 24;

/** @param {Document} page */
export function freeCutText(page) {
  const leastHeight = (page.defaultView?.innerHeight ?? 0) / 2;
  const pending = page.documentElement ? [/** @type {Element} */ (page.documentElement)] : [];
  for (let box = pending.pop(); box; box = pending.pop()) {
    const isTooNarrow = box.clientHeight > leastHeight && box.scrollWidth > box.clientWidth + LEAST_CUT;
    if (isTooNarrow && getComputedStyle(box).overflowX === "hidden" && !box.closest("pre")) free(box);
    // A wrapper may have no box of its own.
    for (const child of box.children)
      if (child.scrollHeight > leastHeight || child.clientHeight === 0) pending.push(child);
  }
}

/** @param {Element} box */
function free(box) {
  const bounds = box.getBoundingClientRect();
  const [left, right] = [bounds.left, bounds.left + box.clientWidth];
  const line = firstCutLine(box, right);
  if (!line) return;
  /** @type {HTMLElement} */ (box).style.setProperty("overflow-x", "auto", "important");
  box.scrollBy({
    left: Math.max(Math.min(line.left - left - MARGIN, line.right - right + MARGIN), 0),
    behavior: "instant",
  });
}

/**
 * @param {Element} box
 * @param {number} edge
 * @returns {DOMRect | null} The box of the first text that runs across the edge.
 */
function firstCutLine(box, edge) {
  const page = box.ownerDocument;
  const [texts, range] = [page.createTreeWalker(box, NodeFilter.SHOW_TEXT), page.createRange()];
  for (let count = 0; count < MOST_TEXTS && texts.nextNode(); count++) {
    const { textContent, parentElement } = texts.currentNode;
    if (!parentElement || (textContent?.trim().length ?? 0) < SHORTEST_TEXT) continue;
    range.selectNodeContents(texts.currentNode);
    const own = range.getBoundingClientRect();
    if (own.left < edge && own.right > edge + LEAST_CUT && !isCutFurtherIn(parentElement, box)) return own;
  }
  return null;
}

/** @type {(node: Element, box: Element) => boolean} Whether a box around it ends before its text does, as that of a long line of code may. */
function isCutFurtherIn(node, box) {
  for (let up = /** @type {Element | null} */ (node); up && up !== box; up = up.parentElement)
    if (up.scrollWidth > up.clientWidth + LEAST_CUT && getComputedStyle(up).overflowX !== "visible")
      return true;
  return false;
}
