// Renames the archives that are selected in a folder's list, moves them to the trash, and puts them back.

/** @import { CollectionList } from "./collection-list.js" */
/** @import { Toasts } from "../toasts.js" */

import * as backend from "../backend.js";
import { byId } from "../dom.js";
import { counted } from "../format.js";
import { nameOf } from "./arrange.js";

export class Filing {
  /** @type {{ id: number, path: string } | null} The folder and the first archive of what can be put back. */
  #trashed = null;
  #dialog = byId("rename-dialog", HTMLDialogElement);
  #name = byId("rename-name", HTMLInputElement);
  #problem = byId("rename-problem");
  #renamed = 0;
  #list;
  #toasts;

  /**
   * @param {CollectionList} list
   * @param {Toasts} toasts
   */
  constructor(list, toasts) {
    this.#list = list;
    this.#toasts = toasts;
    this.#name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.#confirm();
    });
    byId("rename-done").addEventListener("click", () => this.#confirm());
    byId("rename-cancel").addEventListener("click", () => this.#dialog.close());
    byId("notice-undo").addEventListener("click", () => this.putBack());
    // On a Mac, Backspace alone is no command of the Finder's either.
    byId("collection-list").addEventListener("keydown", ({ key, metaKey, repeat }) => {
      if (!repeat && (key === "Delete" || (key === "Backspace" && metaKey))) this.trash();
    });
  }

  get canPutBack() {
    return this.#trashed?.id === this.#list.id;
  }

  askForName() {
    const [row, other] = this.#list.selected;
    if (!row || other || this.#dialog.open) return;
    [this.#renamed, this.#name.value, this.#problem.textContent] = [row.id, nameOf(row), ""];
    this.#dialog.showModal();
    this.#name.setSelectionRange(0, this.#name.value.replace(/\.[a-z]+$/i, "").length);
  }

  async #confirm() {
    try {
      this.#list.goTo(await backend.renameRow(this.#list.id, this.#renamed, this.#name.value));
      this.#dialog.close();
    } catch (reason) {
      this.#problem.textContent = backend.problemOf(/** @type {Error} */ (reason));
      this.#name.focus();
    }
  }

  async renameToTitle() {
    const [{ id, selected }, paths, problems] = [
      this.#list,
      /** @type {string[]} */ ([]),
      /** @type {string[]} */ ([]),
    ];
    for (const row of selected) {
      await backend.renameRow(id, row.id, null).then(
        (path) => paths.push(path),
        (reason) => problems.push(`“${nameOf(row)}”: ${backend.problemOf(reason)}`),
      );
    }
    if (paths.length > 0) this.#list.goTo(paths[0]);
    const others = problems.length > 1 ? ` Nor were ${problems.length - 1} more.` : "";
    if (problems.length > 0) this.#toasts.report(problems[0] + others);
  }

  async trash() {
    const { id, selected, afterSelected } = this.#list;
    if (selected.length === 0) return;
    await backend.trashRows(
      id,
      selected.map((row) => row.id),
    );
    this.#trashed = { id, path: selected[0].path };
    if (afterSelected) this.#list.goTo(afterSelected.path);
    const what = selected.length === 1 ? `“${nameOf(selected[0])}”` : counted(selected.length, "archive");
    this.#toasts.report(`Moved ${what} to the trash.`, "undo");
  }

  async putBack() {
    const trashed = this.#trashed;
    if (!trashed) return;
    await backend.putBack(trashed.id);
    this.#trashed = null;
    this.#toasts.dismiss();
    this.#list.goTo(trashed.path);
  }
}
