//! The menu bar. An item's id is its [`Action`] as JSON.

use std::sync::{Arc, Mutex};

use tauri::menu::{
    AboutMetadata, CheckMenuItem, Menu, MenuItem, PredefinedMenuItem, Submenu, SubmenuBuilder,
};
use tauri::{AppHandle, Manager, Result, Wry};

use super::action::Action;
use super::dispatch;
use super::navigation;
use super::viewer::{APP_NAME, Viewer};
use crate::model::ENCODINGS;
use crate::model::sync::lock;

const IS_MAC: bool = cfg!(target_os = "macos");
/// In characters.
const LONGEST_RECENT_NAME: usize = 70;
const MOST_NEW_WINDOWS: usize = 20;

pub const EXPORTS: [(&str, Action); 10] = [
    ("&Export Folder…", Action::ExportFolder),
    ("Export Single &HTML File…", Action::ExportHtml),
    ("Export MHTML &Archive…", Action::ExportMhtml),
    ("Export &Text…", Action::ExportText),
    ("Export &Markdown…", Action::ExportMarkdown),
    ("Export Wor&kbook…", Action::ExportWorkbook),
    ("Export P&DF…", Action::ExportPdf),
    ("Export &Book…", Action::ExportBook),
    ("Export &Images…", Action::ExportImages),
    ("Export Notes Onl&y…", Action::ExportNotes),
];
pub const CLEAN_COPY: (&str, Action) = ("Clean Copy…", Action::CleanCopy);
pub const REVEAL: &str = if IS_MAC {
    "Reveal in Finder"
} else if cfg!(windows) {
    "&Show in Explorer"
} else {
    "&Show in File Manager"
};

/// The items that change with the window in front.
struct Items {
    plain: Vec<(Action, MenuItem<Wry>)>,
    encodings: Vec<(Option<usize>, CheckMenuItem<Wry>)>,
    recent: Submenu<Wry>,
    listed_recent: Mutex<Option<Vec<String>>>,
}

pub fn install(viewer: &Arc<Viewer>) -> Result<()> {
    let app = viewer.app().ok_or(tauri::Error::WindowNotFound)?;
    let recent = Submenu::new(app, "Open &Recent", true)?;
    let mut items =
        Items { plain: Vec::new(), encodings: Vec::new(), recent, listed_recent: Mutex::default() };
    let menu = Menu::new(app)?;
    let about = Some(AboutMetadata {
        name: Some(APP_NAME.to_owned()),
        version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        comments: Some("Opens web archives, with no scripts and no network.".to_owned()),
        icon: if IS_MAC {
            None
        } else {
            app.default_window_icon().cloned().map(tauri::image::Image::to_owned)
        },
        ..AboutMetadata::default()
    });
    if IS_MAC {
        let application = SubmenuBuilder::new(app, APP_NAME)
            .about(about.clone())
            .separator()
            .services()
            .separator();
        menu.append(&application.hide().hide_others().show_all().separator().quit().build()?)?;
    }
    let file = items.file(app, viewer.model.settings().load().margin_text)?;
    menu.append_items(&[&file, &items.edit(app)?, &items.view(app)?, &items.go(app)?])?;
    if IS_MAC {
        // With this id, macOS lists the open windows in it.
        let window = SubmenuBuilder::with_id(app, tauri::menu::WINDOW_SUBMENU_ID, "Window");
        menu.append(&window.minimize().maximize().separator().bring_all_to_front().build()?)?;
    }
    // With this id, macOS puts its search of the menus into it.
    let help = Submenu::with_id(app, tauri::menu::HELP_SUBMENU_ID, "&Help", true)?;
    items.append(&help, &[&[("MHTML Viewer &Help", Action::Help)]])?;
    if !IS_MAC {
        help.append(&PredefinedMenuItem::about(app, None, about)?)?;
    }
    menu.append(&help)?;
    app.set_menu(menu)?;
    app.manage(items);
    update(viewer);
    let viewer = Arc::clone(viewer);
    app.on_menu_event(move |_, event| {
        if let Ok(action) = serde_json::from_str(event.id().as_ref()) {
            dispatch::perform(&viewer, viewer.model.front_label().as_deref(), action);
            update(&viewer);
        }
    });
    Ok(())
}

pub fn id_of(action: Action) -> String {
    serde_json::to_string(&action).unwrap_or_default()
}

impl Items {
    /// Appends groups of items, with a line before each group.
    fn append(&mut self, menu: &Submenu<Wry>, groups: &[&[(&str, Action)]]) -> Result<()> {
        let app = menu.app_handle();
        for group in groups {
            if !menu.items()?.is_empty() {
                menu.append(&PredefinedMenuItem::separator(app)?)?;
            }
            for (text, action) in *group {
                let item = MenuItem::with_id(app, id_of(*action), text, true, action.shortcut())?;
                menu.append(&item)?;
                self.plain.push((*action, item));
            }
        }
        Ok(())
    }

