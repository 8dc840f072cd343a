// The start of a long page, shown while the whole is laid out. The app's responses cannot be
// streamed, so the webview would otherwise paint nothing until it has been through all of it.

import { sandboxedFrame } from "./frames.js";

/** The whole page does not wait longer than this, as it would in a window that is hidden. */
const LONGEST_WAIT_MS = 1500;
/** A paint reaches the screen a little after its animation frame. */
const PAINT_MS = 30;

export class StandIn {
  #frame;

  /**
   * @param {HTMLElement} root
   * @param {string} url The whole page's.
   * @param {() => void} onShown
   */
  constructor(root, url, onShown) {
    this.#frame = sandboxedFrame(`${url}?first-screens`, "Start of the page");
    this.#frame.className = "stand-in";
    this.#frame.inert = true;
    root.append(this.#frame);
    new Promise((resolve) => {
      setTimeout(resolve, LONGEST_WAIT_MS);
      this.#frame.addEventListener("load", () => requestAnimationFrame(() => setTimeout(resolve, PAINT_MS)));
    }).then(onShown);
  }

  /**
   * Goes away once `page` is parsed and styled. Its pictures may follow.
   * @param {Document | null | undefined} page
   * @returns {boolean} Whether it has gone.
   */
  yieldTo(page) {
    if (!page || page.URL === "about:blank" || page.readyState === "loading") return false;
    /** @type {NodeListOf<HTMLLinkElement>} */
    const sheets = page.querySelectorAll("link[rel=stylesheet]");
    if (page.readyState !== "complete" && [...sheets].some((link) => !link.sheet)) return false;
    this.#frame.remove();
    return true;
  }
}
