// The list of a folder's archives beside the page, with its search, its filters and its progress.

/** @import { Item } from "./arrange.js" */
/** @import { CollectionView, Row } from "../types.js" */

import * as backend from "../backend.js";
import { byId } from "../dom.js";
import { counted, number } from "../format.js";
import { VirtualList } from "../virtual-list.js";
import { alone, arrange, withVersionsJoined } from "./arrange.js";
import { Filters } from "./filters.js";
import { matchOf } from "./match.js";
import { rowNode } from "./row.js";

/** While a key is held down, the archives that it runs past are not opened. */
const CHOICE_PAUSE_MS = 90;
const OFFER_DELAY_MS = 30;
const WHY_PASSED_OVER =
  "An HTML file is listed only if it bears the mark of a program that saves pages, or has a folder of its own. The others open with File > Open.";
/** In rem. */
const ROW_HEIGHT = 4.25;
const HIT_HEIGHT = 6.25;

export class CollectionList {
  /** @type {import("./match.js").Match | null} What was found in the archive that is chosen. */
  match = null;
  #query = byId("collection-query", HTMLInputElement);
  #filters = new Filters(() => this.#rearrange());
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
  /** @type {Map<number, Item>} What is listed, in its order. */
  #items = new Map();
  /** @type {Set<unknown>} Those whose earlier versions are listed. */
  #openPages = new Set();
  /** @type {string[]} */
  #lastRead = [];
  /** The path of the row that is chosen, and whether that has yet to be listed. */
  #chosen = { path: "", isAwaited: false };
  #isRestored = false;
  /** @type {Map<string, HTMLElement>} Those in the page, so that news redraws only what has changed. */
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
    this.#box.addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).closest(".versions")) this.#setOpen(!this.#current?.isOpen);
    });
    this.#box.addEventListener("keydown", (event) => {
      const isCommand = event.ctrlKey || event.metaKey;
      if (isCommand && event.key === "a") {
        event.preventDefault();
        this.selectAll();
      } else if (event.key === "ArrowLeft" && !event.altKey) this.#setOpen(false);
      else if (event.key === "ArrowRight" && !event.altKey) this.#setOpen(true) || onEnter();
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

  get id() {
    return this.#view?.id ?? 0;
  }

  /** @returns {Row[]} In the order of the list. */
  get selected() {
    return [...this.#items].flatMap(([id, { row }]) => (this.#list.marked.has(id) ? row : []));
  }

  /** @returns {Row | undefined} The one that would take their place. */
  get afterSelected() {
    const rows = [...this.#items.values()].map(({ row }) => row);
    const first = rows.findIndex(({ id }) => this.#list.marked.has(id));
    const others = rows.filter(({ id }) => !this.#list.marked.has(id));
    return others[first] ?? others.at(-1);
  }

  get #current() {
    return this.#items.get(this.#list.current ?? -1);
  }

  /** @param {CollectionView | null} view */
  update(view) {
    const isOther = view?.id !== this.#view?.id;
    [this.#view, this.#root.hidden] = [view, !view];
    if (isOther) {
      [this.#rows, this.#revision, this.match] = [new Map(), 0, null];
      [this.#query.value, this.#isRestored, this.#chosen] = ["", false, { path: "", isAwaited: false }];
      this.#search = { query: "", edition: 0, hits: null };
      this.#openPages.clear();
      this.#filters.followSearch(false);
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

  /** @param {string} path From the folder. Its row is chosen as soon as it is listed. */
  goTo(path) {
    this.#chosen = { path, isAwaited: true };
    this.#show(false);
  }

  /** For the row under the pointer, or for those that are selected. */
  async showMenu() {
    const id = this.#list.hovered;
    if (id !== undefined && !this.#list.marked.has(id)) {
      this.#list.choose(id);
      // The menu acts on the archive that is open.
      await this.#open(id);
    }
    if (this.#list.marked.size > 0) await backend.showContextMenu("rows");
  }

  selectAll() {
    // An export of all must not pass over the earlier versions.
    this.#openPages = new Set([...this.#rows.values()].map(({ kin }) => kin?.page));
    this.#show(false);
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
    const [changes] = await Promise.all([
      backend.rowChanges(id, this.#revision),
      this.#isRestored || this.#restore(id),
    ]);
    const isCurrent = query === before.query && (edition === before.edition || !before.hits);
    const hits = isCurrent ? before.hits : await backend.searchRows(id, query);
    if (this.#view?.id !== id) return;
    for (const row of changes.rows) this.#rows.set(row.id, row);
    for (const gone of changes.gone) this.#rows.delete(gone);
    const hasNews = changes.revision !== this.#revision || !isCurrent;
    this.#revision = changes.revision;
    this.#search = { query, edition, hits };
    this.#filters.followSearch(hits !== null);
    if (hasNews) this.#show(query !== before.query);
    else this.#showStatus();
  }

  /** @param {number} id */
  async #restore(id) {
    const [choice, lastRead] = await Promise.all([backend.listChoice(id), backend.lastRead(id)]);
    if (id !== this.id) return;
    this.#filters.restore(choice);
    [this.#isRestored, this.#lastRead, this.#chosen] = [
      true,
      lastRead,
      { path: choice.row, isAwaited: choice.row !== "" },
    ];
  }

  async #rearrange() {
    // This is not asked more often, or each row that is read would jump to the top.
    if (this.#filters.choice.order === "read") this.#lastRead = await backend.lastRead(this.id);
    this.#show(true);
    this.#remember();
  }

  #remember() {
    backend.rememberList(this.id, { ...this.#filters.lasting, row: this.#chosen.path });
  }

  /** @type {(isOpen: boolean) => boolean} Shows or hides the earlier versions of the current row, and says whether that did anything. */
  #setOpen(isOpen) {
    const item = this.#current;
    if (!item || (item.versions === 1 && !item.isEarlier) || isOpen === (item.isOpen || item.isEarlier))
      return false;
    const page = item.row.kin?.page;
    if (isOpen) this.#openPages.add(page);
    else this.#openPages.delete(page);
    this.#show(false);
    const newest = [...this.#items.values()].find(({ row }) => row.kin?.page === page);
    if (item.isEarlier && newest) this.#list.choose(newest.row.id);
    return true;
  }

  /** @returns {Item[]} */
  #arranged() {
    const [{ hits }, { choice }] = [this.#search, this.#filters];
    const found = hits ? hits.flatMap((id) => this.#rows.get(id) ?? []) : [...this.#rows.values()];
    const rows = arrange(found, choice, this.#lastRead);
    this.#listed = rows.length;
    // These ask for single files.
    if (hits || choice.is_copy || choice.has_notes || ["name", "read"].includes(choice.order))
      return rows.map(alone);
    // The chosen row stays in sight when it turns out to be an earlier version.
    const chosen = rows.find(({ id, path }) =>
      this.#chosen.isAwaited
        ? path === this.#chosen.path
        : id === this.#list.current && !this.#current?.isEarlier,
    );
    const items = withVersionsJoined(rows, this.#openPages);
    if (!chosen || items.some(({ row }) => row === chosen)) return items;
    return withVersionsJoined(rows, this.#openPages.add(chosen.kin?.page));
  }

  /** @param {boolean} isAnew Whether the user has asked for another list, which starts at its top. */
  #show(isAnew) {
    // The rows come first.
    setTimeout(() => this.#filters.offerValuesOf([...this.#rows.values()]), OFFER_DELAY_MS);
    const items = this.#arranged();
    this.#items = new Map(items.map((item) => [item.row.id, item]));
    const ids = [...this.#items.keys()];
    if (isAnew) {
      this.#nodes.clear();
      const height = this.#search.hits ? HIT_HEIGHT : ROW_HEIGHT;
      this.#list.setItems(ids, { height, render: (id) => this.#nodeOf(id) });
    }
    this.#list.update(ids);
    const awaited = this.#chosen.isAwaited && items.find(({ row }) => row.path === this.#chosen.path);
    if (awaited) this.#list.choose(awaited.row.id);
    this.#showStatus();
  }

  /**
   * @param {number} id
   * @returns {HTMLElement}
   */
  #nodeOf(id) {
    for (const [look, node] of this.#nodes) if (!node.isConnected) this.#nodes.delete(look);
    const item = /** @type {Item} */ (this.#items.get(id));
    const look = String([item.row.revision, item.versions, item.isOpen, item.isEarlier]);
    const node = this.#nodes.get(look) ?? rowNode(item, this.#search.hits && (() => this.#snippetOf(id)));
    this.#nodes.set(look, node);
    return node;
  }

  /** @type {(id: number) => Promise<string[]>} */
  #snippetOf = (id) => backend.rowSnippet(this.id, id, this.#search.query);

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
    this.#chosen = { path: this.#rows.get(id)?.path ?? "", isAwaited: false };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(id), CHOICE_PAUSE_MS);
  }

  /** @param {number} id */
  async #open(id) {
    const timer = this.#timer;
    clearTimeout(timer);
    const pieces = this.#search.hits ? await this.#snippetOf(id) : [];
    if (this.#timer !== timer) return;
    this.match = matchOf(pieces);
    if (!this.#search.hits) this.#remember();
    await backend.showRow(this.id, id);
  }
}
