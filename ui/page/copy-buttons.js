// Makes the Copy button of a block of code work, and gives each of Reader's blocks one.

import { FOLD_CONTROL } from "../constants.js";
import { SWITCH, SWITCH_STYLE, Switch } from "../folds/switch.js";
import { addStyle } from "./frames.js";

const BUTTON =
  "button, [role=button], clipboard-copy, a[class*=copy i], [class*=copy-b i], [class*=copy-code i]";
const NAMES_COPYING = /\bcop(y|ier|iar|ia)\b|copy[A-Z_-]|clipboard|kopier|копир|复制|複製|コピー|복사|نسخ/i;
const CODE = "pre, .cm-content, .view-lines, code[class*=language], table.highlight";
/** A button lies at most so many elements deep in the box that it shares with its code. */
const DEEPEST = 6;
/** In characters. A box with more text beside its code is a message or an article, whose button copies all of it. */
const LONGEST_CAPTION = 80;

/** @type {WeakSet<Node>} The buttons that have been looked at, and the roots that have our rules. */
const known = new WeakSet();

/**
 * @param {Element[]} elements All that a document has now.
 * @param {boolean} isReader
 * @param {(block: Element) => void} onPress
 */
export function addCopyButtons(elements, isReader, onPress) {
  const fresh = elements.filter((node) => node.matches(isReader ? "pre" : BUTTON) && !known.has(node));
  for (const node of fresh) known.add(node);
  const pairs = fresh.flatMap((button) => {
    const block = isReader ? button : isCopyButton(button) && codeBeside(button);
    return block ? [{ button, block }] : [];
  });
  for (const { button, block } of pairs) {
    const root = /** @type {Document | ShadowRoot} */ (button.getRootNode());
    if (!known.has(root))
      addStyle(
        root,
        `${SWITCH_STYLE} pre > ${SWITCH}:not([data-cover]) { inset: 6px 6px auto auto !important }`,
      );
    known.add(root);
    new Switch(/** @type {HTMLElement} */ (button), () => onPress(block)).showAsButton(
      "Copy code",
      isReader ? "Copy" : "",
    );
  }
  Switch.place(pairs.map(({ button }) => button));
}

/** @type {(button: Element) => boolean} */
function isCopyButton(button) {
  const names = ["aria-label", "title", "class", "data-testid", "data-tooltip"].map((name) =>
    button.getAttribute(name),
  );
  const label = button.textContent?.trim() ?? "";
  const isOwn = !button.hasAttribute(FOLD_CONTROL) && !button.querySelector(`${CODE}, ${BUTTON}`);
  return isOwn && label.length < 30 && NAMES_COPYING.test([button.localName, label, ...names].join(" "));
}

/** @type {(button: Element) => Element | null} The box that has the button and its code. */
function codeBeside(button) {
  let box = button.parentElement;
  for (let depth = 0; box && depth < DEEPEST; depth++, box = box.parentElement) {
    if (box.matches(CODE)) return box;
    const blocks = [...box.querySelectorAll(CODE)].filter(
      (block) => !block.parentElement?.closest(CODE) || box?.closest(CODE),
    );
    if (blocks.length === 0) continue;
    const sizeOf = (/** @type {Element} */ node) => node.textContent?.replace(/[\s\d]/g, "").length ?? 0;
    return sizeOf(box) - Math.max(...blocks.map(sizeOf)) <= LONGEST_CAPTION ? box : null;
  }
  return null;
}