    fn file(&mut self, app: &AppHandle, has_margin_text: bool) -> Result<Submenu<Wry>> {
        let menu = Submenu::new(app, "&File", true)?;
        self.append(&menu, &[&[("&Open…", Action::Open), ("Open &Folder…", Action::OpenFolder)]])?;
        menu.append(&self.recent)?;
        let mut window = vec![
            ("Re&load", Action::Reload),
            (REVEAL, Action::RevealArchive),
            ("For&get This Folder", Action::ForgetFolder),
        ];
        if !IS_MAC {
            window.push(("&Close Window", Action::Close));
        }
        let filing = [
            ("Compare &With…", Action::Compare),
            ("Rename…", Action::Rename),
            ("Rename to Title", Action::RenameToTitle),
            ("Mo&ve to Trash", Action::MoveToTrash),
        ];
        self.append(&menu, &[&filing, &window])?;
        if IS_MAC {
            // The system's item closes the window in front, also if that is About.
            menu.append(&PredefinedMenuItem::close_window(app, None)?)?;
        }
        self.append(&menu, &[&[CLEAN_COPY], &EXPORTS, &[("&Print…", Action::Print)]])?;
        let (id, text) = (id_of(Action::ToggleMarginText), "Title and Page &Numbers on Paper");
        menu.append(&CheckMenuItem::with_id(app, id, text, true, has_margin_text, None::<&str>)?)?;
        let (id, text) = (id_of(Action::ToggleNotesInExports), "Incl&ude Notes in Exports");
        menu.append(&CheckMenuItem::with_id(app, id, text, true, false, None::<&str>)?)?;
        if !IS_MAC {
            self.append(
                &menu,
                &[&[(if cfg!(windows) { "E&xit" } else { "&Quit" }, Action::Quit)]],
            )?;
        }
        Ok(menu)
    }

    fn edit(&mut self, app: &AppHandle) -> Result<Submenu<Wry>> {
        let menu = Submenu::new(app, "&Edit", true)?;
        // The system's own items would know nothing of highlights.
        self.append(&menu, &[&[("&Undo", Action::Undo), ("&Redo", Action::Redo)]])?;
        // On Linux the ready-made items work by faking key presses, which needs X11 and libxdo.
        if !cfg!(target_os = "linux") {
            menu.append_items(&[
                &PredefinedMenuItem::separator(app)?,
                &PredefinedMenuItem::cut(app, None)?,
            ])?;
            // The system's own Copy would hand out the addresses that only this app understands.
            let copy = MenuItem::with_id(
                app,
                id_of(Action::Copy),
                "&Copy",
                true,
                Action::Copy.shortcut(),
            )?;
            menu.append_items(&[
                &copy,
                &PredefinedMenuItem::paste(app, None)?,
                &PredefinedMenuItem::select_all(app, None)?,
            ])?;
        } else {
            let clipboard = [
                ("Cu&t", Action::Cut),
                ("&Copy", Action::Copy),
                ("&Paste", Action::Paste),
                ("Select &All", Action::SelectAll),
            ];
            self.append(&menu, &[&clipboard])?;
        }
        let find = [
            ("&Find…", Action::Find),
            ("Find &Next", Action::FindNext),
            ("Find Pre&vious", Action::FindPrevious),
            ("&Search Folder", Action::SearchFolder),
        ];
        let copies = [
            ("Copy as &Quote", Action::CopyAsQuote),
            ("Copy as &Markdown", Action::CopyAsMarkdown),
            ("Copy &Original Address", Action::CopyAddress),
        ];
        let notes = [("&Highlight", Action::Highlight), ("A&dd Note…", Action::AddNote)];
        self.append(&menu, &[&copies, &notes, &find])?;
        Ok(menu)
    }

    fn view(&mut self, app: &AppHandle) -> Result<Submenu<Wry>> {
        let menu = Submenu::new(app, "&View", true)?;
        let panel = [
            ("&Show or Hide Panel", Action::TogglePanel),
            ("I&nfo", Action::ShowInfo),
            ("&Parts", Action::ShowParts),
            ("&Health", Action::ShowHealth),
            ("&Contents", Action::ShowContents),
            ("No&tes", Action::ShowNotes),
            ("Pri&vacy", Action::ShowPrivacy),
        ];
        let zoom = [
            ("&Actual Size", Action::ActualSize),
            ("Zoom &In", Action::ZoomIn),
            ("Zoom &Out", Action::ZoomOut),
        ];
        let reading = [
            ("&Reader", Action::ToggleReader),
            ("Hide or Show &Floating Items", Action::ToggleFloating),
            ("E&xpand All", Action::ToggleFolds),
        ];
        self.append(&menu, &[&panel, &reading, &zoom, &[]])?;
        let encodings = Submenu::new(app, "Text &Encoding", true)?;
        let named = ENCODINGS.iter().enumerate().map(|(at, (name, _))| (Some(at), *name));
        for (choice, name) in [(None, "&Automatic")].into_iter().chain(named) {
            let item = CheckMenuItem::with_id(
                app,
                id_of(Action::SetEncoding(choice)),
                name,
                true,
                false,
                None::<&str>,
            )?;
            encodings.append(&item)?;
            self.encodings.push((choice, item));
        }
        encodings.insert(&PredefinedMenuItem::separator(app)?, 1)?;
        menu.append(&encodings)?;
        if IS_MAC {
            menu.append_items(&[
                &PredefinedMenuItem::separator(app)?,
                &PredefinedMenuItem::fullscreen(app, None)?,
            ])?;
        }
        Ok(menu)
    }

