// The archive's page in its sandboxed frame. WebKit fires no listener of ours in there, so what
// happens in it is noticed by looking.

/** @import { Notice, Place } from "../types.js" */

import * as backend from "../backend.js";
import { APP_LINK, ARTICLE, START_PAGE } from "../constants.js";
import { Folds } from "../folds/folds.js";
import { FOLDS } from "../folds/reveal.js";
import { disarmEmptyLinks, followAnchor, leaveDeadEnd } from "./anchors.js";
import { Arrival } from "./arrival.js";
import { looksBlank } from "./blank.js";
import { addCopyButtons } from "./copy-buttons.js";
import { copyCode } from "./copying.js";
import { freeCutText } from "./cut-off.js";
import { setFloatingHidden } from "./floating.js";
import {
  elementsThroughShadows,
  fileAt,
  hrefOf,
  isReaderFile,
  LINK,
  sandboxedFrame,
  windowsFrom,
} from "./frames.js";
import { PageHistory } from "./history.js";
import { mendLayout } from "./mend.js";
import { Pieces } from "./pieces.js";
import { PlaceKeeper } from "./place.js";
import { focusScroller } from "./scroller.js";
import { Visit } from "./visit.js";

const POLL_MS = 100;
const REMEMBER_MS = 500;
const SETTLE_MS = 400;
const NOT_SAVED = "What this opens was not saved with the page.";

/**
 * @typedef {object} PageListener
 * @property {(page: Document) => void} onDocument A frame has a new document.
 * @property {() => void} onContent A page or a piece of one has come or gone.
 * @property {() => void} onLook
 * @property {(text: string) => void} say
 */

export class PageView {
  /** @type {HTMLIFrameElement | null} */
  frame = null;
  /** @type {PageHistory | null} */
  history = null;
  hidesFloating = false;
  /** Whether the page that is shown had text and showed next to none of it, once it had loaded. */
  isBlank = false;
  #isExpanded = false;
  /** Whether the page that has come is still on its way to its place. */
  #isEntering = false;
  /** @type {Document | null} The page that is shown, once it has loaded. */
  #loaded = null;
  /** @type {Document | null | undefined} One that is about to give way to another. */
  #leaving = null;
  /** @type {WeakMap<Document, Pieces>} Each document that has been parsed, in any frame. */
  #known = new WeakMap();
  /** @type {PlaceKeeper | null} */
  #keeper = null;
  #arrival = new Arrival(null);
  /** @type {(() => void)[]} Those who wait for the next page. */
  #waiting = [];
  /** @type {Visit | null} */
  #visit = null;
  #remembered = { json: "", time: 0 };
  #id = 0;
  #prefix = "";
  #timer = 0;
  #resizing = 0;
  #root;
  #listener;

