// Turns flex boxes and grids into plain blocks that stand in the same places. WebKit breaks pages between the
// lines of those, while in the others it cuts lines in half or lets one box run into the next.

/** @import { Item } from "./items.js" */

import { isPlaced, itemsOf, px } from "./items.js";
import { FITTED } from "./narrow.js";
import { allIn, boxAround, DRAWN, force, nearest } from "./tree.js";

/** A box that is no taller than this share of a page is never broken. */
const UNBROKEN = 0.2;
/** The same for one that stands beside others. */
const CARD = 0.45;
/** @type {Record<string, string>} */
const IN_LINE = { flex: "inline-flex", grid: "inline-grid", table: "inline-table" };
/** In pixels. A wider gap between rows only filled the window. */
const WIDEST_GAP = 48;
/** In pixels: two or three lines. */
const TALLEST_ROW = 64;

/** @typedef {[Element, Record<string, string>]} Change */

/** @type {(items: Item[], isRtl: boolean) => Item[][] | null} Null if one lies above another within a row. */
function rowsOf(items, isRtl) {
  /** @type {Item[][]} */
  const rows = [];
  let bottom = -Infinity;
  for (const item of [...items].sort((a, b) => a.box.top - b.box.top)) {
    const shared = Math.min(bottom, item.box.bottom) - item.box.top;
    const isBeside = (/** @type {Item} */ { box }) =>
      box.right <= item.box.left + 2 || box.left >= item.box.right - 2;
    const row = rows[rows.length - 1];
    if (shared > 2 && row.every(isBeside)) row.push(item);
    else if (shared > WIDEST_GAP) return null;
    else rows.push([item]);
    bottom = Math.max(bottom, item.box.bottom);
  }
  return rows.map((row) => row.sort((a, b) => (isRtl ? b.box.right - a.box.right : a.box.left - b.box.left)));
}

/** @type {(node: Element) => boolean} A bullet or an icon that a style adds cannot be measured. */
const hasAddedItem = (node) =>
  ["::before", "::after"].some((pseudo) => {
    const { content, position, width } = getComputedStyle(node, pseudo);
    return (
      content !== "none" &&
      position !== "absolute" &&
      (content.trim().length > 3 || (Number.parseFloat(width) > 0 && content !== '" "' && content !== '""'))
    );
  });

/** The inside of a flex box or a grid. Its lengths run in the direction of its text. */
class Room {
  /** @param {Element} node */
  constructor(node) {
    const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
    const inset = (/** @type {string} */ edge) =>
      Number.parseFloat(style.getPropertyValue(`padding-${edge}`)) +
      Number.parseFloat(style.getPropertyValue(`border-${edge}-width`));
    this.isRtl = style.direction === "rtl";
    this.sides = this.isRtl ? ["right", "left"] : ["left", "right"];
    this.start = this.edgesOf(box)[0] + inset(this.sides[0]);
    this.end = this.edgesOf(box)[1] - inset(this.sides[1]);
    this.top = box.top + inset("top");
    this.bottom = box.bottom - inset("bottom");
  }

  /** @type {(box: DOMRect) => number[]} */
  edgesOf(box) {
    return this.isRtl ? [-box.right, -box.left] : [box.left, box.right];
  }

  /** @type {(before: number, after: number) => Record<string, string>} */
  margins(before, after) {
    return { [`margin-${this.sides[0]}`]: px(before), [`margin-${this.sides[1]}`]: px(after) };
  }
}

/** @type {(row: Item[], room: Room) => Change[]} WebKit never breaks a page inside a box that stands in a line. */
function asLine(row, room) {
  return row.map(({ node, box }, at) => {
    const [start, end] = room.edgesOf(box);
    const before = start - (at > 0 ? room.edgesOf(row[at - 1].box)[1] : room.start);
    // The last one fills the line.
    const after = at === row.length - 1 ? room.end - end - 1 : 0;
    const display = IN_LINE[getComputedStyle(node).display] ?? "inline-block";
    return [node, { display, "vertical-align": "top", float: "none", ...room.margins(before, after) }];
  });
}

/** @type {(row: Item[], room: Room) => Change[]} The tallest is a block, and comes after those that float beside it. */
function asBlock(row, room) {
  const tallest = row.reduce((best, { box }, at) => (box.height > row[best].box.height ? at : best), 0);
  /** @type {Change[]} */
  const changes = row.map(({ node, box }, at) => {
    const [start, end] = room.edgesOf(box);
    const own = getComputedStyle(node).display;
    const [previous, next] = [row[at - 1], row[at + 1]].map((one) => one && room.edgesOf(one.box));
    if (at < tallest)
      return [node, { float: room.sides[0], ...room.margins(start - (previous?.[1] ?? room.start) - 1, 0) }];
    if (at > tallest)
      return [node, { float: room.sides[1], ...room.margins(0, (next?.[0] ?? room.end) - end - 1) }];
    return [
      node,
      { display: own === "block" ? "flow-root" : own, float: "none", ...room.margins(start - room.start, 0) },
    ];
  });
  return [...changes.slice(0, tallest), ...changes.slice(tallest).reverse()];
}

