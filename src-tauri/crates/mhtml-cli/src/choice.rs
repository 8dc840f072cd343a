//! What `--article` has left out and why, for `-v`.

use std::path::Path;

use mhtml::Converted;

use crate::console::Console;
use crate::report::counted;

/// So many characters show where some text starts.
const START: usize = 60;

pub fn explain(console: &Console, file: &Path, converted: &Converted) {
    let Some(choice) = &converted.choice else { return };
    if !console.is_verbose {
        return;
    }
    console.note(file, &format!("the page is read as {}", choice.kind));
    for run in &choice.left_out {
        let text = run.text();
        let words: Vec<_> = text.split_whitespace().collect();
        let start: String =
            words.iter().flat_map(|word| word.chars().chain([' '])).take(START).collect();
        let what = match words.len() {
            0 => "a picture or a line".to_owned(),
            count => format!("{}, from “{}”", counted(count, "word"), start.trim_end()),
        };
        console.note(file, &format!("left out as {}: {what}", run.reason));
    }
}
