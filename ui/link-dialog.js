// Asks before a link leaves the archive.

import * as backend from "./backend.js";
import { byId } from "./dom.js";

export class LinkDialog {
  #dialog;
  #url = "";

  /** @param {HTMLDialogElement} dialog */
  constructor(dialog) {
    this.#dialog = dialog;
    const choices = {
      "link-cancel": () => {},
      "link-copy": () => backend.copy(this.#url),
      "link-open": () => backend.perform("confirm_link"),
    };
    for (const [id, choose] of Object.entries(choices)) {
      byId(id).addEventListener("click", () => {
        choose();
        dialog.close();
      });
    }
  }

  /**
   * @param {string} url
   * @param {boolean} canOpen
   */
  ask(url, canOpen) {
    this.#url = url;
    const { protocol, host } = new URL(url);
    // The host is named on its own, since a long user name can push it out of the address.
    const question =
      protocol === "mailto:" ? "Write to this address in your mail app?" : `Open ${host} in your browser?`;
    byId("link-question").textContent = canOpen ? question : "This kind of link cannot be opened from here.";
    byId("link-address").textContent = url.slice(0, 2000);
    byId("link-open").hidden = !canOpen;
    if (!this.#dialog.open) this.#dialog.showModal();
    // A second press of the key that followed the link must not answer the question.
    byId("link-cancel").focus();
  }
}
