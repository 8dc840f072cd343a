//! Where notes are kept, and that none is lost.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use mhtml::Archive;
use mhtml::notes::{Change, Colour, Note, Notes, SearchedText};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::unpacked::assert_has;

const PAGE: &str =
    "<html><p>The pond lies east of the mill, and its level is read from a painted post.";
const FILE: &str = "pond.html.notes.json";

/// A folder with `pond.html` in it, and one computer's own data.
struct Desk {
    folder: TempDir,
    data: TempDir,
}

impl Desk {
    fn new() -> Self {
        let desk =
            Self { folder: tempfile::tempdir().unwrap(), data: tempfile::tempdir().unwrap() };
        fs::write(desk.path("pond.html"), PAGE).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn change(&self, name: &str, change: Change) -> (Notes, Change) {
        let archive = Archive::open(self.path(name)).unwrap();
        archive.notebook().with_data_folder(self.data.path()).change(change).unwrap()
    }

    fn add(&self, text: &str) -> Note {
        self.change("pond.html", Change::Add(note(text))).0.all.pop().unwrap()
    }

    fn read(&self, name: &str) -> Notes {
        Archive::open(self.path(name)).unwrap().notebook().with_data_folder(self.data.path()).read()
    }

    fn texts(&self, name: &str) -> Vec<String> {
        let mut texts: Vec<_> = self.read(name).all.into_iter().map(|note| note.text).collect();
        texts.sort();
        texts
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }
}

fn note(text: &str) -> Note {
    let mut note = Note::default();
    note.passage = SearchedText::new(&PAGE[9..]).passage(14..30);
    note.text = text.to_owned();
    note
}

fn set_text(note: &Note, text: &str) -> Change {
    Change::SetText { note: note.clone(), text: text.to_owned() }
}

#[test]
fn the_file_is_a_page_of_web_annotations_and_keeps_what_others_wrote() {
    let desk = Desk::new();
    let theirs = json!({
        "id": "urn:uuid:1", "type": "Annotation", "motivation": "commenting", "creator": "Ann",
        "body": [{ "type": "TextualBody", "value": "Check this." }, { "type": "TextualBody", "purpose": "tagging", "value": "mill" }],
        "target": { "source": "pond.html", "selector": { "type": "TextQuoteSelector", "exact": "painted post" } },
    });
    let file = json!({ "type": "AnnotationPage", "version": 1, "label": "Ponds", "items": [theirs, "https://x.example/2"] });
    fs::write(desk.path(FILE), format!("\u{FEFF}{file:#}").replace('\n', "\r\n")).unwrap();
    let read = desk.read("pond.html").all.remove(0);
    assert_eq!((read.quote(), read.text.as_str()), ("painted post", "Check this."));
    desk.change("pond.html", set_text(&read, "Checked."));
    desk.add("Mine");

    let file = desk.json(FILE);
    assert_eq!((&file["label"], &file["items"][0]["creator"]), (&json!("Ponds"), &json!("Ann")));
    assert_eq!(
        (&file["items"][0]["body"][1], &file["items"][2]),
        (&theirs["body"][1], &json!("https://x.example/2"))
    );
    let (mine, sha256) =
        (&file["items"][1], Archive::open(desk.path("pond.html")).unwrap().sha256().unwrap());
    assert_eq!((&mine["sha256"], &mine["colour"]), (&json!(sha256), &json!("yellow")));
    assert_eq!(mine["target"]["selector"][0]["prefix"], "The pond lies ");
    assert_eq!(
        mine["target"]["selector"][1],
        json!({ "type": "TextPositionSelector", "start": 14, "end": 30 })
    );
    assert_eq!(fs::read_to_string(desk.path("pond.html")).unwrap(), PAGE);
}

#[test]
fn each_change_can_be_undone_and_a_removed_note_leaves_no_words() {
    let desk = Desk::new();
    let note = desk.add("Secret");
    for change in [
        set_text(&note, "Other"),
        Change::SetColour { id: note.id.clone(), colour: Colour::Pink },
        Change::Remove(note.id.clone()),
    ] {
        let (notes, undo) = desk.change("pond.html", change);
        assert_ne!(notes.all, std::slice::from_ref(&note));
        let own = fs::read_dir(desk.data.path()).unwrap().map(|entry| entry.unwrap().path());
        let has_words = own
            .chain([desk.path(FILE)])
            .any(|path| fs::read_to_string(path).unwrap().contains("east"));
        assert_eq!(has_words, !notes.all.is_empty());
        desk.change("pond.html", undo);
        assert_eq!(desk.read("pond.html").all, std::slice::from_ref(&note));
    }
}

#[test]
fn what_two_windows_write_into_one_note_is_joined() {
    let desk = Desk::new();
    let note = desk.add("Ask");
    desk.change("pond.html", set_text(&note, "Ask Ann"));
    desk.change("pond.html", set_text(&note, "Ask Bob"));
    assert_eq!(desk.texts("pond.html"), ["Ask Ann\n\nAsk Bob"]);
}

#[test]
fn a_synced_file_that_replaces_ours_or_lies_beside_it_is_merged() {
    for name in [FILE, "pond.html.notes (conflicted copy 2024-04-22).json"] {
        let desk = Desk::new();
        let [_, removed] = ["Both edit", "We remove"].map(|text| desk.add(text));
        let mut theirs = desk.json(FILE);
        theirs["items"][0]["body"][0]["value"] = "Theirs".into();
        theirs["items"][0]["edits"]["another"] = 1.into();
        theirs["items"].as_array_mut().unwrap().push(json!({ "id": "x", "bodyValue": "They add" }));
        desk.change("pond.html", set_text(&desk.read("pond.html").all[0], "Ours"));
        desk.change("pond.html", Change::Remove(removed.id));
        desk.add("We add");
        fs::write(desk.path(name), theirs.to_string()).unwrap();

        assert!(desk.read("pond.html").is_stray);
        desk.change("pond.html", Change::Settle);
        let texts = desk.texts("pond.html");
        assert!(
            texts.iter().any(|text| text.contains("Ours") && text.contains("Theirs")),
            "{texts:?}"
        );
        assert_eq!(
            (texts.len(), desk.json(FILE)["items"].as_array().unwrap().len()),
            (3, 3),
            "{texts:?}"
        );
        assert!(texts.contains(&"They add".to_owned()) && texts.contains(&"We add".to_owned()));
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_never_written_over() {
    let huge = format!(r#"{{"items": [], "more": "{}"}}"#, "x".repeat(17 << 20));
    let many = format!(r#"{{"items": [{}1]}}"#, "1,".repeat(10_000));
    for (content, reason) in [
        (r#"{"items": [{"id"#, "it is damaged"),
        ("", "it is damaged"),
        (r#"{"version": 2, "items": []}"#, "a later version"),
        (r#"{"notes": "mine"}"#, "no list of notes"),
        (&"[".repeat(100_000), "it is damaged"),
        (&huge, "more than 16 MiB"),
        (&many, "more than 10000 notes"),
    ] {
        let desk = Desk::new();
        fs::write(desk.path(FILE), content).unwrap();
        assert_has(&desk.read("pond.html").problem.unwrap(), reason);
        desk.add("New");
        assert!(fs::read_to_string(desk.path(FILE)).unwrap() == content);
        assert_eq!(
            (desk.texts("pond.html"), desk.read("pond.html").is_kept_apart),
            (vec!["New".to_owned()], true)
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_files_place_is_not_followed() {
    let desk = Desk::new();
    fs::write(desk.path("other.json"), r#"{"items": [{"bodyValue": "Private"}]}"#).unwrap();
    std::os::unix::fs::symlink("other.json", desk.path(FILE)).unwrap();
    desk.add("New");
    assert_eq!(desk.texts("pond.html"), ["New"]);
    assert!(desk.path(FILE).is_symlink() && desk.json("other.json")["version"].is_null());
}

#[test]
fn notes_follow_an_archive_that_is_renamed_or_moved_but_not_a_copy() {
    let desk = Desk::new();
    desk.add("Mine");
    fs::create_dir(desk.path("deep")).unwrap();
    for (from, to) in [("pond.html", "mill.html"), ("mill.html", "deep/weir.html")] {
        fs::rename(desk.path(from), desk.path(to)).unwrap();
        assert_eq!((desk.texts(to), desk.read(to).is_stray), (vec!["Mine".to_owned()], true));
        desk.change(to, Change::Settle);
        assert!(!desk.path(&format!("{from}.notes.json")).exists());
    }
    assert_eq!(desk.json("deep/weir.html.notes.json")["items"][0]["target"]["source"], "weir.html");
    fs::copy(desk.path("deep/weir.html"), desk.path("copy.html")).unwrap();
    assert!(desk.texts("copy.html").is_empty());

    // Another computer has no data of ours, and goes by the hash in the file.
    let desk = Desk { data: tempfile::tempdir().unwrap(), ..desk };
    fs::rename(desk.path("deep/weir.html"), desk.path("deep/race.html")).unwrap();
    assert_eq!(desk.texts("deep/race.html"), ["Mine"]);
}

#[test]
fn deleting_the_file_deletes_the_notes() {
    let desk = Desk::new();
    desk.add("Old");
    fs::remove_file(desk.path(FILE)).unwrap();
    desk.add("New");
    assert_eq!(desk.texts("pond.html"), ["New"]);
}

/// It adds notes until it has 40 or is killed, and prints each once it is saved.
#[test]
#[ignore = "the test below runs it as a process of its own"]
fn writer() {
    let [archive, name] = ["NOTED_ARCHIVE", "WRITER"].map(|name| std::env::var(name).unwrap());
    let (data, archive) =
        (Path::new(&archive).with_file_name(&name), Archive::open(&archive).unwrap());
    for number in 0..40 {
        archive
            .notebook()
            .with_data_folder(&data)
            .change(Change::Add(note(&format!("{name} {number}"))))
            .unwrap();
        println!("\nsaved {name} {number}");
    }
}

#[test]
fn two_writers_at_once_and_one_that_is_killed_lose_no_note() {
    let (desk, mut saved) = (Desk::new(), Vec::new());
    for round in 0..6 {
        let writers = ["a", "b"].map(|name| {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command
                .args(["--ignored", "--exact", "--nocapture", "note_files::writer"])
                .stdout(Stdio::piped());
            command
                .env("NOTED_ARCHIVE", desk.path("pond.html"))
                .env("WRITER", format!("{name}{round}"))
                .spawn()
                .unwrap()
        });
        for mut writer in writers {
            let mut lines =
                BufReader::new(writer.stdout.take().unwrap()).lines().map(Result::unwrap);
            saved.extend(
                lines
                    .by_ref()
                    .filter_map(|line| Some(line.strip_prefix("saved ")?.to_owned()))
                    .take(3 + round),
            );
            writer.kill().unwrap();
            writer.wait().unwrap();
        }
        // This reader has none of their own copies.
        let texts = desk.texts("pond.html");
        assert!(
            saved.len() > round && saved.iter().all(|text| texts.contains(text)),
            "{saved:?} {texts:?}"
        );
    }
}
