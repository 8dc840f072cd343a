//! The menus that open at the pointer.

use tauri::menu::{Menu, MenuItem, PredefinedMenuItem, Submenu};
use tauri::{Result, WebviewWindow, Wry};

use super::action::Action;
use super::comparing;
use super::menu::{CLEAN_COPY, EXPORTS, REVEAL, id_of, is_enabled};
use super::view::Pointed;
use super::viewer::Viewer;

type Item = (&'static str, Action);

pub fn for_page(viewer: &Viewer, window: &WebviewWindow, pointed: &Pointed) -> Result<()> {
    let all = [
        (pointed.selection, "&Copy", Action::Copy),
        (pointed.passage, "Copy as &Quote", Action::CopyAsQuote),
        (pointed.passage, "Copy as &Markdown", Action::CopyAsMarkdown),
        (pointed.passage, "&Highlight", Action::Highlight),
        (pointed.passage, "A&dd Note…", Action::AddNote),
        (pointed.highlight, "&Edit Note…", Action::EditNote),
        (pointed.highlight, "&Remove Highlight", Action::RemoveHighlight),
        (pointed.link, "&Open Link", Action::OpenLink),
        (pointed.link, "Copy &Link", Action::CopyLink),
        (pointed.picture, "Copy &Image", Action::CopyImage),
        (pointed.picture, "&Save Image…", Action::SaveImage),
    ];
    let wanted: Vec<_> = all
        .into_iter()
        .filter(|(is_wanted, ..)| *is_wanted)
        .map(|(_, text, action)| (text, action))
        .collect();
    if wanted.is_empty() {
        Ok(())
    } else {
        window.popup_menu(&menu_of(viewer, window, &[&wanted])?)
    }
}

pub fn for_rows(viewer: &Viewer, window: &WebviewWindow) -> Result<()> {
    let compare = match viewer.model.selection(window.label()).len() {
        1 if comparing::selected_pair(viewer, window.label()).is_some() => "&Compare Versions",
        2 => "&Compare",
        _ => "&Compare With…",
    };
    let opening = [
        ("Open in New &Window", Action::OpenInNewWindow),
        (REVEAL, Action::RevealArchive),
        (compare, Action::Compare),
    ];
    let naming = [("&Rename…", Action::Rename), ("Rename to T&itle", Action::RenameToTitle)];
    let (menu, exports) =
        (menu_of(viewer, window, &[&opening, &naming])?, Submenu::new(window, "&Export", true)?);
    for export in EXPORTS {
        exports.append(&item_of(viewer, window, export)?)?;
    }
    let trash = item_of(viewer, window, ("Move to &Trash", Action::MoveToTrash))?;
    menu.append_items(&[&exports, &PredefinedMenuItem::separator(window)?, &trash])?;
    window.popup_menu(&menu)
}

pub fn of_exports(viewer: &Viewer, window: &WebviewWindow) -> Result<()> {
    window.popup_menu(&menu_of(
        viewer,
        window,
        &[&[CLEAN_COPY], &EXPORTS, &[("&Print…", Action::Print)]],
    )?)
}

pub fn of_clean_forms(viewer: &Viewer, window: &WebviewWindow) -> Result<()> {
    let forms = [
        ("As &MHTML Archive…", Action::ExportMhtml),
        ("As Single &HTML File…", Action::ExportHtml),
        ("As &PDF…", Action::ExportPdf),
    ];
    window.popup_menu(&menu_of(viewer, window, &[&forms])?)
}

fn menu_of(viewer: &Viewer, window: &WebviewWindow, groups: &[&[Item]]) -> Result<Menu<Wry>> {
    let menu = Menu::new(window)?;
    for (at, group) in groups.iter().enumerate() {
        if at > 0 {
            menu.append(&PredefinedMenuItem::separator(window)?)?;
        }
        for item in *group {
            menu.append(&item_of(viewer, window, *item)?)?;
        }
    }
    Ok(menu)
}

fn item_of(viewer: &Viewer, window: &WebviewWindow, (text, action): Item) -> Result<MenuItem<Wry>> {
    MenuItem::with_id(
        window,
        id_of(action),
        text,
        is_enabled(viewer, window.label(), action),
        None::<&str>,
    )
}
