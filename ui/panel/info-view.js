// The Info tab: what the archive is, and what it holds by type.

/** @import { Report, Stats, Summary } from "../types.js" */

import { button, element, factNodes } from "../dom.js";
import { CATEGORY_NAMES, dateSaved, dayPublished, LOCALE, number, size } from "../format.js";
import { timeStated } from "../stated-time.js";
import { verdictOf } from "./health-view.js";

const KINDS = {
  mhtml: "Web archive",
  email: "E-mail message",
  html: "Plain HTML page",
  safari: "Safari web archive",
  single_page: "Web page in one file",
  complete_page: "Web page with a folder",
  maff: "MAFF archive",
  scrapbook: "ScrapBook page",
};

export class InfoView {
  #root;
  #showHealth;

  /**
   * @param {HTMLElement} root
   * @param {() => void} showHealth
   */
  constructor(root, showHealth) {
    this.#root = root;
    this.#showHealth = showHealth;
  }

  /**
   * @param {Summary | undefined} summary
   * @param {Report | null} report Null until every part has been read.
   * @param {string | null} checksum Null or empty until the whole file has been read.
   */
  show(summary, report, checksum) {
    this.#root.replaceChildren();
    if (!summary) return;
    const [isMail, metadata] = [summary.kind === "email", report?.metadata];
    /** @param {string} wanted */
    const mailHeader = (wanted) =>
      summary.headers.find(({ name }) => isMail && name.toLowerCase() === wanted)?.value;
    const facts = factNodes([
      ["Title", metadata?.title ?? summary.title],
      ["Author", isMail ? null : metadata?.author],
      ["Published", dayPublished(metadata?.published)],
      ["Site", metadata?.site],
      ["Description", metadata?.description],
      ["From", mailHeader("from")],
      ["To", mailHeader("to")],
      ["Address", summary.url],
      [isMail ? "Date" : "Saved", dateSaved(summary)],
      ["Stated as", timeStated(summary, LOCALE)],
      ["Saved by", summary.producer],
      ["Kind", KINDS[summary.kind]],
      ["File size", size(summary.file_size)],
      ["Unpacked", report ? size(report.stats.unpacked_size) : "…"],
      ["Parts", report ? number(report.stats.parts) : "…"],
      ["SHA-256", checksum || "…"],
    ]);
    this.#root.append(element("dl", { class: "facts" }, ...facts));
    if (!report) return;
    const { level, text } = verdictOf(report.health);
    const verdict = button("verdict", text, this.#showHealth);
    verdict.dataset.level = level;
    this.#root.append(element("h2", {}, "Parts by type"), chart(report.stats), verdict);
  }
}

/**
 * @param {Stats} stats
 * @returns {HTMLElement}
 */
function chart({ by_type, unpacked_size }) {
  const rows = [...by_type]
    .sort((a, b) => b.size - a.size)
    .map((one) => {
      const fill = element("div", { class: "fill" });
      fill.style.width = `${(100 * one.size) / Math.max(unpacked_size, 1)}%`;
      return element(
        "li",
        { "data-category": one.category },
        element("span", {}, CATEGORY_NAMES[one.category]),
        element("span", { class: "muted" }, number(one.count)),
        element("span", { class: "muted" }, size(one.size)),
        element("div", { class: "track" }, fill),
      );
    });
  return element("ul", { class: "chart" }, ...rows);
}
