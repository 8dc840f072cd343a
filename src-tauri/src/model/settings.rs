//! What the app remembers, in a versioned JSON file. No damage to that file stops the app.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use mhtml::Limits;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::store;
use super::sync::lock;

const VERSION: u64 = 1;
const MOST_RECENT: usize = 10;
/// Wide enough for a desktop page of 1,280 pixels beside the panel. A smaller screen cuts it down.
const USUAL_WINDOW: [f64; 2] = [1600.0, 1000.0];
pub const SMALLEST_WINDOW: [f64; 2] = [560.0, 380.0];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    version: u64,
    /// Width and height in logical pixels.
    pub window_size: [f64; 2],
    pub panel_width: f64,
    pub panel_open: bool,
    /// The size of Reader's type in pixels, and the width of its column as a multiple of that.
    pub reader_size: f64,
    pub reader_width: f64,
    /// Whether paper has the title, the source, the date and the page's number in its margins.
    pub margin_text: bool,
    /// Where the last export went.
    pub export_folder: Option<String>,
    /// The newest first.
    pub recent: Vec<String>,
    /// `limits`, which only the user writes, and whatever a later version has added.
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Settings {
    /// A field that is missing or of the wrong type gets its default, and the others are kept.
    fn from_fields(mut fields: Map<String, Value>) -> Self {
        fn take<T: DeserializeOwned>(fields: &mut Map<String, Value>, name: &str) -> Option<T> {
            serde_json::from_value(fields.remove(name)?).ok()
        }
        let size: [f64; 2] = take(&mut fields, "window_size").unwrap_or(USUAL_WINDOW);
        Self {
            version: take(&mut fields, "version").unwrap_or(VERSION),
            window_size: [0, 1].map(|axis| size[axis].clamp(SMALLEST_WINDOW[axis], 16_000.0)),
            panel_width: take(&mut fields, "panel_width").unwrap_or(300.0),
            panel_open: take(&mut fields, "panel_open").unwrap_or(true),
            reader_size: take(&mut fields, "reader_size").unwrap_or(19.0),
            reader_width: take(&mut fields, "reader_width").unwrap_or(36.0),
            margin_text: take(&mut fields, "margin_text").unwrap_or(true),
            export_folder: take(&mut fields, "export_folder"),
            recent: take(&mut fields, "recent").unwrap_or_default(),
            others: fields,
        }
    }

    /// A limit that is no whole number gets its default, and the others are kept.
    pub fn limits(&self) -> Limits {
        let written = self.others.get("limits").and_then(Value::as_object);
        let mut fields = written.cloned().unwrap_or_default();
        fields.retain(|_, value| value.is_u64());
        serde_json::from_value(fields.into()).unwrap_or_default()
    }

    pub fn add_recent(&mut self, path: &Path) {
        if let Some(path) = path.to_str() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
    }
}

/// Reads the file anew each time, so that what the user edits in it is never written over.
pub struct SettingsFile {
    pub path: PathBuf,
    writing: Mutex<()>,
}

impl SettingsFile {
    pub fn of_user() -> Self {
        Self::at(store::path_of("settings.json"))
    }

    fn at(path: PathBuf) -> Self {
        Self { path, writing: Mutex::default() }
    }

    fn fields(&self) -> Option<Map<String, Value>> {
        store::read(&self.path)
    }

    pub fn load(&self) -> Settings {
        Settings::from_fields(self.fields().unwrap_or_default())
    }

    pub fn update(&self, change: impl FnOnce(&mut Settings)) {
        let _writing = lock(&self.writing);
        let fields = self.fields();
        let is_damaged = fields.is_none() && self.path.is_file();
        let before = Settings::from_fields(fields.unwrap_or_default());
        let mut after = before.clone();
        change(&mut after);
        // A later version may mean something else by the same fields.
        let is_safe = || {
            !is_damaged || fs::copy(&self.path, self.path.with_extension("damaged.json")).is_ok()
        };
        if after != before && before.version <= VERSION && is_safe() {
            store::write(&self.path, &after);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_with(content: &str) -> (tempfile::TempDir, SettingsFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::at(folder.path().join("settings.json"));
        fs::write(&file.path, content).unwrap();
        (folder, file)
    }

    #[test]
    fn version_1_opens_whole_and_survives_a_change() {
        let (_folder, file) = file_with(
            "\u{FEFF}{\"version\": 1, \"window_size\": [900, 700], \"panel_width\": 333,\r\n\
             \"panel_open\": false, \"recent\": [\"/a.mht\"], \"limits\": {\"max_parts\": 7}}",
        );
        file.update(|settings| settings.add_recent(Path::new("/b.mht")));
        let settings = file.load();
        assert_eq!(
            (settings.window_size, settings.panel_width, settings.panel_open),
            ([900.0, 700.0], 333.0, false)
        );
        assert_eq!(settings.recent, ["/b.mht", "/a.mht"]);
        assert_eq!((settings.reader_size, settings.reader_width), (19.0, 36.0));
        assert_eq!((settings.limits().max_parts, settings.limits().max_depth), (7, 32));
    }

    #[test]
    fn one_bad_field_costs_only_itself() {
        let (_folder, file) =
            file_with(r#"{"window_size": [-5, 1e300], "panel_open": "x", "recent": ["/a"]}"#);
        let settings = file.load();
        assert_eq!(
            (settings.window_size, settings.panel_open, settings.recent.len()),
            ([560.0, 16_000.0], true, 1)
        );
    }

    #[test]
    fn one_bad_limit_costs_only_itself() {
        let (_folder, file) =
            file_with(r#"{"limits": {"max_size": "1GB", "max_depth": -1, "max_parts": 7}}"#);
        let limits = file.load().limits();
        assert_eq!((limits.max_size, limits.max_depth, limits.max_parts), (32 << 30, 32, 7));
    }

    #[test]
    fn a_damaged_file_is_kept_beside_the_new_one() {
        let (folder, file) = file_with("{ not json");
        file.update(|settings| settings.panel_open = false);
        assert!(!file.load().panel_open);
        assert_eq!(
            fs::read_to_string(folder.path().join("settings.damaged.json")).unwrap(),
            "{ not json"
        );
    }

    #[test]
    fn a_later_version_is_not_written_to() {
        let (_folder, file) = file_with(r#"{"version": 2}"#);
        file.update(|settings| settings.panel_open = false);
        assert_eq!(fs::read_to_string(&file.path).unwrap(), r#"{"version": 2}"#);
    }
}
