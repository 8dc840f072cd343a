// What all steps towards paper share.

/** These place each thing in them exactly, and lose nothing by cutting off. */
export const DRAWN = "svg, math, .katex, mjx-container, .mhtml-stage, .mhtml-unseen";

/** The element that is put around each run of text. */
export const TEXT = "mhtml-text";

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

/** @type {(root: Document | ShadowRoot, css: string) => Element} */
export function addRules(root, css) {
  const style = (root.ownerDocument ?? root).createElement("style");
  style.textContent = `@layer mhtml-paper {${css}}`;
  (root.ownerDocument ? root : /** @type {Document} */ (root).documentElement).append(style);
  return style;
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

/** @type {(node: Element, test: (one: Element) => boolean) => Element | null} Through shadow roots and slots. */
export function nearest(node, test) {
  let one = /** @type {Element | null} */ (node);
  while (one && !test(one)) one = boxAround(one);
  return one;
}

/** @type {(a: DOMRect, b: DOMRect) => number} The area that they have in common. */
export const sharedArea = (a, b) =>
  Math.max(Math.min(a.right, b.right) - Math.max(a.left, b.left), 0) *
  Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);

/** @type {(name: string, css: string, ...children: (Node | string)[]) => HTMLElement} No rule of the page changes it. */
export function plainBox(name, css, ...children) {
  const box = document.createElement(name);
  box.style.cssText = `all: initial; display: block; font: 14px / 1.45 system-ui, sans-serif; ${css}`.replace(
    /;|$/g,
    " !important;",
  );
  box.append(...children);
  return box;
}
