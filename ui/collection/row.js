// One archive in the list of a collection.

/** @import { Row } from "../types.js" */

import { COVERS } from "../constants.js";
import { element, withoutOverrides } from "../dom.js";
import { counted, day, size } from "../format.js";
import { kindOf } from "./arrange.js";

/** Rows that only rush past while the list is scrolled ask the app for nothing. */
const SETTLE_MS = 60;

/**
 * @param {Row} row
 * @param {(() => Promise<string[]>) | null} snippet Gives plain text and matches in turn.
 * @returns {HTMLElement}
 */
export function rowNode(row, snippet) {
  const initial = row.problem && !row.kind ? "!" : (row.title.match(/[\p{L}\p{N}]/u)?.[0] ?? "");
  const cover = element("div", {
    class: "cover",
    "aria-hidden": "true",
    "data-initial": initial.toUpperCase(),
  });
  const facts = [day(row.time), row.problem && !row.kind ? null : kindOf(row), size(row.size)];
  const source = row.problem
    ? element("p", { class: "problem" }, row.problem)
    : element("p", {}, row.site ?? (row.path === row.title ? "" : row.path));
  const damage = row.damage ? [element("strong", { class: "damage" }, "Damaged"), " · "] : [];
  const notes =
    row.notes > 0 ? [element("span", { class: "has-notes" }, counted(row.notes, "note")), " "] : [];
  const lines = [
    element("p", { class: "name" }, row.title),
    source,
    element("p", {}, ...notes, ...damage, facts.filter(Boolean).join(" · ")),
  ];
  const match = element("p", { class: "snippet" });
  const title = [row.title, row.path, row.problem, row.damage].filter(Boolean).join("\n");
  const node = element(
    "div",
    { class: "archive", title },
    cover,
    element("div", {}, ...lines, snippet ? match : ""),
  );
  setTimeout(async () => {
    if (!node.isConnected) return;
    if (row.has_cover) {
      const picture = element("img", {
        src: `${COVERS}${row.id}?${row.revision}`,
        alt: "",
        decoding: "async",
      });
      picture.addEventListener("load", () => cover.append(picture));
    }
    const pieces = ((await snippet?.()) ?? []).map(withoutOverrides);
    match.append(...pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece)));
  }, SETTLE_MS);
  return node;
}
