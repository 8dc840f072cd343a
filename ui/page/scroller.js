// What a page scrolls in, which on many sites is an element and not the page itself.

/**
 * @param {Element} node
 * @returns {boolean}
 */
function scrolls(node) {
  return node.scrollHeight > node.clientHeight + 4 && /auto|scroll/.test(getComputedStyle(node).overflowY);
}

/**
 * The nearest element from `node` outwards that scrolls, or else the page's own.
 * @param {Element} node
 * @returns {Element}
 */
export function scrollerOf(node) {
  const { documentElement, scrollingElement, body } = node.ownerDocument;
  for (let up = /** @type {Element | null} */ (node); up && up !== documentElement; up = up.parentElement) {
    // The body's overflow is the page's, unless the root has one of its own.
    const isThePage = up === body && getComputedStyle(documentElement).overflowY === "visible";
    if (!isThePage && scrolls(up)) return up;
  }
  return scrollingElement ?? documentElement;
}

/**
 * @param {Document} page
 * @returns {Element} The page's own scroller, or else the largest that is in the window.
 */
export function mainScroller(page) {
  const own = page.scrollingElement ?? page.documentElement;
  const [width, height] = [page.defaultView?.innerWidth ?? 0, page.defaultView?.innerHeight ?? 0];
  if (own.scrollHeight > height + 100) return own;
  const found = [0.5, 0.3, 0.8]
    .flatMap((share) => page.elementsFromPoint(width * share, height / 2))
    .map(scrollerOf);
  const area = (/** @type {Element} */ node) => (node === own ? 0 : node.clientWidth * node.clientHeight);
  return found.reduce((largest, node) => (area(node) > area(largest) ? node : largest), own);
}

/**
 * Where in the window the scroller's content starts to be seen.
 * @param {Element} scroller
 * @returns {number}
 */
export function topOf(scroller) {
  const { scrollingElement, documentElement } = scroller.ownerDocument;
  return scroller === scrollingElement || scroller === documentElement
    ? 0
    : Math.max(scroller.getBoundingClientRect().top, 0);
}

/**
 * Lets the keys scroll the page's main scroller.
 * @param {Document} page
 */
export function focusScroller(page) {
  const scroller = /** @type {HTMLElement} */ (mainScroller(page));
  page.defaultView?.focus();
  if (scroller === page.scrollingElement || scroller === page.documentElement) return;
  if (!scroller.hasAttribute("tabindex")) scroller.tabIndex = -1;
  scroller.style.outline = "none";
  scroller.focus({ preventScroll: true });
}

/**
 * Whether an element stays in the window while the page scrolls.
 * @param {Element} node
 * @param {Element} scroller
 * @returns {boolean}
 */
export function floats(node, scroller) {
  for (let up = /** @type {Element | null} */ (node); up && up !== scroller; up = up.parentElement) {
    if (/fixed|sticky/.test(getComputedStyle(up).position)) return true;
  }
  return false;
}
