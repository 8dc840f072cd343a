// The app's commands, with their types.

/** @import { Action, CommandError, CopyChange, ListChoice, NoteEdit, NotePlace, NotesView, PartDetails, Place, Popup, Privacy, ProgressView, Quote, QuoteMatch, Report, RowChanges, Selected, ShownText, WindowState } from "./types.js" */

const { invoke } = window.__TAURI__.core;

/** @returns {Promise<WindowState>} */
export const windowState = () => invoke("window_state");

/** @returns {Promise<ProgressView>} */
export const progress = () => invoke("progress");

/** @type {(id: number) => Promise<Report>} */
export const report = (id) => invoke("report", { id });

/** @type {(id: number) => Promise<string>} */
export const checksum = (id) => invoke("checksum", { id });

/** @type {(id: number) => Promise<Privacy>} */
export const privacy = (id) => invoke("privacy", { id });

/** @type {(id: number, change: CopyChange) => Promise<void>} */
export const changeCopy = (id, change) => invoke("change_copy", { id, change });

/** @type {(id: number) => Promise<string[]>} */
export const questions = (id) => invoke("questions", { id });
/** @type {(id: number, file: string) => Promise<string | null>} */
export const pageWarnings = (id, file) => invoke("page_warnings", { id, file });

/** @type {(id: number, index: number) => Promise<PartDetails>} */
export const partDetails = (id, index) => invoke("part_details", { id, index });

/** @type {(id: number, index: number) => Promise<string>} */
export const partText = (id, index) => invoke("part_text", { id, index });

/** @type {(id: number, file: string, piece: number) => Promise<string>} */
export const pieceHtml = (id, file, piece) => invoke("piece_html", { id, file, piece });

/** @type {(id: number, file: string, first: number) => Promise<string[]>} */
export const pieceTexts = (id, file, first) => invoke("piece_texts", { id, file, first });

/** @type {(id: number, file: string, anchor: string) => Promise<number | null>} */
export const pieceWithAnchor = (id, file, anchor) => invoke("piece_with_anchor", { id, file, anchor });

/** @type {(id: number, file: string, quotes: Quote[], near: number) => Promise<number | null>} */
export const pieceWithQuote = (id, file, quotes, near) =>
  invoke("piece_with_quote", { id, file, quotes, near });

/** @type {(quotes: Quote[], text: string) => Promise<QuoteMatch | null>} */
export const findQuote = (quotes, text) => invoke("find_quote", { quotes, text });

/** @type {(id: number, place: Place) => Promise<void>} */
export const rememberPlace = (id, place) => invoke("remember_place", { id, place });

/** @type {(popup: Popup) => Promise<void>} */
export const showContextMenu = (popup) => invoke("show_context_menu", { popup });

/** @type {(text: string) => Promise<void>} */
export const copy = (text) => invoke("copy", { text });

/** @type {(id: number, selected: Selected) => Promise<void>} */
export const copySelection = (id, selected) => invoke("copy_selection", { id, selected });

/** @type {(id: number) => Promise<NotesView>} */
export const notes = (id) => invoke("notes", { id });

/** @type {(id: number, shown: ShownText) => Promise<NotePlace[]>} */
export const placeNotes = (id, shown) => invoke("place_notes", { id, shown });

/** @type {(id: number, edit: NoteEdit) => Promise<string | null>} Gives the id of the note if one was added. */
export const editNotes = (id, edit) => invoke("edit_notes", { id, edit });

/** @type {(widthAndPixels: Uint8Array) => Promise<void>} */
export const copyPicture = (widthAndPixels) => invoke("copy_picture", widthAndPixels);

/** @type {(id: number, index: number) => Promise<void>} */
export const savePart = (id, index) => invoke("save_part", { id, index });

/** @type {(action: Action) => Promise<void>} */
export const perform = (action) => invoke("perform", { action });

/** @type {(width: number, open: boolean) => Promise<void>} */
export const rememberPanel = (width, open) => invoke("remember_panel", { width, open });

/** @type {(size: number, width: number) => Promise<void>} */
export const rememberReaderType = (size, width) => invoke("remember_reader_type", { size, width });

/** @type {(id: number, since: number) => Promise<RowChanges>} */
export const rowChanges = (id, since) => invoke("row_changes", { id, since });

/** @type {(id: number, query: string) => Promise<number[] | null>} */
export const searchRows = (id, query) => invoke("search_rows", { id, query });

/** @type {(id: number, row: number, query: string) => Promise<string[]>} */
export const rowSnippet = (id, row, query) => invoke("row_snippet", { id, row, query });

/** @type {(rows: number[]) => Promise<void>} */
export const selectRows = (rows) => invoke("select_rows", { rows });

/** @type {(id: number, row: number) => Promise<void>} */
export const showRow = (id, row) => invoke("show_row", { id, row });

/** @type {(id: number) => Promise<ListChoice>} */
export const listChoice = (id) => invoke("list_choice", { id });

/** @type {(id: number, choice: ListChoice) => Promise<void>} */
export const rememberList = (id, choice) => invoke("remember_list", { id, choice });

/** @type {(id: number) => Promise<string[]>} */
export const lastRead = (id) => invoke("last_read", { id });

/** @type {(id: number, row: number, stem: string | null) => Promise<string>} */
export const renameRow = (id, row, stem) => invoke("rename_row", { id, row, stem });

/** @type {(id: number, rows: number[]) => Promise<void>} */
export const trashRows = (id, rows) => invoke("trash_rows", { id, rows });

/** @type {(id: number) => Promise<void>} */
export const putBack = (id) => invoke("put_back", { id });

/**
 * What to tell the user about a rejection, or null if the answer only came too late.
 * @param {CommandError | Error | string} reason
 * @returns {string | null}
 */
export function problemOf(reason) {
  if (typeof reason === "string") return reason;
  return "message" in reason ? reason.message : null;
}
