//! A comparison as a page in Reader's type, in which long runs with no change are folded away.

use serde::Serialize;

use super::marks::{for_each_span, is_changed};
use crate::base::text::{TextSink, escape};
use crate::document::{Block, Cell, Content, Inline, PictureSource, Row, Span};
use crate::write::html::Writer;
use crate::{Result, Warning};

const STYLE: &str = include_str!("style.css");
/// So many blocks or rows stay in sight on each side of a change.
const CONTEXT: usize = 2;
/// In bytes. A longer block is folded also beside a change.
const LONGEST_CONTEXT: usize = 1200;
/// In bytes. What is folded beyond this is left out and counted, so that the page opens at once.
const MOST_FOLDED: usize = 400_000;
/// A table shows all of a shorter run of unchanged rows.
const FEWEST_ROWS_LEFT_OUT: usize = 30;
const PART_SCHEME: &str = "cid:";

/// Where one of the two saves comes from. Its text comes from the archive: escape it before showing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Provenance {
    /// The name of its file, if it is one.
    pub name: Option<String>,
    /// The address that it was saved from.
    pub url: Option<String>,
    /// When it was saved, as it states that.
    pub date: Option<String>,
    /// That of its file.
    pub sha256: String,
    /// What its text lacks, and what was repaired or guessed for it.
    pub warnings: Vec<Warning>,
}

/// What stands above the text.
pub struct Heading<'a> {
    pub title: &'a str,
    pub sources: &'a [Provenance; 2],
    pub changes: usize,
    /// `None` if all of the text is compared.
    pub outside: Option<usize>,
}

/// Gives the parts that the page shows. It names each by its index, as a `Content-ID`.
pub fn write_page(heading: &Heading, blocks: &[Block], sink: &mut TextSink) -> Result<Vec<usize>> {
    let url = heading.sources[1].url.as_deref().unwrap_or_default();
    let mut writer = Writer::start(heading.title, String::new(), url, PART_SCHEME, sink)?;
    sink(&format!("<style>{STYLE}</style>{}", heading.html()))?;
    let (changed, sizes): (Vec<_>, Vec<_>) = blocks.iter().map(measure).unzip();
    let is_shown =
        |at: usize| changed[at] || (sizes[at] <= LONGEST_CONTEXT && is_near_change(&changed, at));
    let (places, mut parts, mut room) = (Vec::from_iter(0..blocks.len()), Vec::new(), MOST_FOLDED);
    for run in places.chunk_by(|a, b| is_shown(*a) == is_shown(*b)) {
        let size: usize = run.iter().map(|at| sizes[*at]).sum();
        let is_folded = !is_shown(run[0]) && (run.len() > CONTEXT || size > LONGEST_CONTEXT);
        if is_folded {
            let label = counted(run.len(), "unchanged passage");
            sink(&writer.close_containers())?;
            let Some(left) = room.checked_sub(size) else {
                sink(&format!("<p class=unchanged>{label}, not shown</p>"))?;
                continue;
            };
            room = left;
            sink(&format!("<details class=unchanged><summary>{label}</summary>"))?;
        }
        for at in run {
            let mut block = blocks[*at].clone();
            if changed[*at]
                && let Content::Table(table) = &mut block.content
            {
                table.rows = without_long_runs(std::mem::take(&mut table.rows));
            }
            for_each_span(&mut block, &mut |span| {
                if let Inline::Picture(picture) = &span.inline
                    && let PictureSource::Part(part) = picture.source
                {
                    parts.push(part);
                }
            });
            writer.block(block, sink)?;
        }
        if is_folded {
            sink(&(writer.close_containers() + "</details>"))?;
        }
    }
    sink(&writer.close_containers())?;
    parts.sort_unstable();
    parts.dedup();
    Ok(parts)
}

fn is_near_change(changed: &[bool], at: usize) -> bool {
    changed[at.saturating_sub(CONTEXT)..changed.len().min(at + CONTEXT + 1)].contains(&true)
}

/// Whether it has a change, and the bytes of its text.
fn measure(block: &Block) -> (bool, usize) {
    match &block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            (spans.iter().any(is_changed), spans.iter().map(|span| span.text().len()).sum())
        }
        Content::Code { text, .. } => (false, text.len()),
        Content::Table(table) => table.rows.iter().map(measure_row).fold((false, 0), together),
        _ => (false, 0),
    }
}

fn measure_row(row: &Row) -> (bool, usize) {
    row.cells
        .iter()
        .flat_map(|cell| &cell.blocks)
        .map(measure)
        .fold((false, row.cells.len()), together)
}

fn together(one: (bool, usize), other: (bool, usize)) -> (bool, usize) {
    (one.0 || other.0, one.1 + other.1)
}

/// The head stays, and so does each row that a cell reaches into or out of.
fn without_long_runs(rows: Vec<Row>) -> Vec<Row> {
    let mut is_needed: Vec<_> =
        rows.iter().enumerate().map(|(at, row)| at == 0 || measure_row(row).0).collect();
    for (at, row) in rows.iter().enumerate() {
        let reach =
            row.cells.iter().map(|cell| cell.rows).max().filter(|reach| *reach > 1).unwrap_or(0);
        is_needed[at..rows.len().min(at + reach)].fill(true);
    }
    let is_shown = Vec::from_iter((0..rows.len()).map(|at| is_near_change(&is_needed, at)));
    let width =
        rows.iter().flat_map(|row| row.cells.last()).map(|cell| cell.column + cell.columns).max();
    let (mut rows, mut kept) = (rows.into_iter(), Vec::new());
    for run in is_shown.chunk_by(|a, b| a == b) {
        let own = Vec::from_iter(rows.by_ref().take(run.len()));
        if run[0] || run.len() < FEWEST_ROWS_LEFT_OUT {
            kept.extend(own);
            continue;
        }
        let spans =
            vec![Span::of_text(format!("{}, not shown", counted(run.len(), "unchanged row")))];
        let blocks = vec![Block::of(Content::Paragraph { spans })];
        let cell = Cell {
            column: 0,
            columns: width.unwrap_or(1),
            rows: 1,
            is_header: false,
            blocks,
            value: None,
        };
        kept.push(Row { cells: vec![cell], is_hidden: true });
    }
    kept
}

fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("No {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

impl Heading<'_> {
    fn html(&self) -> String {
        let changes = counted(self.changes, "change");
        let count = match self.outside {
            None | Some(0) => format!("{changes}."),
            Some(outside) => format!("{changes} in the main content, and {outside} outside it."),
        };
        let [old, new] = self.sources.each_ref().map(Provenance::html);
        format!(
            "<header><h1 dir=auto>{}</h1><p class=count>{count}</p>\
             <dl><dt><del class=removed>From</del></dt>{old}<dt><ins>To</ins></dt>{new}</dl></header>",
            escape(self.title)
        )
    }
}

impl Provenance {
    fn html(&self) -> String {
        let plain = |text: &str| format!("<bdi>{}</bdi>", escape(&crate::without_overrides(text)));
        let name = plain(self.name.as_deref().unwrap_or("An archive"));
        let date = self
            .date
            .as_deref()
            .map_or("with no date".to_owned(), |date| format!("saved {}", plain(date)));
        let url = self.url.iter().map(|url| format!("<br>{}", plain(url)));
        let damage = self
            .warnings
            .iter()
            .find(|warning| warning.damage)
            .map(|warning| format!("<br><b>{}</b>", plain(&warning.message)));
        format!(
            "<dd><b>{name}</b>, {date}{}<br>SHA-256 {}</dd>",
            url.chain(damage).collect::<String>(),
            self.sha256
        )
    }
}
