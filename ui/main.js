// Wires the widgets to each other and to the app.

/** @import { Action, CopyKind, Notice, Report, WindowState } from "./types.js" */
/** @import { Scope } from "./page/search.js" */

import * as backend from "./backend.js";
import { CleanBar } from "./cleaning/clean-bar.js";
import { CollectionList } from "./collection/collection-list.js";
import { Filing } from "./collection/filing.js";
import { ComparisonBar } from "./comparison-bar.js";
import { ARTICLE, EVERYTHING } from "./constants.js";
import { byId } from "./dom.js";
import { LinkDialog } from "./link-dialog.js";
import { Message } from "./message.js";
import { Notes } from "./notes/notes.js";
import { copyRange, selectedInField } from "./page/copying.js";
import { FindBar } from "./page/find-bar.js";
import { fileAt, isReaderFile, outsideAddressOf } from "./page/frames.js";
import { PageView } from "./page/page-view.js";
import { Pointer } from "./page/pointer.js";
import { selectedRange } from "./page/selection.js";
import { ContentsView } from "./panel/contents-view.js";
import { HealthView } from "./panel/health-view.js";
import { InfoView } from "./panel/info-view.js";
import { Panel } from "./panel/panel.js";
import { PartsView } from "./panel/parts-view.js";
import { PrivacyView } from "./panel/privacy-view.js";
import { Preview } from "./preview.js";
import { ReaderType } from "./reader-type.js";
import { Shortcuts } from "./shortcuts.js";
import { TitleBar } from "./title-bar.js";
import { Toasts } from "./toasts.js";

/** @type {WindowState | null} */
let state = null;
/** @type {Report | null} */
let report = null;
/** @type {string | null} Null until it is asked for, and empty until it has come. */
let checksum = null;
let latestRefresh = 0;

const toasts = new Toasts();
const shortcuts = new Shortcuts(backend.perform);
const titleBar = new TitleBar(byId("title-bar"));
const readerType = new ReaderType(byId("reader-type"), byId("reader-pane"), setReaderType);
const linkDialog = new LinkDialog(byId("link-dialog", HTMLDialogElement));
const message = new Message(byId("message"), backend.perform);
const panel = new Panel(byId("panel"));
const info = new InfoView(byId("info"), () => panel.show("health"));
const parts = new PartsView(byId("parts-list"), (part) => showPart(part.index));
const health = new HealthView(byId("health"), showPart);
const privacy = new PrivacyView(byId("privacy"), showPart);
/** @type {FindBar} */
const findBar = new FindBar(byId("find-bar"), searchScope, () =>
  preview.frame ? preview.frame.contentWindow?.focus() : page.focus(),
);
const pointer = new Pointer(byId("link-status"), (picture) => showPart(partOf(picture)));
/** @type {PageView} */
const page = new PageView(byId("page"), {
  onDocument: (target) => {
    listenTo(target);
    setReaderType();
    tellPageWarnings(target);
  },
  onContent: () => {
    findBar.refresh();
    notes.forgetText();
  },
  say: (text) => toasts.say(text),
  onLook: () => {
    titleBar.showHistory(
      Boolean(page.history?.canGoBack) || preview.isOpen,
      Boolean(page.history?.canGoForward),
    );
    titleBar.showView(page.file, page.hidesFloating);
    toasts.showPage(page);
    pointer.look(page.frame);
    contents.look(report?.metadata.sections);
    notes.look();
    cleanBar.look();
    privacy.look(state?.document?.id ?? 0, report);
    showChecksum();
  },
});
/** @type {Notes} */
const notes = new Notes({
  page,
  scope: () => (preview.isOpen || isMade() ? null : searchScope()),
  match: () => findBar.currentMatch,
  onNewNodes: () => {
    page.forgetText();
    findBar.refresh();
  },
  say: (text) => toasts.say(text),
});
const collection = new CollectionList(byId("collection"), () => page.focus());
const filing = new Filing(collection, toasts);
const comparison = new ComparisonBar(page);
/** @type {CleanBar} */
const cleanBar = new CleanBar(page, (text) => toasts.say(text));
/** @type {ContentsView} */
const contents = new ContentsView(byId("contents"), page);
/** @type {Preview} */
const preview = new Preview(byId("preview"), (part) => {
  page.setCovered(part !== undefined);
  parts.select(part);
  if (part && !preview.frame) findBar.hide();
  findBar.restart();
});

