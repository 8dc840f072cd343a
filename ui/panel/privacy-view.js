// The Privacy tab: what the archive holds that its page does not show.

/** @import { Privacy, Report, Sought } from "../types.js" */

import * as backend from "../backend.js";
import { button, element } from "../dom.js";
import { number } from "../format.js";

/** A kind with more findings than this starts closed. */
const MOST_OPEN = 4;

export class PrivacyView {
  /** @type {Report | null} That of the archive whose findings have been asked for. */
  #report = null;
  #root;
  #showPart;

  /**
   * @param {HTMLElement} root
   * @param {(index: number) => void} showPart
   */
  constructor(root, showPart) {
    this.#root = root;
    this.#showPart = showPart;
  }

  /**
   * The search takes reading every page again, so it waits until the tab is in sight.
   * @param {number} id
   * @param {Report | null} report
   */
  async look(id, report) {
    if (report === this.#report || this.#root.offsetParent === null) return;
    this.#report = report;
    this.#root.replaceChildren(element("p", { class: "muted" }, "Looking…"));
    if (!report) return;
    const nodes = await backend.privacy(id).then(
      (found) => this.#nodesOf(found, report),
      (reason) => [element("p", {}, backend.problemOf(reason) ?? "")],
    );
    if (report === this.#report) this.#root.replaceChildren(...nodes);
  }

  /** @type {(found: Privacy, report: Report) => HTMLElement[]} */
  #nodesOf(found, report) {
    const [some, none] = [true, false].map((has) =>
      found.looked_for.filter(({ count }) => count > 0 === has),
    );
    const lead =
      some.length > 0 ? "This file holds things that its page does not show." : "The search found nothing.";
    const names = none.map(({ name }) => name[0].toLowerCase() + name.slice(1));
    return [
      element(
        "p",
        {},
        `${lead} It may give away more than a search can find. A clean copy keeps only what the page shows.`,
      ),
      button("", "Clean Copy…", () => backend.perform("clean_copy")),
      ...[...new Set(found.warnings.map(({ message }) => message))].map((message) =>
        element("p", {}, message),
      ),
      ...some.map((sought) => this.#groupOf(sought, found, report)),
      element(
        "p",
        { class: "muted" },
        names.length > 0 ? `Looked for and not found: ${names.join(", ")}.` : "",
      ),
    ];
  }

  /** @type {(sought: Sought, found: Privacy, report: Report) => HTMLElement} */
  #groupOf({ kind, name, count }, { findings }, { parts }) {
    const items = findings
      .filter((one) => one.kind === kind)
      .map(({ part, value }) => {
        const place =
          part === null
            ? element("p", { class: "muted" }, "In the archive’s headers")
            : button("part-link", parts[part].file_name, () => this.#showPart(part));
        return element("li", {}, element("p", {}, element("bdi", {}, value)), place);
      });
    if (count > items.length) items.push(element("li", {}, `and ${number(count - items.length)} more`));
    const summary = element("summary", {}, `${name} `, element("span", { class: "muted" }, number(count)));
    return element(
      "details",
      count > MOST_OPEN ? {} : { open: "" },
      summary,
      element("ul", { class: "selectable" }, ...items),
    );
  }
}
