// The Parts tab: every part, filtered and sorted, as rows or as thumbnails.

/** @import { PartInfo, Report } from "../types.js" */

import { byId, element } from "../dom.js";
import { CATEGORY_NAMES, counted, LOCALE, number, size } from "../format.js";
import { VirtualList } from "../virtual-list.js";

const natural = new Intl.Collator(LOCALE, { numeric: true });

/** @type {Record<string, (a: PartInfo, b: PartInfo) => number>} */
const ORDERS = {
  index: (a, b) => a.index - b.index,
  name: (a, b) => natural.compare(a.file_name, b.file_name),
  type: (a, b) => Number(a.media_type > b.media_type) - Number(a.media_type < b.media_type),
  size: (a, b) => b.size - a.size,
};

const OFFICE_NOTES = { macros: "Can hold macros", embedded_objects: "Embedded objects" };

export class PartsView {
  #text = byId("parts-text", HTMLInputElement);
  #type = byId("parts-type", HTMLSelectElement);
  #order = byId("parts-sort", HTMLSelectElement);
  #grid = byId("parts-grid");
  /** @type {PartInfo[]} Sorted apart from filtering, which happens at every key. */
  #sorted = [];
  #prefix = "";
  #isLoaded = false;
  /** @type {VirtualList<PartInfo>} */
  #list;

  /**
   * @param {HTMLElement} list
   * @param {(part: PartInfo) => void} onChoose
   */
  constructor(list, onChoose) {
    this.#list = new VirtualList(list, onChoose);
    this.#text.addEventListener("input", () => this.#filter());
    this.#text.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowDown" || key === "Enter") list.focus();
    });
    this.#order.addEventListener("change", () => this.#sort());
    this.#type.addEventListener("change", () => this.#setGrid(this.#isGrid && this.#type.value === "image"));
    this.#grid.addEventListener("click", () => {
      this.#type.value = this.#isGrid ? "" : "image";
      this.#setGrid(!this.#isGrid);
    });
  }

  /**
   * @param {Report | null} report
   * @param {string} prefix Where the archive's files are served.
   */
  show(report, prefix) {
    const types = report?.stats.by_type ?? [];
    const options = types.map(({ category }) =>
      element("option", { value: category }, CATEGORY_NAMES[category]),
    );
    this.#type.replaceChildren(element("option", { value: "" }, "All types"), ...options);
    this.#grid.toggleAttribute("disabled", !types.some(({ category }) => category === "image"));
    this.#grid.setAttribute("aria-pressed", "false");
    this.#text.value = "";
    this.#prefix = prefix;
    this.#isLoaded = report !== null;
    this.#sorted = [...(report?.parts ?? [])];
    this.#sort();
  }

  /** @param {PartInfo | undefined} part */
  select(part) {
    this.#list.select(part);
  }

  get #isGrid() {
    return this.#grid.getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} isGrid */
  #setGrid(isGrid) {
    this.#grid.setAttribute("aria-pressed", String(isGrid));
    this.#filter();
  }

  #sort() {
    this.#sorted.sort(ORDERS[this.#order.value]);
    this.#filter();
  }

  #filter() {
    const [text, type] = [this.#text.value.trim().toLowerCase(), this.#type.value];
    /** @param {PartInfo} part */
    const hasText = (part) =>
      [part.file_name, part.media_type, part.location].some((field) => field?.toLowerCase().includes(text));
    const shown = this.#sorted.filter(
      (part) => (!type || part.category === type) && (!text || hasText(part)),
    );
    const thumbnails = {
      height: 6,
      leastWidth: 5.5,
      render: (/** @type {PartInfo} */ part) => thumbnail(part, this.#prefix),
    };
    this.#list.setItems(shown, this.#isGrid ? thumbnails : { height: 2.5, render: row });
    const total = counted(this.#sorted.length, "part");
    const count = shown.length === this.#sorted.length ? total : `${number(shown.length)} of ${total}`;
    byId("parts-count").textContent = this.#isLoaded ? count : "Reading…";
  }
}

/**
 * @param {PartInfo} part
 * @returns {HTMLElement}
 */
function row(part) {
  const source = (part.location ?? (part.content_id ? `cid:${part.content_id}` : "")).slice(0, 300);
  const facts = [
    part.office && OFFICE_NOTES[part.office],
    part.media_type,
    source.replace(/^https?:\/\//, ""),
  ];
  return element(
    "div",
    { class: "row", "data-category": part.category, title: source },
    element("span", { class: "name" }, part.file_name),
    element("span", { class: "muted" }, size(part.size)),
    element("span", { class: "source muted" }, facts.filter(Boolean).join(" · ")),
  );
}

/**
 * @param {PartInfo} part
 * @param {string} prefix
 * @returns {HTMLElement}
 */
function thumbnail({ file_name }, prefix) {
  const picture = element("img", {
    src: prefix + encodeURIComponent(file_name),
    alt: "",
    draggable: "false",
  });
  return element("div", { class: "thumbnail", title: file_name }, picture, element("span", {}, file_name));
}
