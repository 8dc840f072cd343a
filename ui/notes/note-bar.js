// The small bar beside a selection. Beside a highlight it also has the note.

/** @import { Colour, Note } from "../types.js" */
/** @import { NoteStore } from "./note-store.js" */

import { COLOURS } from "../constants.js";
import { byId, element } from "../dom.js";
import { placeBeside } from "../page/beside.js";
import { NoteField } from "./note-field.js";

export class NoteBar {
  /** @type {string | null} That of the note which is being edited. */
  id = null;
  #root = byId("note-bar");
  #text = byId("note-text", HTMLTextAreaElement);
  #field;

  /**
   * @param {NoteStore} store
   * @param {(colour: Colour) => void} onColour
   */
  constructor(store, onColour) {
    this.#field = new NoteField(this.#text, store);
    for (const [colour, value] of Object.entries(COLOURS)) {
      const name = colour[0].toUpperCase() + colour.slice(1);
      const swatch = element("button", {
        type: "button",
        class: "swatch",
        "aria-label": name,
        title: name,
        "data-colour": colour,
      });
      swatch.style.setProperty("--colour", value);
      swatch.addEventListener("click", () => onColour(/** @type {Colour} */ (colour)));
      byId("note-colours").append(swatch);
    }
    // The page keeps its focus, and so its selection stays in sight.
    this.#root.addEventListener(
      "mousedown",
      (event) => event.target === this.#text || event.preventDefault(),
    );
  }

  get isOpen() {
    return !this.#root.hidden;
  }

  get hasFocus() {
    return this.#root.contains(document.activeElement);
  }

  /** @param {Note | null} note Null for a selection that is no highlight yet. */
  show(note) {
    [this.id, this.#root.hidden] = [note?.id ?? null, false];
    this.#root.classList.toggle("editing", note !== null);
    for (const swatch of byId("note-colours").children)
      swatch.ariaPressed = note && String(swatch.getAttribute("data-colour") === note.colour);
    if (note) this.#field.show(note);
  }

  focus() {
    this.#text.focus();
  }

  hide() {
    [this.id, this.#root.hidden] = [null, true];
  }

  /**
   * @param {DOMRect} box
   * @param {DOMRect} room
   */
  placeAt(box, room) {
    placeBeside(this.#root, box, room);
  }
}
