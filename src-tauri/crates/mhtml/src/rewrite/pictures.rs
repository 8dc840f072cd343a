//! Responsive images. A browser saves only the candidate that it chose, so the others are pruned
//! and the saved one shows at any width and pixel density.

use super::context::{Context, INERT, Usage};
use super::element::Verdict;
use super::tag::{Attribute, Tag};
use crate::Result;

/// A `<picture>` whose `<img>` is still to come.
pub struct Picture {
    missing_mark: usize,
    /// The first `<source>` that has saved candidates.
    saved: Vec<Candidate>,
}

impl Picture {
    pub fn new(context: &Context) -> Self {
        Self { missing_mark: context.missing_mark(), saved: Vec::new() }
    }
}

#[derive(Clone)]
struct Candidate {
    url: String,
    descriptor: String,
}

pub fn source(
    context: &Context,
    tag: &mut Tag,
    picture: Option<&mut Picture>,
    settled: &mut Vec<Attribute>,
) -> Result<Verdict> {
    let Some(srcset) = tag.take("srcset") else { return Ok(Verdict::Keep) };
    let saved = saved_candidates(context, &srcset)?;
    if saved.is_empty() {
        return Ok(Verdict::Remove);
    }
    settled.push(to_attribute(&saved));
    if let Some(picture) = picture.filter(|picture| picture.saved.is_empty()) {
        picture.saved = saved;
    }
    Ok(Verdict::Keep)
}

pub fn image(
    context: &Context,
    tag: &mut Tag,
    picture: Option<Picture>,
    settled: &mut Vec<Attribute>,
) -> Result<Verdict> {
    let picture = picture.unwrap_or_else(|| Picture::new(context));
    let mut candidates = saved_candidates(context, &tag.take("srcset").unwrap_or_default())?;
    let reference = tag.take("src");
    let mut src =
        reference.as_ref().map(|src| context.resource(src, Usage::Image)).transpose()?.flatten();
    src = src.filter(|src| !src.starts_with('#'));
    if src.as_ref().is_none_or(String::is_empty) && candidates.is_empty() {
        candidates = picture.saved;
    }
    if src.as_ref().is_some_and(|src| !src.is_empty()) || !candidates.is_empty() {
        context.forget_missing_since(picture.missing_mark);
    }
    // `src` counts as the 1x candidate, so a denser picture in it would be drawn too large.
    let is_plain = |one: &&Candidate| one.descriptor == "1x" || !one.descriptor.ends_with('x');
    let src = src
        .or_else(|| candidates.iter().find(is_plain).map(|one| one.url.clone()))
        .or_else(|| (candidates.is_empty() && reference.is_some()).then(|| INERT.to_owned()));
    settled.extend(src.map(|src| Attribute::new("src", src)));
    if !candidates.is_empty() {
        settled.push(to_attribute(&candidates));
    }
    Ok(Verdict::Keep)
}

fn to_attribute(candidates: &[Candidate]) -> Attribute {
    let written = candidates.iter().map(|one| format!("{} {}", one.url, one.descriptor));
    let written: Vec<_> = written.map(|one| one.trim_end().to_owned()).collect();
    Attribute::new("srcset", written.join(", "))
}

/// <https://html.spec.whatwg.org/#parse-a-srcset-attribute>
fn saved_candidates(context: &Context, mut srcset: &str) -> Result<Vec<Candidate>> {
    let is_space = |c: char| c.is_ascii_whitespace();
    let mut saved = Vec::new();
    loop {
        srcset = srcset.trim_start_matches(|c| is_space(c) || c == ',');
        if srcset.is_empty() {
            return Ok(saved);
        }
        let (reference, rest) = srcset.split_once(is_space).unwrap_or((srcset, ""));
        let (descriptor, rest) = if reference.ends_with(',') {
            ("", rest)
        } else {
            rest.split_once(',').unwrap_or((rest, ""))
        };
        srcset = rest;
        let descriptor = descriptor.split_ascii_whitespace().next().unwrap_or_default();
        let is_valid = descriptor.chars().all(|c| c.is_ascii_digit() || ".wx".contains(c));
        let url = context.resource(reference.trim_end_matches(','), Usage::Image)?;
        if let Some(url) =
            url.filter(|url| is_valid && !url.starts_with('#') && !url.ends_with(','))
        {
            saved.push(Candidate { url, descriptor: descriptor.to_owned() });
        }
    }
}
