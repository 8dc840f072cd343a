// Fits tables to the paper. A wide one shrinks a little, and else goes on in further bands of columns.
// A long one is parted at the ends of pages, since WebKit repeats no header by itself.

import { FITTED } from "./narrow.js";
import { allIn, force, hasBox } from "./tree.js";

/** Type that is smaller than this share of its size is hard to read on paper. */
export const LEAST_ZOOM = 0.8;
/** In pixels: the margin of the body, and a little for rounding. */
const EDGE = 12;
const SHEET = ".mhtml-tabbed table:not(table *), [data-mhtml-sheet] table:not(table *)";

/** @typedef {{ cell: HTMLTableCellElement, column: number }} Placed */
/** @typedef {{ row: HTMLTableRowElement, cells: Placed[], height: number, isJoined: boolean }} Line */

/** @type {(table: Element) => boolean} Pictures float over its cells, so those cannot move. */
const hasDrawings = (table) => table.matches(SHEET) && table.querySelector("img, svg") !== null;

/**
 * Paper cannot show a cell's whole value on request, so the columns of a sheet widen.
 * @param {Document} page
 * @returns {number} The width of the widest sheet.
 */
export function widenSheets(page) {
  const sheets = [...page.querySelectorAll(SHEET)];
  for (const table of sheets.filter((one) => !hasDrawings(one))) {
    force(table, { "table-layout": "auto", width: "max-content" });
    for (const rest of table.querySelectorAll("td > span[style='display:none']"))
      force(rest, { display: "inline" });
    // Without gridlines, the values of neighbouring cells would run into each other.
    const cells = [...table.querySelectorAll("td")].filter(
      (cell) => Number.parseFloat(getComputedStyle(cell).paddingLeft) < 4,
    );
    for (const cell of cells) force(cell, { "padding-inline": "4px" });
  }
  return Math.max(0, ...sheets.map((sheet) => reachOf(sheet)[0]));
}

/**
 * A page may let the words in its tables break anywhere. On paper that would leave columns of single letters.
 * @param {Document} page
 */
export function keepWordsWhole(page) {
  const breaking = allIn(page).filter((node) => {
    const { wordBreak, overflowWrap } =
      node.closest("td, th") && !node.closest("pre") ? getComputedStyle(node) : {};
    return /^break/.test(wordBreak ?? "") || overflowWrap === "anywhere";
  });
  for (const node of breaking) force(node, { "word-break": "normal", "overflow-wrap": "normal" });
}

/** @type {(table: Element) => number[]} Between its columns, and between its rows. */
function spacingOf(table) {
  const { borderCollapse, borderSpacing } = getComputedStyle(table);
  const [across, down] = (borderCollapse === "collapse" ? "0" : borderSpacing)
    .split(" ")
    .map(Number.parseFloat);
  return [across, down ?? across];
}

/** @type {(sheet: Element) => number[]} How far it reaches to the right and down, with what floats over it. */
function reachOf(sheet) {
  const { left, top } = sheet.getBoundingClientRect();
  const isSeen = (/** @type {Element} */ node) =>
    node.localName !== "td" || Boolean(node.textContent?.trim());
  const boxes = [...sheet.querySelectorAll("img, svg, td")]
    .filter(isSeen)
    .map((node) => node.getBoundingClientRect());
  return boxes.reduce(
    ([across, down], box) => [Math.max(across, box.right - left), Math.max(down, box.bottom - top)],
    [0, 0],
  );
}

/**
 * @param {HTMLTableElement} sheet
 * @param {number} room
 * @returns {() => void}
 */
function planForDrawn(sheet, room) {
  const [across, down] = reachOf(sheet);
  const zoom = Math.min(1, room / across);
  const below = Math.max(down - sheet.offsetHeight, 0);
  return () => {
    sheet.setAttribute(FITTED, String(zoom));
    force(sheet, { zoom: String(zoom), "margin-bottom": `${below}px` });
  };
}

/** @type {(table: HTMLTableElement) => Line[]} */
function linesOf(table) {
  /** @type {number[]} For each column, the first row that no cell above covers. */
  const free = [];
  return [...table.rows].map((row, at) => {
    const isJoined = free.some((first) => first > at);
    let column = 0;
    const cells = [...row.cells]
      .filter((cell) => getComputedStyle(cell).display !== "none")
      .map((cell) => {
        while (free[column] > at) column++;
        const placed = { cell, column };
        for (const end = column + cell.colSpan; column < end; column++) free[column] = at + cell.rowSpan;
        return placed;
      });
    return { row, cells, isJoined, height: row.getBoundingClientRect().height + spacingOf(table)[1] };
  });
}

