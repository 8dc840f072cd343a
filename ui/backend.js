// The app's commands, with their types.

/** @import { Action, CommandError, PartDetails, ProgressView, Report, WindowState } from "./types.js" */

const { invoke } = window.__TAURI__.core;

/** @returns {Promise<WindowState>} */
export const windowState = () => invoke("window_state");

/** @returns {Promise<ProgressView>} */
export const progress = () => invoke("progress");

/** @type {(id: number) => Promise<Report>} */
export const report = (id) => invoke("report", { id });

/** @type {(id: number, index: number) => Promise<PartDetails>} */
export const partDetails = (id, index) => invoke("part_details", { id, index });

/** @type {(id: number, index: number) => Promise<void>} */
export const savePart = (id, index) => invoke("save_part", { id, index });

/** @type {(action: Action) => Promise<void>} */
export const perform = (action) => invoke("perform", { action });

/** @type {(width: number, open: boolean) => Promise<void>} */
export const rememberPanel = (width, open) => invoke("remember_panel", { width, open });

/**
 * What to tell the user about a rejection, or null if the answer only came too late.
 * @param {CommandError | Error | string} reason
 * @returns {string | null}
 */
export function problemOf(reason) {
  if (typeof reason === "string") return reason;
  return "message" in reason ? reason.message : null;
}
