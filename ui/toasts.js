// Progress of long work, and short messages about how it went.

/** @import { ExportView, WindowState } from "./types.js" */

import * as backend from "./backend.js";
import { byId, withoutOverrides } from "./dom.js";

/** Work that is over sooner shows no progress at all. */
const PROGRESS_DELAY_MS = 300;
const POLL_MS = 120;
const BRIEF_MS = 3000;

class ProgressToast {
  #root;
  #field;
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {"opening" | "export"} field
   */
  constructor(root, field) {
    this.#root = root;
    this.#field = field;
  }

  /** @param {string | null} label What is going on, or null when nothing is. */
  update(label) {
    if (label === null) {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.#root.hidden = true;
      return;
    }
    this.#root.querySelector("span")?.replaceChildren(withoutOverrides(label));
    this.#timer ||= setTimeout(() => this.#poll(), PROGRESS_DELAY_MS);
  }

  async #poll() {
    this.#root.hidden = false;
    this.#timer = setTimeout(() => this.#poll(), POLL_MS);
    const fraction = (await backend.progress())[this.#field];
    this.#root.querySelector("progress")?.setAttribute("value", String(fraction));
  }
}

export class Toasts {
  #opening = new ProgressToast(byId("opening"), "opening");
  #exporting = new ProgressToast(byId("exporting"), "export");
  #notice = byId("notice");
  #reportedExport = 0;
  /** The archive whose change has been told. */
  #outdated = 0;
  /** The archive that is open, and whether the message goes when that does. */
  #open = 0;
  #isAboutArchive = false;
  #wasBlank = false;
  #timer = 0;

  constructor() {
    byId("outdated-close").addEventListener("click", () => byId("outdated").toggleAttribute("hidden"));
    byId("blank-close").addEventListener("click", () => byId("blank").toggleAttribute("hidden"));
    byId("notice-close").addEventListener("click", () => this.dismiss());
    byId("notice-reveal").addEventListener("click", () => this.dismiss());
  }

  /** @param {WindowState} state */
  update({ document: open, export: job, system }) {
    if (this.#open !== (open?.id ?? 0) && this.#isAboutArchive) this.dismiss();
    this.#open = open?.id ?? 0;
    const verb = { indexing: "Reading", unpacking: "Unpacking", ready: null, failed: null }[
      open?.phase.name ?? "ready"
    ];
    this.#opening.update(verb && `${verb} “${open?.file_name}”`);
    const isNews = Boolean(open?.is_outdated) && this.#outdated !== open?.id;
    if (isNews || !open?.is_outdated) byId("outdated").hidden = !isNews;
    if (open?.is_outdated) this.#outdated = open.id;
    this.#exporting.update(job?.phase.name === "running" ? `Exporting “${job.name}”` : null);
    byId("notice-reveal").textContent = system === "macos" ? "Show in Finder" : "Show in Folder";
    if (job && job.phase.name !== "running" && job.id !== this.#reportedExport) {
      this.#reportedExport = job.id;
      this.#reportExport(job);
    }
  }

  /** @param {{ isLoading: boolean, isBlank: boolean }} page */
  showPage({ isLoading, isBlank }) {
    if (byId("loading").hidden === isLoading) byId("loading").hidden = !isLoading;
    // It is offered once, so that it can be dismissed.
    if (isBlank !== this.#wasBlank) byId("blank").hidden = !isBlank;
    this.#wasBlank = isBlank;
  }

  /** @param {ExportView} job */
  #reportExport({ name, phase }) {
    if (phase.name === "done") this.#show(`Exported “${name}”.`, "reveal");
    else if (phase.name === "partial") this.#show(`Exported “${name}”. ${phase.message}`, "reveal");
    else if (phase.name === "failed") this.report(`“${name}” was not exported. ${phase.message}`);
    else this.say("The export was cancelled.");
  }

  /** @param {string} text Shown for a moment. */
  say(text) {
    this.#show(text);
    this.#timer = setTimeout(() => this.dismiss(), BRIEF_MS + 30 * text.length);
  }

  /**
   * It stays until it is dismissed, whichever archive is open.
   * @param {string} text
   * @param {"undo"} [button]
   */
  report(text, button) {
    this.#show(text, button);
    this.#isAboutArchive = false;
  }

  /**
   * @param {string} text
   * @param {"reveal" | "undo"} [button]
   */
  #show(text, button) {
    clearTimeout(this.#timer);
    [this.#notice.hidden, this.#isAboutArchive] = [false, true];
    byId("notice-text").textContent = withoutOverrides(text);
    byId("notice-reveal").hidden = button !== "reveal";
    byId("notice-undo").hidden = button !== "undo";
  }

  dismiss() {
    this.#notice.hidden = true;
  }
}
