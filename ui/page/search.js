// Finds a phrase in all of an archive: in the page, in its pieces that are not loaded, and in the
// other sections. What is not in the webview is counted from its text, and is fetched when its turn comes.

/** @import { Section } from "../types.js" */
/** @import { Piece, Pieces } from "./pieces.js" */

import * as backend from "../backend.js";
import { Finder, MOST_MATCHES } from "./finder.js";
import { PageText } from "./page-text.js";
import { countIn, patternOf } from "./phrase.js";

/**
 * @typedef {object} Scope
 * @property {number} id The archive's.
 * @property {Document} page
 * @property {string} file The name of the section that it shows.
 * @property {Pieces} pieces
 * @property {Section[]} before The sections in other files that come before this one.
 * @property {Section[]} after
 * @property {(file: string) => Promise<void>} go Shows another file.
 */

/** @typedef {{ count: number, match?: number, piece?: Piece, section?: Section }} Stop */

export class Search {
  #finder = new Finder();
  /** @type {RegExp | null} */
  #pattern = null;
  /** @type {number[]} */
  #inPieces = [];
  /** @type {Map<number, number>} By the section's part. */
  #inSections = new Map();
  /** @type {WeakSet<Piece>} Those whose matches turned out to be hidden. */
  #emptied = new WeakSet();
  /** @type {Document | undefined} The page that the pieces were counted for. */
  #counted;
  #scope;

  /** @param {() => Scope | null} scope */
  constructor(scope) {
    this.#scope = scope;
  }

