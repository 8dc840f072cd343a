// The steps from a page to paper, which the app calls one after another in the window that it prints from.
// It gets them as one script, which `make generate` builds from these modules.

import { mendLayout } from "../page/mend.js";
import { putAwayClosed, shownText } from "./closed.js";
import { LaidOut } from "./laid-out.js";
import { settleMedia } from "./media.js";
import { narrow } from "./narrow.js";
import {
  addPaperRules,
  keepHeadingsWithText,
  lighten,
  nameMissingPictures,
  restoreAddresses,
} from "./polish.js";
import { fitTables, LEAST_ZOOM, widenSheets } from "./tables.js";
import { allIn, force } from "./tree.js";
import { takeInFrames, takeInTextAreas } from "./unframe.js";
import { hideFloating, openFolds, stackColumns, unroll } from "./unroll.js";

/** WebKit lays a page out this much wider than the paper, and every webview shrinks one up to the second. */
const [USUAL_SCALE, GREATEST_SCALE] = [1.25, 1.5];
/** A layout is of no use if more than this share of its lines lie over others, or if its prose has fewer bytes to the line. */
const [MOST_OVERLAP, SHORTEST_LINE] = [0.03, 22];
const PIXELS_PER_MILLIMETRE = 96 / 25.4;

/**
 * @typedef {object} Order
 * @property {[number, number]} room The width and the height inside the margins, in millimetres.
 * @property {boolean} hides_floating
 * @property {boolean} is_reader
 */

/**
 * @param {Order} order
 * @returns {string[]} The addresses of all frames.
 */
function open({ is_reader }) {
  const isFromOffice = document.querySelector("meta[name=ProgId i], .mhtml-tabbed, .mhtml-slide") !== null;
  const isSheet = document.querySelector("meta[name=ProgId i][content^=Excel i]") !== null;
  /** @type {string[]} */
  const addresses = [];
  /** @param {Document} page */
  const prepare = (page) => {
    const frames = allIn(page).filter((node) => node.matches("iframe, frame, object, embed"));
    for (const frame of frames) addresses.push(frame.getAttribute("src") ?? frame.getAttribute("data") ?? "");
    settleMedia(page, is_reader || isFromOffice);
    addPaperRules(page);
    restoreAddresses(page);
    mendLayout(page);
    openFolds(page);
    takeInTextAreas(page);
    takeInFrames(page, prepare);
  };
  scrollTo({ left: 0, top: 0, behavior: "instant" });
  prepare(document);
  document.documentElement.toggleAttribute("data-mhtml-sheet", isSheet);
  return addresses;
}

const isLoaded = () =>
  document.fonts.status !== "loading" &&
  allIn(document).every((node) => /** @type {HTMLImageElement} */ (node).complete ?? true);

/**
 * @param {Order} order
 * @returns {{ is_landscape: boolean, on_paper: string, in_window: string, floating: string, is_readable: boolean }}
 */
