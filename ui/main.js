// Wires the widgets to each other and to the app.

/** @import { Action, Notice, Report, WindowState } from "./types.js" */

import * as backend from "./backend.js";
import { byId, copyText } from "./dom.js";
import { LinkDialog } from "./link-dialog.js";
import { Message } from "./message.js";
import { FindBar } from "./page/find-bar.js";
import { PageView } from "./page/page-view.js";
import { HealthView } from "./panel/health-view.js";
import { InfoView } from "./panel/info-view.js";
import { Panel } from "./panel/panel.js";
import { PartsView } from "./panel/parts-view.js";
import { Preview } from "./preview.js";
import { Shortcuts } from "./shortcuts.js";
import { TitleBar } from "./title-bar.js";
import { Toasts } from "./toasts.js";

/** @type {WindowState | null} */
let state = null;
/** @type {Report | null} */
let report = null;
let latestRefresh = 0;

const toasts = new Toasts();
const shortcuts = new Shortcuts(backend.perform);
const titleBar = new TitleBar(byId("title-bar"));
const linkDialog = new LinkDialog(byId("link-dialog", HTMLDialogElement));
const message = new Message(byId("message"), backend.perform, showPage);
const panel = new Panel(byId("panel"));
const info = new InfoView(byId("info"), () => panel.show("health"));
const parts = new PartsView(byId("parts-list"), (part) => showPart(part.index));
const health = new HealthView(byId("health"), showPart);
const findBar = new FindBar(byId("find-bar"), () => preview.frame ?? page.frame);
const page = new PageView(byId("page"), byId("link-status"), {
  onHistory: (canGoBack, canGoForward) => titleBar.showHistory(canGoBack || preview.isOpen, canGoForward),
  onDocument: (frameDocument) => {
    listenForKeys(frameDocument);
    findBar.refresh();
  },
});
/** @type {Preview} */
const preview = new Preview(byId("preview"), (part) => {
  page.setCovered(part !== undefined);
  parts.select(part);
  if (part && !preview.frame) findBar.hide();
  findBar.refresh();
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
  print: () => (page.frame ? page.print() : toasts.say("A page has to be shown before it can be printed.")),
  copy_address: async () => {
    await copyText(state?.document?.page?.summary.url ?? "");
    toasts.say("The original address was copied.");
  },
  toggle_panel: () => panel.toggle(),
  show_info: () => panel.show("info"),
  show_parts: () => panel.show("parts"),
  show_health: () => panel.show("health"),
};

async function refresh() {
  const thisRefresh = ++latestRefresh;
  const next = await backend.windowState();
  if (thisRefresh !== latestRefresh) return;
  const [before, open] = [state?.document, next.document];
  if (!state) panel.restore(next.panel_width, next.panel_open);
  state = next;
  if (open?.page?.prefix !== before?.page?.prefix) {
    report = null;
    preview.close();
    page.clear();
    findBar.refresh();
    if (open?.page && !open.page.is_too_big) showPage();
    showReport();
  }
  // From one archive to the next the bar and the panel stay, so that nothing jumps.
  const hasArchive = open !== null && open.phase.name !== "failed";
  if (!hasArchive) findBar.hide();
  document.documentElement.style.setProperty("--zoom", String(next.zoom));
  panel.zoom = next.zoom;
  panel.setAvailable(hasArchive);
  titleBar.update(next, hasArchive);
  message.update(next, page.frame !== null);
  toasts.update(next);
  shortcuts.update(next);
  if (open?.phase.name === "ready" && !(before?.id === open.id && before.phase.name === "ready")) {
    const loaded = await backend.report(open.id);
    if (state.document?.id !== open.id) return;
    report = loaded;
    showReport();
  }
}

function showPage() {
  if (!state?.document?.page) return;
  page.show(state.document.page.prefix, state.document.page.is_long);
  message.update(state, true);
}

function showReport() {
  const opened = state?.document?.page;
  info.show(opened?.summary, report);
  parts.show(report, opened?.prefix ?? "");
  health.show(report);
}

/** @param {number} index */
function showPart(index) {
  const [open, part] = [state?.document, report?.parts[index]];
  if (open?.page && part) preview.show(open.id, open.page.prefix, part);
}

/** @param {Notice} notice */
function onNotice(notice) {
  switch (notice.name) {
    case "changed":
      refresh();
      break;
    case "act":
      if (typeof notice.action === "string" && state?.document?.page) pageActions[notice.action]?.();
      break;
    case "dragging":
      byId("drop-target").hidden = !notice.is_over;
      break;
    case "outside_link":
      linkDialog.ask(notice.url, notice.can_open);
      break;
    case "part_link":
      if (notice.is_page && !preview.isOpen) page.follow(notice);
      else showPart(notice.index);
      break;
    case "problem":
      toasts.say(notice.message);
      break;
  }
}

/** @param {Document} target */
function listenForKeys(target) {
  shortcuts.listenTo(target);
  target.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    if (findBar.isOpen) findBar.close();
    else if (preview.isOpen) preview.close();
    else page.focus();
    toasts.dismiss();
  });
}

listenForKeys(document);
addEventListener("notice", ({ detail }) => onNotice(detail));
addEventListener("unhandledrejection", ({ reason }) => {
  const problem = backend.problemOf(reason);
  if (problem) toasts.say(problem);
});
for (const control of document.querySelectorAll("[data-action]")) {
  const action = /** @type {Action} */ (control.getAttribute("data-action"));
  control.addEventListener("click", () => backend.perform(action));
}
// The webview's own menu offers Reload and the like, which mean nothing here.
document.addEventListener("contextmenu", (event) => {
  if (!(event.target instanceof HTMLInputElement) && getSelection()?.isCollapsed) event.preventDefault();
});
refresh();