/** @type {Partial<Record<Extract<Action, string>, () => void>>} */
const pageActions = {
  back: () => (preview.isOpen ? preview.close() : page.history?.goBack()),
  forward: () => {
    preview.close();
    page.history?.goForward();
  },
  find: () => {
    if (!preview.frame) preview.close();
    findBar.open();
  },
  find_next: () => findBar.step(1),
  find_previous: () => findBar.step(-1),
  next_change: () => comparison.step(1),
  previous_change: () => comparison.step(-1),
  toggle_reader: toggleReader,
  toggle_floating: () => page.toggleFloating(),
  toggle_folds: () => page.toggleFolds(),
  open_link: () => pointer.pointed.link && page.open(pointer.pointed.link),
  copy_link: () => pointer.pointed.link && backend.copy(addressOf(pointer.pointed.link)),
  copy_image: () => pointer.copyPicture(),
  save_image: () => {
    const index = partOf(pointer.pointed.picture);
    if (index < 0)
      toasts.say("This picture is written into the page, and has no file. Copy Image works on it.");
    else backend.savePart(state?.document?.id ?? 0, index);
  },
  highlight: () => notes.highlight(),
  add_note: async () => {
    if (await notes.addNote()) return;
    panel.reveal("notes");
    byId("notes-general").focus();
  },
  edit_note: () => notes.edit(pointer.pointed.highlight),
  remove_highlight: () => notes.remove(pointer.pointed.highlight),
  copy_as_markdown: () => copy("markdown"),
  copy_as_quote: () => copy("quote"),
  show_notes: () => panel.show("notes"),
  show_privacy: () => panel.show("privacy"),
  show_contents: () => panel.show("contents"),
  copy_address: async () => {
    await backend.copy(state?.document?.page?.summary.url ?? "");
    toasts.say("The original address was copied.");
  },
  toggle_panel: () => panel.toggle(),
  show_info: () => panel.show("info"),
  show_parts: () => panel.show("parts"),
  show_health: () => panel.show("health"),
};

/** @type {typeof pageActions} These need no archive to be open. */
const windowActions = {
  copy: () => copy("plain"),
  undo: () => (collection.hasFocus && filing.canPutBack ? filing.putBack() : undo("undo")),
  redo: () => undo("redo"),
  next_archive: () => collection.step(1),
  previous_archive: () => collection.step(-1),
  search_folder: () => collection.focus(),
  rename: () => filing.askForName(),
  rename_to_title: () => filing.renameToTitle(),
  move_to_trash: () => filing.trash(),
};

/** @returns {boolean} Whether the window shows something that is made of an archive, and has no notes and no panel. */
function isMade() {
  return Boolean(state?.document?.comparison || state?.document?.is_clean_copy);
}

/** @param {"undo" | "redo"} way A field with text in it has its own steps. */
function undo(way) {
  const isTyping = document.activeElement instanceof HTMLInputElement && document.activeElement.value !== "";
  if (cleanBar.isOpen && !isTyping) cleanBar.change(way);
  else notes.undo(way);
}

