// A visit to a search hit, which leaves the remembered place alone until the user reads on from there.

export class Visit {
  hasArrived = false;
  /** @type {string | null} Where the search has left the page. */
  #place = null;
  #isSearching;

  /** @param {() => boolean} isSearching */
  constructor(isSearching) {
    this.#isSearching = isSearching;
  }

  /**
   * @param {string} place Where the page is now.
   * @returns {boolean}
   */
  isOverAt(place) {
    this.#place = this.hasArrived && !this.#isSearching() ? (this.#place ?? place) : null;
    return this.#place !== null && this.#place !== place;
  }
}
