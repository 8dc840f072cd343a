//! Joins rewritten pages into one stream of HTML that holds what a reader sees, each page once.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use lol_html::html_content::{ContentType, Element};
use lol_html::{HtmlRewriter, Settings, doc_comments, doctype, element};

use crate::export::Site;
use crate::resolve::PART_SCHEME;
use crate::rewrite::Rewriter;
use crate::source::ByteSink;
use crate::text::{BOM, escape};
use crate::{Limit, Progress, Result, Warning};

/// Tags deeper than this are left out, and their text kept: Markdown is made by recursion.
const DEEPEST: usize = 200;
/// So are tags with more attributes, which Markdown's parser compares each with each.
const MOST_ATTRIBUTES: usize = 200;

pub struct Flattener<'a> {
    site: &'a Site,
    rewriter: &'a Rewriter<'a>,
    follows_frames: bool,
    read: RefCell<HashSet<usize>>,
    warnings: RefCell<Vec<Warning>>,
}

impl<'a> Flattener<'a> {
    pub fn new(site: &'a Site, rewriter: &'a Rewriter<'a>, follows_frames: bool) -> Self {
        Self {
            site,
            rewriter,
            follows_frames,
            read: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings.into_inner()
    }

    pub fn index(&self, out: &mut ByteSink) -> Result<()> {
        let contents = &self.site.contents;
        if contents.has_root_page() {
            return self.part(contents.root, 0, out);
        }
        self.read.borrow_mut().insert(contents.root);
        self.document(0, out, &mut |sink| {
            let findings = self.site.write_index(self.rewriter, sink)?;
            self.warnings.borrow_mut().extend(findings.warnings);
            Ok(())
        })
    }

    pub fn part(&self, part: usize, depth: u64, out: &mut ByteSink) -> Result<()> {
        let contents = &self.site.contents;
        if part >= contents.len() || !self.read.borrow_mut().insert(part) {
            return Ok(());
        }
        if !contents.format(part).is_page() {
            out(b"<pre>")?;
            contents.stream_text(part, &Progress::default(), &mut |text| {
                out(escape(text).as_bytes())
            })?;
            return out(b"</pre>");
        }
        self.document(depth, out, &mut |sink| {
            let findings = self.rewriter.write_part(part, sink)?;
            self.warnings.borrow_mut().extend(findings.warnings);
            Ok(())
        })
    }

    fn document(
        &self,
        depth: u64,
        out: &mut ByteSink,
        produce: &mut dyn FnMut(&mut ByteSink) -> Result<()>,
    ) -> Result<()> {
        self.site.contents.limits.check(Limit::FrameDepth, depth)?;
        out(b"<div>")?;
        let (out, failure, tree) =
            (RefCell::new(out), RefCell::new(None), Rc::new(Tree::default()));
        let settings = Settings::new()
            .with_strict(false)
            .append_element_content_handler(element!("*", |element| {
                let kind = element.tag_name();
                if tree.is_shown(&kind, element) && matches!(kind.as_str(), "iframe" | "frame") {
                    self.frame(element, depth + 1, *out.borrow_mut())?;
                }
                Ok(())
            }))
            .append_document_content_handler(doc_comments!(|comment| {
                comment.remove();
                Ok(())
            }))
            .append_document_content_handler(doctype!(|doctype| {
                doctype.remove();
                Ok(())
            }));
        let mut parser = HtmlRewriter::new(settings, |chunk: &[u8]| {
            if tree.hidden.borrow().is_none() && failure.borrow().is_none() {
                *failure.borrow_mut() = (out.borrow_mut())(chunk).err();
            }
        });
        let mut is_first = true;
        produce(&mut |html| {
            let starts_with_bom = std::mem::take(&mut is_first) && html.starts_with(BOM.as_bytes());
            parser.write(&html[if starts_with_bom { BOM.len() } else { 0 }..])?;
            failure.take().map_or(Ok(()), Err)
        })?;
        parser.end()?;
        (out.borrow_mut())(b"</div>")
    }

    fn frame(&self, element: &Element, depth: u64, out: &mut ByteSink) -> Result<()> {
        if let Some(source) = element.get_attribute("srcdoc") {
            let html = htmlize::unescape_attribute(source);
            return self.document(depth, out, &mut |sink| sink(html.as_bytes()));
        }
        let src = element.get_attribute("src").unwrap_or_default();
        let part =
            src.strip_prefix(PART_SCHEME).and_then(|rest| rest.split('#').next()?.parse().ok());
        part.filter(|_| self.follows_frames).map_or(Ok(()), |part| self.part(part, depth, out))
    }
}

#[derive(Default)]
struct Tree {
    /// The element that hides what is being read now, and its number.
    hidden: RefCell<Option<(String, usize)>>,
    hidden_count: Cell<usize>,
    /// The hidden element holds a list, whose items do not end it.
    hides_list: Cell<bool>,
    depth: Cell<usize>,
}

impl Tree {
    /// Takes what is not for reading out of the stream, and says whether the element is seen.
    fn is_shown(self: &Rc<Self>, kind: &str, element: &mut Element) -> bool {
        // Paragraphs and list items may be ended by the next one, with no end tag.
        self.hidden.borrow_mut().take_if(|(hidden, _)| match hidden.as_str() {
            "p" => matches!(kind, "p" | "div" | "table" | "ul" | "ol" | "h1" | "h2" | "h3" | "h4"),
            "li" | "dt" | "dd" | "option" => hidden == kind && !self.hides_list.get(),
            _ => false,
        });
        if self.hidden.borrow().is_some() {
            self.hides_list.update(|hides| hides || matches!(kind, "ul" | "ol" | "dl"));
            return false;
        }
        if is_hidden(kind, element) {
            self.hide(kind, element);
            return false;
        }
        let is_wrapper = matches!(
            kind,
            "html"
                | "head"
                | "body"
                | "frameset"
                | "frame"
                | "iframe"
                | "template"
                | "slot"
                | "font"
                | "span"
        );
        let may_stay_open =
            matches!(kind, "p" | "li" | "dt" | "dd" | "tr" | "td" | "th" | "option");
        if is_wrapper || self.depth.get() >= DEEPEST || element.attributes().len() > MOST_ATTRIBUTES
        {
            element.remove_and_keep_content();
        } else if !may_stay_open && let Some(handlers) = element.end_tag_handlers() {
            self.depth.update(|depth| depth + 1);
            let (tree, kind) = (Rc::clone(self), kind.to_owned());
            handlers.push(Box::new(move |end| {
                tree.depth.update(|depth| depth - 1);
                // Closed by an outer end tag, which in a tree builder might leave it open.
                if end.name() != kind {
                    end.before(&format!("</{kind}>"), ContentType::Html);
                }
                Ok(())
            }));
        }
        true
    }

