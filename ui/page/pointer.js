// What is done with the link, the picture or the selection under the pointer.

import * as backend from "../backend.js";
import { DEAD_END } from "../constants.js";
import { element } from "../dom.js";
import { hovered, hrefOf, outsideAddressOf, PRESSED, windowsFrom } from "./frames.js";
import { selectedRange } from "./selection.js";

/** A picture that is shown smaller than this, or at nearly its own size, does not enlarge. */
const SMALLEST = 48;
const LEAST_GAIN = 1.1;

export class Pointer {
  /** @type {Window | null} Where the pointer was last on a link. */
  linkSource = null;
  /** @type {ReturnType<typeof hovered>} What the context menu is about. */
  pointed = { link: null, picture: null, highlight: null };
  /** @type {WeakSet<Element>} */
  #enlargeable = new WeakSet();
  #status;
  #enlarge;

  /**
   * @param {HTMLElement} status
   * @param {(picture: HTMLImageElement) => void} enlarge
   */
  constructor(status, enlarge) {
    this.#status = status;
    this.#enlarge = enlarge;
  }

  /** @param {HTMLIFrameElement | null} frame */
  look(frame) {
    const { link, picture } = hovered(frame?.matches(":hover") ? frame.contentDocument : null);
    this.linkSource = link?.ownerDocument.defaultView ?? this.linkSource;
    const text = link ? describe(link) : "";
    if (this.#status.textContent !== text) this.#status.textContent = text;
    this.#status.hidden = !text;
    if (picture && !link && picture.width >= SMALLEST && picture.naturalWidth > picture.width * LEAST_GAIN) {
      // No listener fires in the frame, but a click leaves the focus on what can take it.
      [picture.tabIndex, picture.style.cursor, picture.style.outline] = [-1, "zoom-in", "none"];
      this.#enlargeable.add(picture);
    }
    for (const { view } of windowsFrom(frame?.contentWindow)) {
      const focused = /** @type {HTMLImageElement | null} */ (view.document.activeElement);
      if (focused && this.#enlargeable.has(focused) && !focused.matches(PRESSED)) {
        focused.blur();
        this.#enlarge(focused);
      }
    }
  }

  /** @param {HTMLIFrameElement | null} frame */
  showMenu(frame) {
    this.pointed = hovered(frame?.matches(":hover") ? frame.contentDocument : null);
    const [{ link, picture, highlight }, range] = [this.pointed, selectedRange(frame)];
    const isInPage = range !== null && range.startContainer.ownerDocument !== document;
    // The focus would count as a click on them.
    for (const node of [picture, highlight]) /** @type {HTMLElement | null} */ (node)?.blur();
    const page = {
      selection: range !== null,
      passage: isInPage,
      highlight: highlight !== null,
      link: link !== null && hrefOf(link) !== DEAD_END,
      picture: Boolean(picture?.naturalWidth),
    };
    backend.showContextMenu({ page });
  }

  async copyPicture() {
    const { picture } = this.pointed;
    if (!picture) return;
    const [width, height] = [picture.naturalWidth, picture.naturalHeight];
    const context = element("canvas", { width: String(width), height: String(height) }).getContext("2d");
    context?.drawImage(picture, 0, 0, width, height);
    const body = new Uint8Array(4 + width * height * 4);
    new DataView(body.buffer).setUint32(0, width);
    body.set(context?.getImageData(0, 0, width, height).data ?? [], 4);
    await backend.copyPicture(body);
  }
}

/**
 * @param {Element} link
 * @returns {string}
 */
function describe(link) {
  const href = hrefOf(link);
  if (href === DEAD_END) return "This link leads to something that is not in the archive";
  if (href.startsWith("#")) return "A place on this page";
  return outsideAddressOf(link)?.slice(0, 300) ?? "Saved in this archive";
}
