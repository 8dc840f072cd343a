// Which rows of a collection are listed, and in what order.

/** @import { ListChoice, Row } from "../types.js" */

export const UNREADABLE = "Cannot be opened";

/**
 * A collator would take too long for thousands of rows, each time that a few more have been read.
 * @param {(row: Row) => string} read
 * @returns {(row: Row) => string} That text without case and accents, and with numbers that sort as numbers.
 */
function sortKey(read) {
  /** @type {WeakMap<Row, string>} */
  const keys = new WeakMap();
  return (row) => {
    const plain = () =>
      read(row)
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .toLowerCase();
    const key = keys.get(row) ?? plain().replace(/\d+/g, (digits) => digits.padStart(12, "0"));
    keys.set(row, key);
    return key;
  };
}

const [titleKey, nameKey] = [sortKey((row) => row.title), sortKey((row) => nameOf(row))];

/** @type {(path: string) => number} */
const lastSeparator = (path) => Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"));

/** @type {(row: Row) => string} That of its file. */
export const nameOf = ({ path }) => path.slice(lastSeparator(path) + 1);

/** @type {(row: Row) => string[]} The path of each subfolder that it lies in. */
export function subfoldersOf({ path }) {
  const all = [];
  for (let rest = path; lastSeparator(rest) > 0; all.push(rest)) rest = rest.slice(0, lastSeparator(rest));
  return all;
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
  name: (a, b) => byText(nameKey(a), nameKey(b)),
  site: (a, b) => byText(a.site, b.site) || b.time - a.time,
  kind: (a, b) => byText(kindOf(a), kindOf(b)) || b.time - a.time,
  size: (a, b) => b.size - a.size,
};

/**
 * @param {Row[]} found In the order of a search's hits, the best first.
 * @param {Omit<ListChoice, "row">} choice An empty filter lets all pass.
 * @param {string[]} lastRead Paths, the last first.
 * @returns {Row[]}
 */
export function arrange(found, { order, subfolder, kind, site, has_notes, is_copy }, lastRead) {
  const listed = found.filter(
    (row) =>
      (!kind || kindOf(row) === kind) &&
      (!site || row.site === site) &&
      (!subfolder || subfoldersOf(row).includes(subfolder)) &&
      (!has_notes || row.notes > 0) &&
      (!is_copy || row.kin?.copy),
  );
  const ranks = new Map(lastRead.map((path, at) => [path, lastRead.length - at]));
  /** @type {(a: Row, b: Row) => number} */
  const byReading = (a, b) => (ranks.get(b.path) ?? 0) - (ranks.get(a.path) ?? 0) || b.time - a.time;
  const compare = order === "read" ? byReading : ORDERS[order];
  if (compare) listed.sort((a, b) => compare(a, b) || byText(a.path, b.path));
  // Each copy stands beside its like.
  return is_copy ? [...groupsOf(listed, (row) => row.kin?.original).values()].flat() : listed;
}

/** @typedef {{ row: Row, versions: number, isOpen: boolean, isEarlier: boolean }} Item */

/** @type {(row: Row) => Item} */
export const alone = (row) => ({ row, versions: 1, isOpen: false, isEarlier: false });

/**
 * The saves of one page become one row, where the first of them stood. It is the newest, and opens into the others.
 * @param {Row[]} rows
 * @param {Set<unknown>} openPages
 * @returns {Item[]}
 */
export function withVersionsJoined(rows, openPages) {
  if (!rows.some(({ kin }) => kin)) return rows.map(alone);
  return [...groupsOf(rows, (row) => row.kin?.page).values()].flatMap((saves) => {
    if (saves.length === 1) return alone(saves[0]);
    const [newest, ...earlier] = saves.sort((a, b) => b.time - a.time || byText(a.path, b.path));
    const isOpen = openPages.has(newest.kin?.page);
    const shown = isOpen ? earlier.map((row) => ({ ...alone(row), isEarlier: true })) : [];
    return [{ ...alone(newest), versions: saves.length, isOpen }, ...shown];
  });
}

/** @type {(rows: Row[], keyOf: (row: Row) => number | null | undefined) => Map<number, Row[]>} A key is the id of one of the group. */
function groupsOf(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row) ?? row.id;
    if (groups.has(key)) groups.get(key).push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

/**
 * @param {(string | null)[]} values
 * @param {number} most
 * @returns {string[]} The most frequent, by the alphabet.
 */
export function valuesOf(values, most) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([value]) => value)
    .sort();
}
