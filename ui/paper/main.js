// The steps from a page to paper, which the app calls one after another in the window that it prints from.
// It gets them as one script, which `make generate` builds from these modules.

import { mendLayout } from "../page/mend.js";
import { Appendix } from "./appendix.js";
import { putAwayClosed, shownText } from "./closed.js";
import { lighten, mendContrast } from "./colours.js";
import { flatten, keepRowsWhole } from "./flow.js";
import { LaidOut } from "./laid-out.js";
import { restoreAddresses } from "./links.js";
import { addMarginRules, showMargins } from "./margins.js";
import { settleMedia } from "./media.js";
import { narrow } from "./narrow.js";
import {
  fitPictures,
  holdHeights,
  nameMissingPictures,
  notePictures,
  PICTURE,
  setWidths,
} from "./pictures.js";
import { addPaperRules, keepHeadingsWithText } from "./polish.js";
import { endProof, startProof } from "./proof.js";
import { wrapTexts } from "./runs.js";
import { GREATEST_SCALE, PIXELS_PER_MILLIMETRE, USUAL_SCALE } from "./scale.js";
import { floatingMenus, stackColumns } from "./shell.js";
import { fitTables, keepWordsWhole, LEAST_ZOOM, widenSheets } from "./tables.js";
import { lineUpTiles } from "./tiles.js";
import { allIn, force } from "./tree.js";
import { takeInFrames, takeInTextAreas } from "./unframe.js";
import { hideFloating, openFolds, unroll } from "./unroll.js";

/** A layout is of no use if more than this share of its lines lie over others, or if its prose has fewer bytes to the line. */
const [MOST_OVERLAP, SHORTEST_LINE] = [0.03, 22];

/**
 * @typedef {object} Order
 * @property {[number, number]} room The width and the height inside the margins, in millimetres.
 * @property {boolean} hides_floating
 * @property {boolean} is_reader
 * @property {Record<string, number>} widths Those that pictures have in the page's own layout, by their addresses.
 */

const [appendix, laidOut] = [new Appendix(), new LaidOut()];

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
    for (const image of allIn(page).filter((node) => node.matches("img")))
      image.setAttribute("loading", "eager");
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

/** @type {(width: number) => void} */
const setWidth = (width) =>
  force(document.documentElement, { width: `${width}px`, "min-width": "0", margin: "0" });

/**
 * @param {number} across The width of the paper, in pixels.
 * @param {number} down
 * @returns {number} The width of the layout.
 */
function fitToPaper(across, down) {
  let width = Math.floor(across * USUAL_SCALE);
  const pageHeight = () => (width * down) / across;
  appendix.takeIn(floatingMenus(document));
  holdHeights(document, pageHeight());
  lineUpTiles(document, pageHeight());
  setWidth(width);
  unroll(document);
  // A layout of a fixed width is better shrunk a little than squeezed.
  const needed = Math.max(document.body?.scrollWidth ?? 0, width);
  if (needed <= across * GREATEST_SCALE && !document.querySelector(".mhtml-tabbed, [data-mhtml-sheet]"))
    width = needed;
  setWidth(width);
  appendix.takeIn(stackColumns(document, pageHeight()));
  keepWordsWhole(document);
  fitTables(document, width, pageHeight());
  narrow(document, width);
  unroll(document);
  fitPictures(document, pageHeight());
  keepHeadingsWithText(document);
  wrapTexts(document);
  flatten(document, pageHeight());
  keepRowsWhole(document);
  lighten(document, pageHeight());
  mendContrast(document);
  return width;
}

/**
 * Anything that still stands out would make the webview lay out the whole page anew, and wider.
 * @param {number} width
 * @returns {import("./laid-out.js").Bounds} Those of the paper.
 */
function cutToWidth(width) {
  const [root, body] = [document.documentElement, document.body];
  force(root, { overflow: "visible", position: "relative" });
  const standsOut = body && root.scrollWidth > Math.max(width, innerWidth) + 1;
  if (standsOut) {
    force(root, { "overflow-x": "clip" });
    force(body, { "overflow-x": "clip", position: "relative", "max-width": `${width}px`, "min-width": "0" });
  }
  const { left, top } = root.getBoundingClientRect();
  const right = Math.min(left + width, standsOut ? body.getBoundingClientRect().right : Infinity);
  return { left, top, right, bottom: Infinity };
}

/**
 * Files that the layout has no place for follow it.
 * @param {Set<Element | null>} onPaper
 * @returns {boolean} Whether a drawing is lost, which has no look without its page.
 */
function saveLostPictures(onPaper) {
  const printed = new Set([...onPaper].map((node) => /** @type {HTMLImageElement} */ (node)?.currentSrc));
  const lost = allIn(document).filter((node) => node.hasAttribute(PICTURE) && !onPaper.has(node));
  for (const node of lost) node.removeAttribute(PICTURE);
  const images = /** @type {HTMLImageElement[]} */ (lost.filter((node) => node.localName === "img"));
  appendix.addPictures(images.filter((image) => !printed.has(image.currentSrc)));
  return images.length < lost.length;
}

/** @param {number} scale Blink shrinks a page only for what stands out to the right. */
function shrinkForBlink(scale) {
  const root = document.documentElement;
  if (!navigator.userAgent.includes("Chrome/") || getComputedStyle(document.body ?? root).direction !== "rtl")
    return;
  // A zoom of the root itself would shrink the paper's margins too.
  for (const child of root.children) force(child, { zoom: String(scale) });
  force(root, { width: "auto" });
}

/**
 * @param {Order} order
 * @returns {{ is_landscape: boolean, on_paper: string, in_window: string, floating: string, is_readable: boolean, widths: Order["widths"] }}
 */
function layOut({ room, hides_floating, widths: known }) {
  const root = document.documentElement;
  const [short, long] = room.map((side) => side * PIXELS_PER_MILLIMETRE);
  putAwayClosed(document);
  const floating = hides_floating ? hideFloating(document) : "";
  const inWindow = shownText(root);
  setWidths(document, known);
  const widths = notePictures(document);
  setWidth(short * USUAL_SCALE);
  nameMissingPictures(document);
  const isLandscape = widenSheets(document) * LEAST_ZOOM > short * USUAL_SCALE;
  const [across, down] = isLandscape ? [long, short] : [short, long];
  const width = fitToPaper(across, down);
  appendix.place();
  laidOut.read(root, cutToWidth(width));
  const hasLostDrawing = saveLostPictures(laidOut.onPaper);
  shrinkForBlink(across / width);
  return {
    is_landscape: isLandscape,
    on_paper: laidOut.texts.join("\f"),
    in_window: inWindow,
    floating,
    widths,
    is_readable:
      !hasLostDrawing &&
      laidOut.overlapping <= MOST_OVERLAP * laidOut.lines &&
      laidOut.prose[0] >= SHORTEST_LINE * laidOut.prose[1],
  };
}

/** @param {string[]} texts What the page's layout has no place for. */
function append(texts) {
  appendix.addTexts(texts);
  appendix.place();
}

const steps = {
  open,
  isLoaded,
  layOut,
  append,
  startProof: () => startProof(laidOut.onPaper),
  endProof,
  showMargins,
  addMarginRules,
};
Object.assign(globalThis, { mhtmlPaper: steps });
