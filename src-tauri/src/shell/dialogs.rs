//! The system's file dialogs. Each returns at once, and calls back from another thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rfd::{AsyncFileDialog, FileHandle};

use super::viewer::Viewer;

pub fn pick_archives(
    viewer: &Arc<Viewer>,
    label: Option<&str>,
    title: &'static str,
    then: impl FnOnce(Vec<PathBuf>) + Send + 'static,
) {
    let ask = move |dialog: AsyncFileDialog| {
        // macOS merges filters into one list with no way around it, and archives come under any name.
        let dialog = if cfg!(target_os = "macos") {
            dialog
        } else {
            // GTK heeds the letter case.
            let spellings = |(name, _): &(&str, _)| [(*name).to_owned(), name.to_uppercase()];
            let usual: Vec<_> = mhtml::Extension::ALL.iter().flat_map(spellings).collect();
            dialog.add_filter("Web archives", &usual).add_filter("All files", &["*"])
        };
        dialog.set_title(title).pick_files()
    };
    show(viewer, label, ask, |files: Vec<FileHandle>| {
        then(files.into_iter().map(PathBuf::from).collect())
    });
}

pub fn pick_collection(
    viewer: &Arc<Viewer>,
    label: &str,
    then: impl FnOnce(PathBuf) + Send + 'static,
) {
    let ask = |dialog: AsyncFileDialog| dialog.set_title("Open Folder").pick_folder();
    show(viewer, Some(label), ask, |folder: FileHandle| then(folder.into()));
}

pub fn pick_destination(
    viewer: &Arc<Viewer>,
    label: &str,
    then: impl FnOnce(PathBuf) + Send + 'static,
) {
    #[cfg(feature = "smoke")]
    if let Some(folder) = super::remote::folder() {
        return then(folder);
    }
    let ask = |dialog: AsyncFileDialog| {
        dialog
            .set_title("Choose Where to Put the New Folder")
            .set_can_create_directories(true)
            .pick_folder()
    };
    show_for_export(viewer, label, ask, |folder| Some(folder), then);
}

/// The dialog itself asks before it returns the name of a file that exists.
pub fn pick_new_file(
    viewer: &Arc<Viewer>,
    label: &str,
    name: String,
    then: impl FnOnce(PathBuf) + Send + 'static,
) {
    #[cfg(feature = "smoke")]
    if let Some(folder) = super::remote::folder() {
        return then(folder.join(name));
    }
    let ask = |mut dialog: AsyncFileDialog| {
        // Windows gives a name that is typed without an extension that of the first filter.
        if cfg!(windows)
            && let Some((_, extension)) = name.rsplit_once('.')
        {
            dialog = dialog.add_filter(format!("{} file", extension.to_uppercase()), &[extension]);
        }
        dialog.set_title("Save As").set_file_name(name).save_file()
    };
    show_for_export(viewer, label, ask, Path::parent, then);
}

/// It starts where the last export went.
fn show_for_export<Answer: Future<Output = Option<FileHandle>> + Send + 'static>(
    viewer: &Arc<Viewer>,
    label: &str,
    ask: impl FnOnce(AsyncFileDialog) -> Answer + Send + 'static,
    folder_of: fn(&Path) -> Option<&Path>,
    then: impl FnOnce(PathBuf) + Send + 'static,
) {
    let model = Arc::clone(&viewer.model);
    let last = model.settings().load().export_folder.filter(|folder| Path::new(folder).is_dir());
    let ask = move |dialog| ask(last.into_iter().fold(dialog, AsyncFileDialog::set_directory));
    show(viewer, Some(label), ask, move |chosen: FileHandle| {
        let folder = folder_of(chosen.path()).and_then(Path::to_str).map(str::to_owned);
        model.settings().update(|settings| settings.export_folder = folder);
        then(chosen.into());
    });
}

/// A dialog has to be made on the main thread, and waited for on another.
fn show<T, Answer: Future<Output = Option<T>> + Send + 'static>(
    viewer: &Arc<Viewer>,
    label: Option<&str>,
    ask: impl FnOnce(AsyncFileDialog) -> Answer + Send + 'static,
    then: impl FnOnce(T) + Send + 'static,
) {
    let window = label.and_then(|label| viewer.window(label));
    let folder = label
        .and_then(|label| Some(viewer.model.document(label)?.source.path.parent()?.to_owned()));
    let Some(app) = viewer.app() else { return };
    // This fails only once the app is ending.
    let _ = app.run_on_main_thread(move || {
        let mut dialog = AsyncFileDialog::new();
        if let Some(window) = &window {
            // On macOS the dialog is a sheet, which would stay in the Dock with its window.
            let _ = window.unminimize();
            dialog = dialog.set_parent(window);
        }
        if let Some(folder) = folder {
            dialog = dialog.set_directory(folder);
        }
        let answer = ask(dialog);
        std::thread::spawn(move || tauri::async_runtime::block_on(answer).map(then));
    });
}
