// What stands in the margins of the paper.

import { timeStated } from "../stated-time.js";
import { PIXELS_PER_MILLIMETRE, USUAL_SCALE } from "./scale.js";
import { plainBox } from "./tree.js";

/** @typedef {{ title: string, source: string, timestamp: number | null, utc_offset: number | null }} ArchiveRecord */

/** @type {(record: ArchiveRecord) => string} */
function savedOn(record) {
  const time = timeStated(record, "en-GB");
  return time ? `Saved ${time}` : "";
}

/**
 * Makes the page one sheet with nothing but what stands in the margins, which the app lays over all others.
 * @param {{ paper: [number, number], margin: number, record: ArchiveRecord }} notes
 */
export function showMargins({ paper, margin, record }) {
  const unit = (/** @type {number} */ length) => `${length * PIXELS_PER_MILLIMETRE * USUAL_SCALE}px`;
  /** @type {(text: string, top: number, side: string, width: number) => HTMLElement} */
  const line = (text, top, side, width) => {
    const place = `position: absolute; top: ${unit(top)}; ${side}: ${unit(margin)}; max-width: ${unit(width)}`;
    const type =
      "font: 12.5px / 18px Helvetica, Arial, sans-serif; color: #555; text-rendering: geometricPrecision; white-space: nowrap; overflow: hidden; text-overflow: ellipsis";
    const made = plainBox("div", `${place}; ${type}`, text);
    made.dir = "auto";
    return made;
  };
  const [room, top, bottom] = [paper[0] - 2 * margin, margin - 8, paper[1] - margin + 4];
  const lines = [
    line(record.title, top, "left", room - 68),
    line(savedOn(record), top, "right", 66),
    line(record.source, bottom, "left", room - 32),
  ];
  const sheet = plainBox(
    "html",
    `position: relative; width: ${unit(paper[0] - 0.5)}; height: ${unit(paper[1] - 4)}`,
    ...lines,
  );
  document.documentElement.replaceWith(sheet);
}

/**
 * Where the webview prints from its own dialog, it has to write the margins too. Only Chromium can.
 * @param {ArchiveRecord} record
 */
export function addMarginRules(record) {
  const quoted = (/** @type {string} */ text) => `"${CSS.escape(text.slice(0, 90))}"`;
  const boxes = [
    ...[
      ["top-left", quoted(record.title)],
      ["top-right", quoted(savedOn(record))],
      ["bottom-left", quoted(record.source)],
    ],
    ["bottom-right", '"page " counter(page) " of " counter(pages)'],
  ].map(
    ([place, content]) => `@${place} { content: ${content}; font: 7.5pt Arial, sans-serif; color: #555 }`,
  );
  const style = document.createElement("style");
  style.textContent = `@page { margin: 15mm !important; ${boxes.join(" ")} }`;
  document.documentElement.append(style);
}
