// Takes the content of frames and text areas into the page, since paper cannot break inside those.

import { allIn, force, hasBox, rulesIn, textSizeOf } from "./tree.js";

/** In pixels. */
const LEAST_OVERFLOW = 8;

/** @type {(sheet: CSSStyleSheet) => string} */
function rulesOf(sheet) {
  if (sheet.disabled || sheet.media.mediaText === "not all") return "";
  const written = rulesIn(sheet).map((rule) => {
    const { styleSheet } = /** @type {CSSImportRule} */ (rule);
    return styleSheet ? rulesOf(styleSheet) : rule.cssText;
  });
  return written.join("\n").replaceAll(":root", "html");
}

/**
 * A shadow root keeps the rules of the frame's page apart from those around it.
 * @param {HTMLIFrameElement} frame
 * @param {Document} inner
 * @returns {HTMLElement}
 */
function boxWith(frame, inner) {
  const [box, style] = ["div", "style"].map((name) => frame.ownerDocument.createElement(name));
  style.textContent = [...inner.styleSheets].map(rulesOf).join("\n");
  for (const old of inner.querySelectorAll("style, link")) old.remove();
  const width = frame.localName === "frame" ? "100%" : `${frame.offsetWidth}px`;
  box.style.cssText = "all: initial";
  force(box, { display: "flow-root", position: "relative", width, "max-width": "100%" });
  box.attachShadow({ mode: "open" }).append(style, inner.documentElement);
  return box;
}

/**
 * @param {Document} page
 * @param {(inner: Document) => void} prepare Called for the page of each frame.
 */
export function takeInFrames(page, prepare) {
  const frames = /** @type {HTMLIFrameElement[]} */ (
    allIn(page).filter((node) => node.matches("iframe, frame"))
  );
  // The box that takes a frame's place would show what the frame's own style hides.
  const isSeen = (/** @type {HTMLIFrameElement} */ frame) => {
    const { visibility, opacity } = getComputedStyle(frame);
    return visibility === "visible" && opacity !== "0" && Math.min(frame.clientWidth, frame.clientHeight) > 1;
  };
  for (const frame of frames.filter(isSeen)) {
    const inner = frame.contentDocument;
    if (!inner?.body) continue;
    prepare(inner);
    const { scrollWidth, scrollHeight } = inner.scrollingElement ?? inner.documentElement;
    const scrolls = allIn(inner).some(
      (node) =>
        node.scrollHeight > node.clientHeight + LEAST_OVERFLOW &&
        /auto|scroll/.test(getComputedStyle(node).overflowY),
    );
    const overflow = Math.max(scrollWidth - frame.clientWidth, scrollHeight - frame.clientHeight);
    // A large one would have its lines cut through at the end of a page. An advertisement can stay as it is.
    const isLarge = frame.clientHeight > 400 || frame.clientWidth > 800;
    const needsRoom = overflow >= LEAST_OVERFLOW || scrolls || (isLarge && textSizeOf(inner.body) > 400);
    if (frame.localName === "frame" || needsRoom) frame.replaceWith(boxWith(frame, inner));
  }
  const frameset = page.querySelector("frameset");
  if (!frameset) return;
  const body = page.createElement("body");
  body.append(...frameset.querySelectorAll("div"));
  frameset.replaceWith(body);
}

/** @param {Document} page */
export function takeInTextAreas(page) {
  for (const area of allIn(page).filter((node) => node.localName === "textarea" && hasBox(node))) {
    const { value, scrollHeight, clientHeight, scrollWidth, clientWidth } =
      /** @type {HTMLTextAreaElement} */ (area);
    if (!value || (scrollHeight <= clientHeight && scrollWidth <= clientWidth)) continue;
    const box = page.createElement("div");
    box.textContent = value;
    force(box, {
      font: getComputedStyle(area).font,
      "white-space": "pre-wrap",
      border: "1px solid #888",
      padding: "2px",
    });
    area.replaceWith(box);
  }
}
