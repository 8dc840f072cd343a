//! Headers and footers. Word keeps them in a page of their own, which no browser shows.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::margin_name::Side;
use super::paper::{PageSetup, Paper};
use crate::Result;
use crate::markup::css::Style;
use crate::markup::{Element, EventSink, Node, Piece, Tag, gather};
use crate::producer::office;
use crate::producer::page::{Page, PageUse};

/// Two tabs give a left, a middle and a right part. One more shows that a line is something else.
const MOST_TABS: usize = 3;

pub fn is_margin(tag: &Tag) -> bool {
    let style = tag.get("style").filter(|style| tag.kind == "div" && style.contains("mso-element"));
    style.is_some_and(|style| {
        matches!(Style::parse(style).get("mso-element"), Some("header" | "footer"))
    })
}

pub struct Margins<'a> {
    page: &'a Page<'a>,
    /// For each part that has been read, those that have not been shown yet, by their ids.
    waiting: HashMap<usize, HashMap<String, Element>>,
    /// The words and pictures of those that have been shown. Sections often repeat them.
    shown: HashSet<(Side, String)>,
}

impl<'a> Margins<'a> {
    pub fn new(page: &'a Page<'a>) -> Self {
        Self { page, waiting: HashMap::new(), shown: HashSet::new() }
    }

    /// Emits the footers at the end of a section, unless the next one goes on with the same.
    pub fn end_section(&mut self, paper: &Paper, at: usize, out: &mut EventSink) -> Result<()> {
        let footers = |at: usize| {
            let names = paper.sections.get(at).into_iter().flat_map(|section| &section.margins);
            names.filter(|name| name.side == Side::Bottom)
        };
        if footers(at).eq(footers(at + 1)) {
            return Ok(());
        }
        self.emit(&paper.sections[at], Side::Bottom, out)
    }

    /// Emits those of a section's headers or footers that are not empty and are new.
    pub fn emit(&mut self, section: &PageSetup, side: Side, out: &mut EventSink) -> Result<()> {
        let job = self.page.job;
        for name in section.margins.iter().filter(|name| name.side == side) {
            let part = match name
                .reference
                .as_ref()
                .map_or(Ok(self.page.part), |url| self.page.look_up(url))
            {
                Ok(part) => part,
                Err(url) => {
                    job.note_missing(url);
                    continue;
                }
            };
            let Some(mut content) = self.take(part, &name.id)? else { continue };
            let pictures =
                content.descendants().filter(|one| matches!(one.kind(), "img" | "image" | "path"));
            let marks: String = pictures
                .filter_map(|one| one.get("src").or(one.get("href")).or(one.get("d")))
                .collect();
            let essence = content.words() + &marks;
            if essence.is_empty() || !self.shown.insert((side, essence)) {
                continue;
            }
            align_at_tabs(&mut content);
            let margin = Element::new(if side == Side::Top { "header" } else { "footer" });
            job.page(part)?.emit_base(out)?;
            margin
                .with("class", "mhtml-margin")
                .with("data-label", if job.page_use == PageUse::Content { "" } else { name.label })
                .holding_all(content.children)
                .emit(out)?;
            self.page.emit_base(out)?;
        }
        Ok(())
    }

    fn take(&mut self, part: usize, id: &str) -> Result<Option<Element>> {
        let found = match self.waiting.entry(part) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let (page, found) = (self.page.job.page(part)?, new.insert(HashMap::new()));
                gather(
                    |out: &mut EventSink| office::emit(&page, out),
                    is_margin,
                    |piece| {
                        if let Piece::Whole(margin) = piece {
                            found.insert(margin.get("id").unwrap_or_default().to_owned(), margin);
                        }
                        Ok(())
                    },
                )?;
                found
            }
        };
        Ok(found.remove(id))
    }
}

/// The columns that a tab moves on by: to the centre first, and then to the right.
fn tab_steps(element: &Element) -> Option<usize> {
    if element.kind() == "w:ptab" {
        return Some(
            if element.get("alignment").is_some_and(|to| to.eq_ignore_ascii_case("right")) {
                2
            } else {
                1
            },
        );
    }
    Style::parse(element.get("style")?).get("mso-tab-count")?.split(' ').next()?.parse().ok()
}

/// Sets the text after a paragraph's tabs at its centre and its right, where Word's stops are.
fn align_at_tabs(element: &mut Element) {
    let steps: Vec<usize> = element.descendants().filter_map(tab_steps).take(MOST_TABS).collect();
    if steps.is_empty() {
        return;
    }
    if element.kind() != "p" {
        for child in &mut element.children {
            if let Node::Element(child) = child {
                align_at_tabs(child);
            }
        }
    } else if let 1 | 2 = steps.len() {
        let style = element.tag.take("style").unwrap_or_default();
        let stops = Style::parse(&style).get("tab-stops").unwrap_or_default();
        let mut columns = split_at_tabs(std::mem::take(&mut element.children));
        if steps.len() == 1 {
            let skips_centre =
                steps[0] > 1 || (stops.contains("right") && !stops.contains("center"));
            columns.insert(if skips_centre { 1 } else { columns.len() }, Vec::new());
        }
        element.children.extend(
            columns
                .into_iter()
                .map(|column| Element::new("span").holding_all(column).holding(" ").into()),
        );
        element.tag.set("style", style);
        element.tag.set("data-columns", "");
    }
}

/// An element that holds a tab is continued after it.
fn split_at_tabs(nodes: Vec<Node>) -> Vec<Vec<Node>> {
    let (mut done, mut current) = (Vec::new(), Vec::new());
    for node in nodes {
        match node {
            Node::Element(tab) if tab_steps(&tab).is_some() => {
                done.push(std::mem::take(&mut current))
            }
            Node::Element(Element { tag, children }) => {
                for (at, children) in split_at_tabs(children).into_iter().enumerate() {
                    if at > 0 {
                        done.push(std::mem::take(&mut current));
                    }
                    current.push(Element { tag: tag.clone(), children }.into());
                }
            }
            other => current.push(other),
        }
    }
    done.push(current);
    done
}
