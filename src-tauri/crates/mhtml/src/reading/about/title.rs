//! A page's real title: its headline, without the name of the site that a tab adds to it.

use super::stated::Stated;
use crate::markup::NodeRef;
use crate::reading::text::words;

const SEPARATORS: [&str; 9] = [" | ", " - ", " – ", " — ", " · ", " :: ", " » ", " • ", "｜"];
/// In bytes of text.
pub const LONGEST: usize = 400;

/// Only the letters and digits, in lower case.
pub fn letters_of(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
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
    words(&pieces.collect::<String>()).trim_end_matches(['¶', '\u{200B}', ' ']).to_owned()
}

fn is_all_links(heading: NodeRef) -> bool {
    let linked = heading.descendants().filter(|one| one.kind() == "a").map(NodeRef::text_size);
    linked.sum::<usize>() * 5 >= heading.text_size() * 4
}

/// `names` are those of the site, folded.
fn without_site(title: &str, names: &[String]) -> String {
    let is_site = |part: &str| names.contains(&letters_of(part));
    let cuts = SEPARATORS.iter().flat_map(|mark| {
        let last = title.rsplit_once(mark).filter(|(_, end)| is_site(end)).map(|(start, _)| start);
        last.or(title.split_once(mark).filter(|(start, _)| is_site(start)).map(|(_, end)| end))
    });
    cuts.max_by_key(|rest| rest.len()).unwrap_or(title).to_owned()
}

/// The title, and the heading that shows it or stands for it. `tab` is the text of `<title>`.
pub fn find<'a>(
    tab: &str,
    stated: &Stated,
    headings: &[NodeRef<'a>],
    site_names: &[String],
) -> (Option<String>, Option<NodeRef<'a>>) {
    let is_telling = |title: &String| {
        let own = letters_of(title);
        own.len() > 1 && title.len() <= LONGEST && !site_names.contains(&own)
    };
    let claims =
        stated.linked("headline").into_iter().chain(stated.metas("og:title twitter:title"));
    let claims: Vec<_> = claims
        .chain([words(tab)])
        .map(|title| without_site(&title, site_names))
        .filter(is_telling)
        .collect();
    let folded_claims: Vec<_> = claims.iter().map(|claim| letters_of(claim)).collect();
    let headings: Vec<_> = headings
        .iter()
        .map(|one| (*one, headline(*one)))
        .filter(|(_, text)| is_telling(text))
        .collect();
    // A heading that is only the start or the end of a title is trusted if it is a top one.
    let agreement = |(heading, text): &(NodeRef, String)| {
        let (own, is_top) = (letters_of(text), heading.kind() == "h1");
        let starts = folded_claims
            .iter()
            .any(|claim| claim.starts_with(&own) && (is_top || own.len() * 2 > claim.len()));
        let agrees = |claim: &String| {
            (is_top && claim.contains(&own)) || (own.contains(claim) && claim.len() * 2 > own.len())
        };
        (starts || folded_claims.iter().any(agrees)).then_some((is_top, starts, own.len()))
    };
    let agreeing = headings.iter().rev().filter(|one| agreement(one).is_some());
    if let Some((heading, text)) = agreeing.max_by_key(|one| agreement(one)) {
        return (Some(text.clone()), Some(*heading));
    }
    let tops: Vec<_> = headings.iter().filter(|(heading, _)| heading.kind() == "h1").collect();
    // Some sites give each box in their side bar such a heading.
    let is_few = tops.len() < 3;
    // One that is all links is the site's name or a trail, if there is another.
    let top = tops.iter().find(|(top, _)| !is_all_links(*top)).or(tops.first());
    let top = if is_few { top.copied() } else { None };
    let is_headline = |(heading, _): &&(NodeRef, String)| {
        tops.len() == 1
            && (claims.is_empty() || heading.ancestors().any(|one| one.kind() == "article"))
    };
    // An app leaves the titles for programs as they were when it loaded, and changes that of its tab.
    let is_in_tab = |claim: &&String| letters_of(tab).contains(&letters_of(claim));
    let claim = claims.iter().find(is_in_tab).or(claims.first());
    let title = top.filter(is_headline).map(|(_, text)| text).or(claim);
    (title.cloned(), top.map(|(heading, _)| *heading))
}
