//! VML, in which Office describes pictures, shapes and text boxes for Internet Explorer. It mostly
//! adds a picture of them for other browsers, the fallback. What has none is drawn here.

mod fallbacks;
mod formula;
mod paint;
mod path;
mod place;
mod shape;
mod svg;

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use super::picture::{self, Picture};
use super::{conditional, equations, unseen};
use crate::Result;
use crate::markup::css::Style;
use crate::markup::{self, Element, Event, EventSink, Events, Node, Piece, Tag, gather};
use crate::producer::page::{Page, PageUse, TEXT_BOX};
use fallbacks::Fallbacks;
use shape::{Rect, Shape, ShapeTypes};
use svg::Painter;

/// Text boxes inside text boxes are drawn to this depth, and below it only keep their text.
const DEEPEST_TEXT_BOX: usize = 4;

pub struct Drawings<'a> {
    page: &'a Page<'a>,
    fallbacks: OnceCell<Fallbacks>,
    types: RefCell<ShapeTypes>,
    /// The shapes that we have drawn, whose fallback has to go.
    drawn: RefCell<HashSet<String>>,
    /// The shapes whose text we have written, which the alternative text of their fallback only repeats.
    written: RefCell<HashSet<String>>,
    /// The size of the page, if it is a slide.
    slide: OnceCell<Rect>,
    /// The address and the tree of the master that was asked for last.
    master: RefCell<Option<(String, Element)>>,
}

impl<'a> Drawings<'a> {
    pub fn new(page: &'a Page<'a>) -> Self {
        let (fallbacks, types, drawn, written, slide, master) = Default::default();
        Self { page, fallbacks, types, drawn, written, slide, master }
    }

    pub fn pass(&self, events: impl Events, out: &mut EventSink) -> Result<()> {
        self.pass_at(0, Box::new(events), out)
    }

    fn pass_at(
        &self,
        depth: usize,
        events: Box<dyn Events + '_>,
        out: &mut EventSink,
    ) -> Result<()> {
        // Shapes wait until it is known whether a fallback follows them.
        let mut waiting: Vec<Element> = Vec::new();
        // PowerPoint sometimes names a picture's fallback after another id than the picture has.
        let mut follows_own_picture = false;
        let events = |out: &mut EventSink| equations::pass(self.page.job.page_use, events, out);
        let is_wanted = |tag: &Tag| tag.kind.starts_with("v:") || tag.kind == "img";
        gather(events, is_wanted, |piece| match piece {
            Piece::Whole(mut image) if image.kind() == "img" => {
                self.emit_waiting(&mut waiting, false, depth, out)?;
                let names = image.get("v:shapes").unwrap_or_default();
                let is_replaced = std::mem::take(&mut follows_own_picture)
                    || fallbacks::names(names).any(|name| self.drawn.borrow().contains(name));
                if fallbacks::names(names).any(|name| self.written.borrow().contains(name)) {
                    image.tag.take("alt");
                }
                if is_replaced { Ok(()) } else { image.emit(out) }
            }
            Piece::Whole(mut shape) => {
                // HTML stands in a shape itself only if the shape's end tag is missing.
                let is_html = |child: &mut Node| matches!(child, Node::Element(one) if !one.kind().contains(':'));
                let strays: Vec<_> = shape.children.extract_if(.., is_html).collect();
                waiting.push(shape);
                if strays
                    .iter()
                    .any(|stray| !matches!(stray, Node::Element(one) if one.kind() == "xml"))
                {
                    self.emit_waiting(&mut waiting, false, depth, out)?;
                    strays.into_iter().try_for_each(|stray| stray.emit(out))?;
                }
                Ok(())
            }
            Piece::Event(event) => {
                if let Some(content) = conditional::hidden(&event, "gte vml") {
                    waiting.extend(outermost_shapes(conditional::tree(content)?));
                    return Ok(());
                }
                if !event.is_blank() {
                    let has_fallback = conditional::start(&event) == Some("!vml");
                    let is_own = |shape: &Element| {
                        self.slide.get().is_some()
                            && self.is_photograph(shape)
                            && !shape::is_hidden(shape)
                    };
                    follows_own_picture =
                        has_fallback && matches!(&waiting[..], [.., last] if is_own(last));
                    self.emit_waiting(&mut waiting, has_fallback, depth, out)?;
                }
                if let Event::Open(tag) = &event {
                    self.note_slide(tag, out)?;
                }
                out(event)
            }
        })?;
        self.emit_waiting(&mut waiting, false, depth, out)
    }

    fn fallbacks(&self) -> Result<&Fallbacks> {
        match self.fallbacks.get() {
            Some(known) => Ok(known),
            None => Fallbacks::read(self.page).map(|found| self.fallbacks.get_or_init(|| found)),
        }
    }

