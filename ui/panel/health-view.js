// The Health tab: what the archive lacks and what was repaired, in plain words.

/** @import { Health, Missing, Report, Warning } from "../types.js" */

import { button, element } from "../dom.js";
import { counted, number } from "../format.js";

/** Of a longer list, only the start is shown. */
const MOST_ITEMS = 100;

/** @type {(warning: Warning) => boolean} */
const isAboutText = ({ kind }) => ["charset_guessed", "unknown_charset", "undecodable_text"].includes(kind);

/** @type {(warning: Warning) => boolean} */
const isNotDrawn = ({ kind }) => kind === "not_drawn";

/** @type {(warning: Warning) => boolean} */
const isRepair = (warning) => !isAboutText(warning) && !isNotDrawn(warning);

/**
 * The one line that sums up an archive's health.
 * @param {Health} health
 * @returns {{ level: "well" | "lacking" | "damaged", text: string }}
 */
export function verdictOf({ missing, scripts, warnings, texts, office }) {
  const hasMacros = office.some(({ holds }) => holds === "macros");
  const hasTextTrouble = warnings.some(isAboutText) || texts.some((text) => text.replacements_in_source > 0);
  const repairs = warnings.filter(isRepair).length;
  const points = [
    repairs > 0 && counted(repairs, "repair"),
    warnings.some(isNotDrawn) && "some pictures cannot be drawn",
    hasTextTrouble && "some text may be wrong",
    missing.length > 0 && `${counted(missing.length, "resource")} never saved`,
    scripts > 0 && "scripts are off",
    office.length > 0 && (hasMacros ? "may hold macros" : "holds embedded objects"),
  ].filter(Boolean);
  if (points.length === 0) return { level: "well", text: "Everything was saved, and nothing needed repair." };
  const text = `${points.join(", ")}.`;
  return {
    level: warnings.some(({ damage }) => damage) ? "damaged" : "lacking",
    text: text[0].toUpperCase() + text.slice(1),
  };
}

export class HealthView {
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

  /** @param {Report | null} report */
  show(report) {
    if (!report) {
      this.#root.replaceChildren(element("p", { class: "muted" }, "Checking…"));
      return;
    }
    const { missing, scripts, warnings, texts, office } = report.health;
    const { level, text } = verdictOf(report.health);
    /** @type {(note: { part: number | null, message: string }) => HTMLElement} */
    const item = ({ part, message }) => {
      const name =
        part === null
          ? []
          : [button("part-link", report.parts[part].file_name, () => this.#showPart(part)), ": "];
      return element("li", {}, ...name, message);
    };
    const lostBefore = texts
      .filter((one) => one.replacements_in_source > 0)
      .map(({ part, replacements_in_source: count }) => ({
        part,
        message: `${counted(count, "character")} had been lost before the archive was saved.`,
      }));
    const active = office.map(({ part, holds }) => ({
      part,
      message: holds === "macros" ? "Can hold macros." : "Holds embedded objects.",
    }));
    this.#root.replaceChildren(
      element("p", { class: "verdict", "data-level": level }, text),
      ...section("Repairs", "", list(warnings.filter(isRepair), item)),
      ...section(
        "Not drawn",
        "The file holds these, and they are among its parts.",
        list(warnings.filter(isNotDrawn), item),
      ),
      ...section(
        "Text",
        "If it looks garbled, try View > Text Encoding.",
        list([...warnings.filter(isAboutText), ...lostBefore], item),
      ),
      ...section("Office", "These parts are never opened here.", list(active, item)),
      ...section(
        "Never saved",
        "The page mentions these, but the file does not hold them. They are not fetched.",
        list(byHost(missing), hostItem),
      ),
      ...section("Scripts", "", scripts > 0 ? element("p", { class: "muted" }, scriptsNote(scripts)) : null),
    );
  }
}

/** @type {(count: number) => string} */
const scriptsNote = (count) =>
  `${counted(count, "script")} turned off. Menus and buttons that need one do nothing.`;

/**
 * @param {string} title
 * @param {string} explanation
 * @param {HTMLElement | null} content With none, there is no section.
 * @returns {HTMLElement[]}
 */
function section(title, explanation, content) {
  if (!content) return [];
  return [
    element("h2", {}, title),
    ...(explanation ? [element("p", { class: "muted" }, explanation)] : []),
    content,
  ];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} render
 * @returns {HTMLElement | null}
 */
function list(items, render) {
  if (items.length === 0) return null;
  const more =
    items.length > MOST_ITEMS ? [element("li", {}, `and ${number(items.length - MOST_ITEMS)} more`)] : [];
  return element("ul", { class: "selectable" }, ...items.slice(0, MOST_ITEMS).map(render), ...more);
}

/**
 * @param {Missing[]} missing
 * @returns {[string, Missing[]][]} The hosts with the most first.
 */
function byHost(missing) {
  /** @type {Map<string, Missing[]>} */
  const hosts = new Map();
  for (const one of missing) {
    const host = one.host ?? "Local files";
    const group = hosts.get(host) ?? [];
    group.push(one);
    hosts.set(host, group);
  }
  return [...hosts].sort(([, a], [, b]) => b.length - a.length);
}

/**
 * @param {[string, Missing[]]} group
 * @returns {HTMLElement}
 */
function hostItem([host, missing]) {
  const summary = element(
    "summary",
    {},
    `${host} `,
    element("span", { class: "muted" }, number(missing.length)),
  );
  const urls = list(missing, ({ url }) => element("li", {}, url.slice(0, 300)));
  return element("li", {}, element("details", {}, summary, urls ?? ""));
}
