// What the user does with highlights: makes one of a selection, opens it, changes it and takes it back.

/** @import { PageView } from "../page/page-view.js" */
/** @import { Scope } from "../page/search.js" */
/** @import { Colour, Note } from "../types.js" */

import { byId } from "../dom.js";
import { PRESSED, windowsFrom } from "../page/frames.js";
import { inOwnWindow, selectedRange } from "../page/selection.js";
import { NotesView } from "../panel/notes-view.js";
import { Highlights, readShown, viewOf } from "./highlights.js";
import { NoteBar } from "./note-bar.js";
import { NoteStore } from "./note-store.js";

/**
 * @typedef {object} Surroundings
 * @property {PageView} page
 * @property {() => Scope | null} scope What is shown, or null while no page is ready or a preview lies over it.
 * @property {() => Range | null} match The current one of Find, which can be highlighted without a mouse.
 * @property {() => void} onNewNodes Text nodes of the page have been split.
 * @property {(text: string) => void} say
 */

export class Notes {
  store = new NoteStore(() => this.#update());
  #bar = new NoteBar(this.store, (colour) => this.#choose(colour));
  /** @type {Colour} The latest that was chosen. */
  #colour = "yellow";
  /** @type {HTMLElement | null} The button in the list that the bar stands at, if it is not at the highlight. */
  #opener = null;
  /** @type {Range | null} A selection whose bar the user has closed. */
  #dismissed = null;
  /** @type {string | null} */
  #notice = null;
  #around;
  #highlights;
  #list;

  /** @param {Surroundings} around */
  constructor(around) {
    this.#around = around;
    this.#highlights = new Highlights(this.store, around.page, around.scope, (hasNewNodes) => {
      if (hasNewNodes) around.onNewNodes();
      this.#list.update();
    });
    /** @type {NotesView} */
    this.#list = new NotesView(byId("notes"), this.store, this.#highlights, {
      go: (note) => this.goTo(note),
      edit: (note, opener) => this.#open(note.id, opener),
      remove: (note) => this.remove(note.id),
    });
    byId("note-remove").addEventListener("click", () => this.remove(this.#bar.id));
    byId("note-done").addEventListener("click", () => this.close());
    document.addEventListener("pointerdown", (event) => {
      if (this.#bar.id && !event.composedPath().includes(byId("note-bar"))) this.#bar.hide();
    });
  }

  get isOpen() {
    return this.#bar.isOpen;
  }

  /** A page, a frame or a piece has come or gone. */
  forgetText() {
    this.#highlights.forgetText();
  }

  #update() {
    const { notice } = this.store.view;
    if (notice && notice !== this.#notice) this.#around.say(notice);
    this.#notice = notice;
    this.#highlights.update();
    const edited = this.store.byId.get(this.#bar.id ?? "");
    if (edited) this.#bar.show(edited);
    else if (this.#bar.id) this.close();
  }

  look() {
    this.#highlights.look();
    this.#list.look();
    const { frame } = this.#around.page;
    const pages = [...windowsFrom(frame?.contentWindow)].map(({ view }) => view.document);
    const isInPage = document.activeElement === frame;
    // The button of the mouse is still down.
    if (pages.some((page) => page.documentElement?.matches(PRESSED))) return this.#bar.hide();
    const range = isInPage ? this.#selected() : null;
    const clicked = /** @type {HTMLElement | undefined} */ (
      pages.map(focusIn).find((node) => this.#highlights.marks.idOf(node))
    );
    if (clicked && isInPage && !range) {
      clicked.blur();
      this.#open(this.#highlights.marks.idOf(clicked));
    } else if (range && !isSame(range, this.#dismissed)) this.#bar.show(null);
    else if (isInPage || !this.#bar.hasFocus) this.#bar.hide();
    if (!range) this.#dismissed = null;
    if (this.#bar.isOpen) this.#placeBar();
  }

  /** @returns {Range | null} */
  #selected() {
    const range = this.#around.scope() && selectedRange(this.#around.page.frame);
    return range && range.startContainer.ownerDocument !== document ? range : null;
  }

  #placeBar() {
    const target = this.#bar.id
      ? (this.#opener ?? this.#highlights.marks.of(this.#bar.id).at(-1))
      : this.#selected();
    const box = [...(target?.getClientRects() ?? [])].filter(({ width }) => width > 0).at(-1);
    const page = target && ("startContainer" in target ? target.startContainer : target).ownerDocument;
    const room = (this.#opener && this.#bar.id ? document.body : byId("page")).getBoundingClientRect();
    const own = box && inOwnWindow(box, page ?? null);
    if (!this.#bar.id && (!own || own.bottom < room.top || own.top > room.bottom)) this.#bar.hide();
    else this.#bar.placeAt(own ?? room, room);
  }

  /** @param {Colour} colour */
  async #choose(colour) {
    this.#colour = colour;
    if (this.#bar.id) await this.store.edit({ name: "set_colour", id: this.#bar.id, colour });
    else await this.highlight();
  }

  /** @returns {Promise<string | null>} The id of the highlight that has been made of the selection. */
  async highlight() {
    const [scope, range] = [this.#around.scope(), this.#selected() ?? this.#around.match()];
    const { read, shown } = scope && range ? readShown(scope) : {};
    const offsets = range && read?.offsetsOf(range);
    if (!scope || !shown || !offsets) {
      this.#around.say("Select some text to highlight it, or go to it with Find.");
      return null;
    }
    const view = viewOf(shown.file);
    const section = view === "page" ? scope.file : null;
    const id = await this.store.edit({
      name: "highlight",
      shown,
      offsets,
      colour: this.#colour,
      view,
      section,
    });
    range.startContainer.ownerDocument?.getSelection()?.removeAllRanges();
    await this.#highlights.paint();
    return id;
  }

  /** @returns {Promise<boolean>} False if nothing is selected that a note could be about. */
  async addNote() {
    if (!this.#selected() && !this.#around.match()) return false;
    this.#open(await this.highlight());
    return true;
  }

  /** @param {Element | null} mark */
  edit(mark) {
    this.#open(this.#highlights.marks.idOf(mark));
  }

  /**
   * @param {string | null | undefined} id
   * @param {HTMLElement | null} [opener]
   */
  #open(id, opener = null) {
    const note = this.store.byId.get(id ?? "");
    if (!note) return;
    this.#opener = opener;
    this.#bar.show(note);
    this.#placeBar();
    this.#bar.focus();
  }

  /** Hands the keys back to where they were. */
  close() {
    const [opener, hadFocus] = [this.#bar.id ? this.#opener : null, this.#bar.hasFocus];
    this.#dismissed = this.#selected()?.cloneRange() ?? null;
    this.#bar.hide();
    if (hadFocus && opener?.isConnected) opener.focus();
    else if (hadFocus) this.#around.page.focus();
  }

  /** @param {Element | string | null} which A highlight in the page, or an id. */
  async remove(which) {
    const id = typeof which === "string" ? which : this.#highlights.marks.idOf(which);
    const hasText = Boolean(this.store.byId.get(id ?? "")?.text);
    if (id) await this.store.edit({ name: "remove", id });
    if (hasText) this.#around.say("The note was removed. Edit > Undo brings it back.");
  }

  /** @param {"undo" | "redo"} name In a field it goes for what was typed there. */
  async undo(name) {
    if (document.activeElement?.matches("input, textarea")) document.execCommand(name);
    else if (this.store.id) await this.store.edit(name === "undo" ? { name } : { name: "redo" });
  }

  /** @param {Note} note */
  async goTo(note) {
    if (note.quote && !(await this.#highlights.goTo(note)))
      this.#around.say("The archive no longer has these words.");
  }
}

/** @type {(root: Document | ShadowRoot) => Element | null} */
const focusIn = ({ activeElement: node }) => (node?.shadowRoot && focusIn(node.shadowRoot)) ?? node;

/** @type {(one: Range, other: Range | null) => boolean} */
const isSame = (one, other) =>
  one.startContainer === other?.startContainer &&
  one.endContainer === other.endContainer &&
  one.startOffset === other.startOffset &&
  one.endOffset === other.endOffset;