  /**
   * @param {HTMLElement} root
   * @param {PageListener} listener
   */
  constructor(root, listener) {
    this.#root = root;
    this.#listener = listener;
    new ResizeObserver(() => {
      this.#keeper?.look();
      clearTimeout(this.#resizing);
      this.#resizing = setTimeout(() => this.#loaded && freeCutText(this.#loaded), SETTLE_MS);
    }).observe(root);
  }

  /** @returns {string} The name of the file that is shown. */
  get file() {
    return this.current?.file ?? this.#arrival.remembered?.file ?? "";
  }

  get isLoading() {
    const page = this.frame?.contentDocument;
    return Boolean(page) && (page !== this.#loaded || page === this.#leaving);
  }

  get isReader() {
    return isReaderFile(this.file);
  }

  /** @returns {Pieces | undefined} Those of the page that is shown, once it has been parsed. */
  get current() {
    return this.piecesOf(this.frame?.contentDocument);
  }

  /** @type {(page: Document | null | undefined) => Pieces | undefined} */
  piecesOf(page) {
    return page ? this.#known.get(page) : undefined;
  }

  /**
   * @param {number} id The archive's.
   * @param {string} prefix Where its files are served.
   * @param {Place} place
   */
  show(id, prefix, place) {
    this.clear();
    [this.#id, this.#prefix, this.hidesFloating] = [id, prefix, place.hides_floating];
    this.#arrival = new Arrival(place);
    this.frame = sandboxedFrame(prefix + encodeURIComponent(place.file), "Archived page");
    this.frame.classList.toggle("reader", this.isReader);
    this.history = new PageHistory(this.frame);
    this.frame.addEventListener("load", () => this.#look());
    this.#root.append(this.frame);
    this.#listener.onLook();
    if (document.activeElement === document.body) this.focus();
    this.#timer = setInterval(() => document.hidden || this.#look(), POLL_MS);
  }

  clear() {
    clearInterval(this.#timer);
    this.#root.replaceChildren();
    this.frame = this.history = this.#keeper = this.#visit = null;
    this.#arrival = new Arrival(null);
    [this.isBlank, this.#isExpanded, this.#loaded, this.#leaving] = [false, false, null, null];
    for (const resolve of this.#waiting.splice(0)) resolve();
    this.#listener.onLook();
  }

  get isScrolling() {
    return Boolean(this.#keeper?.isScrolling);
  }

  /** Has to be called when text nodes of the page have been split or joined. */
  forgetText() {
    this.#keeper?.forgetText();
  }

  /** @param {boolean} isCovered Whether a preview lies over the page. */
  setCovered(isCovered) {
    this.#root.inert = isCovered;
  }

  focus() {
    const page = this.frame?.contentDocument;
    if (page?.documentElement) focusScroller(page);
  }

  /**
   * @param {string} file
   * @returns {Promise<void>} Settles once the file is shown.
   */
  go(file) {
    if (file === this.file) return Promise.resolve();
    this.#leaving = this.frame?.contentDocument;
    this.frame?.contentWindow?.location.replace(this.#prefix + encodeURIComponent(file));
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @returns {Promise<string[]>} The start of each question, if the archive is a chat. */
  questions() {
    return backend.questions(this.#id).catch(() => []);
  }

  /**
   * @param {() => unknown} go Leads to a search hit.
   * @param {() => boolean} isSearching
   */
  async visit(go, isSearching) {
    const visit = new Visit(isSearching);
    this.#visit = visit;
    await go();
    visit.hasArrived = true;
  }

  toggleReader() {
    return this.changeView(this.isReader ? (this.#arrival.beforeReader?.file ?? START_PAGE) : ARTICLE);
  }

  /**
   * Shows the page, Reader or All Content, at the text that is being read.
   * @param {string} file
   * @returns {Promise<void>}
   */
  changeView(file) {
    if (file === this.file) return Promise.resolve();
    if (this.current) this.#keeper?.look();
    if (!this.isReader) this.#arrival.beforeReader = this.#place();
    this.#arrival.changeView(this.file, file, this.#keeper);
    return this.go(file);
  }

  toggleFloating() {
    this.hidesFloating = !this.hidesFloating;
    for (const { view } of windowsFrom(this.frame?.contentWindow))
      setFloatingHidden(view.document, this.hidesFloating);
    this.#remembered.time = 0;
    this.focus();
    this.#look();
  }

  toggleFolds() {
    const all = [...windowsFrom(this.frame?.contentWindow)].flatMap(
      ({ view }) => FOLDS.get(view.document) ?? [],
    );
    if (!this.#isExpanded && all.every(({ isEmpty }) => isEmpty) && this.current?.all.length === 0)
      return this.#listener.say("Nothing is folded on this page.");
    this.#isExpanded = !this.#isExpanded;
    for (const folds of all) folds.setExpanded(this.#isExpanded);
    this.#keeper?.hold();
  }

  /**
   * A sandboxed frame may not steer another, so links with a target are followed from here.
   * @param {Extract<Notice, { name: "part_link" }>} link
   * @param {Window | null} source
   */
  follow({ file_name, frame, fragment }, source) {
    const top = this.frame?.contentWindow;
    const named = [...windowsFrom(top)].find(({ view }) => view.name === frame)?.view;
    const parent = frame === "_parent" && source !== top ? source?.parent : null;
    const url = this.#prefix + encodeURIComponent(file_name) + (fragment === null ? "" : `#${fragment}`);
    (named ?? parent ?? top)?.location.replace(url);
  }

  /** @param {Element} link Followed as if it had been clicked. */
  open(link) {
    const href = hrefOf(link);
    if (href.startsWith(APP_LINK)) location.href = this.#prefix + href;
    else link.ownerDocument.location.replace(new URL(href, link.ownerDocument.URL));
  }

  #look() {
    for (const frame of document.querySelectorAll("iframe")) {
      for (const { view } of windowsFrom(frame.contentWindow)) {
        const pieces = this.#known.get(view.document) ?? this.#adopt(view.document);
        if (leaveDeadEnd(view.document)) this.#listener.say(NOT_SAVED);
        if (pieces) followAnchor(view.document, pieces);
        pieces?.look();
      }
    }
    this.#noticeLoaded();
    this.history?.observe();
    if (this.current) this.#keeper?.look();
    this.#remember();
    this.#listener.onLook();
  }

  #noticeLoaded() {
    const page = this.frame?.contentDocument;
    if (!page || page === this.#loaded) return;
    this.isBlank = false;
    if (!this.current || page.readyState !== "complete") return;
    this.#loaded = page;
    // Fonts and pictures that came late may have changed what is cut off.
    FOLDS.get(page)?.measure();
    // By then the place is restored, and what the page's own styles fade in has begun to show.
    setTimeout(() => {
      if (this.frame?.contentDocument !== page || this.isReader) return;
      freeCutText(page);
      this.isBlank = looksBlank(page);
    }, SETTLE_MS);
  }

  /** @returns {Place | null} */
  #place() {
    return this.current && this.#keeper
      ? { file: this.file, hides_floating: this.hidesFloating, ...this.#keeper.place() }
      : null;
  }

  #remember() {
    const isDue = performance.now() - this.#remembered.time > REMEMBER_MS;
    const place = isDue && !this.#isEntering && !this.#keeper?.isScrolling && this.#place();
    if (!place) return;
    const json = JSON.stringify([this.#id, place]);
    if (this.#visit?.isOverAt(json)) this.#visit = null;
    if (!this.#visit && json !== this.#remembered.json) backend.rememberPlace(this.#id, place);
    this.#remembered = { json, time: performance.now() };
  }

  /**
   * @param {Document} page
   * @returns {Pieces | undefined}
   */
  #adopt(page) {
    if (page.readyState === "loading" || page.URL === "about:blank" || !isStyled(page)) return;
    const folds = new Folds(() => this.#listener.say(NOT_SAVED));
    const takeIn = () => {
      const elements = elementsThroughShadows(page);
      mendLayout(page);
      disarmEmptyLinks(elements);
      folds.take(elements);
      addCopyButtons(elements, isReaderFile(fileAt(page.URL)), async (block) => {
        await copyCode(this.#id, block);
        this.#listener.say("The code was copied.");
      });
    };
    const pieces = new Pieces(this.#id, page, () => {
      takeIn();
      if (this.hidesFloating) setFloatingHidden(page, true);
      this.#keeper?.forgetText();
      this.#listener.onContent();
    });
    this.#known.set(page, pieces);
    FOLDS.set(page, folds);
    takeIn();
    if (page === this.frame?.contentDocument) this.#isExpanded = false;
    else if (this.#isExpanded) folds.setExpanded(true);
    // This fires on Windows alone, where the app hears only of the top frame's navigations.
    page.addEventListener("click", (event) => {
      const link = /** @type {Element[]} */ (event.composedPath()).find((node) => node.matches?.(LINK));
      if (!link || !hrefOf(link).startsWith(APP_LINK)) return;
      event.preventDefault();
      this.open(link);
    });
    if (this.hidesFloating) setFloatingHidden(page, true);
    // The listener may change the size of the type, so it comes before the place is restored.
    this.#listener.onDocument(page);
    if (page === this.frame?.contentDocument) this.#enter(page, pieces);
    else this.#keeper?.forgetText();
    this.#listener.onContent();
    return pieces;
  }

  /**
   * @param {Document} page
   * @param {Pieces} pieces
   */
  async #enter(page, pieces) {
    this.frame?.classList.toggle("reader", this.isReader);
    this.#keeper = new PlaceKeeper(page, pieces);
    if (document.activeElement === this.frame || document.activeElement === document.body) this.focus();
    const keeper = this.#keeper;
    this.#isEntering = true;
    try {
      await this.#arrival.goToPlace(pieces.file, keeper);
    } finally {
      // The user may have gone on to another page meanwhile.
      if (keeper === this.#keeper && page !== this.#leaving) {
        [this.#remembered.time, this.#isEntering] = [0, false];
        for (const resolve of this.#waiting.splice(0)) resolve();
      }
    }
  }
}

/**
 * Measuring a page before its style sheets are there would lay it out twice.
 * @param {Document} page
 * @returns {boolean}
 */
function isStyled(page) {
  /** @type {NodeListOf<HTMLLinkElement>} */
  const sheets = page.querySelectorAll("link[rel=stylesheet]");
  return page.readyState === "complete" || [...sheets].every((link) => link.sheet);
}
