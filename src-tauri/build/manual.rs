//! Makes the pages of the docs that are for users into one archive, for the Help menu.

use std::io;

use pulldown_cmark::{Event, Options, Parser, Tag, html};

/// The first is the one that opens.
const PAGES: &[&str] = &[
    "viewer.md",
    "folders.md",
    "notes.md",
    "clean.md",
    "reader.md",
    "formats.md",
    "converting.md",
    "web-apps.md",
    "paper.md",
    "security.md",
    "cli.md",
    "document.md",
];
const STYLE: &str = ":root{color-scheme:light dark;background:Canvas;font:15px/1.55 system-ui,sans-serif}\
    body{max-width:46em;margin:0 auto;padding:16px 32px 64px}h2{margin-top:1.8em}\
    table{border-collapse:collapse;width:100%}\
    th,td{padding:6px 12px 6px 0;border-bottom:1px solid #8884;text-align:left;vertical-align:top}\
    code{font:.9em ui-monospace,monospace}pre{padding:12px;border-radius:8px;background:#8882;overflow:auto}";

pub fn archive() -> io::Result<String> {
    let mut archive = "Content-Type: multipart/related; boundary=next-page\n\n".to_owned();
    for name in PAGES {
        let path = format!("../docs/{name}");
        println!("cargo::rerun-if-changed={path}");
        archive += &format!(
            "--next-page\nContent-Type: text/html; charset=utf-8\nContent-Location: {name}\n\n{}\n",
            page(&std::fs::read_to_string(path)?)
        );
    }
    Ok(archive + "--next-page--\n")
}

fn page(markdown: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let mut title = None;
    for at in 0..events.len() {
        let (start, rest) = events.split_at_mut(at + 1);
        if let Event::Start(Tag::Heading { id, .. }) = &mut start[at] {
            let text = heading_text(rest);
            *id = Some(anchor(&text).into());
            title.get_or_insert(text);
        }
    }
    let mut page = format!(
        "<!DOCTYPE html><title>{}</title><style>{STYLE}</style>",
        title.unwrap_or_default()
    );
    html::push_html(&mut page, events.into_iter());
    page
}

fn heading_text(events: &[Event]) -> String {
    let text = |event: &Event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_string()),
        _ => None,
    };
    events.iter().map_while(text).collect()
}

/// The docs link to headings by the ids that GitHub gives them.
fn anchor(heading: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || *c == '-';
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}
