// The bar above a comparison, which counts its changes and goes from one to the next.

/** @import { PageView } from "./page/page-view.js" */
/** @import { DocumentView } from "./types.js" */

import { byId } from "./dom.js";
import { counted, number } from "./format.js";

/** The class that the comparison's own style sheet outlines. */
const CURRENT = "is-current";

export class ComparisonBar {
  /** @type {DocumentView | null} */
  #open = null;
  /** The number of the change that was last gone to, from 1. */
  #current = 0;
  #page;

  /** @param {PageView} page */
  constructor(page) {
    this.#page = page;
  }

  /** @param {DocumentView | null} open */
  update(open) {
    if (open?.id !== this.#open?.id) this.#current = 0;
    this.#open = open;
    const comparison = open?.page && open.comparison;
    byId("comparison-bar").hidden = !comparison;
    document.body.classList.toggle("is-comparing", Boolean(comparison));
    if (!comparison) return;
    const { changes, outside } = comparison;
    const all = changes === 0 ? "No changes" : counted(changes, "change");
    const count = this.#current > 0 ? `${number(this.#current)} of ${all}` : all;
    byId("comparison-count").textContent = outside ? `${count} in the main content` : count;
    const scope = byId("comparison-scope");
    scope.hidden = outside === 0;
    scope.textContent = outside ? `Show ${number(outside)} Outside It` : "Main Content Only";
    for (const id of ["previous-change", "next-change"]) byId(id, HTMLButtonElement).disabled = changes === 0;
  }

  /** @param {1 | -1} by */
  async step(by) {
    const [count, page] = [this.#open?.comparison?.changes, this.#page.frame?.contentDocument];
    if (!count || !page) return;
    this.#current = by > 0 ? (this.#current % count) + 1 : this.#current > 1 ? this.#current - 1 : count;
    this.update(this.#open);
    const id = `change-${this.#current}`;
    if (!page.getElementById(id)) await this.#page.current?.loadAnchor(id);
    page.querySelector(`.${CURRENT}`)?.classList.remove(CURRENT);
    page.getElementById(id)?.classList.add(CURRENT);
    page.getElementById(id)?.scrollIntoView({ block: "center" });
  }
}
