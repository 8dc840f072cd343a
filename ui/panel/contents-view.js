// The Contents tab: the sections, the headings and the questions of a chat, with a mark on where the reader is.

/** @import { Section } from "../types.js" */
/** @import { PageView } from "../page/page-view.js" */
/** @import { Pieces } from "../page/pieces.js" */

import { button, element } from "../dom.js";
import { goTo, liesInFold } from "../folds/reveal.js";
import { findQuestions, SITE_AREAS } from "../page/questions.js";
import { mainScroller, topOf } from "../page/scroller.js";

const HEADINGS = "h1, h2, h3, h4, h5, h6";
/** What Reader has folded away at its end is no part of the contents. */
const LEFT_OUT = "main > details.left-out";
const MOST_ENTRIES = 3000;
/** What starts this far below the top of the window counts as reached. */
const REACH = 80;

/**
 * @typedef {object} Entry
 * @property {string} text
 * @property {number} level
 * @property {() => Element | null | undefined} node What stands for it in the page, if that shows it.
 * @property {() => void} go
 */

export class ContentsView {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {unknown[]} What the list was made from. */
  #sources = [];
  #root;
  #page;

  /**
   * @param {HTMLElement} root
   * @param {PageView} page
   */
  constructor(root, page) {
    this.#root = root;
    this.#page = page;
  }

  /** @param {Section[] | undefined} sections */
  look(sections) {
    if (this.#root.hidden) return;
    const [pieces, page] = [this.#page.current, this.#page.frame?.contentDocument];
    if (this.#sources[0] !== pieces || this.#sources[1] !== sections || this.#sources.length === 0) {
      this.#sources = [pieces, sections];
      this.#list(pieces && page ? this.#entriesOf(sections ?? [], page, pieces) : []);
      if (pieces && page && sections?.length === 1) this.#listQuestions(page, pieces);
    }
    if (page && pieces) this.#mark(page);
  }

  /**
   * @param {Section[]} sections
   * @param {Document} page
   * @param {Pieces} pieces
   * @returns {Entry[]}
   */
  #entriesOf(sections, page, pieces) {
    const headings = headingsOf(pieces);
    if (sections.length < 2 || this.#page.isReader) return headings;
    const shownTab = page.querySelector(".mhtml-tabs [aria-current]")?.getAttribute("href");
    return sections.flatMap(({ title, file_name: file, anchor }) => {
      const isShown = file === pieces.file || encodeURI(file) === shownTab;
      const go = async () => {
        if (!isShown) await this.#page.go(file);
        const view = this.#page.frame?.contentWindow;
        if (view && anchor) view.location.replace(`${view.location.href.split("#")[0]}#${anchor}`);
        (anchor ? view?.document.getElementById(anchor) : view?.document.body)?.scrollIntoView();
      };
      const node = () => (isShown ? (anchor ? page.getElementById(anchor) : page.body) : null);
      return [{ text: title, level: 0, node, go }, ...(isShown && !anchor ? headings : [])];
    });
  }

  /**
   * The library takes a moment to tell whether a page is a chat.
   * @param {Document} page
   * @param {Pieces} pieces
   */
  async #listQuestions(page, pieces) {
    // The questions in a piece that is not loaded could not be found.
    if (pieces.all.length > 0) return;
    const questions = await this.#page.questions();
    if (this.#sources[0] !== pieces || questions.length === 0) return;
    const found = findQuestions(page, questions);
    if (found.length > 0) this.#list(withQuestions(found, headingsOf(pieces)));
  }

  /** @param {Entry[]} entries */
  #list(entries) {
    this.#entries = entries.slice(0, MOST_ENTRIES);
    const levels = [...new Set(entries.map(({ level }) => level))].sort();
    this.#buttons = this.#entries.map(({ text, level, go }) => {
      const made = button("quiet", text.slice(0, 200), go);
      made.style.setProperty("--level", String(levels.indexOf(level)));
      return made;
    });
    const list = element("ul", {}, ...this.#buttons.map((made) => element("li", {}, made)));
    this.#root.replaceChildren(
      entries.length > 0 ? list : element("p", { class: "muted" }, "This page has no headings."),
    );
  }

  /** @param {Document} page */
  #mark(page) {
    const line = topOf(mainScroller(page)) + REACH;
    const tops = this.#entries.map(({ node }) => node()?.getClientRects()[0]?.top ?? Number.NaN);
    const reached = tops.map((top) => top <= line).lastIndexOf(true);
    const current = this.#buttons[reached < 0 ? tops.findIndex((top) => !Number.isNaN(top)) : reached];
    if (!current || current.hasAttribute("aria-current")) return;
    this.#root.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current.setAttribute("aria-current", "location");
    current.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Pieces} pieces
 * @returns {Entry[]}
 */
function headingsOf(pieces) {
  const byMark = new Map(pieces.all.map((piece) => [/** @type {Element} */ (piece.mark), piece]));
  const entries = pieces.elements.flatMap((/** @type {Element} */ node) => {
    const piece = byMark.get(node);
    if (!piece) {
      if (!node.matches(HEADINGS) || node.closest(LEFT_OUT)) return [];
      if (node.getClientRects().length === 0 && !liesInFold(node)) return [];
      const text = (node.textContent ?? "")
        .replace(/\s+/g, " ")
        .replace(/[¶#§] ?$|\[edit\] ?$/, "")
        .trim();
      return [{ text, level: Number(node.localName[1]), node: () => node, go: () => goTo(node) }];
    }
    return (node.getAttribute("data-headings") ?? "").split("\n").map((line, at) => {
      const own = () => piece.elements.filter((one) => one.matches(HEADINGS))[at];
      const go = () => pieces.load(piece).then(() => goTo(own()));
      return {
        text: line.slice(2),
        level: Number(line[0]),
        node: () => own() ?? (at === 0 ? node : null),
        go,
      };
    });
  });
  return entries.filter(({ text }) => text);
}

/**
 * Each question, with the headings of its answer under it.
 * @param {{ text: string, node: Element }[]} questions
 * @param {Entry[]} headings
 * @returns {Entry[]}
 */
function withQuestions(questions, headings) {
  /** @type {(first: Element, second: Element) => boolean} */
  const isBefore = (first, second) =>
    Boolean(first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);
  const ofAnswers = headings.flatMap((entry) => {
    const node = entry.node();
    // A heading of one pixel names the speaker for screen readers, as `.turn` does in Reader.
    const isOfSite =
      !node || node.closest(`${SITE_AREAS}, .turn`) || node.getBoundingClientRect().width === 1;
    const isInAnswer =
      node && isBefore(questions[0].node, node) && !questions.some((it) => node.contains(it.node));
    return !isOfSite && isInAnswer ? [{ entry, node }] : [];
  });
  const asked = questions.map(({ text, node }) => ({
    entry: { text, level: 0, node: () => node, go: () => goTo(node) },
    node,
  }));
  return [...asked, ...ofAnswers]
    .sort((a, b) => (isBefore(a.node, b.node) ? -1 : 1))
    .map(({ entry }) => entry);
}