  /** @param {string} phrase */
  async start(phrase) {
    this.stop();
    const pattern = phrase.trim() ? patternOf(phrase) : null;
    this.#pattern = pattern;
    this.mark();
    const isQuick = this.#finder.matches.length > 0 && this.#scope()?.pieces.all.length === 0;
    if (isQuick) this.#choose(0);
    else this.#finder.closeFolds();
    await this.count();
    if (this.#pattern === pattern && !isQuick) await this.step(1);
  }

  /**
   * Starts at the match that stands in one of `passages`, which are tried in turn. With none of them
   * in the archive it starts at the first match.
   * @param {string} phrase
   * @param {string[]} passages
   */
  async startWithin(phrase, passages) {
    for (const passage of passages) {
      const [work, pattern] = [this.start(passage), this.#pattern];
      await work;
      if (this.#pattern !== pattern) return;
      const found = this.#finder.matches[this.#finder.current]?.[0];
      if (!found) continue;
      const { startContainer: place, startOffset: offset } = found;
      this.stop();
      this.#pattern = patternOf(phrase);
      this.mark();
      const at = this.#finder.matches.findIndex(([{ startContainer, startOffset }]) =>
        startContainer === place ? startOffset >= offset : comesBefore(place, startContainer),
      );
      if (at < 0) continue;
      this.#choose(at);
      return this.count();
    }
    return this.start(phrase);
  }

  stop() {
    this.#finder.reset();
    [this.#pattern, this.#inPieces, this.#counted] = [null, [], undefined];
    [this.#inSections, this.#emptied] = [new Map(), new WeakSet()];
  }

  /** The reader has done with finding, and goes on where that has led. */
  end() {
    this.stop();
    this.#finder.leaveOpen();
  }

  /** @returns {Range | null} */
  get currentMatch() {
    const ranges = this.#finder.matches[this.#finder.current];
    const [whole, last] = [ranges?.[0].cloneRange(), ranges?.at(-1)];
    if (last) whole.setEnd(last.endContainer, last.endOffset);
    return whole ?? null;
  }

  /** @returns {boolean} Whether what the page hides has the phrase. */
  get isInHiddenText() {
    const [page, pattern] = [this.#scope()?.page, this.#pattern];
    if (!page || !pattern) return false;
    return (
      this.#inPieces.some((count) => count > 0) ||
      new PageText(page.documentElement, { hasHidden: true }).find(pattern, 1).length > 0
    );
  }

  /** Marks the matches again, as the page has changed. */
  mark() {
    this.#finder.search(this.#scope()?.page, this.#pattern);
  }

  /** Counts in what has not been counted yet. */
  async count() {
    const [scope, pattern, inSections] = [this.#scope(), this.#pattern, this.#inSections];
    if (!scope || !pattern) return;
    const isWanted = () => this.#pattern === pattern;
    if (this.#counted !== scope.page) {
      this.#inPieces = [];
      const counts = await scope.pieces.count(pattern, isWanted);
      if (isWanted()) [this.#inPieces, this.#counted] = [counts, scope.page];
    }
    for (const { part } of [...scope.after, ...scope.before]) {
      if (isWanted() && !inSections.has(part))
        inSections.set(part, countIn(await backend.partText(scope.id, part), pattern));
    }
  }

  /** @returns {Stop[]} In reading order. */
  #stops() {
    const scope = this.#scope();
    if (!scope) return [];
    const inSection = (/** @type {Section} */ section) => ({
      section,
      count: this.#inSections.get(section.part) ?? 0,
    });
    const away = scope.pieces.all.filter(
      (piece) => !piece.ends && this.#inPieces[piece.number] > 0 && !this.#emptied.has(piece),
    );
    const inPiece = (/** @type {Piece} */ piece) => ({ piece, count: this.#inPieces[piece.number] });
    /** @type {Stop[]} */
    const stops = scope.before.map(inSection);
    let next = 0;
    for (const [match, [range]] of this.#finder.matches.entries()) {
      while (away[next] && comesBefore(away[next].mark, range.startContainer))
        stops.push(inPiece(away[next++]));
      stops.push({ match, count: 1 });
    }
    return [...stops, ...away.slice(next).map(inPiece), ...scope.after.map(inSection)].filter(
      ({ count }) => count > 0,
    );
  }

  /** @returns {{ current: number, total: number, isCut: boolean }} `current` counts from 1, and is 0 for none. */
  get tally() {
    let [current, total] = [0, 0];
    for (const { count, match } of this.#stops()) {
      total += count;
      if (match === this.#finder.current) current = total;
    }
    return { current, total, isCut: this.#finder.matches.length === MOST_MATCHES };
  }

  /** @param {1 | -1} direction */
  async step(direction) {
    const pattern = this.#pattern;
    let isEntering = this.#finder.current < 0;
    for (let scope = this.#scope(); scope && this.#pattern === pattern; scope = this.#scope()) {
      const stops = direction > 0 ? this.#stops() : this.#stops().reverse();
      const passed = direction > 0 ? scope.before : scope.after;
      const at = isEntering
        ? stops.findIndex(({ section }) => !section || !passed.includes(section))
        : stops.findIndex(({ match }) => match === this.#finder.current) + 1;
      if (stops.length === 0) return;
      const { match, piece, section } = stops[Math.max(at, 0) % stops.length];
      if (match !== undefined) return this.#choose(match);
      if (piece) {
        await scope.pieces.load(piece);
        this.mark();
        if (!this.#finder.matches.some(([range]) => piece.range.intersectsNode(range.startContainer)))
          this.#emptied.add(piece);
      } else if (section) {
        await scope.go(section.file_name);
        this.#finder.reset();
        this.mark();
        await this.count();
        if (this.#stops().every((stop) => stop.section)) this.#inSections.set(section.part, 0);
        isEntering = true;
      }
    }
  }

  /** @param {number} match */
  #choose(match) {
    this.#finder.choose(match);
    const pieces = this.#scope()?.pieces;
    if (pieces) pieces.pinned = pieces.holding(this.#finder.matches[match][0].startContainer) ?? null;
  }
}

/** @type {(a: Node, b: Node) => boolean} */
function comesBefore(a, b) {
  const position = a.compareDocumentPosition(b);
  return (
    !(position & Node.DOCUMENT_POSITION_DISCONNECTED) && Boolean(position & Node.DOCUMENT_POSITION_FOLLOWING)
  );
}
