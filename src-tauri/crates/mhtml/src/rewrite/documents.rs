//! Writes whole documents, each by its syntax.

use std::cell::RefCell;

use super::collect::to_string;
use super::context::{Context, Findings, Nested};
use super::css;
use super::html::{self, Feed};
use super::policy::Usage;
use super::rewriter::Rewriter;
use super::xml;
use crate::Result;
use crate::archive::Syntax;
use crate::base::source::ByteSink;
use crate::base::text::{BOM, TextSink};
use crate::markup::xml::{Fault, to_html};
use crate::producer::Job;

impl Rewriter<'_> {
    /// Writes a part as a file: text as UTF-8 after a BOM, anything else byte for byte.
    pub fn write_part(&self, part: usize, out: &mut ByteSink) -> Result<Findings> {
        let findings = RefCell::default();
        let context = Context::new(self, &Writers, part, &findings)?;
        if self.contents.format(part).is_text() {
            out(BOM.as_bytes())?;
            write_body(&context, &mut |text| write_deferred(&context, text, out))?;
        } else {
            write_body(&context, out)?;
        }
        Ok(findings.into_inner())
    }

    /// Writes the page that the producer makes of a root that is no HTML.
    pub fn write_made_index(&self, out: &mut ByteSink) -> Result<Findings> {
        let findings = RefCell::default();
        out(BOM.as_bytes())?;
        let context = Context::outside_any_part(self, &Writers, &findings)?;
        write_produced(&context, &mut |text| write_deferred(&context, text, out))?;
        Ok(findings.into_inner())
    }

    /// A `data:` picture that stands in `page`, once it can run and load nothing.
    pub fn picture_url(&self, page: usize, url: &str) -> Result<Option<String>> {
        let findings = RefCell::default();
        let context = Context::new(self, &Writers, page, &findings)?;
        let url = context.embedded_resource(url, Usage::Image)?;
        url.map(|url| to_string(|out| write_deferred(&context, url.as_bytes(), out))).transpose()
    }

    /// Writes a page of our own making as if it were the root.
    pub fn write_page(&self, feed: &mut Feed, out: &mut ByteSink) -> Result<Findings> {
        let findings = RefCell::default();
        out(BOM.as_bytes())?;
        let context = Context::outside_any_part(self, &Writers, &findings)?;
        html::rewrite_document(&context, feed, &mut |text| write_deferred(&context, text, out))?;
        Ok(findings.into_inner())
    }
}

/// Writes finished text, with the inlined parts streamed into their places.
fn write_deferred(context: &Context, text: &[u8], out: &mut ByteSink) -> Result<()> {
    let write_part = |part, out: &mut ByteSink| {
        let findings = RefCell::default();
        write_body(&Context::new(context.rewriter, &Writers, part, &findings)?, out)?;
        context.findings.borrow_mut().warnings.append(&mut findings.borrow_mut().warnings);
        Ok(())
    };
    context.rewriter.deferred.write(text, &write_part, out)?;
    context.rewriter.policy.at_clean_break()
}

fn write_body(context: &Context, out: &mut ByteSink) -> Result<()> {
    let Rewriter { contents, progress, .. } = *context.rewriter;
    let part = context.part();
    let whole_text = || {
        let (text, facts) = contents.read_text(part, progress)?;
        context.note_text(facts);
        Result::<String>::Ok(text)
    };

    match contents.format(part).syntax {
        Syntax::Html => write_produced(context, out),
        Syntax::Xhtml => {
            let source = whole_text()?;
            let html = to_html(&source).unwrap_or(source);
            html::rewrite_document(context, &mut |sink| sink(&html), out)
        }
        Syntax::Css => match context.rewriter.sheets.and_then(|sheets| sheets.known_text(part)) {
            Some((text, facts)) => {
                progress.advance(text.len() as u64)?;
                context.note_text(facts);
                css::write_sheet(context, &text, out)
            }
            None => css::write_sheet(context, &whole_text()?, out),
        },
        Syntax::Xml => {
            let fault = xml::rewrite(context, &whole_text()?, out)?;
            context.findings.borrow_mut().warnings.extend(fault.map(|fault| fault.warning(part)));
            Ok(())
        }
        Syntax::PlainText => {
            let facts =
                contents.stream_text_ahead(part, progress, &mut |text| out(text.as_bytes()))?;
            context.note_text(facts);
            Ok(())
        }
        Syntax::Binary => {
            let damage = contents.stream_bytes(part, progress, out)?;
            context.findings.borrow_mut().warnings.extend(damage);
            Ok(())
        }
    }
}

/// Writes a page as its producer presents it.
fn write_produced(context: &Context, out: &mut ByteSink) -> Result<()> {
    let Rewriter { contents, resolver, producer, policy, progress, .. } = *context.rewriter;
    let (mut job, part) =
        (Job::new(contents, resolver, progress, policy.page_use()), context.part());
    job.fonts.clone_from(&context.rewriter.fonts);
    let edits = context.rewriter.editor.map(|editor| editor.edits(part)).transpose()?.flatten();
    let mut feed = |sink: &mut TextSink| {
        let write = |sink: &mut TextSink| producer.write(&job, part, sink);
        match &edits {
            Some(edits) => edits.apply(write, sink),
            None => write(sink),
        }
        .map(|notes| context.take_over(notes))
    };
    html::rewrite_document(context, &mut feed, out)
}

struct Writers;

impl Nested for Writers {
    fn part(&self, context: &Context, out: &mut ByteSink) -> Result<()> {
        write_body(context, out)
    }

    fn page(&self, context: &Context, html: &str, out: &mut ByteSink) -> Result<()> {
        html::rewrite_document(context, &mut |sink| sink(html), out)
    }

    fn fragment(&self, context: &Context, html: &str, out: &mut ByteSink) -> Result<()> {
        html::rewrite_fragment(context, html, out)
    }

    fn sheet(&self, context: &Context, css: &str, out: &mut ByteSink) -> Result<()> {
        css::write_sheet(context, css, out)
    }

    fn xml(&self, context: &Context, xml: &str, out: &mut ByteSink) -> Result<Option<Fault>> {
        xml::rewrite(context, xml, out)
    }
}
