//! Shows the saved frames that fit no frame of their page below it, since any other place would be
//! a guess.

use std::cell::Cell;

use lol_html::html_content::{ContentType, TextType};
use lol_html::{HtmlRewriter, Settings, doc_text, element};

use crate::base::text::escape;
use crate::{Error, Result};

/// No rule of the page may hide them.
const STYLE: &str = "all:initial!important;display:block!important;clear:both!important;\
                     width:100%!important;height:60vh!important;border-top:1px solid #888!important";
const SHOWN_WITHOUT_TEXT: &str = "img, svg, video, audio, object, embed, input, textarea";

/// Whether a page shows nothing, as the frames that scripts use for their own ends do.
pub fn is_blank(html: &[u8]) -> Result<bool> {
    let is_blank = Cell::new(true);
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!(SHOWN_WITHOUT_TEXT, |_| {
            is_blank.set(false);
            Ok(())
        }))
        .append_document_content_handler(doc_text!(|text| {
            let is_shown = text.text_type() == TextType::Data && !text.as_str().trim().is_empty();
            is_blank.set(is_blank.get() && !is_shown);
            Ok(())
        }));
    let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(html).map_err(Error::of_parser)?;
    rewriter.end().map_err(Error::of_parser)?;
    Ok(is_blank.get())
}

/// `html` with a frame for each of the `addresses` after its content.
pub fn append(html: &[u8], addresses: &[String]) -> Result<Vec<u8>> {
    // A frameset shows nothing but frames, so it becomes the first row of another.
    let (is_frameset, mut out) = (Cell::new(false), Vec::with_capacity(html.len()));
    let outer = format!("<frameset rows=\"3*{}\">", ",*".repeat(addresses.len()));
    let settings = Settings::new().with_strict(false).append_element_content_handler(element!(
        "frameset",
        |tag| {
            if !is_frameset.replace(true) {
                tag.before(&outer, ContentType::Html);
            }
            Ok(())
        }
    ));
    let mut rewriter = HtmlRewriter::new(settings, |bytes: &[u8]| out.extend_from_slice(bytes));
    rewriter.write(html).map_err(Error::of_parser)?;
    rewriter.end().map_err(Error::of_parser)?;

    let frame = |address: &String| {
        if is_frameset.get() {
            format!("<frame src=\"{}\"/>", escape(address))
        } else {
            format!("<iframe src=\"{}\" style=\"{STYLE}\"></iframe>", escape(address))
        }
    };
    let end = if is_frameset.get() { "</frameset>" } else { "" };
    let markup = addresses.iter().map(frame).collect::<String>() + end;
    let at = ["</html>", "</body>"].into_iter().fold(&out[..], without_end_tag).len();
    Ok([&out[..at], markup.as_bytes(), &out[at..]].concat())
}

fn without_end_tag<'a>(html: &'a [u8], tag: &str) -> &'a [u8] {
    let trimmed = html.trim_ascii_end();
    let (start, end) = trimmed.split_at(trimmed.len().saturating_sub(tag.len()));
    if end.eq_ignore_ascii_case(tag.as_bytes()) { start } else { html }
}
