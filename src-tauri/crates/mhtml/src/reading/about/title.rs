//! A page's real title: its headline, without the name of the site that a tab adds to it.

use super::site_names::{self, SiteNames, letters_of};
use super::stated::Stated;
use crate::markup::{NodeRef, is_heading};
use crate::reading::text::words;

/// In bytes of text, and of the tree.
const LONGEST: usize = 400;
const HEAVIEST_HEADING: usize = 64 << 10;
/// So many headings are looked at, and as many top ones besides.
const MOST_HEADINGS: usize = 64;
/// With more top headings than this, they are those of sections or of boxes in a side bar.
const MOST_TOPS: usize = 2;
/// These may end a heading without being a part of what it says.
const ORNAMENTS: [char; 9] = ['¶', '\u{200B}', ' ', '-', '–', '—', '_', '=', '~'];

/// The headings of a page, and the boxes that call themselves a title.
pub fn headings(root: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    let mut headings = Vec::new();
    for node in root.descendants() {
        let is_named_so = || {
            let names = [node.get("class"), node.get("id")];
            names
                .into_iter()
                .flatten()
                .any(|name| ["title", "Title", "headline"].iter().any(|it| name.contains(it)))
        };
        let room = match node.kind() {
            "h1" => 2 * MOST_HEADINGS,
            kind if is_heading(kind) || is_named_so() => MOST_HEADINGS,
            _ => 0,
        };
        if headings.len() < room
            && (1..=LONGEST).contains(&node.text_size())
            && node.weight() < HEAVIEST_HEADING
        {
            headings.push(node);
        }
    }
    headings
}

/// The words of a heading, without a link to itself such as `¶`.
fn headline(heading: NodeRef) -> String {
    let pieces = heading.descendants().filter_map(|one| match one.kind() {
        "br" | "div" | "p" => Some(" "),
        _ if one.parent().is_some_and(|it| !matches!(it.kind(), "title" | "button")) => {
            one.as_text()
        }
        _ => None,
    });
    words(&pieces.collect::<String>()).trim_end_matches(ORNAMENTS).to_owned()
}

fn is_all_links(heading: NodeRef) -> bool {
    let linked = heading.descendants().filter(|one| one.kind() == "a").map(NodeRef::text_size);
    linked.sum::<usize>() * 5 >= heading.text_size() * 4
}

/// The text of a tab, without the count of unread messages that an app puts before it.
pub fn without_count(tab: &str) -> String {
    let tab = words(tab);
    let Some((count, rest)) = tab.strip_prefix('(').and_then(|rest| rest.split_once(") ")) else {
        return tab;
    };
    let is_count = count.starts_with(|c: char| c.is_ascii_digit())
        && count.chars().filter(char::is_ascii_digit).count() < 4;
    if is_count { rest.to_owned() } else { tab }
}

/// Learns further names of the site from its logo, and from what the tab has after the title.
pub fn learn_site(site: &mut SiteNames, tab: &str, headings: &[NodeRef], host: &str) {
    let parts = site_names::parts_of(tab);
    for logo in headings.iter().filter(|one| one.kind() == "h1" && site_names::is_logo(**one, host))
    {
        // A logo that is all that the tab has may as well be the page's own title.
        if letters_of(&headline(*logo)) != letters_of(tab) {
            site.add(&headline(*logo));
        }
    }
    if let [_, .., last] = &parts[..]
        && site.is_named_in(&tab[last.clone()])
    {
        site.add(&tab[last.clone()]);
    }
}

/// How well a heading agrees with the titles that the page claims. The earlier field counts for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Agreement {
    is_top: bool,
    is_heading: bool,
    starts_claim: bool,
    letters: usize,
}

fn agreement(
    heading: NodeRef,
    text: &str,
    claims: &[String],
    has_few_tops: bool,
) -> Option<Agreement> {
    let (own, is_top) = (letters_of(text), heading.kind() == "h1");
    let is_most_of = |whole: &str| whole.contains(&own) && own.len() * 2 > whole.len();
    let (mut starts, mut agrees) = (false, false);
    for claim in claims {
        let whole = letters_of(claim);
        let first_part = letters_of(&claim[site_names::parts_of(claim).swap_remove(0)]);
        // A heading that is only a small part of a title is trusted if it is a top one.
        let is_trusted = is_most_of(&whole)
            || (is_top && has_few_tops)
            || (own == first_part && (is_top || is_heading(heading.kind())));
        starts |= is_trusted && whole.starts_with(&own);
        agrees |= (is_top && is_trusted && whole.contains(&own))
            || (is_heading(heading.kind()) && own.contains(&whole) && whole.len() * 2 > own.len());
    }
    let is_heading = is_heading(heading.kind());
    (starts || agrees).then_some(Agreement {
        is_top,
        is_heading,
        starts_claim: starts,
        letters: own.len(),
    })
}

/// The title, and the heading that shows it or stands for it. `tab` is the text of `<title>`.
pub fn find<'a>(
    tab: &str,
    stated: &Stated,
    headings: &[NodeRef<'a>],
    site: &SiteNames,
) -> (Option<String>, Option<NodeRef<'a>>) {
    let is_telling =
        |title: &String| letters_of(title).len() > 1 && title.len() <= LONGEST && !site.has(title);
    let claims =
        stated.linked("headline").into_iter().chain(stated.metas("og:title twitter:title"));
    let claims = claims
        .chain([tab.to_owned()])
        .filter(|title| title.len() <= LONGEST)
        .map(|title| site.cut_from(&title).to_owned());
    let claims: Vec<_> = claims.filter(is_telling).collect();
    let headings = headings.iter().map(|one| (*one, headline(*one)));
    let headings: Vec<_> = headings.filter(|(_, text)| is_telling(text)).collect();
    let tops: Vec<_> = headings.iter().filter(|(heading, _)| heading.kind() == "h1").collect();
    let has_few_tops = tops.len() <= MOST_TOPS;
    let agreeing = headings.iter().rev().filter_map(|(heading, text)| {
        Some((agreement(*heading, text, &claims, has_few_tops)?, *heading, text))
    });
    let best = agreeing.max_by_key(|(agreement, ..)| *agreement);
    // A box that only has a title's name is often a trail or a bar for sharing, so a top heading comes first.
    if let Some((_, heading, text)) = best
        && (is_heading(heading.kind()) || tops.len() != 1)
    {
        return (Some(text.clone()), Some(heading));
    }
    // One that is all links is the site's name or a trail, if there is another.
    let top = tops.iter().find(|(top, _)| !is_all_links(*top)).or(tops.first());
    let top = if has_few_tops { top.copied() } else { None };
    let is_headline = |(heading, _): &&(NodeRef, String)| {
        let is_in_article = heading.ancestors().any(|one| one.kind() == "article");
        tops.len() == 1 && (is_in_article || claims.iter().all(|claim| site.is_named_in(claim)))
    };
    // An app leaves the titles for programs as they were when it loaded, and changes that of its tab.
    let is_in_tab = |claim: &&String| letters_of(tab).contains(&letters_of(claim));
    let claim = claims.iter().find(is_in_tab).or(claims.first());
    // Where all that is claimed is the site's name, a lone second heading is the page's own.
    let seconds: Vec<_> = headings.iter().filter(|(heading, _)| heading.kind() == "h2").collect();
    if let (None, None, [(heading, text)]) = (claim, top, &seconds[..]) {
        return (Some(text.clone()), Some(*heading));
    }
    let title = top.filter(is_headline).map(|(_, text)| text).or(claim);
    (title.cloned(), top.map(|(heading, _)| *heading))
}
