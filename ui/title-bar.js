// The slim bar: title, original address and date saved.

/** @import { Report, Warning, WindowState } from "./types.js" */

import { ARTICLE, EVERYTHING } from "./constants.js";
import { byId, withoutOverrides } from "./dom.js";
import { dateSaved } from "./format.js";

export class TitleBar {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {WindowState} state
   * @param {boolean} isShown
   * @param {Report | null} report It has the real title, and comes a moment after that of the page's tab.
   */
  update({ document: open, zoom }, isShown, report) {
    this.#root.hidden = !isShown;
    const summary = open?.page?.summary;
    const date = summary && dateSaved(summary);
    const title = report?.metadata.title ?? summary?.title ?? open?.file_name ?? "";
    const texts = {
      title: open?.is_clean_copy ? `Clean Copy of “${title}”` : title,
      address: summary?.url ?? "",
      saved: date ? `Saved ${date}` : "",
    };
    for (const [id, text] of Object.entries(texts)) {
      byId(id).textContent = byId(id).title = withoutOverrides(text.slice(0, 500));
    }
    byId("copy-address", HTMLButtonElement).disabled = !summary?.url;
    byId("open-original", HTMLButtonElement).disabled = !open?.page?.can_open_original;
    byId("zoom").hidden = zoom === 1;
    byId("zoom").textContent = `${Math.round(zoom * 100)}%`;
  }

  /**
   * @param {string} file The one that is shown.
   * @param {boolean} hidesFloating
   */
  showView(file, hidesFloating) {
    const isReader = file === ARTICLE || file === EVERYTHING;
    const states = { reader: isReader, "reader-all": file === EVERYTHING, floating: hidesFloating };
    for (const [id, isOn] of Object.entries(states)) {
      if (byId(id).getAttribute("aria-pressed") !== String(isOn))
        byId(id).setAttribute("aria-pressed", String(isOn));
    }
    byId("reader-all").hidden = byId("reader-type").hidden = !isReader;
    byId("floating").hidden = isReader;
  }

  /** @param {Warning | undefined} damage The first sign that content may be lost or wrong. */
  showDamage(damage) {
    byId("damage").hidden = !damage;
    byId("damage").title = withoutOverrides(damage?.message ?? "");
  }

  /**
   * @param {boolean} canGoBack
   * @param {boolean} canGoForward
   */
  showHistory(canGoBack, canGoForward) {
    byId("back", HTMLButtonElement).disabled = !canGoBack;
    byId("forward", HTMLButtonElement).disabled = !canGoForward;
  }
}
