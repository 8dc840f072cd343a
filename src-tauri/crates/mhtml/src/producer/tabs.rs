//! Pages with a row of tabs below them, as a workbook has. The tabs are plain links, and wrap.

use std::collections::{HashMap, HashSet};

use super::head::Head;
use super::include::{Includer, emit_head};
use super::office;
use super::page::{Page, PageUse, part_url};
use super::section::Outline;
use crate::Result;
use crate::markup::{Element, Event, EventSink};

const STYLE: &str = include_str!("styles/tabs.css");
const CURRENT_TAB: &str = "{background:#fff;color:#14663a;box-shadow:inset 0 -2px #1f7a48}";
/// With every tab on every page the output would grow with the square of their number. So beyond
/// this distance a tab is only on the root page.
const FARTHEST_TAB: usize = 150;

#[derive(Debug)]
pub struct Tabs {
    pub sections: Vec<Outline>,
    /// The parts of the sheets that Excel does not show. Only a page for each sheet has tabs for them.
    hidden: HashSet<usize>,
    /// Each part's place among the sections.
    places: HashMap<usize, usize>,
    /// The place of the section that the archive opens on.
    first: usize,
    /// The name and address of each that was not saved.
    missing: Vec<(String, String)>,
}

impl Tabs {
    pub fn new(
        sections: Vec<Outline>,
        first: Option<usize>,
        missing: Vec<(String, String)>,
    ) -> Self {
        let places: HashMap<_, _> = sections.iter().map(|one| one.part).zip(0..).collect();
        let first = first.and_then(|part| places.get(&part)).copied().unwrap_or(0);
        Self { sections, hidden: HashSet::new(), places, first, missing }
    }

    /// Excel always shows at least one sheet, so a list of all of them hides none.
    pub fn hide(&mut self, parts: HashSet<usize>) {
        let Some(shown) = self.sections.iter().position(|one| !parts.contains(&one.part)) else {
            return;
        };
        if parts.contains(&self.sections[self.first].part) {
            self.first = shown;
        }
        self.hidden = parts;
    }

    pub fn hides(&self, part: usize) -> bool {
        self.hidden.contains(&part)
    }

    /// The sections that are not hidden, each with its place among all.
    fn shown(&self) -> impl Iterator<Item = (usize, &Outline)> {
        self.sections.iter().enumerate().filter(|(_, section)| !self.hides(section.part))
    }

    pub fn holds(&self, part: usize) -> bool {
        self.places.contains_key(&part)
    }

    pub fn emit(&self, page: &Page, out: &mut EventSink) -> Result<()> {
        let (job, own) = (page.job, self.places.get(&page.part).copied());
        let is_root = page.part == job.contents.root;
        if is_root {
            self.missing.iter().for_each(|(_, url)| job.note_missing(url.clone()));
        }
        if job.page_use == PageUse::Content {
            return own.map_or(Ok(()), |_| office::emit(page, out));
        }
        let current = own.unwrap_or(self.first);
        let shown = job.page(self.sections[current].part)?;
        let title = if is_root { job.contents.title()? } else { None };
        let title = title.as_ref().unwrap_or(&self.sections[current].title);
        let style = format!("{STYLE}.mhtml-tabs [aria-current]{CURRENT_TAB}");
        emit_head(Head::read(&shown)?.doctype.as_deref(), title, &style, out)?;
        if job.page_use.is_one_page() && is_root {
            return self.emit_all(page, out);
        }
        let content = |out: &mut EventSink| office::emit(&shown, out);
        Includer::default().include(&shown, Element::new("body").tag, content, out)?;

        let reach = if is_root { self.sections.len() } else { FARTHEST_TAB };
        let near = current.saturating_sub(reach)..self.sections.len().min(current + reach + 1);
        let all =
            (near.len() < self.sections.len()).then(|| tab("All…", part_url(job.contents.root)));
        let tabs = near.map(|at| {
            let Outline { title, part, .. } = &self.sections[at];
            let remark = if self.hides(*part) { " (hidden)" } else { "" };
            let tab = tab(&format!("{title}{remark}"), part_url(*part));
            if at == current { tab.with("aria-current", "page") } else { tab }
        });
        self.emit_bar(tabs.chain(all).collect(), out)
    }

    /// The shown sections in one page, of which CSS shows the one that the address points into, or all if they are stacked.
    fn emit_all(&self, root: &Page, out: &mut EventSink) -> Result<()> {
        let anchor = |at: usize| format!("mhtml-tab-{}", at + 1);
        let (mut includer, mut marks) = (Includer::default(), Vec::new());
        let is_stacked = root.job.page_use == PageUse::Stacked;
        for (at, section) in self.shown() {
            let (page, id) = (root.job.page(section.part)?, anchor(at));
            let content = |out: &mut EventSink| {
                office::emit(&page, &mut |mut event| {
                    if let Event::Open(link) = &mut event
                        && let Some(part) = link.get("href").and_then(|href| page.find(href))
                        && let Some(to) = self.places.get(&part).filter(|to| **to != at)
                    {
                        link.set("href", format!("#{}", anchor(*to)));
                        link.take("target");
                    }
                    out(event)
                })
            };
            let class = if is_stacked {
                Element::new("h1")
                    .with("class", "mhtml-stacked-name")
                    .holding(section.title.as_str())
                    .emit(out)?;
                "mhtml-stacked"
            } else if at == self.first {
                "mhtml-tabbed mhtml-first"
            } else {
                "mhtml-tabbed"
            };
            let wrapper = Element::new("section").with("id", &id).with("class", class);
            includer.include(
                &page,
                wrapper.with("aria-label", &section.title).tag,
                content,
                out,
            )?;
            marks.push(format!("body:has(#{id}:target,#{id} :target) .mhtml-tabs [href='#{id}']"));
        }
        if is_stacked {
            return Ok(());
        }
        marks.push(format!("body:not(:has(:target)) .mhtml-tabs [href='#{}']", anchor(self.first)));
        let marks: String = marks.iter().flat_map(|selector| [selector, CURRENT_TAB]).collect();
        Element::new("style").holding(marks).emit(out)?;
        let tabs = self.shown().map(|(at, one)| tab(&one.title, format!("#{}", anchor(at))));
        self.emit_bar(tabs.collect(), out)
    }

    fn emit_bar(&self, mut tabs: Vec<Element>, out: &mut EventSink) -> Result<()> {
        let lost = |(name, _): &(String, String)| {
            Element::new("span").holding(format!("{name} (not saved)"))
        };
        tabs.extend(self.missing.iter().take(FARTHEST_TAB).map(lost));
        // The bar covers the end of the page, so the page gets the room that it needs in a narrow window.
        let width: usize = tabs.iter().map(|tab| tab.raw_text().len() * 8 + 30).sum();
        let room = format!("height:min(40vh,{}px)", width.div_ceil(500) * 28 + 8);
        Element::new("div").with("class", "mhtml-tab-room").with("style", room).emit(out)?;
        Element::new("nav").with("class", "mhtml-tabs").holding_all(tabs).emit(out)
    }
}

fn tab(title: &str, href: String) -> Element {
    Element::new("a").with("href", href).holding(title)
}
