// Keys, for systems on which the menu does not get them while the webview has the focus.

/** @import { Action, WindowState } from "./types.js" */

export class Shortcuts {
  /** @type {Map<string, Action>} */
  #actions = new Map();
  #isMac = false;
  #perform;

  /** @param {(action: Action) => void} perform */
  constructor(perform) {
    this.#perform = perform;
  }

  /** @param {WindowState} state */
  update({ shortcuts, system }) {
    this.#actions = new Map(shortcuts.map(([action, keys]) => [keys, action]));
    this.#isMac = system === "macos";
  }

  /** @param {Document} target */
  listenTo(target) {
    target.addEventListener("keydown", (event) => {
      // On a Mac the menu gets every key, and knows the keyboard's layout.
      if (this.#isMac || event.metaKey) return;
      const key = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
      const held = [event.ctrlKey && "CmdOrCtrl", event.altKey && "Alt", event.shiftKey && "Shift"];
      const action = this.#actions.get([...held, key].filter(Boolean).join("+"));
      if (action) {
        event.preventDefault();
        this.#perform(action);
      }
    });
  }
}
