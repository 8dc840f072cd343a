//! `<use href="icons.svg#name">`, which browsers refuse from `file:` and from `data:`. The named
//! element, and all that it refers to, is copied into the page under ids of its own.

use std::collections::HashMap;

use super::collect::to_bytes;
use super::context::Context;
use super::policy::{Placement, Usage};
use super::sprite::Written;
use crate::Result;
use crate::archive::Format;
use crate::markup::Tag;
use crate::resolve::{Target, address};

/// What one tree of a page has got from each sprite.
#[derive(Default)]
pub struct Copies(HashMap<usize, Written>);

impl Copies {
    /// Points `tag` into the page, and returns the markup that has to stand before it.
    pub fn inline(&mut self, context: &Context, tag: &mut Tag) -> Result<String> {
        let rewriter = context.rewriter;
        let Some(href) = tag.attributes.iter_mut().find(|one| one.key() == "href") else {
            return Ok(String::new());
        };
        let (part, fragment) = match context.resolve(&address::clean(&href.value)) {
            Target::Part { part, fragment }
                if !href.value.starts_with('#')
                    && rewriter.contents.format(part) == Format::SVG
                    && matches!(rewriter.policy.place(part, Usage::Mask), Placement::Inline) =>
            {
                (part, fragment)
            }
            _ => return Ok(String::new()),
        };
        let sprite = rewriter.sprite(part)?;
        let id = percent_encoding::percent_decode_str(fragment.trim_start_matches('#'))
            .decode_utf8_lossy();
        let id = if id.is_empty() { sprite.root_id.clone() } else { id.into_owned() };
        href.value = format!("#{}{id}", sprite.prefix);
        let copies = sprite.copy(id, self.0.entry(part).or_default());
        if copies.is_empty() {
            return Ok(copies);
        }
        let svg = format!("<svg>{copies}</svg>");
        let rewritten = context
            .within(part, |inner| to_bytes(|out| inner.nested.fragment(inner, &svg, out)))?;
        Ok(format!("<defs>{}</defs>", String::from_utf8_lossy(&rewritten.unwrap_or_default())))
    }
}
