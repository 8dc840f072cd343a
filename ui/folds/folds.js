// The folds of one document, by the marks that the library has put on their panels and controls.

import { FOLD_CONTROL, FOLD_MENU, FOLD_PANEL, FOLD_SAVED, FOLD_STRIP } from "../constants.js";
import { addStyle } from "../page/frames.js";
import { Changes } from "./changes.js";
import {
  chooseTab,
  forceOpen,
  isCutOff,
  moveState,
  sayOpen,
  tryClasses,
  uncover,
  uncoverPage,
} from "./look.js";
import { SWITCH_STYLE, Switch } from "./switch.js";

/** What a transition has still to bring about cannot be measured. A fading band is no use over an open text. */
const STYLE = `${SWITCH_STYLE}
  [${FOLD_PANEL}] { transition: none !important }
  [${FOLD_SAVED}=cut][data-mhtml-whole]::before, [${FOLD_SAVED}=cut][data-mhtml-whole]::after { background-image: none !important }`;

class Fold {
  /** @type {Element[]} */
  panels = [];
  /** @type {Element[]} */
  controls = [];
  /** @type {boolean | null} What the reader has made of it, if anything. */
  wanted = null;
  changes = new Changes();

  /** @param {Set<Fold> | null} strip All tabs of its strip so far, if it is one. */
  constructor(strip) {
    this.strip = strip?.add(this) ?? null;
  }

  /** @type {(how: string) => boolean} */
  wasSaved(how) {
    return this.panels.length > 0 && this.panels.every((panel) => panel.getAttribute(FOLD_SAVED) === how);
  }

  /** Whether it lay over the page, and has the buttons that close it. */
  get isNotice() {
    return this.wasSaved("open") && this.controls.some((control) => this.panels[0].contains(control));
  }

  get isOpen() {
    return this.wanted ?? this.wasSaved("open");
  }
}

export class Folds {
  /** @type {Map<string, Fold>} */
  #all = new Map();
  /** @type {Map<string, Set<Fold>>} */
  #strips = new Map();
  /** @type {WeakSet<Node>} The elements that have been taken in, and the roots that have our rules. */
  #known = new WeakSet();
  /** @type {Map<Element, { fold: Fold, own: Switch }>} */
  #switches = new Map();
  /** @type {Element[]} */
  #details = [];
  #openedDetails = new Changes();
  #isExpanded = false;
  #onUnsaved;

  /** @param {() => void} onUnsaved Called when a control is pressed whose panel was not saved. */
  constructor(onUnsaved) {
    this.#onUnsaved = onUnsaved;
  }

