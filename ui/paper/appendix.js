// What follows the page in small type: the menus and bars that stood around the content, and what its layout loses.

import { addedTexts, shownChildren, shownElements } from "./closed.js";
import { PICTURE } from "./pictures.js";
import { addRules, force, nearest, plainBox } from "./tree.js";

const RULES = `
  section { margin-top: 18px; border-top: 1px solid #999; color: #444; font: 12px / 1.5 system-ui, sans-serif; overflow-wrap: anywhere }
  b { display: block; padding: 6px 0 2px }
  p { margin: 0 0 4px }
  a { color: #0a4fa8; text-decoration: none }
  img { max-width: 48%; max-height: 400px; margin: 4px }`;
/** In characters. Shorter texts share their lines. */
const LONGEST_ENTRY = 40;
const SEPARATOR = " · ";

export class Appendix {
  #host = plainBox("mhtml-appendix", "clear: both; background: #fff");
  /** No rule of the page reaches in here. */
  #root = this.#host.attachShadow({ mode: "open" });
  /** @type {Map<string, Element>} */
  #sections = new Map();

  /** @type {(title: string, ...children: (Node | string)[]) => void} */
  #add(title, ...children) {
    if (children.length === 0) return;
    const section = this.#sections.get(title) ?? this.#root.appendChild(document.createElement("section"));
    if (!this.#sections.has(title)) section.appendChild(document.createElement("b")).append(title);
    this.#sections.set(title, section);
    const paragraph = section.appendChild(document.createElement("p"));
    paragraph.dir = "auto";
    paragraph.append(...children);
  }

  /** @param {Element[]} boxes They leave the layout, and their words and links come here. */
  takeIn(boxes) {
    for (const entries of boxes.map(entriesOf))
      this.#add(
        "Also on the page",
        ...entries.flatMap((entry, at) => (at > 0 ? [SEPARATOR, entry] : [entry])),
      );
    for (const box of boxes) force(box, { display: "none" });
  }

  /** @param {string[]} texts */
  addTexts(texts) {
    const short = texts.filter((text) => text.length <= LONGEST_ENTRY).join(SEPARATOR);
    for (const text of [...texts.filter((one) => one.length > LONGEST_ENTRY), short].filter(Boolean))
      this.#add("Further text of this page", text);
  }

  /** @param {HTMLImageElement[]} images */
  addPictures(images) {
    const copies = [...new Set(images.map((image) => image.currentSrc))].map((src) =>
      Object.assign(new Image(), { src }),
    );
    for (const copy of copies) copy.setAttribute(PICTURE, "");
    this.#add("Further pictures of this page", ...copies);
  }

  /** Puts it at the end of the page, if it has anything. */
  place() {
    if (this.#sections.size === 0 || this.#host.isConnected) return;
    const root = document.documentElement;
    // Boxes that are placed by hand may reach below the page's own end.
    const gap = root.scrollHeight > innerHeight ? Math.max(root.scrollHeight - root.offsetHeight, 0) : 0;
    force(this.#host, { "margin-top": `${gap}px`, position: "relative" });
    addRules(this.#root, RULES);
    root.append(this.#host);
  }
}

/** @type {(box: Element) => Element[]} One for each line that it shows. */
function entriesOf(box) {
  /** @type {Map<Element, Element>} */
  const entries = new Map();
  const shown = new Set(shownElements(box));
  /** @param {Element} node */
  const visit = (node) => {
    const { value } = /** @type {HTMLInputElement} */ (node);
    const isField = node.matches(
      "textarea, input:not([type=password], [type=checkbox], [type=radio], [type=hidden])",
    );
    // An icon of a font is no word.
    const [before, after] = addedTexts(node).map(
      (text) => new Text(text.match(/^"(.*\p{L}.*)"$/u)?.[1] ?? ""),
    );
    const children = isField ? [new Text(value)] : [before, ...shownChildren(node), after];
    for (const child of children) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (child));
      if (child.nodeType !== Node.TEXT_NODE || !shown.has(node) || !child.textContent) continue;

      const line =
        nearest(
          node,
          (one) => one === box || one.matches("a") || getComputedStyle(one).display !== "inline",
        ) ?? box;
      const entry = entries.get(line) ?? document.createElement("a");
      const href = node.closest("a[href]")?.getAttribute("href");
      if (href) entry.setAttribute("href", href);
      else force(entry, { color: "inherit" });
      entry.append(child.textContent ?? "");
      entries.set(line, entry);
    }
  };
  visit(box);
  return [...entries.values()].filter((entry) => entry.textContent?.trim());
}
