// The bar above a clean copy, with its two tools. The app makes the copy anew for each change.

/** @import { PageView } from "../page/page-view.js" */
/** @import { CopyChange, DocumentView } from "../types.js" */

import * as backend from "../backend.js";
import { byId } from "../dom.js";
import { placeBeside } from "../page/beside.js";
import { PRESSED } from "../page/frames.js";
import { inOwnWindow, selectedRange } from "../page/selection.js";
import { BoxPicker } from "./box-picker.js";
import { pointsOf } from "./points.js";

const HINTS = {
  boxes: "Click a box or a picture to remove it.",
  words: "Select words to black them out.",
};

export class CleanBar {
  /** @type {DocumentView | null} Null while the window shows no clean copy. */
  #open = null;
  /** @type {keyof typeof HINTS} */
  #tool = "boxes";
  /** Changes are made one after the other, each to the copy that the last has made. */
  #changes = Promise.resolve();
  #text = byId("clean-text", HTMLInputElement);
  #wordsBar = byId("words-choice");
  #page;
  #picker;
  #say;

  /**
   * @param {PageView} page
   * @param {(text: string) => void} say
   */
  constructor(page, say) {
    this.#page = page;
    this.#say = say;
    this.#picker = new BoxPicker(page, (name) => this.change({ add: { remove_box: name } }));
    for (const tool of /** @type {const} */ (["boxes", "words"])) {
      byId(`clean-${tool}`).addEventListener("click", () => {
        this.#take(tool);
        this.#focus();
      });
    }
    byId("clean-undo").addEventListener("click", () => this.change("undo"));
    byId("clean-redo").addEventListener("click", () => this.change("redo"));
    byId("clean-origin").addEventListener("change", () => this.change("toggle_origin"));
    byId("clean-save").addEventListener("click", async () => {
      this.#blackOutTyped();
      await this.#changes;
      if (!this.#text.value.trim()) backend.showContextMenu("clean_forms");
    });
    this.#text.addEventListener(
      "keydown",
      ({ key, isComposing }) => key === "Enter" && !isComposing && this.#blackOutTyped(),
    );
    byId("words-everywhere").addEventListener("click", () => this.#blackOutSelected(true));
    byId("words-here").addEventListener("click", () => this.#blackOutSelected(false));
    // The page keeps its focus, and so its selection.
    this.#wordsBar.addEventListener("mousedown", (event) => event.preventDefault());
  }

  get isOpen() {
    return this.#open !== null;
  }

  /** @param {DocumentView | null} open */
  update(open) {
    const before = this.#open;
    this.#open = open?.is_clean_copy ? open : null;
    byId("clean-bar").hidden = !this.#open;
    document.body.classList.toggle("is-cleaning", this.isOpen);
    if (before?.id !== this.#open?.id) this.#picker.clear();
    this.#take(before ? this.#tool : "boxes");
    if (!before) this.#text.value = "";
    if (!before && this.#open) this.#focus();
    const cleaning = this.#open?.cleaning;
    byId("clean-save", HTMLButtonElement).disabled = !this.#open?.page;
    if (!cleaning) return;
    byId("clean-undo", HTMLButtonElement).disabled = !cleaning.can_undo;
    byId("clean-redo", HTMLButtonElement).disabled = !cleaning.can_redo;
    byId("clean-origin", HTMLInputElement).checked = cleaning.has_origin;
    byId("clean-warnings").textContent = cleaning.warnings;
  }

  look() {
    const range = this.#selected();
    const isDragging = range?.startContainer.ownerDocument?.documentElement.matches(PRESSED);
    this.#wordsBar.hidden = !range || Boolean(isDragging);
    if (this.#open) this.#picker.look();
    if (!range) return;
    const box = inOwnWindow(range.getBoundingClientRect(), range.startContainer.ownerDocument);
    placeBeside(this.#wordsBar, box, byId("page").getBoundingClientRect());
  }

  /**
   * @param {CopyChange} change
   * @param {() => void} [onDone]
   */
  change(change, onDone) {
    this.#changes = this.#changes.then(async () => {
      document.body.classList.add("is-changing");
      try {
        const { document: open } = await backend.windowState();
        await backend.changeCopy(open?.id ?? 0, change);
        onDone?.();
      } catch (reason) {
        const problem = backend.problemOf(/** @type {Error} */ (reason));
        if (problem) this.#say(problem);
      }
      document.body.classList.remove("is-changing");
    });
  }

  /** @param {keyof typeof HINTS} tool */
  #take(tool) {
    this.#tool = tool;
    for (const own of Object.keys(HINTS)) byId(`clean-${own}`).ariaPressed = String(own === tool);
    byId("clean-hint").textContent = HINTS[tool];
    this.#picker.setOn(this.isOpen && tool === "boxes" && this.#open?.phase.name !== "failed");
  }

  #focus() {
    if (this.#tool === "boxes") this.#picker.focus();
    else this.#page.focus();
  }

  /** @returns {Range | null} */
  #selected() {
    const range = this.#open && this.#tool === "words" ? selectedRange(this.#page.frame) : null;
    return range && range.startContainer.ownerDocument !== document && range.toString().trim() ? range : null;
  }

  /** A text that cannot be blacked out stays in its field. */
  #blackOutTyped() {
    const text = this.#text.value.trim();
    if (!text) return;
    this.change({ add: { redact: text } }, () => {
      if (this.#text.value.trim() === text) this.#text.value = "";
    });
  }

  /** @param {boolean} isEverywhere */
  #blackOutSelected(isEverywhere) {
    const range = this.#selected();
    if (!range) return;
    const [selection, points] = [range.startContainer.ownerDocument?.getSelection(), pointsOf(range)];
    // Unlike the range, the selection leaves out sheets and puts a break between blocks. A full stop that was caught
    // with a name would keep that from being found elsewhere.
    const text = (selection?.toString() || range.toString()).replace(
      /^[\s.,;:!?"'“”()]+|[\s.,;:!?"'“”()]+$/gu,
      "",
    );
    selection?.removeAllRanges();
    if (isEverywhere) this.change({ add: { redact: text } });
    else if (points) this.change({ add: { redact_between: points } });
    else this.#say("These words can only be blacked out everywhere.");
  }
}
