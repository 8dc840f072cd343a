// One archive in the list of a collection.

/** @import { Item } from "./arrange.js" */

import { COVERS } from "../constants.js";
import { element, withoutOverrides } from "../dom.js";
import { counted, day, size } from "../format.js";

/** Rows that only rush past while the list is scrolled ask the app for nothing. */
const SETTLE_MS = 60;
const LIKENESSES = { identical: "Identical copy", same_text: "Same text" };

/**
 * @param {Item} item
 * @param {(() => Promise<string[]>) | null} snippet Gives plain text and matches in turn.
 * @returns {HTMLElement}
 */
export function rowNode({ row, versions, isOpen, isEarlier }, snippet) {
  const initial = row.problem && !row.kind ? "!" : (row.title.match(/[\p{L}\p{N}]/u)?.[0] ?? "");
  const cover = element("div", {
    class: "cover",
    "aria-hidden": "true",
    "data-initial": initial.toUpperCase(),
  });
  const date = row.is_time_of_file ? `File date ${day(row.time)}` : day(row.time);
  const kind = row.site && row.kind === "Web page" ? null : row.kind;
  const facts = [row.site, date, kind, size(row.size)];
  const damage = row.damage ? [element("strong", { class: "damage" }, "Damaged"), " · "] : [];
  const notes =
    row.notes > 0 ? [element("span", { class: "has-notes" }, counted(row.notes, "note")), " "] : [];
  const copy = row.kin?.copy ? [element("span", { class: "badge" }, LIKENESSES[row.kin.copy]), " "] : [];
  const opener =
    versions > 1
      ? element("span", { class: `badge versions${isOpen ? " is-open" : ""}` }, counted(versions, "version"))
      : "";
  const lines = [
    element("div", { class: "heading" }, element("p", { class: "name" }, row.title), opener),
    element("p", { class: "file" }, ...notes, ...copy, row.path === row.title ? "" : row.path),
    row.problem
      ? element("p", { class: "problem" }, row.problem)
      : element("p", {}, ...damage, facts.filter(Boolean).join(" · ")),
  ];
  const match = element("p", { class: "snippet" });
  const title = [row.title, row.path, row.problem, row.damage].filter(Boolean).join("\n");
  const node = element(
    "div",
    { class: isEarlier ? "archive is-earlier" : "archive", title },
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
