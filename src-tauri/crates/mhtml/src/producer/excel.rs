//! The sheets of a workbook. Excel lists them in the root page, and again in `tabstrip.htm`.

use std::collections::HashSet;

use super::page::{Job, Page};
use super::section::{Outline, SectionKind};
use super::tabs::Tabs;
use crate::Result;
use crate::markup::{self, Element, Event, EventSink, Piece, gather};

/// What holds for all sheets.
#[derive(Clone, Copy)]
pub struct Workbook {
    /// Excel for the Mac used to count its days from 1904, and not from 1900.
    pub counts_from_1904: bool,
}

impl Workbook {
    pub fn of(job: &Job) -> Result<Self> {
        let head = job.contents.head_text(job.contents.root)?;
        Ok(Self { counts_from_1904: head.contains("<x:Date1904") })
    }
}

/// What the root page says about the sheets.
#[derive(Default)]
struct Listing {
    /// Each sheet's name, and its reference unless it is the root itself.
    sheets: Vec<(String, Option<String>)>,
    /// The references of those that Excel does not show.
    hidden: Vec<String>,
    /// The reference of the sheet that was showing.
    current: Option<String>,
    has_frames: bool,
}

impl Listing {
    fn read(events: impl markup::Events) -> Result<Self> {
        let mut book = Self::default();
        let is_list = |tag: &markup::Tag| tag.kind == "x:excelworkbook";
        gather(events, is_list, |piece| {
            match piece {
                Piece::Whole(list) => book.note_sheets(&list),
                Piece::Event(Event::Comment(text)) if text.contains("ExcelWorkbook") => {
                    book.note_sheets(&Element::of(|out: &mut EventSink| {
                        markup::parse_str(text, out)
                    })?);
                }
                Piece::Event(Event::Open(tag)) if tag.kind == "frame" => {
                    book.has_frames = true;
                    if tag.get("name").is_some_and(|name| name.eq_ignore_ascii_case("frSheet")) {
                        book.current = tag.get("src").map(str::to_owned);
                    }
                }
                Piece::Event(_) => {}
            }
            Ok(())
        })?;
        Ok(book)
    }

    fn note_sheets(&mut self, list: &Element) {
        for sheet in list.descendants().filter(|one| one.kind() == "x:excelworksheet") {
            let name = sheet.child("x:name").map(Element::words).unwrap_or_default();
            let source = sheet.child("x:worksheetsource").and_then(|source| source.get("href"));
            if sheet.descendants().any(is_hiding) {
                self.hidden.extend(source.map(str::to_owned));
            }
            self.sheets.push((name, source.map(str::to_owned)));
        }
    }
}

fn is_hiding(option: &Element) -> bool {
    option.kind() == "x:visible" && option.words().ends_with("Hidden")
}

/// A sheet's options stand in the root page's list, or in the head of its own page.
fn hides_itself(job: &Job, part: usize) -> Result<bool> {
    let head = job.contents.head_text(part)?;
    Ok(["<x:Visible>SheetHidden", "<x:Visible>SheetVeryHidden"]
        .iter()
        .any(|option| head.contains(option)))
}

/// `None` if the root page is the only sheet.
pub fn sheets(root: &Page) -> Result<Option<Tabs>> {
    let job = root.job;
    if !(0..job.contents.len()).any(|part| part != root.part && job.contents.format(part).is_page())
    {
        return Ok(None);
    }
    let book = Listing::read(|out: &mut EventSink| root.emit(out))?;
    let (mut named, mut missing) = (Vec::new(), Vec::new());
    for (name, reference) in &book.sheets {
        match reference.as_ref().map(|reference| root.look_up(reference)) {
            Some(Ok(part)) => named.push((name.clone(), part)),
            Some(Err(url)) => missing.push((name.clone(), url)),
            None => {}
        }
    }
    if let Some(strip) = job.parts_named(|name| name == "tabstrip.htm").next() {
        let strip = job.page(strip)?;
        let tab = |link: &Element| Some((link.words(), strip.find(link.get("href")?)?));
        named.extend(strip.tree()?.descendants().filter(|one| one.kind() == "a").filter_map(tab));
    }
    let current = book.current.and_then(|reference| root.find(&reference));
    named.extend(current.map(|part| (String::new(), part)));

    let mut seen = HashSet::from([root.part]);
    named.retain(|(_, part)| job.contents.format(*part).is_page() && seen.insert(*part));
    let sections: Vec<_> =
        named.into_iter().zip(1..).map(|((name, part), at)| sheet(name, part, at)).collect();
    let is_workbook = !sections.is_empty() && (book.has_frames || !book.sheets.is_empty());
    let mut hidden: HashSet<_> =
        book.hidden.iter().filter_map(|reference| root.find(reference)).collect();
    for Outline { part, .. } in &sections {
        if hides_itself(job, *part)? {
            hidden.insert(*part);
        }
    }
    let mut tabs = Tabs::new(sections, current, missing);
    tabs.hide(hidden);
    Ok(is_workbook.then_some(tabs))
}

/// The root as a sheet, if it says that it is one.
pub fn only_sheet(root: &Page) -> Result<Option<Outline>> {
    let head = root.job.contents.head_text(root.part)?;
    let book = Listing::read(|out: &mut EventSink| markup::parse_str(&head, out))?;
    Ok(book.sheets.into_iter().next().map(|(name, _)| sheet(name, root.part, 1)))
}

fn sheet(name: String, part: usize, number: usize) -> Outline {
    let title = if name.is_empty() { format!("Sheet {number}") } else { name };
    Outline::new(SectionKind::Sheet, title, part)
}
