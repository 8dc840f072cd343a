// Paints highlights by putting elements around their text. Safari before 17.2 has no other way, and only an
// element can take a click in a page where no listener fires.

/** @import { Stretch } from "../page/page-text.js" */
/** @import { Note } from "../types.js" */

import { COLOURS, FOLD_CONTROL } from "../constants.js";
import { HIGHLIGHT } from "../page/frames.js";

const HTML = "http://www.w3.org/1999/xhtml";
/** A click on one of these is its own. */
const CONTROL = `a[href], button, summary, label, [${FOLD_CONTROL}]`;

export class Marks {
  /** @type {Map<string, HTMLElement[]>} By the id of their note. */
  #elements = new Map();
  /** @type {WeakMap<Element, string>} */
  #ids = new WeakMap();
  /** @type {WeakMap<Element, string>} What each was last given, so that a thousand are not styled anew for one change. */
  #looks = new WeakMap();

  /** @type {(mark: Element | null | undefined) => string | undefined} */
  idOf(mark) {
    return mark ? this.#ids.get(mark) : undefined;
  }

  /** @type {(id: string) => HTMLElement[]} Those that are in a page now, in the order of their text. */
  of(id) {
    const all = (this.#elements.get(id) ?? []).filter(
      (mark) => mark.isConnected && mark.ownerDocument.defaultView,
    );
    return all.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  }

  /**
   * Paints what is not painted yet.
   * @param {Map<string, Stretch[]>} wanted By the id of each note.
   * @returns {boolean} Whether any node has changed.
   */
  add(wanted) {
    /** @type {Map<Text, { id: string, start: number, end: number }[]>} */
    const byNode = new Map();
    for (const [id, stretches] of wanted) {
      for (const { node, start, end } of [...stretches, ...spacesBetween(stretches)]) {
        const canHold = (node.parentElement?.namespaceURI ?? HTML) === HTML;
        if (canHold && start < end && !this.#holds(id, node))
          byNode.set(node, [...(byNode.get(node) ?? []), { id, start, end }]);
      }
    }
    // All reading comes before any writing, or each node would cost a new layout.
    const inRows = [...byNode.keys()].filter(
      ({ parentElement }) => parentElement && /flex|grid|box/.test(getComputedStyle(parentElement).display),
    );
    // In a flex box the pieces of a text would each become an item.
    for (const node of inRows) wrap(node, "mhtml-text").style.all = "unset";
    for (const [node, all] of byNode) {
      const cuts = [...new Set(all.flatMap(({ start, end }) => [start, end]))].filter(
        (cut) => cut < node.length,
      );
      for (const cut of cuts.sort((a, b) => b - a)) {
        const piece = cut > 0 ? node.splitText(cut) : node;
        for (const { id } of all.filter(({ start, end }) => start <= cut && cut < end)) this.#mark(piece, id);
      }
    }
    return byNode.size > 0;
  }

  /** @type {(id: string, node: Node) => boolean} */
  #holds(id, { parentElement: up }) {
    return up?.localName === HIGHLIGHT && (this.#ids.get(up) === id || this.#holds(id, up));
  }

  /** @type {(node: Text, id: string) => void} */
  #mark(node, id) {
    const mark = wrap(node, HIGHLIGHT);
    mark.role = "mark";
    if (!mark.closest(CONTROL)) mark.tabIndex = -1;
    this.#ids.set(mark, id);
    this.#elements.set(id, this.#elements.get(id) ?? []);
    this.#elements.get(id)?.push(mark);
  }

  /**
   * Gives each highlight its note's colour, and takes away those that have no note any more.
   * @param {Map<string, Note>} notes
   * @returns {boolean} Whether any node has gone.
   */
  show(notes) {
    let hasChanged = false;
    for (const [id, all] of this.#elements) {
      const [note, marks] = [
        notes.get(id),
        all.filter((mark) => mark.isConnected && mark.ownerDocument.defaultView),
      ];
      for (const mark of marks) {
        if (note) this.#style(mark, note);
        else mark.replaceWith(...mark.childNodes);
      }
      hasChanged ||= !note && marks.length > 0;
      if (note) this.#elements.set(id, marks);
      else this.#elements.delete(id);
    }
    return hasChanged;
  }

  /** @type {(mark: HTMLElement, note: Note) => void} */
  #style(mark, { colour, text }) {
    const tip = text.slice(0, 500);
    if (this.#looks.get(mark) === colour + tip) return;
    this.#looks.set(mark, colour + tip);
    const rules = [
      "all: unset",
      `background: ${COLOURS[colour]}`,
      "color: #000",
      "-webkit-text-fill-color: #000",
      "text-shadow: none",
    ];
    // A line below tells that there is something to read.
    if (text) rules.push("box-shadow: inset 0 -2px #00000073");
    mark.style.cssText = rules.map((rule) => `${rule} !important`).join(";");
    mark.title = tip;
  }
}

/** @type {(node: Text, name: string) => HTMLElement} */
function wrap(node, name) {
  const around = node.ownerDocument.createElement(name);
  node.replaceWith(around);
  around.append(node);
  return around;
}

/**
 * A space between two links is no run of the text, and would be a gap in the colour.
 * @param {Stretch[]} stretches
 * @returns {Stretch[]}
 */
function spacesBetween(stretches) {
  return stretches.slice(0, -1).flatMap(({ node, end }) => {
    /** @type {Node} */
    let last = node;
    while (
      !last.nextSibling &&
      last.parentElement &&
      getComputedStyle(last.parentElement).display === "inline"
    )
      last = last.parentElement;
    const next = /** @type {Text | null} */ (last.nextSibling);
    const isSpace = end === node.length && next?.nodeType === Node.TEXT_NODE && next.data === " ";
    const following = next?.nextElementSibling;
    return isSpace && following && getComputedStyle(following).display === "inline"
      ? [{ node: next, start: 0, end: 1 }]
      : [];
  });
}