/**
 * @param {Element} node
 * @param {number} pageHeight
 * @returns {{ changes: Change[], order: Element[] } | null} Null if blocks cannot stand in the same way.
 */
function planFor(node, pageHeight) {
  const room = new Room(node);
  const all = itemsOf(node).filter((item) => !isPlaced(item));
  const items = all.filter(({ box }) => box.width * box.height > 0);
  const rows = rowsOf(items, room.isRtl);
  const isScaled =
    Math.abs(node.getBoundingClientRect().width - /** @type {HTMLElement} */ (node).offsetWidth) > 2;
  if (!rows || isScaled || hasAddedItem(node)) return null;
  const standsInLines =
    rows.some((row) => row.length > 1) &&
    getComputedStyle(node).whiteSpace === "normal" &&
    items.every(({ box }) => box.height <= CARD * pageHeight);
  const placed = rows.map((row) => (standsInLines ? asLine(row, room) : asBlock(row, room)));
  const order = placed.flat().map(([item]) => item);
  const isInOrder = order.every((one, at) => one === items[at].node);
  if (!isInOrder && (node.querySelector("iframe") || order.some((one) => one.parentNode !== node)))
    return null;

  const tops = rows.map((row) => Math.min(...row.map(({ box }) => box.top)));
  /** @type {Change[]} */
  const sized = rows.flatMap((row, at) => {
    const above = at === 0 ? Math.min(tops[0] - room.top, WIDEST_GAP) : 0;
    const bottom = Math.max(...row.map(({ box }) => box.bottom));
    const below = Math.min((tops[at + 1] ?? Math.max(room.bottom, bottom)) - bottom, WIDEST_GAP);
    return row.map(({ node: item, box }) => {
      const isUnbroken = box.height <= UNBROKEN * pageHeight || item.matches("img, svg, video, iframe");
      return /** @type {Change} */ ([
        item,
        {
          ...{
            "box-sizing": "border-box",
            width: px(box.width + 0.05),
            "min-width": "0",
            "max-width": "none",
          },
          "margin-top": px(above + Math.min(box.top - tops[at], UNBROKEN * pageHeight)),
          "margin-bottom": px(below),
          clear: item === placed[at][0][0] ? "both" : "none",
          ...(getComputedStyle(item).position === "relative" && { inset: "auto" }),
          ...(isUnbroken && { height: px(box.height), "break-inside": "avoid" }),
        },
      ]);
    });
  });
  /** @type {Change[]} */
  const empty = all
    .filter(({ box }) => box.width * box.height === 0)
    .map((item) => [item.node, { position: "absolute", width: px(item.box.width) }]);
  return { changes: [...placed.flat(), ...sized, ...empty], order: isInOrder ? [] : order };
}

/**
 * A line of code beside its number, or a label beside its icon, goes to the next page together.
 * @param {Document} page
 */
export function keepRowsWhole(page) {
  const heightOf = (/** @type {Element | null} */ node) =>
    /** @type {HTMLElement | null} */ (node)?.offsetHeight ?? 0;
  const rows = allIn(page).filter(
    (node) =>
      heightOf(node) > 0 &&
      heightOf(node) <= TALLEST_ROW &&
      heightOf(boxAround(node)) > TALLEST_ROW &&
      [...node.children].some((child) => getComputedStyle(child).display !== "inline"),
  );
  for (const row of rows) force(row, { "break-inside": "avoid" });
}

/**
 * @param {Document} page
 * @param {number} pageHeight
 */
export function flatten(page, pageHeight) {
  const boxes = allIn(page).filter(
    (node) =>
      /^(inline-)?(flex|grid)$/.test(getComputedStyle(node).display) &&
      !node.closest(`${DRAWN}, [${FITTED}]`),
  );
  const low = new Set(boxes.filter((node) => node.getBoundingClientRect().height <= UNBROKEN * pageHeight));
  const plans = boxes
    .filter((node) => !low.has(node) && !nearest(node, (one) => low.has(one)))
    .map((node) => ({ node, width: node.getBoundingClientRect().width, plan: planFor(node, pageHeight) }));
  for (const node of low) force(node, { "break-inside": "avoid" });
  for (const [item, styles] of plans.flatMap(({ plan }) => plan?.changes ?? [])) force(item, styles);
  for (const { node, width, plan } of plans) {
    if (!plan) continue;
    const size = {
      "box-sizing": "border-box",
      width: px(width),
      height: "auto",
      "min-height": "0",
      "max-height": "none",
    };
    const isInLine = /** @type {HTMLElement} */ (node).style.display.startsWith("inline");
    force(node, { display: isInLine ? "inline-block" : "flow-root", ...size });
    // White space between its items did not show, and now would.
    for (const child of [...node.childNodes]) if (child.nodeType === Node.TEXT_NODE) child.remove();
    node.append(...plan.order);
  }
}