    /// Notes a slide's size, and draws what it takes from its master.
    fn note_slide(&self, tag: &Tag, out: &mut EventSink) -> Result<()> {
        if tag.kind == "p:slide" {
            self.slide.get_or_init(|| Rect::of_slide(tag.get("coordsize")));
        }
        let range = if tag.kind == "p:shaperange" { tag.get("href") } else { None };
        let Some((reference, id)) = range.and_then(|href| href.split_once('#')) else {
            return Ok(());
        };
        // The master's placeholders, which only say what to type, have an `m` in this place.
        if !id.starts_with("_x0000_s") || self.fallbacks()?.has_picture_of(id) {
            return Ok(());
        }
        if self.master.borrow().as_ref().is_none_or(|(known, _)| known != reference) {
            let text = self.page.linked_text(reference)?.unwrap_or_default();
            let tree = Element::of(|out: &mut EventSink| markup::parse_str(&text, out))?;
            self.types.borrow_mut().learn(&tree);
            self.master.replace(Some((reference.to_owned(), tree)));
        }
        let find = |(_, tree): &(String, Element)| {
            self.page.job.count_generated(shape::weight(tree))?;
            Result::<_>::Ok(
                tree.descendants().find(|one| shape::ids(one).any(|own| own == id)).cloned(),
            )
        };
        let found = self.master.borrow().as_ref().map(find).transpose()?.flatten();
        found
            .filter(|one| one.child("p:placeholder").is_none())
            .map_or(Ok(()), |one| self.draw(&one, 0, out))
    }

    fn emit_waiting(
        &self,
        waiting: &mut Vec<Element>,
        is_before_fallback: bool,
        depth: usize,
        out: &mut EventSink,
    ) -> Result<()> {
        for element in waiting.drain(..) {
            self.types.borrow_mut().learn(&element);
            let is_slide = self.slide.get().is_some();
            let is_page_colour = element.kind() == "v:background" && !is_slide;
            if !shape::is_shape(&element) || shape::is_hidden(&element) || is_page_colour {
                continue;
            }
            let is_covered = self.fallbacks()?.cover(&element, is_before_fallback, is_slide);
            if is_covered && !(is_slide && self.is_photograph(&element)) {
                self.emit_words(&element, depth, out)?;
            } else {
                self.draw(&element, depth, out)?;
            }
        }
        Ok(())
    }

    /// A slide's fallback for a photograph is a small GIF, which blurs when the slide is enlarged.
    fn is_photograph(&self, element: &Element) -> bool {
        let data = element.child("v:imagedata");
        let part = data
            .filter(|data| data.get("chromakey").is_none())
            .and_then(|data| self.page.find(data.get("src")?));
        part.is_some_and(|part| self.page.job.contents.format(part).is_viewable())
    }

    /// The text of a shape that its fallback shows.
    fn emit_words(&self, element: &Element, depth: usize, out: &mut EventSink) -> Result<()> {
        let texts = shape::texts(element).into_iter().filter(|text| !text.words().is_empty());
        if self.page.job.page_use != PageUse::Content {
            return { texts }.try_for_each(|text| unseen::holding(text.words()).emit(out));
        }
        let mut all = Element::new("div");
        for text in texts {
            all = all.holding(Element::new("div").holding_all(self.content(&text, depth)?));
        }
        // A box that floats is read after the paragraph that it is tied to, in its place among others.
        if self.slide.get().is_none()
            && let Some([top, left]) = shape::corner(element)
        {
            all = all.with(TEXT_BOX, "").with(
                "style",
                format!("position:absolute;top:{}px;left:{}px", top.max(0.0), left.max(0.0)),
            );
        }
        if all.children.is_empty() {
            return Ok(());
        }
        self.written.borrow_mut().extend(shape::ids(element).map(str::to_owned));
        all.emit(out)
    }

    /// What a text box holds, with the shapes in it drawn.
    fn content(&self, text: &Element, depth: usize) -> Result<Vec<Node>> {
        if depth >= DEEPEST_TEXT_BOX {
            return Ok(vec![text.words().into()]);
        }
        let events =
            |out: &mut EventSink| text.children.iter().try_for_each(|one| one.clone().emit(out));
        Ok(Element::of(|out: &mut EventSink| self.pass_at(depth + 1, Box::new(events), out))?
            .children)
    }

    fn draw(&self, element: &Element, depth: usize, out: &mut EventSink) -> Result<()> {
        self.drawn
            .borrow_mut()
            .extend(element.descendants().flat_map(shape::ids).map(str::to_owned));
        if self.page.job.page_use == PageUse::Content {
            // A metafile has no size of its own. In a group, sizes are in the group's own units.
            let width = Style::parse(element.get("style").unwrap_or_default()).pixels("width");
            let width = match width {
                Some(width) if element.kind() != "v:group" => Some(format!("width:{width:.0}px")),
                _ => None,
            };
            for reference in shape::pictures(element) {
                match picture::resolve(self.page, reference, [None; 2])? {
                    Picture::Reference(url) => Element::new("img")
                        .with("src", url)
                        .with("style", width.as_deref().unwrap_or_default())
                        .with("alt", element.get("alt").unwrap_or_default()),
                    Picture::Placeholder(placeholder) => placeholder,
                }
                .emit(out)?;
            }
            return self.emit_words(element, depth, out);
        }
        let type_of = |element: &Element| self.types.borrow().of(element);
        let content = |text: &Element| self.content(text, depth);
        let painter = Painter { page: self.page, type_of: &type_of, content: &content };
        let shape = Shape::new(element, type_of(element));
        let drawing = match self.slide.get() {
            Some(slide) => place::on_slide(&painter, &shape, *slide)?,
            None => Some(place::in_text(&painter, &shape)?),
        };
        drawing.map_or(Ok(()), |drawing| drawing.emit(out))
    }
}

fn outermost_shapes(tree: Element) -> Vec<Element> {
    let of = |child| match child {
        Node::Element(one) if one.kind().starts_with("v:") => vec![one],
        Node::Element(one) => outermost_shapes(one),
        _ => Vec::new(),
    };
    tree.children.into_iter().flat_map(of).collect()
}
