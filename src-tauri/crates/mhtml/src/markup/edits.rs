//! Changes to single start tags of a page's text, which leave every other byte as it is.

use std::collections::BTreeMap;

use super::tag::{Attribute, TagRange};
use super::tokens::{Token, Tokenizer};
use crate::Result;
use crate::base::text::TextSink;

#[derive(Debug, Default)]
pub struct Edit {
    pub attributes: Vec<Attribute>,
    /// Declarations that follow the element's own.
    pub style: String,
    /// Markup that goes before the element's children.
    pub prefix: String,
}

#[derive(Debug, Default)]
pub struct Edits {
    tags: BTreeMap<TagRange, Edit>,
    /// Markup that follows the page.
    suffix: String,
}

impl Edits {
    pub fn at(&mut self, tag: TagRange) -> &mut Edit {
        self.tags.entry(tag).or_default()
    }

    /// Puts markup at a place between two tags, or after the page.
    pub fn insert(&mut self, at: Option<u64>, markup: &str) {
        match at {
            Some(at) => self.at(TagRange { start: at, end: at }).prefix += markup,
            None => self.suffix += markup,
        }
    }

    /// `feed` has to produce the text that the spans were taken from.
    pub fn apply<T>(
        &self,
        feed: impl FnOnce(&mut TextSink) -> Result<T>,
        out: &mut TextSink,
    ) -> Result<T> {
        let (mut edits, mut position, mut held) = (self.tags.iter().peekable(), 0, String::new());
        let result = feed(&mut |mut text| {
            while let Some((span, edit)) = edits.peek() {
                let is_in_tag = position >= span.start;
                let distance =
                    if is_in_tag { span.end } else { span.start }.saturating_sub(position);
                let (passed, rest) = text
                    .split_at(text.ceil_char_boundary(distance.min(text.len() as u64) as usize));
                (text, position) = (rest, position + passed.len() as u64);
                if is_in_tag {
                    held.push_str(passed)
                } else {
                    out(passed)?
                }
                if position >= span.end {
                    out(&edit.applied_to(std::mem::take(&mut held))?)?;
                    edits.next();
                } else if text.is_empty() {
                    break;
                }
            }
            out(text)
        })?;
        out(&(held + &self.suffix))?;
        Ok(result)
    }
}

impl Edit {
    fn applied_to(&self, source: String) -> Result<String> {
        let (mut tokenizer, mut found) = (Tokenizer::new(), None);
        tokenizer.push(&source, &mut |token| {
            if let Token::Start { tag, is_self_closing } = token {
                found = Some((tag, is_self_closing));
            }
            Ok(())
        })?;
        let Some((mut tag, is_self_closing)) = found else { return Ok(source + &self.prefix) };
        self.attributes.iter().for_each(|one| tag.set(&one.name, one.value.as_str()));
        if !self.style.is_empty() {
            tag.set("style", [tag.get("style").unwrap_or_default(), &self.style].join(";"));
        }
        let mut markup = String::new();
        tag.write_start(is_self_closing, &mut markup);
        Ok(markup + &self.prefix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::markup::{Event, parse};

    #[test]
    fn only_the_chosen_tags_change_wherever_the_text_is_cut() {
        let html = "é<!-- <b> --><B\r\nstyle='top:0' id=x>池 < <i>&amp;</i><b>";
        let expected = "é<!-- <b> --><b style=\"top:0;left:0\" id=\"y\"><hr>池 < <i>&amp;</i>\
                        <b id=\"y\" style=\";left:0\"><hr>end";
        for (at, _) in html.char_indices() {
            let feed = |sink: &mut TextSink| sink(&html[..at]).and_then(|()| sink(&html[at..]));
            let (mut edits, mut out) =
                (Edits { suffix: "end".into(), ..Edits::default() }, String::new());
            parse(feed, &mut |event| {
                if let Event::Open(tag) = event
                    && tag.kind == "b"
                {
                    let attributes = vec![Attribute::new("id", "y")];
                    *edits.at(tag.span) =
                        Edit { attributes, style: "left:0".into(), prefix: "<hr>".into() };
                }
                Ok(())
            })
            .unwrap();
            let mut collect = |text: &str| {
                out.push_str(text);
                Ok(())
            };
            edits.apply(feed, &mut collect).unwrap();
            assert_eq!(out, expected, "{at}");
        }
    }
}
