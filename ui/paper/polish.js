// What makes a page look like a document: light paper, headings with their text, and real links.

import { APP_LINK } from "../constants.js";
import { addRules, allIn, DRAWN, force, hasBox, rootsOf, textSizeOf } from "./tree.js";

/** A PDF has no text that is wholly transparent, and its search needs the words that a picture shows. */
const RULES = `
  *, ::before, ::after { transition: none !important; print-color-adjust: exact !important; -webkit-print-color-adjust: exact !important }
  html { text-rendering: geometricPrecision !important }
  img, svg, tr:not(:has(table, div, p ~ p)) { break-inside: avoid }
  .mhtml-unseen { color: #00000002 !important; font-size: 4px !important; max-height: none !important; overflow: visible !important }
  html, body { background-color: transparent !important; min-height: 0 !important }`;
const ON_WHITE = `
  :not(.mhtml-stage, .mhtml-stage *, .mhtml-unseen), ::before, ::after {
    background-color: transparent !important; color: #111 !important; -webkit-text-fill-color: currentColor !important;
    box-shadow: none !important; text-shadow: none !important; border-color: #ccc !important; color-scheme: light !important;
  }
  a:any-link { color: #0a4fa8 !important }`;
/** In pixels. So much of what follows a heading has to fit on its page. */
const HEADING_ROOM = 64;

/** @type {(colour: string) => boolean} */
function isLight(colour) {
  const [red, green, blue] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  return /^okl/.test(colour)
    ? red > 0.7
    : 0.3 * red + 0.6 * green + 0.1 * blue > (/^color/.test(colour) ? 0.65 : 165);
}

/** @param {Document} page */
export function addPaperRules(page) {
  for (const root of rootsOf(page)) addRules(root, RULES);
}

/**
 * A page whose text is mostly light would fill the paper with ink, or be white on white.
 * @param {Document} page
 */
export function lighten(page) {
  const all = allIn(page).filter((node) => !node.closest(DRAWN) && hasBox(node));
  let balance = 0;
  for (const node of all) {
    const own = [...node.childNodes].reduce(
      (sum, it) => sum + (it.nodeType === Node.TEXT_NODE ? (it.textContent ?? "").trim().length : 0),
      0,
    );
    if (own > 0) balance += isLight(getComputedStyle(node).color) ? own : -own;
  }
  // WebKit prints the transparent end of a gradient as black.
  const fading = all.filter((one) =>
    /gradient.*(transparent|[,/] 0(\.\d+)?\))/.test(
      getComputedStyle(one).backgroundImage.replace(/rgb\([^)/]*\)/g, ""),
    ),
  );
  for (const node of fading) force(node, { "background-image": "none" });
  if (balance <= 0) return;
  for (const node of all.filter(
    (one) =>
      getComputedStyle(one).backgroundImage !== "none" &&
      (textSizeOf(one) > 0 || /gradient/.test(getComputedStyle(one).backgroundImage)),
  ))
    force(node, { "background-image": "none" });
  for (const root of rootsOf(page)) addRules(root, ON_WHITE);
}

/**
 * WebKit does not know `break-after: avoid`. So each heading, which it does not break, gets a tail that
 * the text below is drawn over.
 * @param {Document} page
 */
export function keepHeadingsWithText(page) {
  const headings = allIn(page).filter(
    (node) => node.matches("h1, h2, h3, h4, h5, h6") && !node.closest(DRAWN),
  );
  const plans = headings.map((node) => {
    const { display, borderBottom, paddingBottom, backgroundColor, overflowY, position } =
      getComputedStyle(node);
    const isPlain =
      display === "block" &&
      overflowY === "visible" &&
      position !== "absolute" &&
      /, 0\)$/.test(backgroundColor);
    return { node, borderBottom, paddingBottom, isPlain };
  });
  for (const { node, borderBottom, paddingBottom } of plans.filter(({ isPlain }) => isPlain)) {
    const tail = node.appendChild(page.createElement("mhtml-tail"));
    force(tail, {
      display: "block",
      height: `${HEADING_ROOM}px`,
      margin: `${paddingBottom} 0 -${HEADING_ROOM}px`,
      "border-top": borderBottom,
    });
    force(node, { "break-inside": "avoid", "border-bottom": "0", "padding-bottom": "0" });
  }
}

/** @param {Document} page */
export function restoreAddresses(page) {
  for (const node of allIn(page)) {
    if (node.matches("img")) node.setAttribute("loading", "eager");
    if (!node.matches("a[href], area[href]")) continue;
    const href = node.getAttribute("href") ?? "";
    const outside =
      href.startsWith(APP_LINK) && new URLSearchParams(href.slice(APP_LINK.length)).get("outside");
    if (outside) node.setAttribute("href", outside);
    else node.removeAttribute("href");
  }
}

/**
 * A webview draws the alternative text of a picture that was not saved only if that fits into one line.
 * @param {Document} page
 */
export function nameMissingPictures(page) {
  const pictures = /** @type {HTMLImageElement[]} */ (allIn(page).filter((node) => node.matches("img[alt]")));
  const missing = pictures.filter(
    (one) =>
      one.complete && one.naturalWidth === 0 && one.alt.trim() && one.offsetHeight > 1 && !one.closest(DRAWN),
  );
  const looks = missing.map((picture) => {
    const { display, position } = getComputedStyle(picture);
    return {
      display: display === "inline" ? "inline" : "block",
      position,
      color: "#666",
      font: "12px / 1.3 system-ui, sans-serif",
    };
  });
  for (const [at, picture] of missing.entries()) {
    const name = page.createElement("mhtml-alt");
    name.textContent = picture.alt;
    force(name, looks[at]);
    picture.replaceWith(name);
  }
}
