//! Responsive images. A browser saves only the candidate that it chose, so the others are pruned
//! and the saved one shows at any width and pixel density.

use super::context::{Context, INERT};
use super::policy::Usage;
use super::verdict::Verdict;
use crate::Result;
use crate::markup::{Attribute, Tag};
use crate::producer::lazy;
use crate::resolve::srcset;

/// A candidate of a `srcset` may have a width and a height.
const MOST_DESCRIPTORS: usize = 2;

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
    load_lazy(context, tag);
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
    load_lazy(context, tag);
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

fn load_lazy(context: &Context, tag: &mut Tag) {
    lazy::load(tag, context.rewriter.contents, |reference| context.resolve(reference));
}

fn to_attribute(candidates: &[Candidate]) -> Attribute {
    let written = candidates.iter().map(|one| format!("{} {}", one.url, one.descriptor));
    let written: Vec<_> = written.map(|one| one.trim_end().to_owned()).collect();
    Attribute::new("srcset", written.join(", "))
}

fn saved_candidates(context: &Context, srcset: &str) -> Result<Vec<Candidate>> {
    let mut saved = Vec::new();
    for (reference, descriptors) in srcset::split(srcset) {
        let Some(descriptor) = valid_descriptor(descriptors) else { continue };
        // Written again, the URL has to be one candidate's whole address.
        let is_one_word = |url: &String| {
            !url.is_empty()
                && !url.starts_with(['#', ','])
                && !url.ends_with(',')
                && !url.contains(is_space)
        };
        let url = context.resource(reference, Usage::Image)?.filter(is_one_word);
        saved.extend(url.map(|url| Candidate { url, descriptor: descriptor.to_owned() }));
    }
    Ok(saved)
}

fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}

/// The width or density, which may be empty; `None` if a browser would drop the candidate.
fn valid_descriptor(descriptors: &str) -> Option<&str> {
    let has_unit = |word: &str, unit: char| {
        let is_digit = |c: char| c.is_ascii_digit() || (c == '.' && unit == 'x');
        word.strip_suffix(unit).is_some_and(|n| n.chars().all(is_digit) && n.parse::<f64>().is_ok())
    };
    match descriptors.split_ascii_whitespace().take(MOST_DESCRIPTORS + 1).collect::<Vec<_>>()[..] {
        [] => Some(""),
        [one] if has_unit(one, 'w') || has_unit(one, 'x') => Some(one),
        [width, height] if has_unit(width, 'w') && has_unit(height, 'h') => Some(width),
        _ => None,
    }
}
