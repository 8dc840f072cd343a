// Tells when a control is clicked, or pressed from the keyboard. WebKit fires no listener in the page,
// but a `details` element opens by itself, and an observer hears of that. So an unseen one lies over
// the control.

import { ADDED } from "../constants.js";

export const SWITCH = "mhtml-switch";
const ANCHOR = "data-mhtml-anchor";

/** At rest a switch has no size and changes no position, so the page looks as it was saved. */
export const SWITCH_STYLE = `
  [${ANCHOR}]:is(:hover, :focus-within) { position: relative !important }
  ${SWITCH} { all: unset !important; position: absolute !important; z-index: 1 !important }
  ${SWITCH}:not([data-cover]) { right: 0 !important; bottom: 0 !important }
  :not(:hover, :focus-within) > ${SWITCH} { inset: auto !important; opacity: 0 !important; width: 1px !important; height: 1px !important; overflow: hidden !important }
  :is(:hover, :focus-within) > ${SWITCH}[data-cover] { inset: 0 !important }
  :has(> ${SWITCH}[data-cover]):hover a[href]:not([href^="#"]) { position: relative; z-index: 2 }`;

const INNER_STYLE = `
  details, summary { display: block; height: 100% }
  summary { display: flex; align-items: end; justify-content: end; cursor: pointer; outline-offset: -2px }
  summary::-webkit-details-marker { display: none }
  span:not(:empty) {
    padding: 1px 8px; border: 1px solid #8e8e93; border-radius: 9px; background: #fff; color: #1d1d1f;
    font: 12px / 16px system-ui, sans-serif; letter-spacing: normal; text-transform: none; white-space: nowrap;
  }`;

export class Switch {
  /** @type {HTMLElement} */
  #host;
  /** @type {HTMLElement} */
  #summary;

  /**
   * @param {HTMLElement} control
   * @param {() => void} onPress
   */
  constructor(control, onPress) {
    const make = (/** @type {string} */ name) => control.ownerDocument.createElement(name);
    const [details, style] = [make("details"), make("style")];
    [this.#host, this.#summary, style.textContent] = [make(SWITCH), make("summary"), INNER_STYLE];
    this.#summary.append(make("span"));
    this.#summary.tabIndex = 0;
    this.#summary.ariaLabel = control.ariaLabel ?? control.textContent?.trim().slice(0, 200) ?? null;
    details.append(this.#summary);
    this.#host.attachShadow({ mode: "closed" }).append(style, details);
    new MutationObserver((presses) => presses.forEach(onPress)).observe(details, { attributes: true });
    if (control.matches("a[href], button, [tabindex]")) control.tabIndex = -1;
    this.#host.toggleAttribute(ADDED);
    control.append(this.#host);
  }

  /**
   * Switches are made first and then placed, since this reads the control's style.
   * @param {Element[]} controls
   */
  static place(controls) {
    const unplaced = controls.filter((control) => getComputedStyle(control).position === "static");
    for (const control of unplaced) control.setAttribute(ANCHOR, "");
  }

  /**
   * For a control that opens nothing.
   * @param {string} name What a screen reader calls it.
   * @param {string} label Without one it covers its control.
   */
  showAsButton(name, label) {
    this.show({ isOpen: false, covers: !label, label });
    [this.#summary.ariaExpanded, this.#summary.ariaLabel] = [null, name];
  }

  /**
   * @param {{ isOpen: boolean, covers: boolean, label: string }} state One that does not cover its
   * control shows only its label, in the corner.
   */
  show({ isOpen, covers, label }) {
    this.#host.toggleAttribute("data-cover", covers);
    this.#summary.ariaExpanded = String(isOpen);
    this.#summary.firstElementChild?.replaceChildren(label);
  }
}
