// Makes panels look open and tabs look chosen. It first does what the page's script would have done,
// so that the page's own rules apply, and forces only what those leave closed.

/** @import { Changes } from "./changes.js" */

import { FOLD_SAVED } from "../constants.js";

/** The classes by which scripts most often open something. */
const OPENING = ["open", "active", "expanded", "show", "is-open", "is-active", "is-expanded", "opened"];
const STATE_CLASS = /active|selected|current|checked|(^|[-_])(open|show|in|on)$/i;
const STATE_ATTRIBUTES = [
  ...["aria-selected", "aria-expanded", "aria-current", "aria-hidden"],
  ...["data-state", "data-selected", "data-active", "selected", "active"],
];
/** In pixels. Tall letters alone overflow a tight line by less than this. */
const LEAST_CUT = 6;

/** @type {(panel: Element) => boolean} */
export const isCutOff = (panel) => panel.scrollHeight > panel.clientHeight + LEAST_CUT;

/**
 * @param {Element} panel
 * @returns {Record<string, string>} The styles that it lacks to be seen whole.
 */
function lacking(panel) {
  const style = getComputedStyle(panel);
  const isCut = panel.getAttribute(FOLD_SAVED) === "cut";
  const isDisplaced = !isCut && /absolute|fixed/.test(style.position);
  const isClipped = /hidden|clip/.test(style.overflowY) && (style.display === "none" || isCutOff(panel));
  const hasNoRow = style.display === "grid" && /^0(px|fr)/.test(style.gridTemplateRows);
  return {
    ...(style.display === "none" && { display: panel.localName.includes("-") ? "block" : "revert" }),
    ...(style.visibility !== "visible" && { visibility: "visible" }),
    ...(style.opacity === "0" && { opacity: "1", transform: "none", "pointer-events": "auto" }),
    ...(style.contentVisibility === "hidden" && { "content-visibility": "visible" }),
    ...(hasNoRow && { "grid-template-rows": "none" }),
    ...(isClipped && { height: "auto", "max-height": "none", "-webkit-line-clamp": "none" }),
    ...(isClipped && { "-webkit-mask-image": "none" }),
    ...(isDisplaced && { position: "relative", inset: "auto", width: "auto", height: "auto" }),
    ...(isDisplaced && { clip: "auto", "clip-path": "none" }),
  };
}

/**
 * @param {Changes} changes
 * @param {Element} node A panel or a control.
 * @param {boolean} isOpen
 */
export function sayOpen(changes, node, isOpen) {
  /** @type {(name: string, ...values: string[]) => void} The values for closed and for open. */
  const flip = (name, ...values) => {
    if (values.includes(node.getAttribute(name) ?? "")) changes.attribute(node, name, values[Number(isOpen)]);
  };
  flip("aria-expanded", "false", "true");
  flip("data-state", "closed", "open");
  if (!node.hasAttribute(FOLD_SAVED)) {
    if (node.matches(".collapsed, [data-toggle], [data-bs-toggle]"))
      changes.className(node, "collapsed", !isOpen);
  } else if (isOpen) {
    flip("aria-hidden", "true", "false");
    for (const name of ["hidden", "inert"]) changes.attribute(node, name, null);
    if (node.matches("[style*=none]") && /** @type {HTMLElement} */ (node).style.display === "none")
      changes.force(node, { display: "" });
    for (const name of node.matches(".collapse") ? ["show", "in"] : []) changes.className(node, name, true);
  } else {
    changes.force(node, { display: "none" });
  }
}

/**
 * Gives one of the usual classes to the panel, its control or a box around it, if that opens it.
 * @param {Changes} changes
 * @param {Element} panel
 * @param {Element[]} controls
 */
export function tryClasses(changes, panel, controls) {
  const isOpen = () => Object.keys(lacking(panel)).length === 0;
  if (isOpen()) return;
  const parent = panel.parentElement;
  // A class on a box with several folds in it would open them all.
  const around = [parent, parent?.parentElement].filter(
    (node) => node && !node.matches("html, body") && node.querySelectorAll(`[${FOLD_SAVED}]`).length < 2,
  );
  for (const node of /** @type {Element[]} */ ([...around, panel, ...controls.slice(0, 1)])) {
    const opens = (/** @type {string} */ name) => {
      node.classList.add(name);
      const works = isOpen();
      node.classList.remove(name);
      return works;
    };
    const name = OPENING.filter((one) => !node.classList.contains(one)).find(opens);
    if (name) return changes.className(node, name, true);
  }
}

