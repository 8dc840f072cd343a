// The bar that drives the search.

/** @import { Scope } from "./search.js" */

import { byId } from "../dom.js";
import { number } from "../format.js";
import { Search } from "./search.js";

/** Waits for the next key, so that typing a word is one search. */
const TYPING_PAUSE_MS = 90;

export class FindBar {
  #input = byId("find-text", HTMLInputElement);
  /** Not zero while a search is due. */
  #timer = 0;
  /** How many searches and steps are under way. */
  #busy = 0;
  /** @type {Promise<void>} Steps wait for each other, since one may have to fetch its match. */
  #queue = Promise.resolve();
  #root;
  #scope;
  #search;
  #onClose;

  /**
   * @param {HTMLElement} root
   * @param {() => Scope | null} scope What to search, or null while no page is ready.
   * @param {() => void} onClose
   */
  constructor(root, scope, onClose) {
    this.#root = root;
    this.#scope = scope;
    this.#search = new Search(scope);
    this.#onClose = onClose;
    this.#input.addEventListener("input", () => this.#startSoon());
    this.#input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) this.step(event.shiftKey ? -1 : 1);
    });
    byId("find-done").addEventListener("click", () => this.close());
  }

  get isOpen() {
    return !this.#root.hidden;
  }

  /** @returns {Range | null} */
  get currentMatch() {
    return this.#search.currentMatch;
  }

  open() {
    const wasOpen = this.isOpen;
    this.#root.hidden = false;
    this.#input.focus();
    this.#input.select();
    if (!wasOpen) this.#start();
  }

  /**
   * Goes to a match, while the keys stay where they are.
   * @param {{ phrase: string, passages: string[] }} match The passages tell it from others of the phrase.
   */
  reveal({ phrase, passages }) {
    [this.#root.hidden, this.#input.value] = [false, phrase];
    this.#start(passages);
  }

  hide() {
    clearTimeout(this.#timer);
    this.#root.hidden = true;
    this.#search.end();
  }

  /** Also hands the keys back to the page. */
  close() {
    this.hide();
    this.#onClose();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    if (!this.isOpen) this.open();
    else if (this.#timer) this.#start();
    else this.#queue = this.#run(this.#queue.then(() => this.#search.step(direction)));
  }

  /** Another archive, or another view of it, is shown. */
  restart() {
    this.#search.stop();
    if (this.isOpen) this.#startSoon();
  }

  /** A page or a piece of one has come or gone. */
  refresh() {
    if (!this.isOpen || this.#timer) return;
    this.#search.mark();
    if (this.#busy === 0) this.#run(this.#search.count());
  }

  /** @param {string[]} [passages] */
  #startSoon(passages) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#start(passages), TYPING_PAUSE_MS);
  }

  /** @param {string[]} passages */
  #start(passages = []) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#scope()) this.#queue = this.#run(this.#search.startWithin(this.#input.value, passages));
    else this.#startSoon(passages);
  }

  /** @param {Promise<void>} work */
  async #run(work) {
    this.#busy++;
    this.#showCount();
    // A page that has gone meanwhile has no matches to show.
    await work.catch(() => {});
    this.#busy--;
    this.#showCount();
  }

  #showCount() {
    const { current, total, isCut } = this.#search.tally;
    const all = number(total) + (isCut ? "+" : "");
    const isHidden = total === 0 && this.#busy === 0 && this.#search.isInHiddenText;
    const none = this.#busy > 0 ? "Finding…" : isHidden ? "Only in hidden text" : "Not found";
    byId("find-hidden").hidden = !isHidden;
    const found = total === 0 ? none : current > 0 ? `${number(current)} of ${all}` : `${all} found`;
    byId("find-count").textContent = this.#input.value.trim() ? found : "";
  }
}