    fn hide(self: &Rc<Self>, kind: &str, element: &mut Element) {
        element.start_tag().remove();
        let Some(handlers) = element.end_tag_handlers() else { return };
        self.hides_list.set(false);
        self.hidden_count.update(|count| count + 1);
        let this = (kind.to_owned(), self.hidden_count.get());
        *self.hidden.borrow_mut() = Some(this.clone());
        let tree = Rc::clone(self);
        handlers.push(Box::new(move |end| {
            if tree.hidden.borrow_mut().take_if(|hidden| *hidden == this).is_some()
                && end.name() == this.0
            {
                end.remove();
            }
            Ok(())
        }));
    }
}

fn is_hidden(kind: &str, element: &Element) -> bool {
    let is_not_displayed = |style: String| {
        style.to_ascii_lowercase().replace([' ', '\n'], "").contains("display:none")
    };
    match kind {
        "html" | "body" | "frameset" => false,
        "title" | "style" | "meta" | "link" | "base" | "defs" | "desc" | "datalist"
        | "annotation" => true,
        "template" => !element.has_attribute("shadowrootmode"),
        _ => {
            element.get_attribute("hidden").is_some_and(|value| value != "until-found")
                || element.get_attribute("style").is_some_and(is_not_displayed)
        }
    }
}
