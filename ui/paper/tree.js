// What all steps towards paper share.

/** These place each thing in them exactly, and lose nothing by cutting off. */
export const DRAWN = "svg, math, .katex, mjx-container, .mhtml-stage, .mhtml-unseen";

/** @type {(node: Element, styles: Record<string, string>) => void} */
export function force(node, styles) {
  const { style } = /** @type {HTMLElement} */ (node);
  for (const [name, value] of Object.entries(styles)) style?.setProperty(name, value, "important");
}

/** @type {(root: ParentNode) => Element[]} Through shadow roots. */
export function allIn(root) {
  return [...root.querySelectorAll("*")].flatMap((node) =>
    node.shadowRoot ? [node, ...allIn(node.shadowRoot)] : node,
  );
}

/** @type {(page: Document) => (Document | ShadowRoot)[]} */
export const rootsOf = (page) => [page, ...allIn(page).flatMap(({ shadowRoot }) => shadowRoot ?? [])];

/** @type {(node: Node) => Element | null} The element that it shows in. */
export function boxAround(node) {
  const { assignedSlot } = /** @type {Element} */ (node);
  return (
    assignedSlot ?? node.parentElement ?? /** @type {ShadowRoot | null} */ (node.parentNode)?.host ?? null
  );
}

/** @type {(node: Element) => number} The characters in it, white space at its ends aside. */
export function textSizeOf(node) {
  const inner = node.shadowRoot ? [...node.shadowRoot.children].filter((it) => it.localName !== "style") : [];
  return inner.reduce((sum, child) => sum + textSizeOf(child), node.textContent?.trim().length ?? 0);
}

/** @type {(node: Element) => boolean} */
export const hasBox = (node) => node.getClientRects().length > 0;

/** @type {(root: Document | ShadowRoot, css: string) => void} */
export function addRules(root, css) {
  const style = (root.ownerDocument ?? root).createElement("style");
  style.textContent = `@layer mhtml-paper {${css}}`;
  (root.ownerDocument ? root : /** @type {Document} */ (root).documentElement).append(style);
}

/** @type {(holder: CSSStyleSheet | CSSRule) => CSSRule[]} A sheet from a `data:` URL keeps its rules to itself. */
export function rulesIn(holder) {
  try {
    const { cssRules } = /** @type {CSSMediaRule} */ (holder);
    return [...(cssRules ?? [])];
  } catch {
    return [];
  }
}
