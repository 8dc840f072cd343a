// Back and forward among an archive's pages. WebKit fires no listener of ours inside a frame
// without scripts, so moves are noticed by looking.

import { windowsFrom } from "./frames.js";

/**
 * @typedef {object} Place
 * @property {string} path Which frame.
 * @property {string} url
 * @property {number} scrollY
 */

export class PageHistory {
  /** @type {Place[]} */
  #back = [];
  /** @type {Place[]} */
  #forward = [];
  /** @type {Map<string, Place>} */
  #seen = new Map();
  /** @type {Place | null} Where a step of our own is going. */
  #returningTo = null;
  #frame;

  /** @param {HTMLIFrameElement} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  get canGoBack() {
    return this.#back.length > 0;
  }

  get canGoForward() {
    return this.#forward.length > 0;
  }

  observe() {
    const before = this.#seen;
    this.#seen = new Map();
    /** @type {string | null} */
    let movedPath = null;
    for (const { view, path: steps } of windowsFrom(this.#frame.contentWindow)) {
      const path = `/${steps.map((step) => `${step}/`).join("")}`;
      const url = view.location.href;
      if (url.startsWith("about:")) continue;
      const returning = this.#returningTo?.path === path ? this.#returningTo : null;
      const previous = before.get(path);
      if (returning?.url === url && view.document.readyState === "complete") {
        view.scrollTo({ top: returning.scrollY, behavior: "instant" });
        this.#returningTo = null;
      }
      // The frames inside a page that has moved change with it, which is no move of theirs.
      if (previous && previous.url !== url && !(movedPath && path.startsWith(movedPath))) {
        movedPath = path;
        if (returning?.url !== url) {
          this.#back.push(previous);
          this.#forward = [];
        }
      }
      this.#seen.set(path, { path, url, scrollY: view.scrollY });
    }
  }

  goBack() {
    this.observe();
    this.#step(this.#back, this.#forward);
  }

  goForward() {
    this.observe();
    this.#step(this.#forward, this.#back);
  }

  /**
   * @param {Place[]} from
   * @param {Place[]} to
   */
  #step(from, to) {
    const place = from.pop();
    const current = place && this.#seen.get(place.path);
    if (!place || !current) return;
    const steps = place.path.split("/").filter(Boolean).map(Number);
    const view = steps.reduce(
      (/** @type {Window | null | undefined} */ outer, at) => outer?.[at],
      this.#frame.contentWindow,
    );
    to.push(current);
    this.#returningTo = place;
    view?.location.replace(place.url);
  }
}