function layOut({ room, hides_floating }) {
  const root = document.documentElement;
  const [short, long] = room.map((side) => side * PIXELS_PER_MILLIMETRE);
  const setWidth = (/** @type {number} */ width) =>
    force(root, { width: `${width}px`, "min-width": "0", margin: "0" });
  putAwayClosed(document);
  const floating = hides_floating ? hideFloating(document) : "";
  const inWindow = shownText(root);
  setWidth(short * USUAL_SCALE);
  nameMissingPictures(document);
  const isLandscape = widenSheets(document) * LEAST_ZOOM > short * USUAL_SCALE;
  const [across, down] = isLandscape ? [long, short] : [short, long];
  let width = Math.floor(across * USUAL_SCALE);
  setWidth(width);
  unroll(document);
  // A layout of a fixed width is better shrunk a little than squeezed.
  const needed = Math.max(document.body?.scrollWidth ?? 0, width);
  if (needed <= across * GREATEST_SCALE && !document.querySelector(".mhtml-tabbed, [data-mhtml-sheet]"))
    width = needed;
  setWidth(width);
  stackColumns(document, (width * down) / across);
  fitTables(document, width, (width * down) / across);
  narrow(document, width);
  unroll(document);
  lighten(document);
  keepHeadingsWithText(document);
  force(root, { overflow: "visible", position: "relative" });
  const { left, top } = root.getBoundingClientRect();
  let right = left + width;
  // Anything that still stands out would make the webview lay out the whole page anew, and wider.
  if (document.body && root.scrollWidth > Math.max(width, innerWidth) + 1) {
    force(root, { "overflow-x": "clip" });
    force(document.body, {
      "overflow-x": "clip",
      position: "relative",
      "max-width": `${width}px`,
      "min-width": "0",
    });
    right = Math.min(right, document.body.getBoundingClientRect().right);
  }
  const laidOut = new LaidOut();
  laidOut.read(root, { left, top, right, bottom: Infinity });
  return {
    is_landscape: isLandscape,
    on_paper: laidOut.texts.join(" "),
    in_window: inWindow,
    floating,
    is_readable:
      laidOut.overlapping <= MOST_OVERLAP * laidOut.lines &&
      laidOut.prose[0] >= SHORTEST_LINE * laidOut.prose[1],
  };
}

/** @type {(name: string, css: string, ...children: (Node | string)[]) => HTMLElement} */
function plainBox(name, css, ...children) {
  const box = document.createElement(name);
  box.style.cssText = `all: initial; display: block; font: 14px / 1.45 system-ui, sans-serif; ${css}`.replace(
    /;|$/g,
    " !important;",
  );
  box.append(...children);
  return box;
}

/** @param {string[]} texts What the page's layout has no place for. */
function append(texts) {
  const heading = plainBox(
    "div",
    "font-weight: 600; border-top: 1px solid #888; padding: 8px 0",
    "Further text of this page",
  );
  const lines = texts.map((text) => plainBox("div", "margin-bottom: 4px; overflow-wrap: break-word", text));
  for (const line of lines) line.dir = "auto";
  const below = document.documentElement.scrollHeight - document.documentElement.offsetHeight;
  // Boxes that are placed by hand may reach below the page's own end.
  const gap = document.documentElement.scrollHeight > innerHeight ? Math.max(below, 0) : 0;
  document.documentElement.append(
    plainBox("mhtml-further", `clear: both; margin-top: ${24 + gap}px`, heading, ...lines),
  );
}

/** @type {(seconds: number | null) => string} */
const savedOn = (seconds) =>
  seconds === null
    ? ""
    : `Saved ${new Date(seconds * 1000).toLocaleDateString("en-GB", { dateStyle: "long" })}`;

/**
 * Makes the page one sheet with nothing but what stands in the margins, which the app lays over all others.
 * @param {{ paper: [number, number], margin: number, title: string, source: string, saved: number | null }} notes
 */
function showMargins({ paper, margin, title, source, saved }) {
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
    line(title, top, "left", room - 45),
    line(savedOn(saved), top, "right", 43),
    line(source, bottom, "left", room - 32),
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
 * @param {{ title: string, source: string, saved: number | null }} notes
 */
function addMarginRules({ title, source, saved }) {
  const quoted = (/** @type {string} */ text) => `"${CSS.escape(text.slice(0, 90))}"`;
  const boxes = [
    ...[
      ["top-left", quoted(title)],
      ["top-right", quoted(savedOn(saved))],
      ["bottom-left", quoted(source)],
    ],
    ["bottom-right", '"page " counter(page) " of " counter(pages)'],
  ].map(
    ([place, content]) => `@${place} { content: ${content}; font: 7.5pt Arial, sans-serif; color: #555 }`,
  );
  const style = document.createElement("style");
  style.textContent = `@page { margin: 15mm !important; ${boxes.join(" ")} }`;
  document.documentElement.append(style);
}

Object.assign(globalThis, { mhtmlPaper: { open, isLoaded, layOut, append, showMargins, addMarginRules } });
