//! What is particular to the program that saved an archive: its sections, and its pages as their
//! owner saw them. Office left much of that to Internet Explorer and to scripts.
//!
//! The result is HTML that is no safer than its source, and goes through the rewriter like any other.

mod blink;
mod confluence;
mod excel;
mod fonts;
mod head;
mod include;
pub mod lazy;
mod maff;
mod mail;
mod office;
pub mod onenote;
mod page;
mod powerpoint;
mod publisher;
pub mod rules;
mod section;
mod steps;
mod symbol_fonts;
mod tabs;
mod web;
mod word;

pub use excel::Workbook;
pub use fonts::LinkedFonts;
pub use office::{Review, WHOLE_COLSPAN};
pub use page::{Job, Notes, PageUse, TEXT_BOX};
pub use section::{Outline, SectionKind};

use crate::Result;
use crate::archive::{ArchiveKind, Saver};
use crate::base::text::TextSink;
use crate::markup::{EventSink, serialize};
use head::{Head, Program};
use page::Page;

/// The header by which our own MHTML says that its page is a recording of steps.
pub const HAS_STEPS: &str = "X-Has-Steps";

#[derive(Debug)]
pub enum Producer {
    /// Pages that stay as they are, as Chrome's do.
    Verbatim,
    /// The same, but saved with their `noscript` elements, which their owner never saw.
    Snapshot,
    /// Several such pages in one MAFF file.
    Maff,
    /// Pages that this program has written, and adapted then.
    Export,
    /// A site, of which only the pages that Office wrote are adapted.
    Web,
    /// Office's markup with no layout of its own, such as one sheet.
    Office,
    /// Word, and what is written for it.
    Document,
    /// A workbook or a publication, with a page for each tab.
    Tabbed(tabs::Tabs),
    Deck(powerpoint::Deck),
    StepsRecorder,
    Mail,
}

/// Whether the archive's `file:` addresses were made up as it was saved, which Office does.
pub fn invents_addresses(job: &Job) -> Result<bool> {
    let contents = job.contents;
    let may_be_office = contents.has_root_page() && contents.saver() == Saver::Other;
    Ok(may_be_office && Head::read(&job.page(contents.root)?)?.program.is_some())
}

/// Whether Excel wrote the page, so that its table is a sheet.
pub fn is_sheet(job: &Job, part: usize) -> Result<bool> {
    let head = || Head::read(&job.page(part)?);
    let is_saved_site = |head: &Head| !head.names_program && job.contents.saver() != Saver::Other;
    let is_excels = |head: Head| head.program == Some(Program::Excel) && !is_saved_site(&head);
    Ok(job.contents.format(part).is_page()
        && head::may_name_excel(job, part)?
        && is_excels(head()?))
}

impl Producer {
    pub fn detect(job: &Job) -> Result<Self> {
        let contents = job.contents;
        let saver = contents.saver();
        match saver {
            _ if contents.kind() == ArchiveKind::Email => return Ok(Self::Mail),
            _ if !contents.has_root_page() => return Ok(Self::Web),
            Saver::Blink => return Ok(Self::Verbatim),
            _ if contents.kind() == ArchiveKind::Maff && maff::pages(contents).len() > 1 => {
                return Ok(Self::Maff);
            }
            Saver::Snapshot => return Ok(Self::Snapshot),
            Saver::Export if contents.envelope_text(HAS_STEPS).is_some() => {
                return Ok(Self::StepsRecorder);
            }
            Saver::Export => return Ok(Self::Export),
            Saver::StepsRecorder => return Ok(Self::StepsRecorder),
            _ => {}
        }
        let root = job.page(contents.root)?;
        let head = Head::read(&root)?;
        let found = match head.program {
            None => return Ok(Self::Web),
            // Its owner saw this page in the browser, and not on Word's paper.
            Some(_) if saver == Saver::OtherBrowser => return Ok(Self::Web),
            Some(Program::Word) => Some(Self::Document),
            Some(Program::Excel) => excel::sheets(&root)?.map(Self::Tabbed),
            Some(Program::Publisher) => publisher::pages(&root).map(Self::Tabbed),
            Some(Program::PowerPoint) => powerpoint::Deck::read(&root, &head)?.map(Self::Deck),
        };
        Ok(found.unwrap_or(Self::Office))
    }

