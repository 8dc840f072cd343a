// A list box or grid that draws only what is in view, so that its length does not matter.

import { element } from "./dom.js";

/**
 * @template T
 * @typedef {object} Layout
 * @property {number} height Of one item, in rem.
 * @property {number} [leastWidth] In rem. With it, items stand side by side.
 * @property {(item: T) => HTMLElement} render
 */

const SPARE_ROWS = 6;

/** @template T */
export class VirtualList {
  /** @type {T[]} */
  #items = [];
  /** @type {Layout<T> | null} */
  #layout = null;
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  /** The item that was chosen last, by its place. */
  #selected = -1;
  /** @type {Set<T>} All that are selected, in a list that takes several. */
  marked = new Set();
  /** @type {T | undefined} Where a range that is made with Shift starts. */
  #anchor;
  #columns = 1;
  #rowHeight = 1;
  #spacer = element("div", { role: "presentation" });
  #root;
  #onChoose;

  /**
   * @param {HTMLElement} root
   * @param {(item: T) => void} onChoose
   */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
    root.append(this.#spacer);
    root.addEventListener("scroll", () => this.#draw());
    root.addEventListener("click", (event) => {
      const option = /** @type {Element} */ (event.target).closest("[role=option]");
      if (option) this.#choose(Number(option.getAttribute("aria-posinset")) - 1, event);
    });
    root.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#layOut()).observe(root);
  }

  /**
   * @param {T[]} items
   * @param {Layout<T>} layout
   */
  setItems(items, layout) {
    const selected = this.#items[this.#selected];
    this.#items = items;
    this.#layout = layout;
    this.#selected = items.indexOf(selected);
    this.#root.scrollTop = 0;
    this.#layOut();
  }

  /**
   * Takes new items and stays where it is. A node that `render` gives again is left in the page.
   * @param {T[]} items
   */
  update(items) {
    const [selected, all] = [this.#items[this.#selected], new Set(this.marked.size > 0 ? items : [])];
    [this.#items, this.#selected] = [items, items.indexOf(selected)];
    this.marked = new Set([...this.marked].filter((item) => all.has(item)));
    for (const [at, node] of this.#drawn) {
      if (at < items.length && this.#layout?.render(items[at]) === node) continue;
      node.remove();
      this.#drawn.delete(at);
    }
    this.#spacer.style.height = `${Math.ceil(items.length / this.#columns) * this.#rowHeight}px`;
    this.#draw();
  }

  /**
   * @param {number} by How many items further on the next one is chosen.
   * @param {KeyboardEvent} [event]
   */
  step(by, event) {
    const wanted = this.#selected < 0 && by !== Infinity ? 0 : this.#selected + by;
    if (this.#items.length > 0) this.#choose(Math.min(Math.max(wanted, 0), this.#items.length - 1), event);
  }

  /** @returns {T | undefined} The one that was chosen last. */
  get current() {
    return this.#items[this.#selected];
  }

  /** @returns {T | undefined} */
  get hovered() {
    return this.#items[[...this.#drawn].find(([, node]) => node.matches(":hover"))?.[0] ?? -1];
  }

  /** @param {T} item One that is listed. */
  choose(item) {
    this.#choose(this.#items.indexOf(item));
  }

  markAll() {
    this.marked = new Set(this.#items);
    this.#draw();
  }

  /** @param {T | undefined} item Marked and scrolled to, without being chosen. */
  select(item) {
    this.#moveTo(item === undefined ? -1 : this.#items.indexOf(item));
  }

  get #takesSeveral() {
    return this.#root.hasAttribute("aria-multiselectable");
  }

  #layOut() {
    if (!this.#layout) return;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const { height, leastWidth } = this.#layout;
    this.#rowHeight = height * rem;
    this.#columns = leastWidth ? Math.max(1, Math.floor(this.#root.clientWidth / (leastWidth * rem))) : 1;
    this.#spacer.style.height = `${Math.ceil(this.#items.length / this.#columns) * this.#rowHeight}px`;
    this.#spacer.replaceChildren();
    this.#drawn.clear();
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#root;
    const first = Math.max(0, Math.floor(scrollTop / this.#rowHeight) - SPARE_ROWS) * this.#columns;
    const rowsEnd = Math.ceil((scrollTop + clientHeight) / this.#rowHeight) + SPARE_ROWS;
    const end = clientHeight > 0 ? Math.min(this.#items.length, rowsEnd * this.#columns) : 0;
    for (const [at, node] of this.#drawn) {
      if (at >= first && at < end) continue;
      node.remove();
      this.#drawn.delete(at);
    }
    for (let at = end - 1; at >= first; at--) {
      const node = this.#drawn.get(at) ?? this.#add(at);
      const isSelected = this.#takesSeveral ? this.marked.has(this.#items[at]) : at === this.#selected;
      node?.setAttribute("aria-selected", String(isSelected));
      node?.setAttribute("aria-setsize", String(this.#items.length));
    }
    const active = this.#drawn.get(this.#selected);
    if (active) this.#root.setAttribute("aria-activedescendant", active.id);
    else this.#root.removeAttribute("aria-activedescendant");
  }

  /**
   * @param {number} at
   * @returns {HTMLElement | undefined}
   */
  #add(at) {
    const node = this.#layout?.render(this.#items[at]);
    if (!node) return undefined;
    node.id = `${this.#root.id}-${at}`;
    node.setAttribute("role", "option");
    node.setAttribute("aria-posinset", String(at + 1));
    Object.assign(node.style, {
      top: `${Math.floor(at / this.#columns) * this.#rowHeight}px`,
      left: `${((at % this.#columns) * 100) / this.#columns}%`,
      width: `${100 / this.#columns}%`,
      height: `${this.#rowHeight}px`,
    });
    this.#spacer.insertBefore(node, this.#drawn.get(at + 1) ?? null);
    this.#drawn.set(at, node);
    return node;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || this.#items.length === 0) return;
    const columns = this.#columns;
    const page = Math.max(1, Math.floor(this.#root.clientHeight / this.#rowHeight)) * columns;
    const sideways = columns > 1 ? { ArrowLeft: -1, ArrowRight: 1 } : {};
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
      Enter: 0,
      " ": 0,
      ...sideways,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.step(step, event);
  }

  /**
   * @param {number} at
   * @param {MouseEvent | KeyboardEvent} [event]
   */
  #choose(at, event) {
    const [item, from] = [
      this.#items[at],
      this.#anchor === undefined ? -1 : this.#items.indexOf(this.#anchor),
    ];
    if (event?.shiftKey && from >= 0) {
      this.marked = new Set(this.#items.slice(Math.min(from, at), Math.max(from, at) + 1));
    } else {
      if (!event?.ctrlKey && !event?.metaKey) this.marked.clear();
      if (!this.marked.delete(item)) this.marked.add(item);
      this.#anchor = item;
    }
    this.#moveTo(at);
    this.#onChoose(this.#items[at]);
  }

  /** @param {number} at */
  #moveTo(at) {
    this.#selected = at;
    if (at >= 0) {
      const top = Math.floor(at / this.#columns) * this.#rowHeight;
      this.#root.scrollTop = Math.min(
        top,
        Math.max(this.#root.scrollTop, top + this.#rowHeight - this.#root.clientHeight),
      );
    }
    this.#draw();
  }
}