async function refresh() {
  const thisRefresh = ++latestRefresh;
  const next = await backend.windowState();
  if (thisRefresh !== latestRefresh) return;
  const [before, open] = [state?.document, next.document];
  if (!state) panel.restore(next.panel_width, next.panel_open);
  state = next;
  collection.update(next.collection);
  readerType.update(next);
  setReaderType();
  if (open?.page?.prefix !== before?.page?.prefix) {
    report = checksum = null;
    preview.close();
    page.clear();
    // A collection's search has filled the bar, with what it found in the archive before.
    if (next.collection) findBar.hide();
    findBar.restart();
    if (open?.page && !open.has_stalled) page.show(open.id, open.page.prefix, open.page.place);
    showReport();
  }
  // From one archive to the next the bar and the panel stay, so that nothing jumps.
  const hasArchive = open !== null && open.phase.name !== "failed";
  if (!hasArchive) findBar.hide();
  document.documentElement.style.setProperty("--zoom", String(next.zoom));
  [panel.zoom, panel.taken] = [next.zoom, collection.width];
  panel.setAvailable(hasArchive && !isMade());
  cleanBar.update(open);
  comparison.update(open);
  titleBar.update(next, hasArchive, report);
  message.update(next, page.frame !== null);
  toasts.update(next);
  shortcuts.update(next);
  const hasNotes = notes.store.follow(open?.page ? open.id : 0, open?.notes_revision ?? 0);
  if (open?.phase.name === "ready" && !(before?.id === open.id && before.phase.name === "ready")) {
    const loaded = await backend.report(open.id);
    if (state.document?.id !== open.id) return;
    report = loaded;
    titleBar.update(state, true, report);
    showReport();
    // The other sections are known only now.
    notes.forgetText();
    if (collection.match) await hasNotes;
    if (state.document?.id === open.id) showMatch();
  }
}

/** Goes to what a folder's search has found, which may be a note. */
function showMatch() {
  const match = isMade() ? null : collection.match;
  const note = match && notes.store.view.notes.find(({ text }) => text.includes(match.passages[0].trim()));
  if (note) panel.reveal("notes");
  if (match)
    page.visit(
      () => (note ? notes.goTo(note) : findBar.reveal(match)),
      () => findBar.isOpen,
    );
  else findBar.refresh();
}

/** @param {CopyKind} kind */
async function copy(kind) {
  const [typed, selected] = [selectedInField(), selectedRange(preview.frame ?? page.frame)];
  if (kind === "plain" && typed) return backend.copy(typed);
  const isInPage = selected !== null && selected.startContainer.ownerDocument !== document;
  const range = kind === "plain" || isInPage ? selected : findBar.currentMatch;
  if (range) await copyRange(state?.document?.id ?? 0, range, kind);
  if (kind === "plain") return;
  toasts.say(
    range ? `Copied as ${kind === "quote" ? "a quote" : "Markdown"}.` : "Select some text to copy it.",
  );
}

/** It takes reading the whole file again, so it waits until Info is in sight. */
async function showChecksum() {
  const open = state?.document;
  if (!open || !report || checksum !== null || byId("info").offsetParent === null) return;
  checksum = "";
  const sum = await backend.checksum(open.id);
  if (state?.document?.id !== open.id) return;
  checksum = sum;
  info.show(open.page?.summary, report, checksum);
}

/** @param {Document} target */
async function tellPageWarnings(target) {
  const [id, file] = [state?.document?.id, fileAt(target.URL)];
  if (!id || !isReaderFile(file)) return;
  const warnings = await backend.pageWarnings(id, file);
  if (warnings && target === page.frame?.contentDocument) toasts.say(warnings);
}

function setReaderType() {
  const shown = page.frame?.contentDocument;
  if (shown?.documentElement && page.current && (page.isReader || state?.document?.comparison))
    readerType.applyTo(shown);
  else readerType.close();
}

async function toggleReader() {
  const open = state?.document;
  preview.close();
  if (page.frame) await page.toggleReader();
  else if (open?.page)
    page.show(open.id, open.page.prefix, { ...open.page.place, file: ARTICLE, piece: null, element: null });
  if (state) message.update(state, true);
  if (!findBar.isOpen) page.focus();
}

/** @returns {Scope | null} */
function searchScope() {
  const shown = (preview.frame ?? page.frame)?.contentDocument;
  const [id, pieces] = [state?.document?.id, page.piecesOf(shown)];
  if (!shown || !id || !pieces) return null;
  const others =
    preview.frame || page.isReader
      ? []
      : (report?.metadata.sections ?? []).filter(({ anchor }) => anchor === null);
  // A workbook's first page shows one of its sheets.
  const tab = shown.querySelector(".mhtml-tabs [aria-current]")?.getAttribute("href");
  const file = tab ? fileAt(tab) : pieces.file;
  const at = others.findIndex(({ file_name }) => file_name === file);
  return {
    id,
    page: shown,
    file,
    pieces,
    before: others.slice(0, Math.max(at, 0)),
    after: others.slice(at + 1),
    go: (other) => page.go(other),
  };
}

