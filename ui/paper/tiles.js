// Lines up boxes that a script has placed by hand.

/** @import { Item } from "./items.js" */

import { isPlaced, itemsOf, px } from "./items.js";
import { allIn, DRAWN, force, sharedArea } from "./tree.js";

/** In pixels: the width and the height of the smallest tile. */
const SMALLEST_TILE = [150, 60];
/** So many tiles before one are held against it. */
const NEIGHBOURS = 8;

/**
 * The tiles of a dashboard or a wall of pictures come one after another, as many side by side as fit.
 * @param {Document} page
 * @param {number} pageHeight
 */
export function lineUpTiles(page, pageHeight) {
  const isTile = (/** @type {Item} */ item) =>
    item.box.width >= SMALLEST_TILE[0] && item.box.height >= SMALLEST_TILE[1] && isPlaced(item);
  const walls = allIn(page)
    .filter(
      (node) => node.childElementCount > 1 && !node.closest(`${DRAWN}, table`) && !node.matches("html, body"),
    )
    .map((wall) => ({ wall, tiles: itemsOf(wall).filter(isTile) }))
    .filter(({ wall, tiles }) => tiles.length > 2 && !wall.querySelector("iframe"));
  for (const { wall, tiles } of walls) {
    tiles.sort((a, b) => Math.round(a.box.top - b.box.top) || a.box.left - b.box.left);
    const covers = (/** @type {Item} */ { box }, /** @type {number} */ at) =>
      tiles
        .slice(Math.max(at - NEIGHBOURS, 0), at)
        .some((other) => sharedArea(box, other.box) > (box.width * box.height) / 10);
    if (tiles.some(covers)) continue;
    force(wall, { height: "auto", "min-height": "0", "max-width": "100%", display: "block" });
    for (const { node, box } of tiles) {
      const display = box.height < pageHeight ? "inline-block" : "block";
      const size = {
        width: px(box.width),
        height: px(box.height),
        "max-width": "100%",
        "box-sizing": "border-box",
      };
      force(node, {
        position: "relative",
        inset: "auto",
        transform: "none",
        display,
        "vertical-align": "top",
        margin: "0 6px 6px 0",
        ...size,
      });
      if (node.parentElement === wall) wall.append(node);
    }
  }
}
