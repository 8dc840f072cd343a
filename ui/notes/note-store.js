// The notes of the open archive, and the changes that are on their way to the app.

/** @import { Note, NoteEdit, NotesView } from "../types.js" */

import * as backend from "../backend.js";

/** @type {NotesView} */
const NONE = { revision: -1, notes: [], from_elsewhere: [], notice: null };

export class NoteStore {
  /** That of the archive, and 0 while there is none. */
  id = 0;
  view = NONE;
  /** @type {Map<string, Note>} */
  byId = new Map();
  /** @type {Promise<unknown>} Changes wait for each other, so that they arrive in their order. */
  #queue = Promise.resolve();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {number} id
   * @param {number} revision
   */
  async follow(id, revision) {
    if (id !== this.id) {
      this.id = id;
      this.#take(NONE);
    }
    if (id && revision > this.view.revision) await this.#fetch(id);
  }

  /**
   * @param {NoteEdit | (() => NoteEdit | null)} edit A function is asked only when its turn has come.
   * @param {number} [id] That of the archive, if the window may have left it.
   * @returns {Promise<string | null>} The id of the note if one was added.
   */
  edit(edit, id = this.id) {
    const done = this.#queue.then(async () => {
      const due = typeof edit === "function" ? edit() : edit;
      const added = due && (await backend.editNotes(id, due));
      if (due && id === this.id) await this.#fetch(id);
      return added;
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {number} id */
  async #fetch(id) {
    const view = await backend.notes(id);
    if (id === this.id && view.revision > this.view.revision) this.#take(view);
  }

  /** @param {NotesView} view */
  #take(view) {
    [this.view, this.byId] = [view, new Map(view.notes.map((note) => [note.id, note]))];
    this.#onChange();
  }
}