/** @type {(lines: Line[]) => number[]} Where each column starts, and where the last with anything in it ends. */
function edgesOf(lines) {
  /** @type {number[]} */
  const edges = [0];
  let used = 0;
  for (const { cells } of lines) {
    for (const { cell, column } of cells) {
      const end = column + cell.colSpan;
      if (cell.textContent?.trim() || cell.querySelector("img, svg")) used = Math.max(used, end);
      if (edges[end] !== undefined || cell.offsetWidth === 0) continue;
      const table = cell.closest("table")?.getBoundingClientRect() ?? new DOMRect();
      const box = cell.getBoundingClientRect();
      edges[end] =
        getComputedStyle(cell).direction === "rtl" ? table.right - box.left : box.right - table.left;
    }
  }
  let last = 0;
  return Array.from({ length: used + 1 }, (_, at) => {
    last = edges[at] ?? last;
    return last;
  });
}

/** @type {(table: HTMLTableElement, lines: Line[]) => number} How many rows at its top are its header. */
function headerSize(table, lines) {
  const texts = (/** @type {Line} */ { cells }) =>
    cells.map(({ cell }) => cell.textContent?.trim()).filter(Boolean);
  const isOfHeads = (/** @type {Line} */ { row, cells }) =>
    row.parentElement === table.tHead ||
    (cells.length > 1 && cells.every(({ cell }) => cell.localName === "th" || !cell.textContent));
  let size = lines.findIndex((line) => !isOfHeads(line));
  if (size === 0 && table.matches(SHEET)) {
    // A sheet has no mark for it. It is the first full row, if that has no numbers.
    const widest = Math.max(...lines.slice(0, 20).map((line) => texts(line).length));
    const first = lines.slice(0, 4).findIndex((line) => texts(line).length * 2 > widest);
    size = first >= 0 && texts(lines[first]).every((text) => /\p{L}/u.test(text ?? "")) ? first + 1 : 0;
  }
  while (size > 0 && lines[size]?.isJoined) size++;
  return size > 0 && size < Math.min(lines.length, 6) ? size : 0;
}

/** @type {(edges: number[], room: number) => number[][]} The columns of each band. The first stands in all, if it is narrow. */
function bandsOf(edges, room) {
  const shared = edges[1] < room / 3 ? [0] : [];
  /** @type {number[][]} */
  const bands = [[]];
  let width = 0;
  for (let column = 0; column < edges.length - 1; column++) {
    const own = edges[column + 1] - edges[column];
    if (width + own > room && bands[bands.length - 1].length > shared.length) {
      bands.push([...shared]);
      width = shared.length * edges[1];
    }
    bands[bands.length - 1].push(column);
    width += own;
  }
  return bands;
}

/** @type {(lines: Line[], head: number, first: number, room: number) => Line[][]} The rows of each page. */
function pagesOf(lines, head, first, room) {
  const header = lines.slice(0, head);
  const pages = [[...header]];
  const headHeight = header.reduce((sum, { height }) => sum + height, 0);
  let left = first - headHeight;
  for (const line of lines.slice(head)) {
    if (line.height > left && !line.isJoined && pages[pages.length - 1].length > head) {
      pages.push([...header]);
      left = room - headHeight;
    }
    pages[pages.length - 1].push(line);
    left -= line.height;
  }
  return pages;
}

/** @type {(table: HTMLTableElement, lines: Line[], band: number[], edges: number[]) => HTMLTableElement} */
function partOf(table, lines, band, edges) {
  const [spacing] = spacingOf(table);
  const part = /** @type {HTMLTableElement} */ (table.cloneNode());
  const [columns, wanted] = [table.ownerDocument.createElement("colgroup"), new Set(band)];
  for (const column of band)
    force(columns.appendChild(table.ownerDocument.createElement("col")), {
      width: `${Math.max(edges[column + 1] - edges[column] - spacing, 0)}px`,
    });
  part.append(columns);
  let [group, copy] = /** @type {[Node | null, Node]} */ ([null, part]);
  for (const { row, cells } of lines) {
    if (row.parentNode !== group && row.parentNode && row.parentNode !== table)
      copy = part.appendChild(row.parentNode.cloneNode());
    group = row.parentNode;
    const line = copy.appendChild(row.cloneNode());
    for (const { cell, column } of cells) {
      const covered = Array.from({ length: cell.colSpan }, (_, at) => column + at).filter((one) =>
        wanted.has(one),
      );
      if (covered.length === 0) continue;
      const own = /** @type {HTMLTableCellElement} */ (
        line.appendChild(cell.cloneNode(covered[0] === column))
      );
      own.colSpan = covered.length;
      if (covered.length < cell.colSpan) force(own, { "white-space": "normal" });
    }
  }
  const width = band.reduce((sum, column) => sum + edges[column + 1] - edges[column], 0);
  force(part, {
    display: "table",
    "table-layout": "fixed",
    "overflow-wrap": "normal",
    width: `${width}px`,
    "min-width": "0",
    "max-width": "none",
    float: "none",
  });
  return part;
}

