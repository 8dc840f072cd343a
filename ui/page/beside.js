// Puts a small bar of ours beside something in the page.

/** In pixels. */
const GAP = 8;

/**
 * Below the box, or above it where there is no room.
 * @param {HTMLElement} bar
 * @param {DOMRect} box
 * @param {DOMRect} room
 */
export function placeBeside({ offsetWidth: width, offsetHeight: height, style }, box, room) {
  const within = (/** @type {number[]} */ ...[value, least, most]) =>
    Math.round(Math.max(least, Math.min(value, most)));
  const top = box.bottom + GAP + height <= room.bottom - GAP ? box.bottom + GAP : box.top - GAP - height;
  style.left = `${within(box.left + box.width / 2 - width / 2, room.left + GAP, room.right - GAP - width)}px`;
  style.top = `${within(top, room.top + GAP, room.bottom - GAP - height)}px`;
}
