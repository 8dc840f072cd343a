// Which rows of a collection are listed, and in what order.

/** @import { Row } from "../types.js" */

export const UNREADABLE = "Cannot be opened";

/** @type {WeakMap<Row, string>} */
const titleKeys = new WeakMap();

/**
 * A collator would take too long for thousands of rows, each time that a few more have been read.
 * @param {Row} row
 * @returns {string} The title without case and accents, and with numbers that sort as numbers.
 */
function titleKey(row) {
  const plain = () =>
    row.title
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase();
  const key = titleKeys.get(row) ?? plain().replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  titleKeys.set(row, key);
  return key;
}

/** @type {(row: Row) => string | null} */
export const kindOf = (row) => row.kind ?? (row.problem ? UNREADABLE : null);

/** @type {(a: string | null, b: string | null) => number} Rows that have no value come last. */
const byText = (a, b) => (a === b ? 0 : b === null || (a !== null && a < b) ? -1 : 1);

/** @type {Record<string, (a: Row, b: Row) => number>} */
const ORDERS = {
  newest: (a, b) => b.time - a.time,
  oldest: (a, b) => a.time - b.time,
  title: (a, b) => byText(titleKey(a), titleKey(b)),
  site: (a, b) => byText(a.site, b.site) || b.time - a.time,
  kind: (a, b) => byText(kindOf(a), kindOf(b)) || b.time - a.time,
  size: (a, b) => b.size - a.size,
};

/**
 * @param {Map<number, Row>} rows
 * @param {number[] | null} hits The ids that a search has found, the best first.
 * @param {{ order: string, kind: string, site: string, hasNotes: boolean }} choice An empty filter lets all pass.
 * @returns {number[]} Ids.
 */
export function arrange(rows, hits, { order, kind, site, hasNotes }) {
  const found = hits ? hits.flatMap((id) => rows.get(id) ?? []) : [...rows.values()];
  const listed = found.filter(
    (row) => (!kind || kindOf(row) === kind) && (!site || row.site === site) && (!hasNotes || row.notes > 0),
  );
  const compare = ORDERS[order];
  if (compare) listed.sort((a, b) => compare(a, b) || byText(a.path, b.path));
  return listed.map(({ id }) => id);
}

/**
 * @param {Iterable<Row>} rows
 * @param {(row: Row) => string | null} read
 * @param {number} most
 * @returns {string[]} The most frequent values, by the alphabet.
 */
export function valuesOf(rows, read, most) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const row of rows) {
    const value = read(row);
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([value]) => value)
    .sort();
}
