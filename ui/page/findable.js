// Findable text, as the library's `base/findable/text.rs` defines it, with the nodes that it comes from.

const SPACE = /\p{White_Space}/u;
const UNSEEN = /[\p{Cc}\u00ad\ufeff\u202a-\u202e\u2066-\u2069]/u;
const UNSEEN_BUT_NO_SPACE = new RegExp(`(?!${SPACE.source})${UNSEEN.source}`, "gu");
const SPACES = new RegExp(`${SPACE.source}+`, "gu");

/**
 * What one text node adds.
 * @typedef {object} Run
 * @property {Text} node
 * @property {string} text
 * @property {number} start Where it stands in the whole text.
 * @property {boolean} followsGap Whether white space at the node's start was left out.
 * @property {number[]} [offsets] Where each unit of the text stands in the node, once that is needed.
 */

/** @type {(text: string) => string} */
export const collapsed = (text) => text.replace(UNSEEN_BUT_NO_SPACE, "").replace(SPACES, " ");

/** @type {(before: string, raised: string) => boolean} Whether raised text is the mark of a note and no exponent. */
export const isNoteMark = (before, raised) =>
  raised.startsWith("[") ||
  (/^[\d[\],\-–* †‡]*$/.test(raised) && /(\p{Alphabetic}{3}|[.,;:”"。])$/u.test(before));

/** @type {(between: string) => boolean} Whether two ruby readings with this between them belong to one word. */
export const isWithinWord = (between) => /^\p{Alphabetic}{0,2}$/u.test(between);

export class FindableText {
  /** @type {Run[]} */
  runs = [];
  /** @type {string[]} */
  #pieces = [];
  length = 0;
  /** The end of the text, which is all that its rules look back at. */
  end = "";

  /** @returns {string} */
  toString() {
    return this.#pieces.join("").replace(/\n$/, "");
  }

  get #endsWithGap() {
    return this.length === 0 || /[ \n]$/.test(this.end);
  }

  /** @param {string} text */
  #append(text) {
    const REMEMBERED = 8;
    this.#pieces.push(text);
    this.length += text.length;
    this.end = (this.end + text.slice(-REMEMBERED)).slice(-REMEMBERED);
  }

  /** @param {Text} node */
  push(node) {
    const [followsGap, whole] = [this.#endsWithGap, collapsed(node.data)];
    const text = followsGap && whole.startsWith(" ") ? whole.slice(1) : whole;
    if (!text) return;
    if (text !== " ") this.runs.push({ node, text, start: this.length, followsGap });
    this.#append(text);
  }

  pushSpace() {
    if (!this.#endsWithGap) this.#append(" ");
  }

  endBlock() {
    if (this.end.endsWith(" ")) {
      const [latest, run] = [this.#pieces.pop() ?? "", this.runs.at(-1)];
      if (run && run.start + run.text.length === this.length) run.text = run.text.slice(0, -1);
      this.length -= latest.length;
      this.#append(`${latest.slice(0, -1)}\n`);
    } else if (!this.#endsWithGap) {
      this.#append("\n");
    }
  }
}

/**
 * @param {Run} run
 * @returns {(offset: number) => number} Where a unit of the run's text stands in its node.
 */
export function offsetsInNode(run) {
  if (run.text === run.node.data) return (offset) => offset;
  run.offsets ??= keptOffsets(run);
  const { node, offsets } = run;
  return (offset) => offsets[offset] ?? node.length;
}

/** @type {(run: Run) => number[]} */
function keptOffsets({ node: { data }, followsGap }) {
  const offsets = [];
  let isInGap = followsGap;
  for (let at = 0; at < data.length; at++) {
    const isSpace = SPACE.test(data[at]);
    if (isSpace ? isInGap : UNSEEN.test(data[at])) continue;
    offsets.push(at);
    isInGap = isSpace;
  }
  return offsets;
}
