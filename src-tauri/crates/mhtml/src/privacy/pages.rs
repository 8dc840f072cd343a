//! What one page hides: text, fields and frames, and what Office keeps for reviewers.

use super::finding::{FindingKind, Findings};
use crate::markup::{self, Event, EventSink, NodeRef};
use crate::producer::Review;
use crate::reading::conventions::EDIT_NOTICE;
use crate::reading::sight::{Sight, Sighting, sight};
use crate::resolve::{Target, address};
use crate::site::Site;
use crate::style::{SCREEN_WIDTH, Sheets};
use crate::{Limit, Progress, Result};

/// Hidden text with fewer letters is the label of an icon, or a sign.
const FEWEST_LETTERS: usize = 4;
/// So many bytes of a text are enough for a finding.
const LONGEST_TEXT: usize = 2000;

/// Returns the text that the page shows.
pub fn examine_page(
    site: &Site,
    part: usize,
    sheets: &Sheets,
    progress: &Progress,
    findings: &mut Findings,
) -> Result<String> {
    let (mut shown, mut waiting) = (String::new(), vec![(None, 0)]);
    while let Some((html, depth)) = waiting.pop() {
        let (text, framed) = examine(site, part, html, sheets, progress, findings)?;
        shown += &text;
        if site.contents.limits.check(Limit::FrameDepth, depth + 1).is_ok() {
            waiting.extend(framed.into_iter().map(|html| (Some(html), depth + 1)));
        }
    }
    Ok(shown)
}

/// Examines the part, or `html` that stands in it. Also returns the markup of its frames that have no part.
fn examine(
    site: &Site,
    part: usize,
    html: Option<String>,
    sheets: &Sheets,
    progress: &Progress,
    findings: &mut Findings,
) -> Result<(String, Vec<String>)> {
    let events = |out: &mut EventSink| {
        let mut data = None;
        let mut noting = |event: Event| {
            match &event {
                // Those with a condition are Office's markup.
                Event::Comment(text) if !text.starts_with('[') => add_text(text, part, findings),
                Event::Open(tag)
                    if tag.kind == "script"
                        && tag.get("type").is_some_and(|own| own.ends_with("json")) =>
                {
                    data = Some(String::new())
                }
                Event::Text(text)
                    if let Some(data) = data.as_mut().filter(|data| data.len() < LONGEST_TEXT) =>
                {
                    data.push_str(text)
                }
                Event::Close { .. } => add_text(&data.take().unwrap_or_default(), part, findings),
                _ => {}
            }
            out(event)
        };
        match &html {
            Some(html) => markup::parse_str(html, &mut noting),
            None => site.emit(&site.job(progress), part, &mut noting).map(drop),
        }
    };
    let Sighting { tree, facts } = sight(site, part, events, sheets, SCREEN_WIDTH, progress)?;
    let is_shown = |node: NodeRef| facts.sights[node.id as usize] == Sight::Shown;
    let (origin, mut shown) = (site.resolver.origin(&site.contents, part)?, String::new());
    // Where the hidden box and the comment that are being passed end.
    let (mut hidden_until, mut review_until) = (0, 0);
    let mut framed = Vec::new();
    for node in tree.node(1).descendants() {
        if is_shown(node) {
            let value = if is_password(node) { None } else { node.get("value") };
            let text = node.as_text().or(value);
            shown.extend(text.into_iter().flat_map(|text| [text, " "]));
        } else if node.kind() == EDIT_NOTICE {
            hidden_until = node.end();
        } else if node.id >= hidden_until {
            hidden_until = node.end();
            // A window shows the title.
            let is_title =
                |one: NodeRef| one.parent().is_some_and(|parent| parent.kind() == "title");
            add_text(&text_of(node, |one| !is_shown(one) && !is_title(one)), part, findings);
        }
        let kind = match Review::of(node) {
            Some(Review::Comment) => Some(FindingKind::Comment),
            Some(Review::Deleted) => Some(FindingKind::DeletedText),
            _ => None,
        };
        if let Some(kind) = kind
            && node.id >= review_until
        {
            review_until = node.end();
            findings.add(kind, Some(part), &text_of(node, |_| true));
        }
        match (node.kind(), node.get("value"), node.get("src")) {
            ("input", Some(value), _)
                if !value.trim().is_empty()
                    && (is_password(node) || is_hidden_field(node, is_shown(node))) =>
            {
                let name = node
                    .get("name")
                    .or(node.get("id"))
                    .map(|name| format!("{name} = "))
                    .unwrap_or_default();
                findings.add(FindingKind::HiddenField, Some(part), &(name + value));
            }
            ("iframe", _, None) if let Some(html) = node.get("srcdoc") => {
                if is_shown(node) {
                    framed.push(html.to_owned())
                } else {
                    findings.add(FindingKind::HiddenFrame, Some(part), html)
                }
            }
            ("iframe" | "frame", _, Some(source)) if !is_shown(node) => {
                if let Target::Part { part, .. } =
                    site.resolver.resolve(&site.contents, &origin, &address::clean(source))
                {
                    findings.add(FindingKind::HiddenFrame, Some(part), &name_of_part(site, part));
                }
            }
            _ => {}
        }
    }
    Ok((shown, framed))
}

pub fn name_of_part(site: &Site, part: usize) -> String {
    let location = site
        .resolver
        .location(part)
        .filter(|url| url.scheme() != "cid" && !address::is_private(url));
    location.map_or_else(|| site.names.of(part).to_owned(), address::display)
}

fn is_password(field: NodeRef) -> bool {
    field.has_type("password")
}

/// The value of a box to tick is the page's own.
fn is_hidden_field(field: NodeRef, is_shown: bool) -> bool {
    field.has_type("hidden") || !(is_shown || field.has_type("checkbox") || field.has_type("radio"))
}

fn text_of(node: NodeRef, is_wanted: impl Fn(NodeRef) -> bool) -> String {
    let mut text = String::new();
    for piece in node.descendants().filter(|one| is_wanted(*one)).filter_map(NodeRef::as_text) {
        if text.len() > LONGEST_TEXT {
            break;
        }
        text.extend([piece.trim(), if piece.trim().is_empty() { "" } else { " " }]);
    }
    text
}

fn add_text(text: &str, part: usize, findings: &mut Findings) {
    if text.chars().filter(|c| c.is_alphanumeric()).nth(FEWEST_LETTERS - 1).is_some() {
        findings.add(FindingKind::HiddenText, Some(part), text);
    }
}
