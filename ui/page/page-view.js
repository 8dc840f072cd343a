// The archive's page in its sandboxed frame, with the link under the pointer and its history.

/** @import { Notice } from "../types.js" */

import { hoveredLink, hrefOf, sandboxedFrame, windowsFrom } from "./frames.js";
import { PageHistory } from "./history.js";
import { StandIn } from "./stand-in.js";

const POLL_MS = 100;
/** How the library writes a link that the app has to follow. */
const APP_LINK = "__link?";

/**
 * @typedef {object} PageListener
 * @property {(page: Document) => void} onDocument A frame has a new document.
 * @property {(canGoBack: boolean, canGoForward: boolean) => void} onHistory
 */

export class PageView {
  /** @type {HTMLIFrameElement | null} */
  frame = null;
  /** @type {PageHistory | null} */
  history = null;
  /** @type {WeakSet<Document>} */
  #known = new WeakSet();
  /** @type {Window | null} Where the pointer was last on a link. */
  #linkSource = null;
  /** @type {StandIn | null} */
  #standIn = null;
  #prefix = "";
  #timer = 0;
  #root;
  #status;
  #listener;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} status
   * @param {PageListener} listener
   */
  constructor(root, status, listener) {
    this.#root = root;
    this.#status = status;
    this.#listener = listener;
  }

  /**
   * @param {string} prefix Where the archive's files are served.
   * @param {boolean} isLong
   */
  show(prefix, isLong) {
    this.clear();
    this.#prefix = prefix;
    const frame = sandboxedFrame(`${prefix}index.html`, "Archived page");
    this.frame = frame;
    this.history = new PageHistory(frame);
    frame.addEventListener("load", () => this.#look());
    const load = () => {
      if (this.frame !== frame) return;
      this.#root.prepend(frame);
      if (document.activeElement === document.body) this.focus();
    };
    if (isLong) this.#standIn = new StandIn(this.#root, `${prefix}index.html`, load);
    else load();
    this.#timer = setInterval(() => document.hidden || this.#look(), POLL_MS);
  }

  clear() {
    clearInterval(this.#timer);
    this.#root.replaceChildren();
    this.frame = this.history = this.#linkSource = this.#standIn = null;
    this.#status.hidden = true;
    this.#listener.onHistory(false, false);
  }

  /** @param {boolean} isCovered Whether a preview lies over the page. */
  setCovered(isCovered) {
    this.#root.inert = isCovered;
  }

  focus() {
    this.frame?.contentWindow?.focus();
  }

  print() {
    this.frame?.contentWindow?.print();
  }

  /**
   * A sandboxed frame may not steer another, so links with a target are followed from here.
   * @param {Extract<Notice, { name: "part_link" }>} link
   */
  follow({ file_name, frame, fragment }) {
    const top = this.frame?.contentWindow;
    const named = [...windowsFrom(top)].find(({ view }) => view.name === frame)?.view;
    const parent = frame === "_parent" && this.#linkSource !== top ? this.#linkSource?.parent : null;
    const url = this.#prefix + encodeURIComponent(file_name) + (fragment === null ? "" : `#${fragment}`);
    (named ?? parent ?? top)?.location.replace(url);
  }

  #look() {
    if (this.#standIn?.yieldTo(this.frame?.contentDocument)) this.#standIn = null;
    for (const frame of document.querySelectorAll("iframe")) {
      for (const { view } of windowsFrom(frame.contentWindow)) this.#adopt(view.document);
    }
    this.history?.observe();
    this.#listener.onHistory(Boolean(this.history?.canGoBack), Boolean(this.history?.canGoForward));
    const link = this.frame?.matches(":hover") ? hoveredLink(this.frame.contentDocument) : null;
    this.#linkSource = link?.ownerDocument.defaultView ?? this.#linkSource;
    const text = link ? describe(hrefOf(link)) : "";
    if (this.#status.textContent !== text) this.#status.textContent = text;
    this.#status.hidden = !text;
  }

  /** @param {Document} page */
  #adopt(page) {
    if (this.#known.has(page)) return;
    this.#known.add(page);
    // This fires on Windows alone, where the app hears only of the top frame's navigations.
    page.addEventListener("click", (event) => {
      const link = /** @type {Element[]} */ (event.composedPath()).find((node) =>
        node.matches?.(":any-link"),
      );
      if (!link || !hrefOf(link).startsWith(APP_LINK)) return;
      event.preventDefault();
      this.#linkSource = page.defaultView;
      location.href = this.#prefix + hrefOf(link);
    });
    this.#listener.onDocument(page);
  }
}

/**
 * @param {string} href
 * @returns {string}
 */
function describe(href) {
  if (href === "#not-saved") return "This link leads to something that is not in the archive";
  if (href.startsWith("#")) return "A place on this page";
  const outside =
    href.startsWith(APP_LINK) && new URLSearchParams(href.slice(APP_LINK.length)).get("outside");
  return outside ? outside.slice(0, 300) : "Saved in this archive";
}
