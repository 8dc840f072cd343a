// Makes a dark page light, and sees to it that all text can be read against its ground.

import { shownElements } from "./closed.js";
import { PICTURE } from "./pictures.js";
import {
  addRules,
  allIn,
  boxAround,
  DRAWN,
  force,
  hasBox,
  rootsOf,
  sharedArea,
  TEXT,
  textSizeOf,
} from "./tree.js";

/** Marks a picture that keeps its dark ground, since its own colours were chosen for that. */
const ON_DARK = "data-mhtml-on-dark";
const ON_WHITE = `
  :not(${TEXT}, mhtml-item, .mhtml-stage, .mhtml-stage *, .mhtml-unseen, [${ON_DARK}], [${ON_DARK}] *), ::before, ::after {
    background-color: transparent !important; color: #111 !important; -webkit-text-fill-color: currentColor !important;
    box-shadow: none !important; text-shadow: none !important; border-color: #ccc !important; color-scheme: light !important;
  }
  ::marker { color: #111 !important }
  :is(a:any-link, #a) { color: #0a4fa8 !important }`;
/** Brightness runs from 0 to 255. Text that differs from its ground by less cannot be read. */
const LEAST_CONTRAST = 32;
const [LIGHT, WHITE] = [165, 255];
/** In pixels. A smaller box lies behind no text. */
const SMALLEST_GROUND = 12;

/** @type {Map<string, [number, number]>} */
const shades = new Map();
/** @type {CanvasRenderingContext2D | null} It can read a colour in any notation. */
let palette = null;

/** @type {(colour: string) => [number, number]} Its brightness, and its opacity from 0 to 1. */
function shadeOf(colour) {
  const known = shades.get(colour);
  palette ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (known || !palette) return known ?? [0, 1];
  palette.clearRect(0, 0, 1, 1);
  palette.fillStyle = colour;
  palette.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = palette.getImageData(0, 0, 1, 1).data;
  shades.set(colour, [0.3 * red + 0.6 * green + 0.1 * blue, alpha / 255]);
  return shadeOf(colour);
}

/** @type {(node: Element | null, known: Map<Element, number>) => number} The brightness behind it, or NaN for a picture. */
function groundOf(node, known) {
  if (!node) return WHITE;
  let ground = known.get(node);
  if (ground === undefined) {
    const { backgroundColor, backgroundImage } = getComputedStyle(node);
    const [own, opacity] = shadeOf(backgroundColor);
    ground = opacity === 1 ? own : own * opacity + groundOf(boxAround(node), known) * (1 - opacity);
    if (backgroundImage !== "none") ground = Number.NaN;
    known.set(node, ground);
  }
  return ground;
}

/** @type {(texts: Element[]) => boolean} */
function isMostlyLight(texts) {
  const weight = (/** @type {Element} */ text) =>
    textSizeOf(text) * (shadeOf(getComputedStyle(text).color)[0] > LIGHT ? 1 : -1);
  return texts.reduce((sum, text) => sum + weight(text), 0) > 0;
}

/** @param {Element[]} pictures A chart may be several drawings on top of each other, and the first is its ground. */
function keepDarkGround(pictures) {
  const boxes = pictures.map((picture) => picture.getBoundingClientRect());
  const looks = pictures.map((picture, at) => {
    const { color, backgroundColor } = getComputedStyle(picture);
    const isOnTop = boxes.slice(Math.max(at - 4, 0), at).some((box) => sharedArea(box, boxes[at]) > 0);
    const needsGround = !isOnTop && shadeOf(backgroundColor)[1] === 0;
    return { color, "background-color": needsGround ? "#23272c" : backgroundColor };
  });
  for (const [at, picture] of pictures.entries()) {
    picture.setAttribute(ON_DARK, "");
    force(picture, looks[at]);
  }
}

/**
 * A page whose text is mostly light would fill the paper with ink, or be white on white.
 * @param {Document} page
 * @param {number} pageHeight
 */
export function lighten(page, pageHeight) {
  const all = allIn(page).filter((node) => !node.closest(DRAWN) && hasBox(node));
  const imageOf = (/** @type {Element} */ node) => getComputedStyle(node).backgroundImage;
  // WebKit prints the transparent end of a gradient as black.
  const fading = all.filter((one) =>
    /gradient.*(transparent|[,/] 0(\.\d+)?\))/.test(imageOf(one).replace(/rgb\([^)/]*\)/g, "")),
  );
  for (const node of fading) force(node, { "background-image": "none" });
  if (!isMostlyLight(all.filter((node) => node.localName === TEXT))) return;
  keepDarkGround(allIn(page).filter((node) => node.matches(`svg[${PICTURE}]`)));
  const painted = all.filter(
    (one) => imageOf(one) !== "none" && (textSizeOf(one) > 0 || /gradient/.test(imageOf(one))),
  );
  for (const node of painted) force(node, { "background-image": "none" });
  // A question's bubble or a block of code still has to stand out.
  const tinted = all.filter((node) => {
    const isSmall = /** @type {HTMLElement} */ (node).offsetHeight < pageHeight / 2;
    return shadeOf(getComputedStyle(node).backgroundColor)[1] > 0 && isSmall && textSizeOf(node) > 0;
  });
  for (const node of tinted) force(node, { "background-color": "#f1f1f3" });
  for (const root of rootsOf(page)) addRules(root, ON_WHITE);
}

/** @type {(node: Element) => boolean} Whether it may lie behind text that is not inside it. */
function mayBeGround(node) {
  const isPainted = (/** @type {string | null} */ pseudo) => {
    const { position, content, backgroundColor, backgroundImage } = getComputedStyle(node, pseudo);
    const isThere = position === "absolute" && !(pseudo && content === "none");
    return isThere && (backgroundImage !== "none" || shadeOf(backgroundColor)[1] > 0);
  };
  return node.matches("img, svg, video, iframe") || [null, "::before", "::after"].some(isPainted);
}

/**
 * Light text may have lost its ground: the page's own, a gradient, or a picture that was not saved.
 * @param {Document} page
 */
export function mendContrast(page) {
  const [shown, known] = [shownElements(page.documentElement), new Map()];
  const faint = shown.filter((node) => {
    if (node.localName !== TEXT) return false;
    const [brightness, opacity] = shadeOf(getComputedStyle(node).color);
    return opacity > 0 && Math.abs(brightness - groundOf(node, known)) < LEAST_CONTRAST;
  });
  if (faint.length === 0) return;
  const grounds = shown
    .filter(mayBeGround)
    .map((node) => node.getBoundingClientRect())
    .filter(({ width, height }) => Math.min(width, height) >= SMALLEST_GROUND);
  const bare = faint.filter((text) => {
    const box = text.getBoundingClientRect();
    return !grounds.some((ground) => sharedArea(ground, box) > (box.width * box.height) / 2);
  });
  for (const text of bare) {
    const colour = groundOf(text, known) > WHITE / 2 ? "#222" : "#eee";
    force(text, { color: colour, "-webkit-text-fill-color": colour });
  }
}
