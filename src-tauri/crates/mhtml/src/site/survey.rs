//! Finds out how parts are used, where their type, base or charset depends on it.
//!
//! It costs a pass over the pages, so it runs only if something depends on it.

use crate::archive::{Contents, Format, Syntax};
use crate::producer::{PageUse, Producer};
use crate::resolve::Resolver;
use crate::rewrite::{Aim, Placement, Policy, Rewriter, Usage};
use crate::{Error, Progress, Result};

struct Nowhere;

impl Policy for Nowhere {
    fn place(&self, _: usize, _: Usage) -> Placement {
        Placement::Omitted
    }

    fn place_link(&self, _: usize, _: Aim) -> Placement {
        Placement::Omitted
    }

    fn page_use(&self) -> PageUse {
        PageUse::Content
    }
}

pub fn settle_usage(contents: &Contents, resolver: &Resolver, progress: &Progress) -> Result<()> {
    let root = contents.root;
    let others = || (0..contents.len()).filter(|part| *part != root);
    let is_markup =
        |part: &usize| contents.format(*part).is_page() || contents.format(*part) == Format::CSS;
    let has_uncertain = others().any(|part| contents.facts[part].is_uncertain);
    // A page whose type is in doubt is read only once its use has shown it to be one.
    let is_frame =
        |part: &usize| contents.format(*part).is_page() && !contents.facts[*part].is_uncertain;
    let frames: Vec<usize> = others().filter(is_frame).collect();
    let depends_on_user = |part: usize| {
        contents.format(part).syntax == Syntax::Css || resolver.own_base(contents, part).is_none()
    };
    let has_dependent = !frames.is_empty() && others().filter(is_markup).any(depends_on_user);
    if !contents.has_root_page() || !(has_uncertain || has_dependent) {
        return Ok(());
    }

    // A part that no other page claims belongs to the root, which is often the largest by far.
    let mut level = if has_uncertain { vec![root] } else { Vec::new() };
    level.extend(frames);
    let mut is_queued = vec![false; contents.len()];
    let mut is_claimed = is_queued.clone();
    level.iter().for_each(|part| is_queued[*part] = true);
    is_claimed[root] = true;
    while !level.is_empty() {
        for (user, part, usage) in
            uses_in(contents, resolver, &std::mem::take(&mut level), progress)?
        {
            if user == part || std::mem::replace(&mut is_claimed[part], true) {
                continue;
            }
            contents.facts[part].referrer.get_or_init(|| user);
            let is_plain = contents.mime_part(part).declared_type == "text/plain";
            match (contents.facts[part].is_uncertain, usage) {
                (true, Usage::Style) => contents.settle_format(part, Format::CSS),
                (true, Usage::Frame) if !is_plain => contents.settle_format(part, Format::HTML),
                _ => {}
            }
            // Only an uncertain part gains from looking into style sheets.
            if has_uncertain && !std::mem::replace(&mut is_queued[part], true) {
                level.push(part);
            }
        }
    }
    Ok(())
}

/// Each frame and style sheet that `users` refer to: the user, the part, and what for.
fn uses_in(
    contents: &Contents,
    resolver: &Resolver,
    users: &[usize],
    progress: &Progress,
) -> Result<Vec<(usize, usize, Usage)>> {
    let rewriter = Rewriter::new(contents, resolver, &Producer::Verbatim, &Nowhere, progress);
    let mut uses = Vec::new();
    for user in users {
        let findings = match rewriter.write_part(*user, &mut |_| Ok(())) {
            // That is for an export to report, and no reason not to list the parts.
            Err(Error::Limit { .. }) => continue,
            other => other?,
        };
        uses.extend(findings.uses.into_iter().map(|(part, usage)| (*user, part, usage)));
    }
    Ok(uses)
}
