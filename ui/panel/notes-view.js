// The Notes tab: the note on the whole archive, and the highlights in the order of the page.

/** @import { Highlights } from "../notes/highlights.js" */
/** @import { NoteStore } from "../notes/note-store.js" */
/** @import { Note } from "../types.js" */

import { COLOURS } from "../constants.js";
import { button, byId, element } from "../dom.js";
import { NoteField } from "../notes/note-field.js";

/** In characters. */
const LONGEST_SHOWN = 600;

/**
 * @typedef {object} NoteActions
 * @property {(note: Note) => void} go
 * @property {(note: Note, opener: HTMLElement) => void} edit
 * @property {(note: Note) => void} remove
 */

export class NotesView {
  /** @type {Map<string, { item: HTMLElement, look: string }>} By the id of the note, so that one keeps the focus while others change. */
  #items = new Map();
  #list = byId("notes-list");
  #isOutdated = true;
  #root;
  #store;
  #highlights;
  #actions;
  #general;

  /**
   * @param {HTMLElement} root
   * @param {NoteStore} store
   * @param {Highlights} highlights
   * @param {NoteActions} actions
   */
  constructor(root, store, highlights, actions) {
    this.#root = root;
    this.#store = store;
    this.#highlights = highlights;
    this.#actions = actions;
    this.#general = new NoteField(byId("notes-general", HTMLTextAreaElement), store);
  }

  update() {
    this.#general.show(this.#store.view.notes.find(({ quote }) => !quote));
    this.#isOutdated = true;
    this.look();
  }

  /** The list is made only while it is in sight. */
  look() {
    if (!this.#isOutdated || this.#root.offsetParent === null) return;
    this.#isOutdated = false;
    const { notes, notice } = this.#store.view;
    const general = notes.find(({ quote }) => !quote);
    const order = new Map([...(this.#highlights.places?.keys() ?? [])].map((id, at) => [id, at]));
    const rank = (/** @type {Note} */ { id, quote }) => (quote ? (order.get(id) ?? notes.length) : -1);
    const listed = notes.filter((note) => note !== general).sort((a, b) => rank(a) - rank(b));
    const items = listed.map((note) => this.#itemOf(note));
    const kept = new Set(items);
    const lostFocus = [...this.#list.children].findIndex(
      (item) => item.contains(document.activeElement) && !kept.has(/** @type {HTMLElement} */ (item)),
    );
    for (const [id, { item }] of this.#items) {
      if (kept.has(item)) continue;
      item.remove();
      this.#items.delete(id);
    }
    let next = this.#list.firstElementChild;
    for (const item of items) {
      if (item === next) next = item.nextElementSibling;
      else this.#list.insertBefore(item, next);
    }
    if (lostFocus >= 0)
      ((items[lostFocus] ?? items.at(-1))?.querySelector("button") ?? byId("tab-notes")).focus();
    byId("notes-empty").hidden = listed.length > 0;
    [byId("notes-notice").hidden, byId("notes-notice").textContent] = [!notice, notice ?? ""];
  }

  /** @type {(note: Note) => HTMLElement} */
  #itemOf(note) {
    const isLost = this.#highlights.isLost(note);
    const known = this.#items.get(note.id) ?? { item: this.#newItem(note.id), look: "" };
    const look = JSON.stringify([note.colour, note.text, isLost]);
    if (known.look !== look) {
      known.item.style.setProperty("--colour", COLOURS[note.colour]);
      known.item.firstElementChild?.replaceChildren(
        element("span", { class: "quote", dir: "auto" }, note.quote?.exact.slice(0, LONGEST_SHOWN) ?? ""),
        element("span", { class: "lost" }, isLost ? "Not found in this save" : ""),
        element("span", { class: "comment", dir: "auto" }, note.text.slice(0, LONGEST_SHOWN)),
      );
    }
    this.#items.set(note.id, { item: known.item, look });
    return known.item;
  }

  /** @type {(id: string) => HTMLElement} */
  #newItem(id) {
    /** @type {(act: (note: Note) => void) => void} */
    const withNote = (act) => {
      const note = this.#store.byId.get(id);
      if (note) act(note);
    };
    const go = button("quiet passage", "", () => withNote(this.#actions.go));
    /** @type {HTMLElement} */
    const edit = button("quiet edit", "Edit", () => withNote((note) => this.#actions.edit(note, edit)));
    const item = element("li", {}, go, edit);
    item.addEventListener("keydown", ({ key, altKey }) => {
      const next = { ArrowDown: item.nextElementSibling, ArrowUp: item.previousElementSibling }[key];
      if (!altKey) next?.querySelector("button")?.focus();
      if (key === "Delete" || key === "Backspace") withNote(this.#actions.remove);
    });
    return item;
  }
}