/**
 * @param {HTMLImageElement | null} picture
 * @returns {number} Its part's index, or -1.
 */
function partOf(picture) {
  const file = picture?.currentSrc.startsWith("data:") ? null : fileAt(picture?.currentSrc ?? "");
  return report?.parts.findIndex(({ file_name }) => file_name === file) ?? -1;
}

/**
 * @param {Element} link
 * @returns {string} Where it led on the web, as far as that is known.
 */
function addressOf(link) {
  const url = new URL(link.getAttribute("href") ?? "", link.ownerDocument.URL);
  const index = url.searchParams.get("part");
  const part = report?.parts.find((one) =>
    index ? one.index === Number(index) : one.file_name === fileAt(url.href),
  );
  return (
    outsideAddressOf(link) ??
    (part?.location ?? state?.document?.page?.summary.url ?? "").split("#")[0] + url.hash
  );
}

function showReport() {
  const opened = state?.document?.page;
  info.show(opened?.summary, report, checksum);
  parts.show(report, opened?.prefix ?? "");
  health.show(report);
  titleBar.showDamage(report?.health.warnings.find(({ damage }) => damage));
  showChecksum();
}

/** @param {number} index */
function showPart(index) {
  const [open, part] = [state?.document, report?.parts[index]];
  if (open?.page && part) preview.show(open.id, open.page.prefix, part);
}

function showMenu() {
  if (collection.hasFocus || byId("collection-list").matches(":hover")) collection.showMenu();
  else pointer.showMenu(preview.frame ?? page.frame);
}

/** @param {Notice} notice */
function onNotice(notice) {
  switch (notice.name) {
    case "changed":
      refresh();
      break;
    case "act":
      if (typeof notice.action === "string")
        ((state?.document?.page && pageActions[notice.action]) || windowActions[notice.action])?.();
      break;
    case "context_menu":
      showMenu();
      break;
    case "dragging":
      byId("drop-target").hidden = !notice.is_over;
      break;
    case "outside_link":
      linkDialog.ask(notice.url, notice.can_open);
      break;
    case "part_link":
      if (notice.is_page && !preview.isOpen) page.follow(notice, pointer.linkSource);
      else showPart(notice.index);
      break;
    case "problem":
      // A change of archive that came with it must not take it away.
      backend.windowState().then(() => toasts.say(notice.message));
      break;
  }
}

/** @param {Document} target */
function listenTo(target) {
  shortcuts.listenTo(target);
  // In a page these fire on Windows alone. On Linux the app hears of both by itself.
  target.addEventListener("contextmenu", (event) => {
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    showMenu();
  });
  /** @param {WheelEvent} event */
  const zoom = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    backend.perform(event.deltaY < 0 ? "zoom_in" : "zoom_out");
  };
  if (state?.system === "windows") target.addEventListener("wheel", zoom, { passive: false });
  target.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    if (readerType.isOpen) readerType.close();
    else if (notes.isOpen) notes.close();
    else if (findBar.isOpen) findBar.close();
    else if (preview.isOpen) preview.close();
    else page.focus();
    toasts.dismiss();
  });
}

listenTo(document);
// The menu's Select All arrives as this, where the menu gets the key before the page does.
document.addEventListener("selectstart", (event) => {
  if (!collection.hasFocus || event.target !== document.body) return;
  event.preventDefault();
  collection.selectAll();
});
addEventListener("notice", ({ detail }) => onNotice(detail));
addEventListener("unhandledrejection", ({ reason }) => {
  const problem = backend.problemOf(reason);
  if (problem) toasts.say(problem);
});
for (const control of document.querySelectorAll("[data-action]")) {
  const action = /** @type {Action} */ (control.getAttribute("data-action"));
  control.addEventListener("click", () => backend.perform(action));
}
byId("export").addEventListener("click", () => backend.showContextMenu("exports"));
byId("find-hidden").addEventListener("click", async () => {
  preview.close();
  await page.changeView(EVERYTHING);
  findBar.restart();
});
byId("reader-all").addEventListener("click", () =>
  page.changeView(page.file === ARTICLE ? EVERYTHING : ARTICLE),
);
refresh();
