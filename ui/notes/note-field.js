// A field with the text of a note, which is saved key by key.

/** @import { Note } from "../types.js" */
/** @import { NoteStore } from "./note-store.js" */

/**
 * @typedef {object} Draft
 * @property {number} archive
 * @property {string | null} id Null for a note on the whole archive that is not there yet.
 * @property {string} saved
 * @property {string} text
 * @property {number} waiting How many saves are under way.
 */

export class NoteField {
  /** @type {Draft} */
  #draft = { archive: 0, id: null, saved: "", text: "", waiting: 0 };
  #field;
  #store;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {NoteStore} store
   */
  constructor(field, store) {
    this.#field = field;
    this.#store = store;
    field.addEventListener("input", () => this.#save());
    // A save that has failed is tried again.
    field.addEventListener("blur", () => this.#save());
  }

  /** @param {Note | undefined} note What has been typed and is not saved yet stays in the field. */
  show(note) {
    const [draft, archive, text] = [this.#draft, this.#store.id, note?.text ?? ""];
    const isSame = draft.archive === archive && (draft.id === null || !note || draft.id === note.id);
    if (isSame && (draft.waiting > 0 || draft.text !== draft.saved)) return;
    this.#draft = { archive, id: note?.id ?? null, saved: text, text, waiting: 0 };
    if (this.#field.value !== text) this.#field.value = text;
  }

  async #save() {
    const draft = this.#draft;
    if (draft.text === this.#field.value && draft.text === draft.saved) return;
    draft.text = this.#field.value;
    draft.waiting++;
    let sent = draft.saved;
    try {
      const added = await this.#store.edit(() => {
        sent = draft.text;
        return sent === draft.saved
          ? null
          : { name: "set_text", id: draft.id, before: draft.saved, text: sent };
      }, draft.archive);
      [draft.id, draft.saved] = [draft.id ?? added, sent];
    } finally {
      draft.waiting--;
    }
    // What another window has written meanwhile has been joined to it.
    if (draft === this.#draft) this.show(this.#store.byId.get(draft.id ?? ""));
  }
}
