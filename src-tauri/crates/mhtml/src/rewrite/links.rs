//! Links: to a saved page, within the page, or to the outside.

use url::Url;

use super::context::Context;
use super::policy::{Aim, Placement};
use super::verdict::Verdict;
use crate::Result;
use crate::markup::{Attribute, Tag};
use crate::resolve::address::{self, LONGEST_REAL_BASE};
use crate::resolve::{Target, link};

/// A link that still looks like one, and goes nowhere.
pub const DEAD_END: &str = "#not-saved";

/// Whether [`rewrite`] would have no reason to change this `href`, as it stands in the source.
pub fn can_stay(context: &Context, href: &str) -> bool {
    context.rewriter.policy.leaves_links_to_browser()
        && context.rewriter.resolver.is_surely_outside(href)
}

pub fn rewrite(
    context: &Context,
    tag: &mut Tag,
    base_target: Option<&str>,
    settled: &mut Vec<Attribute>,
) -> Result<Verdict> {
    let own_target = tag.take("target");
    let target = own_target.as_deref().or(base_target);
    let frame = target.filter(|name| {
        !["", "_self", "_blank", "_new"].iter().any(|plain| name.eq_ignore_ascii_case(plain))
    });
    let (mut stays_in_page, is_download) = (false, tag.get("download").is_some());
    let hrefs: Vec<_> = tag.attributes.extract_if(.., |one| one.key() == "href").collect();
    for Attribute { name, value } in hrefs {
        let href = destination(context, &address::clean(&value), frame, is_download, settled)?;
        stays_in_page = href.starts_with('#');
        settled.push(Attribute { name, value: href });
    }
    if context.rewriter.policy.leaves_links_to_browser() {
        let kept = if stays_in_page { base_target.map(|_| "_self") } else { own_target.as_deref() };
        settled.extend(kept.map(|target| Attribute::new("target", target)));
    }
    Ok(Verdict::Keep)
}

fn destination(
    context: &Context,
    reference: &str,
    frame: Option<&str>,
    is_download: bool,
    settled: &mut Vec<Attribute>,
) -> Result<String> {
    if reference.is_empty() || reference.starts_with('#') {
        return Ok(format!("#{}", reference.trim_start_matches('#')));
    }
    let rewriter = context.rewriter;
    let (part, fragment) = match context.resolve(reference) {
        Target::SameDocument(fragment) => return Ok(fragment),
        Target::Part { part, fragment } => (part, fragment),
        Target::Unsaved(url) => {
            let unusual = url.as_str().len().saturating_sub(reference.len() + LONGEST_REAL_BASE);
            rewriter.count_copy(unusual as u64)?;
            return Ok(outside(context, url));
        }
        Target::Invalid => return Ok(DEAD_END.to_owned()),
    };
    let is_page = rewriter.contents.format(part).is_page() && !is_download;
    let aim = if is_page { Aim::Page(frame) } else { Aim::File(frame) };
    let saved = match rewriter.policy.place_link(part, aim) {
        Placement::Url(url) => Some(url),
        Placement::Inline if is_page && context.is_behind_link => None,
        Placement::Inline => {
            let name = if is_page { None } else { rewriter.policy.download_name(part) };
            settled.extend(name.map(|name| Attribute::new("download", name)));
            context.inline_url(part, true)?
        }
        Placement::Omitted => None,
    };
    Ok(match (saved, rewriter.resolver.location(part)) {
        (Some(url), _) => url + &fragment,
        (None, Some(original)) if let Ok(url) = original.join(&fragment) => outside(context, url),
        (None, _) => DEAD_END.to_owned(),
    })
}

fn outside(context: &Context, url: Url) -> String {
    match link::vet(url) {
        Ok(url) => context.rewriter.policy.outside_link(url),
        Err(refused) => {
            if matches!(refused.scheme(), "javascript" | "vbscript") {
                context.note_script();
            }
            DEAD_END.to_owned()
        }
    }
}
