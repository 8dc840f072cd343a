//! Finds a presentation's slides, in order, with their titles and notes.

use std::collections::HashMap;

use super::{Deck, Slide, slide};
use crate::Result;
use crate::markup::Element;
use crate::producer::head::Head;
use crate::producer::page::Page;

/// A slide's part, and its id in the presentation.
type Listed = (usize, Option<String>);

impl Deck {
    /// `None` if the archive has no slide.
    pub fn read(root: &Page, head: &Head) -> Result<Option<Self>> {
        let job = root.job;
        let (mut listed, mut missing, mut notes) =
            (Vec::<Listed>::new(), Vec::new(), HashMap::new());
        let named = head.presentation.as_ref().and_then(|reference| root.find(reference));
        if let Some(list) = named.or_else(|| job.parts_named(|name| name == "pres.xml").next()) {
            let list = job.page(list)?;
            let tree = list.tree()?;
            for entry in tree.descendants().filter(|one| one.kind() == "p:slide") {
                match entry.get("href").map(|reference| list.look_up(reference)) {
                    Some(Ok(part)) => listed.push((part, entry.get("id").map(str::to_owned))),
                    Some(Err(url)) => missing.push(url),
                    None => {}
                }
            }
            let master = tree.descendants().find(|one| one.get("type") == Some("notes"));
            if let Some(master) = master.and_then(|master| list.find_page(master.get("href")?)) {
                notes = notes_pages(&job.page(master)?.tree()?);
            }
        }
        let outline_pane = job.parts_named(|name| name == "outline.htm").next();
        let outline = outline_pane.map_or(Ok(Vec::new()), |part| outline(&job.page(part)?))?;
        listed.extend(outline.iter().map(|(part, _)| (*part, None)));
        if listed.is_empty() {
            listed
                .extend(job.parts_named(|name| name.starts_with("slide")).map(|part| (part, None)));
        }

        let mut titles: HashMap<_, _> =
            outline.into_iter().filter(|one| !one.1.is_empty()).collect();
        let mut deck = Self { slides: Vec::new(), places: HashMap::new(), missing, outline_pane };
        for (part, id) in listed {
            if part == root.part || !job.contents.format(part).is_page() || deck.holds(part) {
                continue;
            }
            let title = match titles.remove(&part) {
                Some(title) => Some(title),
                None => slide::title(&job.page(part)?.tree()?),
            };
            deck.places.insert(part, deck.slides.len());
            deck.slides.push(Slide {
                part,
                title: title.unwrap_or(format!("Slide {}", deck.slides.len() + 1)),
                notes: id.and_then(|id| notes.remove(&id)).unwrap_or_default(),
            });
        }
        Ok((!deck.slides.is_empty()).then_some(deck))
    }
}

/// The slides that the outline pane links to, with their titles.
fn outline(page: &Page) -> Result<Vec<(usize, String)>> {
    let entry = |link: &Element| {
        let (href, title) = (link.get("href")?, link.words());
        // The pane also has an empty, plain link to every file, masters included.
        let is_slide = !title.is_empty() || slide::destination(href) != href;
        if !is_slide {
            return None;
        }
        Some((page.find(slide::destination(href))?, title))
    };
    Ok(page.tree()?.descendants().filter(|one| one.kind() == "a").filter_map(entry).collect())
}

/// Each slide's notes by its id, without the date, the page number and the like.
fn notes_pages(master: &Element) -> HashMap<String, Vec<String>> {
    let notes = |page: &Element| {
        let others = slide::placeholders(page, |kind| kind != "body");
        let is_text = |one: &&Element| one.get("v:shape").is_some_and(|id| !others.contains(id));
        let text = page.elements().filter(is_text).flat_map(slide::paragraphs);
        Some((page.get("id")?.to_owned(), text.collect()))
    };
    master.descendants().filter(|one| one.kind() == "p:notes").filter_map(notes).collect()
}
