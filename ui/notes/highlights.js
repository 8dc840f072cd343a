// Keeps the highlights in the page in step with the notes, and knows where each lies.

/** @import { PageView } from "../page/page-view.js" */
/** @import { Scope } from "../page/search.js" */
/** @import { Note, NotePlace, ShownText, View } from "../types.js" */
/** @import { NoteStore } from "./note-store.js" */

import * as backend from "../backend.js";
import { ARTICLE, EVERYTHING, START_PAGE } from "../constants.js";
import { reveal } from "../folds/reveal.js";
import { scrollTo } from "../page/finder.js";
import { PageText } from "../page/page-text.js";
import { Marks } from "./marks.js";

/** @type {Record<View, string>} */
const FILES = { page: START_PAGE, reader: ARTICLE, all_content: EVERYTHING };

/** @type {(file: string) => View} */
export const viewOf = (file) => (file === ARTICLE ? "reader" : file === EVERYTHING ? "all_content" : "page");

/** @type {(scope: Scope) => { read: PageText, shown: ShownText }} */
export function readShown({ page, pieces, before, after }) {
  const read = new PageText(page.documentElement);
  /** @type {[number, number][]} */
  const gaps = pieces.all.flatMap(({ ends, mark, number }) => {
    const start = ends ? undefined : read.startOf(mark);
    return start === undefined ? [] : [[start, number]];
  });
  const [earlier, later] = [before, after].map((sections) => sections.map(({ part }) => part));
  return { read, shown: { file: pieces.file, text: read.text, gaps, before: earlier, after: later } };
}

export class Highlights {
  marks = new Marks();
  /** @type {Map<string, NotePlace> | null} In the order of the page. Null until they have been looked for. */
  places = null;
  /** How often the page or the set of passages has changed, and how many of those changes have been painted. */
  #changes = 0;
  #painted = 0;
  /** @type {Promise<void> | null} */
  #busy = null;
  #passages = "";
  #store;
  #page;
  #scope;
  #onPaint;

  /**
   * @param {NoteStore} store
   * @param {PageView} page
   * @param {() => Scope | null} scope
   * @param {(hasNewNodes: boolean) => void} onPaint
   */
  constructor(store, page, scope, onPaint) {
    this.#store = store;
    this.#page = page;
    this.#scope = scope;
    this.#onPaint = onPaint;
  }

  /** A page, a frame or a piece has come or gone. */
  forgetText() {
    this.#changes++;
  }

  /** The notes have changed. */
  update() {
    const passages = String([
      this.#store.id,
      ...this.#store.view.notes.filter(({ quote }) => quote).map(({ id }) => id),
    ]);
    if (this.#store.view.revision < 0) this.places = null;
    if (passages !== this.#passages) this.#changes++;
    this.#passages = passages;
    this.#onPaint(this.marks.show(this.#store.byId));
  }

  /** Reading a page takes a moment, which would be felt while it scrolls. */
  look() {
    if (!this.#page.isScrolling) this.paint();
  }

  /** @returns {Promise<void>} Settles once all that the page has now is painted. */
  async paint() {
    while (this.#painted !== this.#changes && this.#scope()) {
      this.#busy ??= this.#paintOnce().finally(() => {
        this.#busy = null;
      });
      await this.#busy;
    }
  }

  async #paintOnce() {
    const [scope, changes] = [this.#scope(), this.#changes];
    if (!scope || !this.#store.view.notes.some(({ quote }) => quote)) {
      this.#painted = changes;
      return;
    }
    const { read, shown } = readShown(scope);
    const places = await backend.placeNotes(scope.id, shown).catch(() => []);
    // The nodes that were read may have been exchanged meanwhile.
    if (changes !== this.#changes) return;
    [this.#painted, this.places] = [changes, new Map(places.map((place) => [place.id, place]))];
    const stretchesOf = (/** @type {NotePlace} */ { ranges }) =>
      ranges.flatMap(([start, end]) => read.stretches(start, end));
    const hasAdded = this.marks.add(new Map(places.map((place) => [place.id, stretchesOf(place)])));
    this.#onPaint(this.marks.show(this.#store.byId) || hasAdded);
  }

  /** @type {(note: Note) => boolean} Whether the view that it was made in no longer has its words. */
  isLost({ id, quote, view }) {
    const isInOwnView = view === viewOf(this.#page.file) || (view === "reader" && !this.#page.isReader);
    return (
      Boolean(quote && this.places) &&
      !this.places?.has(id) &&
      isInOwnView &&
      this.#store.view.from_elsewhere.includes(id)
    );
  }

  /**
   * Brings a highlight into sight, from whichever piece, sheet or view has it.
   * @param {Note} note
   * @returns {Promise<boolean>} Whether it was found.
   */
  async goTo({ id, view, section }) {
    await this.paint();
    if (!this.places?.has(id) && view !== viewOf(this.#page.file)) await this.#show(FILES[view]);
    if (!this.places?.has(id) && section && !this.#store.view.from_elsewhere.includes(id))
      await this.#show(section);
    const scope = this.#scope();
    const other =
      scope && [...scope.before, ...scope.after].find(({ part }) => part === this.places?.get(id)?.part);
    if (other) await this.#show(other.file_name);
    const pieces = this.#scope()?.pieces;
    const piece = pieces?.all[this.places?.get(id)?.piece ?? -1];
    if (pieces && piece) {
      pieces.pinned = piece;
      await pieces.load(piece);
    }
    await this.paint();
    const marks = this.marks.of(id);
    if (marks.length === 0) return false;
    reveal(marks[0]);
    const range = marks[0].ownerDocument.createRange();
    range.selectNodeContents(marks[0].firstChild ?? marks[0]);
    scrollTo(range);
    for (const mark of marks) flash(mark);
    return true;
  }

  /** @param {string} file */
  async #show(file) {
    await this.#page.go(file);
    await this.paint();
  }
}

/** @param {HTMLElement} mark An animation could not change its style, which is all important. */
function flash(mark) {
  mark.style.setProperty("outline", "2px solid #0a64d6", "important");
  setTimeout(() => mark.style.setProperty("outline", "none", "important"), 900);
}
