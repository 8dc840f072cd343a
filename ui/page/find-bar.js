// The bar that drives the finder.

import { byId } from "../dom.js";
import { number } from "../format.js";
import { Finder, MOST_MATCHES } from "./finder.js";

/** Waits for the next key, so that typing a word is one search. */
const TYPING_PAUSE_MS = 90;

export class FindBar {
  #finder = new Finder();
  #input = byId("find-text", HTMLInputElement);
  /** Not zero while a search is due. */
  #timer = 0;
  #root;
  #frame;

  /**
   * @param {HTMLElement} root
   * @param {() => HTMLIFrameElement | null} frame The one to search.
   */
  constructor(root, frame) {
    this.#root = root;
    this.#frame = frame;
    this.#input.addEventListener("input", () => this.#searchSoon());
    this.#input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) this.step(event.shiftKey ? -1 : 1);
    });
    byId("find-done").addEventListener("click", () => this.close());
  }

  get isOpen() {
    return !this.#root.hidden;
  }

  open() {
    const wasOpen = this.isOpen;
    this.#root.hidden = false;
    this.#input.focus();
    this.#input.select();
    if (!wasOpen) this.#search();
  }

  hide() {
    clearTimeout(this.#timer);
    this.#root.hidden = true;
    this.#finder.reset();
  }

  /** Also hands the keys back to the page. */
  close() {
    this.hide();
    this.#frame()?.contentWindow?.focus();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    if (!this.isOpen) this.open();
    else if (this.#timer) this.#search();
    else this.#finder.step(direction);
    this.#showCount();
  }

  /** A page has come, gone or grown. */
  refresh() {
    this.#finder.reset();
    if (this.isOpen) this.#searchSoon();
  }

  #searchSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#search(), TYPING_PAUSE_MS);
  }

  #search() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const page = this.#frame()?.contentDocument;
    // A page that is still being parsed has more text to come.
    if (page?.readyState === "loading") {
      this.#searchSoon();
      return;
    }
    this.#finder.search(page, this.#input.value);
    this.#showCount();
  }

  #showCount() {
    const { matches, current } = this.#finder;
    const total = number(matches.length) + (matches.length === MOST_MATCHES ? "+" : "");
    const found = matches.length > 0 ? `${number(current + 1)} of ${total}` : "Not found";
    byId("find-count").textContent = this.#input.value.trim() ? found : "";
  }
}
