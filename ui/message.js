// What stands in the page's place: the empty window, a bad file, a page that is too big.

/** @import { Action, WindowState } from "./types.js" */

import { button, byId, element } from "./dom.js";

const MOST_RECENT = 5;

export class Message {
  #root;
  #perform;

  /**
   * @param {HTMLElement} root
   * @param {(action: Action) => void} perform
   * @param {() => void} showAnyway
   */
  constructor(root, perform, showAnyway) {
    this.#root = root;
    this.#perform = perform;
    byId("message-show").addEventListener("click", showAnyway);
  }

  /**
   * @param {WindowState} state
   * @param {boolean} isPageShown
   */
  update({ document: open, recent }, isPageShown) {
    const isTooBig = Boolean(open?.page?.is_too_big) && !isPageShown;
    this.#root.hidden = open !== null && open.phase.name !== "failed" && !isTooBig;
    let title = "Open a web archive";
    let text = "Drop an .mhtml or .mht file here.\nIt opens with no scripts and no network.";
    if (open?.phase.name === "failed") {
      title = `“${open.file_name}” cannot be opened`;
      text = open.phase.message;
    } else if (isTooBig) {
      title = "This page is too big to show";
      text =
        "Laying it out could freeze the window. You can still look through its parts in the panel, and export it from the File menu.";
    }
    byId("message-title").textContent = title;
    byId("message-text").textContent = text;
    byId("message-open").hidden = isTooBig;
    byId("message-show").hidden = !isTooBig;
    const items = (open ? [] : recent.slice(0, MOST_RECENT)).map((name, at) =>
      element(
        "li",
        {},
        button("quiet", name, () => this.#perform({ open_recent: at })),
      ),
    );
    byId("recent").replaceChildren(...items);
  }
}
