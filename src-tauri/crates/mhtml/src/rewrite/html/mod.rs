//! Streams HTML through lol_html, handing each tag to the rules.
//!
//! In the output, `<` only ever starts a tag that the rules have seen, an end tag or a comment.
//! That is why strict mode is off: where markup is ambiguous, either reading is safe.

mod page;
mod raw_text;

use std::cell::RefCell;

use lol_html::{HtmlRewriter, OutputSink, Settings, doc_comments, doc_text, doctype, element};

use super::context::Context;
use crate::base::source::ByteSink;
use crate::base::text::TextSink;
use crate::{Error, Result};
use page::Page;

/// Produces a document's text by calling the sink that it is given.
pub type Feed<'a> = dyn FnMut(&mut TextSink) -> Result<()> + 'a;

/// lol_html keeps every element that has no end tag, though HTML lets cells, rows and paragraphs
/// go without. Past this many it is replaced by a new parser, so that memory stays flat.
const MOST_UNCLOSED: usize = 4096;

/// Rewrites a whole page, and puts the CSP first in its head.
pub fn rewrite_document(context: &Context, feed: &mut Feed, out: &mut ByteSink) -> Result<()> {
    let Some(marker) = context.rewriter.marker else {
        return run(context, Some(context.guard()), feed, out);
    };
    let mut html = String::new();
    feed(&mut |text| {
        html.push_str(text);
        Ok(())
    })?;
    run(
        context,
        Some(context.guard()),
        &mut |sink| marker.mark(&html, context.is_root_page(), sink),
        out,
    )
}

/// Rewrites markup that goes into the middle of a page.
pub fn rewrite_fragment(context: &Context, html: &str, out: &mut ByteSink) -> Result<()> {
    // A CDATA section left open would swallow markup that follows the fragment.
    run(context, None, &mut |sink| sink(&html.replace("<![CDATA[", "<![cdata[")), out)
}

fn run(
    context: &Context,
    guard: Option<String>,
    feed: &mut Feed,
    out: &mut ByteSink,
) -> Result<()> {
    let page = RefCell::new(Page::new(context, guard));
    let mut parser = parser_for(&page);
    // `end` is never called: it would copy a tag that is cut off, without showing it to the rules.
    feed(&mut |text| {
        let mut rest = text.as_bytes();
        // A tag that is reported for a piece with one `>` ends there, and leaves nothing buffered.
        while page.borrow().unclosed > MOST_UNCLOSED
            && let Some(at) = memchr::memchr(b'>', rest)
        {
            page.borrow_mut().may_restart = false;
            parser.write(&rest[..=at]).map_err(Error::of_parser)?;
            rest = &rest[at + 1..];
            if page.borrow().may_restart {
                parser = parser_for(&page);
                page.borrow_mut().unclosed = 0;
            }
        }
        parser.write(rest).map_err(Error::of_parser)?;
        page.borrow_mut().flush(out)
    })?;
    page.borrow_mut().finish(out)
}

fn parser_for<'p>(page: &'p RefCell<Page>) -> HtmlRewriter<'p, impl OutputSink> {
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |tag| Ok(page.borrow_mut().element(tag)?)))
        .append_document_content_handler(doc_text!(|text| Ok(page.borrow_mut().text(text)?)))
        .append_document_content_handler(doc_comments!(|text| Ok(page
            .borrow_mut()
            .comment(text)?)))
        // Having a handler makes the doctype a chunk of its own, apart from any end tag after it.
        .append_document_content_handler(doctype!(|_| Ok(())));
    HtmlRewriter::new(settings, |chunk: &[u8]| page.borrow_mut().pass_on(chunk))
}