    fn go(&mut self, app: &AppHandle) -> Result<Submenu<Wry>> {
        let menu = Submenu::new(app, "&Go", true)?;
        let pages = [("&Back", Action::Back), ("&Forward", Action::Forward)];
        let archives = [
            ("&Previous Archive", Action::PreviousArchive),
            ("&Next Archive", Action::NextArchive),
        ];
        let changes =
            [("Ne&xt Change", Action::NextChange), ("Previous &Change", Action::PreviousChange)];
        self.append(
            &menu,
            &[&pages, &archives, &changes, &[("Open &Original in Browser", Action::OpenOriginal)]],
        )?;
        Ok(menu)
    }

    fn list_recent(&self, names: Vec<String>) -> Result<()> {
        if lock(&self.listed_recent).replace(names.clone()).as_ref() == Some(&names) {
            return Ok(());
        }
        let (menu, app) = (&self.recent, self.recent.app_handle());
        while menu.remove_at(0)?.is_some() {}
        for (at, name) in names.iter().enumerate() {
            menu.append(&MenuItem::with_id(
                app,
                id_of(Action::OpenRecent(at)),
                name.chars().take(LONGEST_RECENT_NAME).collect::<String>().replace('&', "&&"),
                true,
                None::<&str>,
            )?)?;
        }
        if !names.is_empty() {
            menu.append(&PredefinedMenuItem::separator(app)?)?;
        }
        menu.append(&MenuItem::with_id(
            app,
            id_of(Action::ClearRecent),
            "&Clear Menu",
            !names.is_empty(),
            None::<&str>,
        )?)
    }

    fn update(&self, viewer: &Viewer) -> Result<()> {
        let label = viewer.model.front_label().unwrap_or_default();
        let document = viewer.model.document(&label);
        for (action, item) in &self.plain {
            item.set_enabled(is_enabled(viewer, &label, *action))?;
        }
        for (choice, item) in &self.encodings {
            item.set_enabled(is_enabled(viewer, &label, Action::SetEncoding(*choice)))?;
            item.set_checked(
                *choice == document.as_ref().and_then(|document| document.source.encoding),
            )?;
        }
        self.list_recent(viewer.model.recent().into_iter().map(|recent| recent.name).collect())
    }
}

pub fn is_enabled(viewer: &Viewer, label: &str, action: Action) -> bool {
    let (document, has_collection) =
        (viewer.model.document(label), viewer.model.collection(label).is_some());
    let summary = document.as_ref().and_then(|document| document.summary());
    let url = summary.and_then(|summary| summary.url.as_deref());
    let is_comparison = document.as_ref().is_some_and(|document| document.is_comparison());
    let selected = if has_collection {
        viewer.model.with_slot(label, |slot| slot.selection.len()).unwrap_or(0)
    } else {
        0
    };
    match action {
        _ if document.as_ref().is_some_and(|open| action.is_wrong_for(open)) => false,
        Action::NextChange | Action::PreviousChange => is_comparison,
        Action::Close => viewer.model.front_label().is_some(),
        Action::Compare => viewer.model.front_label().is_some() && selected <= 2,
        Action::ForgetFolder | Action::SearchFolder => has_collection,
        Action::Rename => selected == 1,
        Action::RenameToTitle | Action::MoveToTrash => selected > 0,
        Action::OpenInNewWindow => (1..=MOST_NEW_WINDOWS).contains(&selected),
        Action::NextArchive | Action::PreviousArchive => has_collection || document.is_some(),
        Action::Reload | Action::RevealArchive => document.is_some(),
        // A row's menu opens before its archive does.
        _ if EXPORTS.iter().any(|(_, export)| *export == action) => {
            selected > 1
                || summary.is_some()
                || (selected == 1 && document.is_some_and(|open| !open.has_failed()))
        }
        Action::OpenOriginal => url.is_some_and(navigation::may_open),
        Action::CopyAddress => url.is_some(),
        _ => summary.is_some() || !action.needs_archive(),
    }
}

/// Call this on the main thread only: from any other, each item would wait for that one.
pub fn update(viewer: &Viewer) {
    let items = viewer.app().and_then(|app| app.try_state::<Items>());
    if let Some(Err(error)) = items.map(|items| items.update(viewer)) {
        eprintln!("mhtml-viewer cannot update its menu: {error}");
    }
}