    pub fn sections(&self, job: &Job) -> Result<Vec<Outline>> {
        let root = job.page(job.contents.root)?;
        let found = match self {
            Self::Web | Self::Export => web::pages(&root)?,
            Self::Maff => maff::sections(job)?,
            Self::Tabbed(tabs) => tabs.sections.clone(),
            Self::Deck(deck) => deck.sections(),
            Self::StepsRecorder => steps::sections(&root)?,
            Self::Office => excel::only_sheet(&root)?.into_iter().collect(),
            Self::Verbatim | Self::Snapshot | Self::Document | Self::Mail => Vec::new(),
        };
        Ok(if found.is_empty() { vec![Outline::of_page(&root, 1)?] } else { found })
    }

    /// Whether the root is a page from the web, which has more around its content than a document.
    pub fn is_site(&self) -> bool {
        matches!(self, Self::Verbatim | Self::Snapshot | Self::Maff | Self::Export | Self::Web)
    }

    /// Whether a part is a sheet that Excel does not show.
    pub fn hides_sheet(&self, part: usize) -> bool {
        matches!(self, Self::Tabbed(tabs) if tabs.hides(part))
    }

    /// Whether what is in `noscript` stands in for something that the page's scripts would have made.
    pub fn needs_noscript(&self) -> bool {
        !matches!(self, Self::Snapshot | Self::Maff)
    }

    /// Whether the pages were written from a tree, which may be one that no parser would build.
    pub fn saves_trees(&self) -> bool {
        matches!(self, Self::Verbatim)
    }

    /// Whether [`write`](Self::write) makes a page of the root even if that is no HTML.
    pub fn makes_index(&self) -> bool {
        matches!(self, Self::Mail)
    }

    /// Streams the HTML of a page.
    pub fn write(&self, job: &Job, part: usize, out: &mut TextSink) -> Result<Notes> {
        if self.leaves_unchanged(job, part)? {
            job.note_text(part, job.contents.stream_text_ahead(part, job.progress, out)?);
        } else {
            let page = job.page(part)?;
            serialize(|out: &mut EventSink| self.adapt(&page, out), out)?;
        }
        job.finish(part)
    }

    /// The same as events.
    pub fn emit(&self, job: &Job, part: usize, out: &mut EventSink) -> Result<Notes> {
        let page = job.page(part)?;
        if self.leaves_unchanged(job, part)? { page.emit(out) } else { self.adapt(&page, out) }?;
        job.finish(part)
    }

    /// Whether a page is written as it was saved.
    pub fn leaves_unchanged(&self, job: &Job, part: usize) -> Result<bool> {
        Ok(match self {
            Self::Verbatim | Self::Snapshot | Self::Export => true,
            Self::Maff => !job.page_use.is_one_page() || part != job.contents.root,
            Self::Web => !Head::read(&job.page(part)?)?.names_program,
            Self::StepsRecorder | Self::Mail => part != job.contents.root,
            _ => false,
        })
    }

    fn adapt(&self, page: &Page, out: &mut EventSink) -> Result<()> {
        let is_root = page.part == page.job.contents.root;
        match self {
            Self::Document if is_root => word::emit(page, out),
            Self::Tabbed(tabs) if is_root || tabs.holds(page.part) => tabs.emit(page, out),
            Self::Deck(deck) if is_root || deck.holds(page.part) => deck.emit(page, out),
            Self::StepsRecorder => steps::emit(page, out),
            Self::Maff => maff::emit_all(page, out),
            Self::Mail => mail::emit(page, out),
            _ => office::emit(page, out),
        }
    }
}
