//! Which shapes a page already shows in plain HTML.

use std::collections::HashSet;

use super::shape;
use crate::Result;
use crate::markup::{self, Element, Event};
use crate::producer::office::conditional;
use crate::producer::page::Page;

#[derive(Default)]
pub struct Fallbacks {
    /// The shapes that an `<img>` stands for, with whether its picture was saved.
    saved: HashSet<String>,
    unsaved: HashSet<String>,
    /// The shapes whose text stands in the page.
    texts: HashSet<String>,
}

impl Fallbacks {
    pub fn read(page: &Page) -> Result<Self> {
        let mut found = Self::default();
        page.emit(&mut |event| match conditional::hidden(&event, "gte vml") {
            // A text box holds fallbacks too.
            Some(content) if content.contains("v:shapes") => {
                markup::parse_str(content, &mut |inner| {
                    found.note(page, &inner);
                    Ok(())
                })
            }
            _ => {
                found.note(page, &event);
                Ok(())
            }
        })?;
        Ok(found)
    }

    fn note(&mut self, page: &Page, event: &Event) {
        let Event::Open(tag) = event else { return };
        self.texts.extend(tag.get("v:shape").map(str::to_owned));
        if let Some(list) = tag.get("v:shapes") {
            let is_lost = tag
                .get("src")
                .is_some_and(|src| !src.starts_with("data:") && page.find(src).is_none());
            let set = if is_lost { &mut self.unsaved } else { &mut self.saved };
            set.extend(names(list).map(str::to_owned));
        }
    }

    pub fn has_picture_of(&self, id: &str) -> bool {
        self.saved.contains(id)
    }

    /// Whether `element` is shown without our help.
    pub fn cover(&self, element: &Element, is_before_fallback: bool, is_on_slide: bool) -> bool {
        let is_in = |set: &HashSet<String>| {
            element.descendants().flat_map(shape::ids).any(|id| set.contains(id))
        };
        let has_picture = shape::pictures(element).next().is_some();
        // A picture inside a text box says nothing about the box.
        if shape::members(element).flat_map(shape::ids).any(|id| self.saved.contains(id)) {
            return true;
        }
        if is_in(&self.unsaved) || is_on_slide {
            return false;
        }
        // Word draws a plain text box as a table. Other programs write fallbacks that name no shape.
        let is_table = shape::ids(element).any(|id| self.texts.contains(id));
        if has_picture {
            is_before_fallback && self.saved.is_empty()
        } else {
            is_before_fallback || is_table
        }
    }
}

pub fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split([' ', ',', '\n']).filter(|name| !name.is_empty())
}
