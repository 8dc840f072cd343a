// What stands in the page's place: the empty window, a bad file, a page that has stalled.

/** @import { Action, RecentView, WindowState } from "./types.js" */

import { RECENT_COVERS } from "./constants.js";
import { button, byId, element, withoutOverrides } from "./dom.js";

const MOST_RECENT = 8;

export class Message {
  #listed = "";
  #root;
  #perform;

  /**
   * @param {HTMLElement} root
   * @param {(action: Action) => void} perform
   */
  constructor(root, perform) {
    this.#root = root;
    this.#perform = perform;
  }

  /**
   * @param {WindowState} state
   * @param {boolean} isPageShown
   */
  update({ document: open, collection, recent }, isPageShown) {
    const hasStalled = Boolean(open?.has_stalled) && !isPageShown;
    this.#root.hidden = open !== null && open.phase.name !== "failed" && !hasStalled;
    let title = "Open a web archive";
    let text =
      "Drop an .mhtml or .mht file here, or a whole folder.\nIt opens with no scripts and no network.";
    if (open?.phase.name === "failed") {
      title = `“${open.file_name}” cannot be ${open.is_clean_copy ? "cleaned" : "opened"}`;
      text = open.phase.message;
    } else if (hasStalled) {
      title = "This page could not be shown";
      text =
        "It made the window freeze or crash. Reader shows its text and pictures without its layout, and exports still work.";
    } else if (collection) {
      title = collection.name;
      text = "Choose an archive, or type to search them all.";
    }
    byId("message-title").textContent = withoutOverrides(title);
    byId("message-text").textContent = withoutOverrides(text);
    byId("message-open").hidden = hasStalled || collection !== null;
    byId("message-stalled").hidden = !hasStalled;
    const listed = open || collection ? [] : recent.slice(0, MOST_RECENT);
    if (this.#listed !== JSON.stringify(listed))
      byId("recent").replaceChildren(...listed.map((one, at) => this.#itemOf(one, at)));
    this.#listed = JSON.stringify(listed);
  }

  /** @type {(recent: RecentView, at: number) => HTMLElement} */
  #itemOf({ name, place, is_folder }, at) {
    const initial = is_folder ? "" : (name.match(/[\p{L}\p{N}]/u)?.[0] ?? "").toUpperCase();
    const cover = element("span", {
      class: is_folder ? "cover is-folder" : "cover",
      "aria-hidden": "true",
      "data-initial": initial,
    });
    if (!is_folder) {
      // Another archive may have had this place a moment ago.
      const picture = element("img", { src: `${RECENT_COVERS}${at}?${Date.now()}`, alt: "" });
      picture.addEventListener("load", () => cover.append(picture));
    }
    const opener = button("quiet", "", () => this.#perform({ open_recent: at }));
    opener.title = withoutOverrides(name);
    opener.append(
      cover,
      element("span", { class: "name", "data-place": withoutOverrides(place) }, element("span", {}, name)),
    );
    return element("li", {}, opener);
  }
}
