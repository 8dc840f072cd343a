// The menus and buttons above a folder's list, which sort and filter it.

/** @import { ListChoice, Row } from "../types.js" */

import { byId, element } from "../dom.js";
import { kindOf, subfoldersOf, valuesOf } from "./arrange.js";

const MOST_OFFERED = 300;

export class Filters {
  #order = byId("collection-order", HTMLSelectElement);
  #subfolder = byId("collection-subfolder", HTMLSelectElement);
  #kind = byId("collection-kind", HTMLSelectElement);
  #site = byId("collection-site", HTMLSelectElement);
  #withNotes = byId("collection-notes");
  #copies = byId("collection-copies");
  /** The order that holds while there is no search. */
  #usualOrder = "newest";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#order.addEventListener("change", () => {
      if (this.#order.value !== "best") this.#usualOrder = this.#order.value;
    });
    for (const menu of [this.#order, this.#subfolder, this.#kind, this.#site])
      menu.addEventListener("change", onChange);
    for (const toggle of [this.#withNotes, this.#copies])
      toggle.addEventListener("click", () => {
        toggle.ariaPressed = String(toggle.ariaPressed !== "true");
        onChange();
      });
  }

  /** @returns {Omit<ListChoice, "row">} */
  get choice() {
    return {
      order: this.#order.value,
      subfolder: this.#subfolder.value,
      kind: this.#kind.value,
      site: this.#site.value,
      has_notes: this.#withNotes.ariaPressed === "true",
      is_copy: this.#copies.ariaPressed === "true",
    };
  }

  /** @returns {Omit<ListChoice, "row">} The same for the next visit, which starts with no search. */
  get lasting() {
    return { ...this.choice, order: this.#usualOrder };
  }

  /** @param {Partial<ListChoice>} choice */
  restore({ order, subfolder = "", kind = "", site = "", has_notes = false, is_copy = false }) {
    const isKnown = [...this.#order.options].some(({ value }) => value === order);
    this.#order.value = this.#usualOrder = isKnown && order ? order : "newest";
    offer(this.#subfolder, [], subfolder);
    offer(this.#kind, [], kind);
    offer(this.#site, [], site);
    [this.#withNotes.ariaPressed, this.#copies.ariaPressed] = [String(has_notes), String(is_copy)];
  }

  /** @param {boolean} isSearching */
  followSearch(isSearching) {
    const [best] = this.#order.options;
    if (best.disabled === isSearching) this.#order.value = isSearching ? best.value : this.#usualOrder;
    best.hidden = best.disabled = !isSearching;
  }

  /** @param {Row[]} rows */
  offerValuesOf(rows) {
    offer(this.#subfolder, valuesOf(rows.flatMap(subfoldersOf), MOST_OFFERED));
    offer(this.#kind, valuesOf(rows.map(kindOf), Infinity));
    offer(
      this.#site,
      valuesOf(
        rows.map((row) => row.site),
        MOST_OFFERED,
      ),
    );
    this.#subfolder.disabled = this.#subfolder.length === 1;
  }
}

/**
 * Puts `values` after a filter's first option. What is chosen stays, also if no row has it any more.
 * @param {HTMLSelectElement} filter
 * @param {string[]} values
 * @param {string} chosen
 */
function offer(filter, values, chosen = filter.value) {
  const [all, ...options] = filter.options;
  const wanted = chosen && !values.includes(chosen) ? [...values, chosen] : values;
  if (String(wanted) !== String(options.map(({ value }) => value)))
    filter.replaceChildren(all, ...wanted.map((value) => element("option", { value }, value)));
  if (filter.value !== chosen) filter.value = chosen;
}
