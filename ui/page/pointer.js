// What is done with the link, the picture or the selection under the pointer.

import * as backend from "../backend.js";
import { DEAD_END } from "../constants.js";
import { element } from "../dom.js";
import { SWITCH } from "../folds/switch.js";
import { fileAt, hovered, hrefOf, outsideAddressOf, windowsFrom } from "./frames.js";

/** A picture that is shown smaller than this, or at nearly its own size, does not enlarge. */
const SMALLEST = 48;
const LEAST_GAIN = 1.1;

export class Pointer {
  /** @type {Window | null} Where the pointer was last on a link. */
  linkSource = null;
  /** @type {ReturnType<typeof hovered>} What the context menu is about. */
  pointed = { link: null, picture: null };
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
      if (focused && this.#enlargeable.has(focused) && !focused.matches(":active")) {
        focused.blur();
        this.#enlarge(focused);
      }
    }
  }

  /** @param {HTMLIFrameElement | null} frame */
  showMenu(frame) {
    this.pointed = hovered(frame?.matches(":hover") ? frame.contentDocument : null);
    const { link, picture } = this.pointed;
    picture?.blur();
    backend.showContextMenu({
      selection: selectionIn(frame) !== null,
      link: link !== null && hrefOf(link) !== DEAD_END,
      picture: Boolean(picture?.naturalWidth),
    });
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

/**
 * @param {HTMLIFrameElement | null} frame
 * @returns {Selection | null} That of the window which has the focus, or else any.
 */
function selectionIn(frame) {
  const views = [window, ...[...windowsFrom(frame?.contentWindow)].map(({ view }) => view)];
  const selecting = views.filter((view) => view.getSelection()?.type === "Range").reverse();
  return (selecting.find((view) => view.document.hasFocus()) ?? selecting[0])?.getSelection() ?? null;
}

/** @param {HTMLIFrameElement | null} frame */
export async function copySelection(frame) {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement) {
    const text = field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
    if (text) return backend.copy(text);
  }
  const selection = selectionIn(frame);
  const page = selection?.anchorNode?.ownerDocument;
  if (!selection || !page) return;
  if (page === document) return backend.copy(selection.toString());
  const range = selection.getRangeAt(0);
  /** @type {Node} */
  let copy = range.cloneContents();
  // Rows and items mean nothing without their table or list, nor a link's text without the link.
  for (
    let up = /** @type {Node | null} */ (range.commonAncestorContainer);
    up && up !== page.body && up.parentElement;
    up = up.parentNode
  ) {
    const around = /** @type {Element} */ (up);
    const isNeeded =
      /^(TR|TBODY|THEAD|TFOOT|TABLE|UL|OL)$/.test(up.nodeName) &&
      /^(T[A-Z]+|LI)$/.test(/** @type {Element} */ (copy).firstElementChild?.nodeName ?? "");
    if (!isNeeded && !/^(A|B|STRONG|I|EM|PRE|CODE|H[1-6])$/.test(up.nodeName)) continue;
    const holder = page.createDocumentFragment();
    holder.appendChild(around.cloneNode()).appendChild(copy);
    copy = holder;
  }
  const box = page.createElement("template");
  box.content.append(copy);
  for (const own of box.content.querySelectorAll(SWITCH)) own.remove();
  return backend.copy(selection.toString(), box.innerHTML, fileAt(page.URL));
}
