//! A presentation as one page of slides. PowerPoint's own root only redirects to a frameset, in
//! which a script unhides and scales one slide at a time.

mod list;
mod slide;

use std::collections::HashMap;

use super::include::{Includer, emit_head};
use super::page::{Page, PageUse, part_url};
use super::section::{Outline, SectionKind};
use crate::Result;
use crate::markup::{Element, EventSink};

const STYLE: &str = include_str!("../styles/slides.css");

#[derive(Debug)]
pub struct Deck {
    slides: Vec<Slide>,
    /// Each part's place among the slides.
    places: HashMap<usize, usize>,
    /// The addresses of slides that were not saved.
    missing: Vec<String>,
    outline_pane: Option<usize>,
}

#[derive(Debug)]
struct Slide {
    part: usize,
    title: String,
    /// The paragraphs of its notes page.
    notes: Vec<String>,
}

fn anchor(place: usize) -> String {
    format!("slide-{}", place + 1)
}

impl Deck {
    pub fn holds(&self, part: usize) -> bool {
        self.places.contains_key(&part) || self.outline_pane == Some(part)
    }

    pub fn sections(&self) -> Vec<Outline> {
        let section = |(slide, at): (&Slide, usize)| Outline {
            anchor: Some(anchor(at)),
            ..Outline::new(SectionKind::Slide, slide.title.clone(), slide.part)
        };
        self.slides.iter().zip(0..).map(section).collect()
    }

    /// The root shows every slide, and a slide's own page that slide.
    pub fn emit(&self, page: &Page, out: &mut EventSink) -> Result<()> {
        let (job, own) = (page.job, self.places.get(&page.part).copied());
        if self.outline_pane == Some(page.part) && page.part != job.contents.root {
            return self.emit_outline(out);
        }
        if own.is_none() {
            self.missing.iter().for_each(|url| job.note_missing(url.clone()));
        }
        let (shown, title) = match own {
            Some(at) => (at..at + 1, self.slides[at].title.clone()),
            None if job.page_use == PageUse::Content => return Ok(()),
            None => (0..self.slides.len(), job.contents.title()?.unwrap_or_default()),
        };
        // The slides were laid out with no doctype.
        emit_head(None, &title, STYLE, out)?;
        let mut includer = Includer::default();
        for at in shown {
            let slide = job.page(self.slides[at].part)?;
            let link_to = |part| {
                if own.is_none() { self.places.get(&part).map(|to| anchor(*to)) } else { None }
            };
            let section =
                Element::new("section").with("id", anchor(at)).with("class", "mhtml-slide");
            // The number is ours, so it is no part of the text.
            let number =
                if job.page_use == PageUse::Content { String::new() } else { (at + 1).to_string() };
            section.with("data-number", number).emit_around(out, |out: &mut EventSink| {
                let mut notes = Vec::new();
                let content = |out: &mut EventSink| slide::emit(&slide, link_to, &mut notes, out);
                let stage = Element::new("div").with("class", "mhtml-stage");
                includer.include(&slide, stage.tag, content, out)?;
                emit_notes(if notes.is_empty() { &self.slides[at].notes } else { &notes }, out)
            })?;
        }
        Ok(())
    }

    /// PowerPoint's own pane is hidden until a script has filled it.
    fn emit_outline(&self, out: &mut EventSink) -> Result<()> {
        let item = |slide: &Slide| {
            let link = Element::new("a").with("href", part_url(slide.part));
            Element::new("li").holding(link.with("target", "PPTSld").holding(&*slide.title))
        };
        Element::new("ol").holding_all(self.slides.iter().map(item)).emit(out)
    }
}

fn emit_notes(paragraphs: &[String], out: &mut EventSink) -> Result<()> {
    if paragraphs.is_empty() {
        return Ok(());
    }
    Element::new("aside")
        .holding(Element::new("p").holding(Element::new("b").holding("Notes")))
        .holding_all(paragraphs.iter().map(|text| Element::new("p").holding(text.as_str())))
        .emit(out)
}