/**
 * Opens what is still closed. All is measured before any is changed, or each would cost a layout.
 * @param {[Changes, Element][]} panels
 */
export function forceOpen(panels) {
  for (const [at, styles] of panels.map(([, panel]) => lacking(panel)).entries())
    panels[at][0].force(panels[at][1], styles);
}

/**
 * A "Show more" button often lies on a fading band over the end of its text, which it would go on covering.
 * @param {Changes} changes
 * @param {Element} panel
 * @param {Element} control
 */
export function uncover(changes, panel, control) {
  for (let up = /** @type {Element | null} */ (control); up && !up.contains(panel); up = up.parentElement) {
    if (getComputedStyle(up).position === "absolute")
      changes.force(up, { position: "relative", inset: "auto", transform: "none" });
  }
}

/**
 * A notice often comes with a shade over the whole page, and keeps that from scrolling.
 * @param {Changes} changes
 * @param {Document} page
 */
export function uncoverPage(changes, page) {
  const [width, height] = [page.defaultView?.innerWidth ?? 0, page.defaultView?.innerHeight ?? 0];
  for (const node of page.elementsFromPoint(width / 2, height / 2)) {
    const isShade = getComputedStyle(node).position === "fixed" && node.clientWidth >= width * 0.9;
    if (!isShade || node.textContent?.trim() || node.matches(":has(iframe, img)")) break;
    changes.force(node, { display: "none" });
  }
  const isLocked = (/** @type {Element} */ node) =>
    getComputedStyle(node).overflowY === "hidden" && node.scrollHeight > height + LEAST_CUT;
  for (const node of [page.documentElement, page.body].filter(isLocked))
    changes.force(node, { "overflow-y": "auto" });
}

/**
 * Lets two elements exchange what says that one of them is chosen.
 * @param {Changes} changes
 * @param {Element} from
 * @param {Element} to
 * @returns {boolean} Whether a class was among that.
 */
export function moveState(changes, from, to) {
  for (const name of STATE_ATTRIBUTES) {
    const values = [from, to].map((node) => node.getAttribute(name));
    changes.attribute(from, name, values[1]);
    changes.attribute(to, name, values[0]);
  }
  return exchangeClasses(changes, from, to, (name) => STATE_CLASS.test(name));
}

/** @type {(changes: Changes, from: Element, to: Element, isWanted: (name: string) => boolean) => boolean} */
function exchangeClasses(changes, from, to, isWanted) {
  const names = [...from.classList, ...to.classList].filter(
    (name) => from.classList.contains(name) !== to.classList.contains(name) && isWanted(name),
  );
  for (const name of names)
    for (const node of [from, to]) changes.className(node, name, !node.classList.contains(name));
  return names.length > 0;
}

/** @type {(tab: Element) => string} */
function lookOf(tab) {
  const styles = [tab.parentElement ?? tab, tab, ...[...tab.children].filter((it) => it.textContent)].flatMap(
    (node) => [getComputedStyle(node), getComputedStyle(node, "::after")],
  );
  const names = ["color", "background-color", "font-weight", "border-bottom", "box-shadow", "opacity"];
  return styles.flatMap((style) => names.map((name) => style.getPropertyValue(name))).join();
}

/**
 * Moves the look of the chosen tab to another: on itself, on the boxes around it and on what it holds.
 * @param {Changes} changes
 * @param {Element} from
 * @param {Element} to
 */
export function chooseTab(changes, from, to) {
  for (const tab of [from, to]) changes.force(tab, { transition: "none" });
  const [before, pairs] = [lookOf(to), [[from, to]]];
  for (
    let [a, b] = [from.parentElement, to.parentElement];
    a && b && a !== b;
    [a, b] = [a.parentElement, b.parentElement]
  )
    pairs.push([a, b]);
  const [inFrom, inTo] = [from, to].map((tab) => [...tab.querySelectorAll(":is(*)")]);
  if (inFrom.length === inTo.length) pairs.push(...inFrom.map((node, at) => [node, inTo[at]]));
  const hasStateClass = pairs.filter(([a, b]) => moveState(changes, a, b)).length > 0;
  // Made-up names and utility classes say nothing, and then the difference between two tabs is the state.
  if (!hasStateClass && lookOf(to) === before) exchangeClasses(changes, from, to, () => true);
  // A script may have moved a line under the chosen tab.
  if (lookOf(to) === before) changes.force(to, { "box-shadow": "inset 0 -3px currentColor" });
}