/**
 * Smaller type wraps in other places, so the rows of a table that shrinks are measured again.
 * @type {(table: HTMLTableElement, lines: Line[], bands: number[][], edges: number[], zoom: number) => void}
 */
function measureShrunk(table, lines, bands, edges, zoom) {
  const trials = bands.map((band) => partOf(table, lines, band, edges));
  for (const trial of trials) force(trial, { zoom: String(zoom) });
  table.before(...trials);
  const spacing = spacingOf(table)[1];
  for (const [at, line] of lines.entries())
    line.height = spacing + Math.max(...trials.map((trial) => trial.rows[at].offsetHeight));
  for (const trial of trials) trial.remove();
}

/**
 * @param {HTMLTableElement} table
 * @param {number} width Of the paper.
 * @param {number} height
 * @returns {(() => void) | null} What makes it fit. Measuring the next table must not wait for a new layout.
 */
function planFor(table, width, height) {
  const box = table.getBoundingClientRect();
  const isSheet = table.matches(SHEET);
  const left = getComputedStyle(table).direction === "rtl" ? width - box.right : box.left;
  const room = width - Math.min(Math.max(left, 0), width / 2) - EDGE;
  if (hasDrawings(table)) return planForDrawn(table, room);
  const own = Math.max(box.width, table.scrollWidth);
  if ((own <= room && box.height < height) || table.matches(":has(table), .mhtml-tabbed table *"))
    return null;
  const lines = linesOf(table);
  const [edges, head] = [edgesOf(lines), headerSize(table, lines)];
  const used = edges[edges.length - 1];
  const isWide = own > room && (isSheet || edges.length > 4);
  if (!isWide && (head === 0 || box.height < height)) return null;
  const zoom = Math.max(Math.min(1, room / used), LEAST_ZOOM);
  const pageRoom = (0.96 * height) / zoom;
  const before = table.previousElementSibling;
  const lead = before && before.getBoundingClientRect().height < height / 4 ? before : null;
  const sheet = isSheet ? (table.closest(".mhtml-tabbed") ?? table.ownerDocument.body) : null;
  const start = sheet ?? (box.top < height / 2 ? table.ownerDocument.body : (lead ?? table));
  const above = (box.top - start.getBoundingClientRect().top + 20) / zoom;
  return () => {
    const bands = bandsOf(edges, room / zoom + 1);
    if (zoom < 1 && head > 0 && !isSheet) measureShrunk(table, lines, bands, edges, zoom);
    const pages = head > 0 ? pagesOf(lines, head, pageRoom - above, pageRoom) : [lines];
    const parts = bands.flatMap((band) => pages.map((some) => partOf(table, some, band, edges)));
    for (const [at, part] of parts.entries()) {
      part.setAttribute(FITTED, String(zoom));
      force(part, {
        zoom: String(zoom),
        ...(at > 0 && (pages.length > 1 ? { "break-before": "page" } : { "margin-top": "24px" })),
      });
      if (box.height * zoom < height / 2) force(part, { "break-inside": "avoid" });
    }

    if (table.caption) parts[0].prepend(table.caption);
    if (pages.length > 1 && (start === lead || start === table))
      force(lead ?? parts[0], { "break-before": "page" });
    table.replaceWith(...parts);
  };
}

/**
 * @param {Document} page
 * @param {number} width
 * @param {number} height
 */
export function fitTables(page, width, height) {
  const tables = /** @type {HTMLTableElement[]} */ (
    allIn(page).filter((node) => node.localName === "table" && hasBox(node))
  );
  for (const carryOut of tables.map((table) => planFor(table, width, height))) carryOut?.();
}
