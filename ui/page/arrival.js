// Where the next page is to open: at the place that was remembered, or at the text that another view showed.

/** @import { Place } from "../types.js" */
/** @import { Passage } from "./passages.js" */
/** @import { PlaceKeeper } from "./place.js" */

/**
 * @typedef {object} ViewChange
 * @property {string} file The view that it leads to.
 * @property {Passage[] | null} passages Null at the top of a page, and empty in a page with no text.
 * @property {boolean} hasArrived
 */

export class Arrival {
  /** @type {Place | null} Where the page was left for Reader. */
  beforeReader = null;
  /** @type {ViewChange | null} The latest one, for as long as its view is shown. */
  #change = null;

  /** @param {Place | null} remembered It holds for the first page alone. */
  constructor(remembered) {
    this.remembered = remembered;
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {PlaceKeeper | null} keeper That of the view which is left.
   */
  changeView(from, to, keeper) {
    // Until the user scrolls, the place is still the one that they came from.
    const isUnmoved = this.#change?.file === from && !keeper?.hasScrolled;
    const passages = (isUnmoved ? this.#change?.passages : keeper?.passagesInSight()) ?? null;
    this.#change = { file: to, passages, hasArrived: false };
  }

  /**
   * Has to be called for each page that comes.
   * @param {string} file
   * @param {PlaceKeeper} keeper
   */
  async goToPlace(file, keeper) {
    const [remembered, change] = [this.remembered, this.#change];
    const isChange = change?.file === file && !change.hasArrived;
    [this.remembered, this.#change] = [null, isChange ? { ...change, hasArrived: true } : null];
    if (remembered?.file === file) return keeper.restore(remembered);
    if (!isChange || !change.passages) return;
    const isFound = change.passages.length > 0 && (await keeper.goTo(change.passages));
    if (!isFound && this.beforeReader?.file === file) await keeper.restore(this.beforeReader);
  }
}