  /** @param {Element[]} elements All that the document has now, since pieces come and go. */
  take(elements) {
    this.#details = elements.filter((node) => node.localName === "details");
    const isNew = (/** @type {Element} */ node) =>
      (node.hasAttribute(FOLD_PANEL) || node.hasAttribute(FOLD_CONTROL)) && !this.#known.has(node);
    /** @type {Set<Fold>} */
    const grown = new Set();
    const controls = [];
    for (const node of elements.filter(isNew)) {
      const root = /** @type {Document | ShadowRoot} */ (node.getRootNode());
      if (!this.#known.has(root)) addStyle(root, STYLE);
      this.#known.add(root).add(node);
      for (const [mark, list] of /** @type {const} */ ([
        [FOLD_PANEL, "panels"],
        [FOLD_CONTROL, "controls"],
      ])) {
        const number = node.getAttribute(mark);
        if (number === null) continue;
        const fold = this.#all.get(number) ?? new Fold(this.#stripOf(node));
        this.#all.set(number, fold);
        grown.add(fold);
        fold[list].push(node);
        if (list === "controls") controls.push({ node, fold });
      }
    }
    for (const fold of this.#all.values())
      [fold.panels, fold.controls] = [fold.panels, fold.controls].map((all) =>
        all.filter((it) => it.isConnected),
      );
    for (const node of this.#switches.keys()) if (!node.isConnected) this.#switches.delete(node);
    this.#addSwitches(controls);
    if (this.#isExpanded) this.#expand([...grown].filter((fold) => fold.wanted !== false));
    else
      for (const fold of grown) if (fold.wanted !== null && fold.strip === null) this.#set(fold, fold.wanted);
    for (const strip of new Set([...grown].map((fold) => fold.strip ?? []))) {
      const chosen = this.#isExpanded ? null : [...strip].find(({ wanted }) => wanted);
      if (chosen) this.#open(chosen);
    }
    this.measure();
  }

  /** Gives a switch to each text that has no control and turns out to be cut off. */
  measure() {
    const cut = [...this.#all.values()].filter((fold) => fold.controls.length === 0 && fold.wasSaved("cut"));
    const bare = cut
      .map((fold) => ({ fold, node: fold.panels[0] }))
      .filter(({ node }) => !this.#switches.has(node));
    this.#addSwitches(bare.filter(({ node }) => isCutOff(node)));
    for (const [node, { fold, own }] of this.#switches) {
      const [{ isOpen }, isText] = [fold, fold.controls.length === 0];
      const covers = !isText || !(isOpen || node.matches("a, a *, :has(a, button, iframe)"));
      own.show({ isOpen, covers, label: isText ? ["More", "Less"][Number(isOpen)] : "" });
    }
  }

  /** @param {{ node: Element, fold: Fold }[]} controls */
  #addSwitches(controls) {
    Switch.place(controls.map(({ node }) => node));
    for (const { node, fold } of controls) {
      const own = new Switch(/** @type {HTMLElement} */ (node), () => this.#press(fold));
      this.#switches.set(node, { fold, own });
    }
  }

  /** @param {Fold} fold */
  #press(fold) {
    if (fold === this.#all.get("")) return this.#onUnsaved();
    if (fold.strip) this.#open(fold);
    else this.#set(fold, !fold.isOpen);
    if (fold.isNotice) uncoverPage(fold.changes, fold.panels[0].ownerDocument);
    this.measure();
  }

  /**
   * @param {Element} node
   * @returns {Set<Fold> | null}
   */
  #stripOf(node) {
    const number = node.getAttribute(FOLD_STRIP);
    if (number !== null && !this.#strips.has(number)) this.#strips.set(number, new Set());
    return number === null ? null : (this.#strips.get(number) ?? null);
  }

  /** @param {Fold} fold */
  #open(fold) {
    const fellows = [...(fold.strip ?? [])];
    const first = fellows.find((other) => other.wasSaved("open"));
    for (const other of fellows) this.#set(other, null);
    if (first === fold) return;
    fold.changes.undo();
    if (first?.controls[0] && fold.controls[0]) chooseTab(fold.changes, first.controls[0], fold.controls[0]);
    if (first && fold.panels[0]) moveState(fold.changes, first.panels[0], fold.panels[0]);
    if (first) this.#set(first, false);
    this.#say(fold, true);
    for (const panel of fold.panels) tryClasses(fold.changes, panel, fold.controls);
    forceOpen(fold.panels.map((panel) => [fold.changes, panel]));
    for (const control of fold.wasSaved("cut") ? fold.controls : [])
      uncover(fold.changes, fold.panels[0], control);
  }

  /**
   * @param {Fold} fold
   * @param {boolean | null} wanted Null for as it was saved.
   */
  #set(fold, wanted) {
    fold.changes.undo();
    fold.wanted = null;
    if (wanted === null || wanted === fold.isOpen) return;
    if (wanted) this.#open(fold);
    else this.#say(fold, false);
  }

  /**
   * @param {Fold} fold
   * @param {boolean} isOpen
   */
  #say(fold, isOpen) {
    fold.wanted = isOpen;
    const nodes = fold.strip === null ? [...fold.panels, ...fold.controls] : fold.panels;
    for (const node of nodes) sayOpen(fold.changes, node, isOpen);
    for (const panel of fold.wasSaved("cut") ? fold.panels : [])
      fold.changes.attribute(panel, "data-mhtml-whole", "");
  }

  get isEmpty() {
    const hasContent = (/** @type {Fold} */ fold) => fold.panels.length > 0 && !fold.isNotice;
    return this.#details.length === 0 && ![...this.#all.values()].some(hasContent);
  }

  /** @param {boolean} isExpanded Whether all is to be open, or else as it was saved. */
  setExpanded(isExpanded) {
    this.#isExpanded = isExpanded;
    this.#openedDetails.undo();
    for (const fold of this.#all.values()) if (!fold.isNotice) this.#set(fold, null);
    if (isExpanded) this.#expand([...this.#all.values()]);
    this.measure();
  }

  /** @param {Fold[]} folds */
  #expand(folds) {
    for (const details of this.#details.filter((node) => !node.hasAttribute(FOLD_MENU))) {
      // Of those that share a name only one can be open.
      this.#openedDetails.attribute(details, "name", null);
      this.#openedDetails.attribute(details, "open", "");
    }
    const closed = folds.filter((fold) => fold.panels.length > 0 && !fold.wasSaved("open"));
    for (const fold of closed) this.#say(fold, true);
    /** @type {[Changes, Element][]} */
    const panels = closed.flatMap(({ changes, panels }) =>
      panels.map((panel) => /** @type {[Changes, Element]} */ ([changes, panel])),
    );
    // What lay in a closed panel can be measured only once that is open.
    for (let round = 0; round < 2; round++) forceOpen(panels);
  }

  /**
   * @param {Element} panel
   * @returns {(() => void) | null} What closes it again, unless it was open.
   */
  reveal(panel) {
    const fold = this.#all.get(panel.getAttribute(FOLD_PANEL) ?? "");
    if (!fold || fold.isOpen || (fold.wasSaved("cut") && !isCutOff(panel))) return null;
    const shown = [...(fold.strip ?? [])].find((other) => other.isOpen);
    if (fold.strip) this.#open(fold);
    else this.#set(fold, true);
    this.measure();
    return () => {
      if (!fold.wanted && !shown) return;
      if (shown) this.#open(shown);
      else this.#set(fold, null);
      this.measure();
    };
  }
}
