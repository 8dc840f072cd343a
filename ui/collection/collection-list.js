// The list of a folder's archives beside the page, with its search, its filters and its progress.

/** @import { CollectionView, Row } from "../types.js" */

import * as backend from "../backend.js";
import { byId, element } from "../dom.js";
import { counted, number } from "../format.js";
import { VirtualList } from "../virtual-list.js";
import { arrange, kindOf, valuesOf } from "./arrange.js";
import { matchOf } from "./match.js";
import { rowNode } from "./row.js";

/** While a key is held down, the archives that it runs past are not opened. */
const CHOICE_PAUSE_MS = 90;
const WHY_PASSED_OVER =
  "An HTML file is listed only if it bears the mark of a program that saves pages, or has a folder of its own. The others open with File > Open.";
const MOST_SITES = 300;
/** In rem. */
const ROW_HEIGHT = 4.25;
const HIT_HEIGHT = 6.25;

export class CollectionList {
  /** @type {import("./match.js").Match | null} What was found in the archive that is chosen. */
  match = null;
  #query = byId("collection-query", HTMLInputElement);
  #order = byId("collection-order", HTMLSelectElement);
  #kind = byId("collection-kind", HTMLSelectElement);
  #site = byId("collection-site", HTMLSelectElement);
  #withNotes = byId("collection-notes");
  #box = byId("collection-list");
  /** @type {VirtualList<number>} */
  #list = new VirtualList(this.#box, (id) => this.#choose(id));
  /** @type {CollectionView | null} */
  #view = null;
  /** @type {Map<number, Row>} */
  #rows = new Map();
  #revision = 0;
  /** @type {{ query: string, edition: number, hits: number[] | null }} */
  #search = { query: "", edition: 0, hits: null };
  /** @type {Map<Row, HTMLElement>} Those in the page, so that news redraws only what has changed. */
  #nodes = new Map();
  #listed = 0;
  #selection = "";
  #isBusy = false;
  #isBehind = false;
  #timer = 0;
  #root;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onEnter The user wants to go on in the page.
   */
  constructor(root, onEnter) {
    this.#root = root;
    this.#query.addEventListener("input", () => this.#catchUp());
    this.#query.addEventListener("keydown", (event) => {
      if (event.isComposing || !["ArrowDown", "Enter"].includes(event.key) || event.altKey) return;
      event.preventDefault();
      this.#box.focus();
      this.#list.step(-Infinity);
    });
    for (const control of [this.#order, this.#kind, this.#site])
      control.addEventListener("change", () => this.#show(true));
    this.#withNotes.addEventListener("click", () => {
      this.#withNotes.ariaPressed = String(this.#withNotes.ariaPressed !== "true");
      this.#show(true);
    });
    this.#box.addEventListener("keydown", (event) => {
      const isCommand = event.ctrlKey || event.metaKey;
      if (isCommand && event.key === "a") {
        event.preventDefault();
        this.selectAll();
      } else if (event.key === "ArrowRight" && !event.altKey) onEnter();
      else if (!isCommand && !event.altKey && /^\S$/u.test(event.key)) this.focus();
    });
  }

  /** @returns {number} In CSS pixels, and 0 while there is no collection. */
  get width() {
    return this.#root.offsetWidth;
  }

  get hasFocus() {
    return document.activeElement === this.#box;
  }

  /** @param {CollectionView | null} view */
  update(view) {
    const isOther = view?.id !== this.#view?.id;
    [this.#view, this.#root.hidden] = [view, !view];
    if (isOther) {
      [this.#rows, this.#revision, this.match] = [new Map(), 0, null];
      this.#query.value = this.#kind.value = this.#site.value = "";
      this.#withNotes.ariaPressed = "false";
      this.#take({ query: "", edition: 0, hits: null });
      this.#show(true);
      if (view) this.focus();
    }
    this.#catchUp();
  }

  focus() {
    this.#query.focus();
    this.#query.select();
  }

  /** @param {1 | -1} by */
  step(by) {
    this.#list.step(by);
  }

  selectAll() {
    this.#list.markAll();
    this.#showStatus();
  }

  /** Only one round of questions to the app runs at a time, and the last is with the latest state. */
  async #catchUp() {
    this.#isBehind = true;
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      while (this.#isBehind && this.#view) {
        this.#isBehind = false;
        await this.#fetch(this.#view);
      }
    } finally {
      this.#isBusy = false;
    }
  }

  /** @param {CollectionView} view */
  async #fetch({ id, edition }) {
    const [query, before] = [this.#query.value, this.#search];
    const changes = await backend.rowChanges(id, this.#revision);
    const isCurrent = query === before.query && (edition === before.edition || !before.hits);
    const hits = isCurrent ? before.hits : await backend.searchRows(id, query);
    if (this.#view?.id !== id) return;
    for (const row of changes.rows) this.#rows.set(row.id, row);
    for (const gone of changes.gone) this.#rows.delete(gone);
    const hasNews = changes.revision !== this.#revision || !isCurrent;
    this.#revision = changes.revision;
    this.#take({ query, edition, hits });
    if (hasNews) this.#show(query !== before.query);
    else this.#showStatus();
  }

  /** @param {{ query: string, edition: number, hits: number[] | null }} search */
  #take(search) {
    const [best] = this.#order.options;
    if (Boolean(search.hits) !== Boolean(this.#search.hits) || !this.#order.value)
      this.#order.value = search.hits ? best.value : "newest";
    best.hidden = best.disabled = !search.hits;
    this.#search = search;
  }

  /** @param {boolean} isAnew Whether the user has asked for another list, which starts at its top. */
  #show(isAnew) {
    offer(this.#kind, valuesOf(this.#rows.values(), kindOf, Infinity));
    offer(
      this.#site,
      valuesOf(this.#rows.values(), (row) => row.site, MOST_SITES),
    );
    const choice = {
      order: this.#order.value,
      kind: this.#kind.value,
      site: this.#site.value,
      hasNotes: this.#withNotes.ariaPressed === "true",
    };
    const ids = arrange(this.#rows, this.#search.hits, choice);
    this.#listed = ids.length;
    if (isAnew) {
      this.#nodes.clear();
      const height = this.#search.hits ? HIT_HEIGHT : ROW_HEIGHT;
      this.#list.setItems(ids, { height, render: (id) => this.#nodeOf(id) });
    }
    this.#list.update(ids);
    this.#showStatus();
  }

  /**
   * @param {number} id
   * @returns {HTMLElement}
   */
  #nodeOf(id) {
    for (const [row, node] of this.#nodes) if (!node.isConnected) this.#nodes.delete(row);
    const row = /** @type {Row} */ (this.#rows.get(id));
    const node = this.#nodes.get(row) ?? rowNode(row, this.#search.hits && (() => this.#snippetOf(id)));
    this.#nodes.set(row, node);
    return node;
  }

  /** @type {(id: number) => Promise<string[]>} */
  #snippetOf = (id) => backend.rowSnippet(this.#view?.id ?? 0, id, this.#search.query);

  #showStatus() {
    if (!this.#view) return;
    const { is_listed, is_waiting, read, to_read, passed_over, problem } = this.#view;
    const [selected, all] = [[...this.#list.marked], counted(this.#rows.size, "archive")];
    const count = this.#listed === this.#rows.size ? all : `${number(this.#listed)} of ${all}`;
    const work = is_waiting
      ? "Another program is indexing"
      : `Indexing ${number(read)} of ${number(to_read)}`;
    const notes = [
      count,
      selected.length > 1 && `${number(selected.length)} selected`,
      to_read > 0 && work,
      passed_over > 0 && `${counted(passed_over, "HTML file")} passed over`,
    ];
    byId("collection-status").title = passed_over > 0 ? WHY_PASSED_OVER : "";
    byId("collection-status").textContent =
      problem ?? (is_listed ? notes.filter(Boolean).join(" · ") : "Looking for archives…");
    const bar = byId("collection-progress", HTMLProgressElement);
    [bar.hidden, bar.value] = [to_read === 0, read / Math.max(to_read, 1)];
    const lack = this.#rows.size === 0 ? "There are no archives in this folder." : "No archive matches.";
    byId("collection-empty").textContent =
      is_listed && !problem && this.#listed === 0 && to_read === 0 ? lack : "";
    if (this.#selection !== String(selected)) backend.selectRows(selected);
    this.#selection = String(selected);
  }

  /** @param {number} id */
  #choose(id) {
    this.#showStatus();
    clearTimeout(this.#timer);
    const timer = setTimeout(async () => {
      const pieces = this.#search.hits ? await this.#snippetOf(id) : [];
      if (this.#timer !== timer) return;
      this.match = matchOf(pieces);
      await backend.showRow(this.#view?.id ?? 0, id);
    }, CHOICE_PAUSE_MS);
    this.#timer = timer;
  }
}

/**
 * Puts `values` after a filter's first option. What is chosen stays, also if no row has it any more.
 * @param {HTMLSelectElement} filter
 * @param {string[]} values
 */
function offer(filter, values) {
  const [chosen, [all, ...options]] = [filter.value, filter.options];
  const wanted = chosen && !values.includes(chosen) ? [...values, chosen] : values;
  if (String(wanted) === String(options.map(({ value }) => value))) return;
  filter.replaceChildren(all, ...wanted.map((value) => element("option", { value }, value)));
  filter.value = chosen;
}
