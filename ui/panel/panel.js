// The side panel's frame: its tabs, its width, and whether it is open.

import * as backend from "../backend.js";
import { byId } from "../dom.js";

/** @typedef {"info" | "parts" | "health" | "contents" | "notes" | "privacy"} Tab */

/** @type {Tab[]} */
const TABS = ["info", "parts", "health", "contents", "notes", "privacy"];
const NARROWEST = 220;
const WIDEST = 640;
const KEY_STEP = 20;
/** The panel gives way rather than leave the page less than this. */
const NARROWEST_PAGE = 520;

export class Panel {
  /** The window's zoom, which pointer positions have to be scaled by. */
  zoom = 1;
  /** How much of the window's width something else has taken, in CSS pixels. */
  taken = 0;
  #splitter = byId("splitter");
  #isOpen = true;
  #isAvailable = false;
  /** The user has asked for it although the window is narrow. */
  #isInsisted = false;
  #width = 0;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    for (const [at, tab] of TABS.entries()) {
      const header = byId(`tab-${tab}`);
      header.addEventListener("click", () => this.#select(tab));
      header.addEventListener("keydown", ({ key }) => {
        const step = { ArrowRight: 1, ArrowLeft: TABS.length - 1 }[key];
        if (step) this.#select(TABS[(at + step) % TABS.length]).focus();
      });
    }
    this.#select("info");
    this.#makeResizable();
    addEventListener("resize", () => this.setAvailable(this.#isAvailable));
  }

  /**
   * @param {number} width
   * @param {boolean} isOpen
   */
  restore(width, isOpen) {
    this.#isOpen = isOpen;
    this.#resize(width);
  }

  /** @param {boolean} isAvailable Whether there is an archive to describe. */
  setAvailable(isAvailable) {
    this.#isAvailable = isAvailable;
    this.#isInsisted &&= !this.#hasRoom;
    this.#root.hidden = !(isAvailable && this.#isShown);
    byId("toggle-panel").setAttribute("aria-expanded", String(this.#isShown));
  }

  get #hasRoom() {
    return (innerWidth - this.taken) * this.zoom - this.#width >= NARROWEST_PAGE;
  }

  get #isShown() {
    return this.#isOpen && (this.#hasRoom || this.#isInsisted);
  }

  toggle() {
    this.#isOpen = this.#isInsisted = !this.#isShown;
    this.setAvailable(this.#isAvailable);
    this.#remember();
  }

  /** @param {Tab} tab Opened, while the keys stay where they are. */
  reveal(tab) {
    if (!this.#isShown) this.toggle();
    this.#select(tab);
  }

  /** @param {Tab} tab Opened, and given the focus. */
  show(tab) {
    if (!this.#isShown) this.toggle();
    const header = this.#select(tab);
    (tab === "parts" ? byId("parts-list") : header).focus();
  }

  /**
   * @param {Tab} wanted
   * @returns {HTMLElement} Its header.
   */
  #select(wanted) {
    for (const tab of TABS) {
      byId(tab).hidden = tab !== wanted;
      byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === wanted));
      byId(`tab-${tab}`).tabIndex = tab === wanted ? 0 : -1;
    }
    return byId(`tab-${wanted}`);
  }

  #makeResizable() {
    const splitter = this.#splitter;
    splitter.setAttribute("aria-valuemin", String(NARROWEST));
    splitter.setAttribute("aria-valuemax", String(WIDEST));
    splitter.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      splitter.setPointerCapture(event.pointerId);
    });
    splitter.addEventListener("pointermove", ({ pointerId, clientX }) => {
      if (splitter.hasPointerCapture(pointerId)) this.#resize((innerWidth - clientX) * this.zoom);
    });
    splitter.addEventListener("pointerup", () => this.#remember());
    splitter.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: KEY_STEP, ArrowRight: -KEY_STEP }[key];
      if (!step) return;
      this.#resize(this.#width + step);
      this.#remember();
    });
  }

  /** @param {number} width */
  #resize(width) {
    this.#width = Math.round(Math.min(Math.max(width, NARROWEST), WIDEST));
    this.#root.style.setProperty("--panel-width", String(this.#width));
    this.#splitter.setAttribute("aria-valuenow", String(this.#width));
  }

  #remember() {
    this.#isInsisted = this.#isOpen;
    backend.rememberPanel(this.#width, this.#isOpen);
  }
}
