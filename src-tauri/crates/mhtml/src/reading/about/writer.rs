//! Who wrote a page. Each source is a line in one of the two tables of signs.

use super::bylines::{self, WriterEvidence};
use super::dates;
use super::evidence::{self, Candidate, Sign};
use super::hints::Hints;
use super::labels::{self, Label};
use super::places::{self, Place, Spot};
use super::site_names::{SiteNames, letters_of};
use super::stated::{MOST_NAMES, Stated};
use crate::markup::{NodeId, NodeRef};
use crate::reading::names::{Words, word};
use crate::reading::text::words;

/// The names of `meta` elements that name the writer, or the account that put the page up.
const TAGS: &str = "article:author og:article:author parsely-author sailthru.author byl author dc.creator dcterms.creator";
/// A program gives these names to a site's first account.
const NOBODY: Words =
    Words::new("admin administrator webmaster user root author unknown anonymous guest");
/// In bytes.
const LONGEST_LIST: usize = 1000;
/// So many shown names are weighed.
const MOST_SHOWN: usize = 64;
/// A name beside a date is at most so many spots away from it.
const REACH_OF_DATE: usize = 6;

/// What a page says for programs.
struct Sources<'a> {
    /// The lists in JSON-LD and in the tags for citations.
    listed: Vec<String>,
    tags: Vec<String>,
    site: &'a SiteNames,
}

type OfName = Sign<fn(&Sources, &str) -> bool>;

const OF_NAME: &[OfName] = &[
    ("in a list", 14, |it, name| it.listed.iter().any(|one| agree(one, name))),
    ("in a tag", 11, |it, name| it.tags.iter().any(|one| agree(one, name))),
    ("looks like a person", 3, |_, name| bylines::looks_like_person(name)),
    ("is an account in a tag", -2, |it, name| {
        it.tags.iter().any(|one| one == name) && name.starts_with(char::is_lowercase)
    }),
    ("is the site", -11, |it, name| it.site.is_named_in(name)),
    ("is nobody", -8, |_, name| name.split(' ').any(|one| NOBODY.has(word(one)))),
];

/// A name that the page shows.
struct Shown<'a> {
    spot: &'a Spot<'a>,
    name: String,
    evidence: WriterEvidence,
    follows_lead: bool,
    label: Option<Label>,
    is_beside_date: bool,
    is_listed: bool,
    opens_thread: bool,
}

type OfShown = Sign<fn(&Shown) -> bool>;

const OF_SHOWN: &[OfShown] = &[
    ("above the title", 2, |it| it.spot.place == Place::Above),
    ("under the title", 5, |it| it.spot.place == Place::Under),
    ("near the title", 3, |it| it.spot.place == Place::Near),
    ("in the article", 1, |it| it.spot.place == Place::InArticle),
    ("surely named", 7, |it| it.evidence == WriterEvidence::Sure),
    ("likely named", 5, |it| it.evidence == WriterEvidence::Likely),
    ("links to a profile", 3, |it| it.evidence == WriterEvidence::Weak),
    ("follows a lead", 5, |it| it.follows_lead),
    ("is a whole byline", 4, |it| {
        it.follows_lead && it.spot.place == Place::Under && bylines::looks_like_person(&it.name)
    }),
    ("labelled as written", 4, |it| it.label == Some(Label::Written)),
    ("labelled as changed", -4, |it| it.label == Some(Label::Changed) && !it.follows_lead),
    ("labelled as other", -12, |it| it.label == Some(Label::Other)),
    ("beside a date", 2, |it| it.is_beside_date),
    ("one of a list", -4, |it| it.is_listed),
    ("opens a thread", 11, |it| it.opens_thread),
];

/// Whether one has all words of the other, as a list of names has those of its first.
fn agree(first: &str, second: &str) -> bool {
    let has_all = |whole: &str, part: &str| {
        let own: Vec<_> = whole.split([' ', ',', ';']).map(letters_of).collect();
        part.split([' ', ',', ';']).map(letters_of).all(|one| one.is_empty() || own.contains(&one))
    };
    has_all(first, second) || has_all(second, first)
}

/// The name, and the nodes that show it as that of the writer.
pub fn author(
    stated: &Stated,
    spots: &[Spot],
    hints: Hints,
    site: &SiteNames,
) -> Option<(String, Vec<NodeId>)> {
    let (sources, shown) = (Sources::of(stated, site), shown_names(spots, hints));
    let weighed: Vec<_> =
        shown.iter().map(|it| (it, evidence::points(OF_SHOWN, |test| test(it)))).collect();
    let candidate = |name: String, as_shown: Option<i32>| {
        let points =
            evidence::points(OF_NAME, |test| test(&sources, &name)) + as_shown.unwrap_or(0);
        Candidate { value: name, points }
    };
    let for_programs = [&sources.listed, &sources.tags].into_iter().flatten().map(|name| {
        let own = weighed.iter().filter(|(it, _)| agree(&it.name, name));
        candidate(name.clone(), own.map(|(_, points)| *points.max(&0)).max())
    });
    let for_readers = weighed.iter().map(|(it, points)| candidate(it.name.clone(), Some(*points)));
    let best = evidence::best(for_programs.chain(for_readers).collect())?;
    // A tag or an element often has only the first of several writers.
    let mut whole = shown.iter().filter(|it| it.name == best).map(|it| with_fellows(it, &shown));
    let nodes =
        shown.iter().filter(|it| agree(&it.name, &best)).map(|it| it.spot.node.id).collect();
    Some((whole.next().unwrap_or(best), nodes))
}

/// A name with the others that stand beside it in the same way.
fn with_fellows(first: &Shown, all: &[Shown]) -> String {
    let card = labels::card_of(first.spot.node);
    let is_fellow = |it: &&Shown| {
        it.spot.shape == first.spot.shape
            && it.evidence == first.evidence
            && it.evidence != WriterEvidence::None
            && it.label == first.label
            && card.holds(it.spot.node)
            && bylines::looks_like_person(&it.name)
    };
    let mut names = vec![first.name.as_str()];
    for fellow in all.iter().filter(is_fellow) {
        if !names.iter().any(|name| agree(name, &fellow.name)) {
            names.push(&fellow.name);
        }
    }
    names.join("; ")
}

impl<'a> Sources<'a> {
    fn of(stated: &Stated, site: &'a SiteNames) -> Self {
        let lists =
            [stated.linked("author"), stated.all("citation_author").take(MOST_NAMES).collect()];
        let listed = lists.into_iter().map(|names| names.join("; "));
        let is_list =
            |list: &String| (1..=LONGEST_LIST).contains(&list.len()) && !list.contains("://");
        let names = |texts: Vec<String>| -> Vec<String> {
            texts
                .iter()
                .filter_map(|text| bylines::as_stated_name(text))
                .map(str::to_owned)
                .collect()
        };
        let mut tags: Vec<_> = stated.metas(TAGS).collect();
        if stated.all("twitter:label1").any(|label| bylines::after_lead(&label) == Some("")) {
            tags.extend(stated.all("twitter:data1").next());
        }
        Self { listed: listed.filter(is_list).collect(), tags: names(tags), site }
    }
}

/// Whether the text before a node in its card ends with a word such as "By".
fn follows_lead(node: NodeRef) -> bool {
    let text = words(labels::texts_before(node).next().unwrap_or_default());
    text.rsplit(' ').next().is_some_and(|last| bylines::after_lead(last) == Some(""))
}

/// The name at a spot, how surely its element is a writer's, and whether a word such as "By" leads to it.
fn name_at(spot: &Spot) -> Option<(String, WriterEvidence, bool)> {
    let node = spot.node;
    let Some(text) = node.as_text() else {
        let evidence = bylines::writer_evidence(node, &spot.names);
        if evidence == WriterEvidence::None {
            return None;
        }
        let has_lead = bylines::after_lead(&words(&node.raw_text())).is_some();
        return Some((bylines::name_in(node, |_| true)?, evidence, has_lead || follows_lead(node)));
    };
    let text = words(text);
    // The lead may also follow a date, as in "3 May 2021 by Ada Reed".
    let after_date = || {
        let mut starts = text.match_indices(' ').map(|(at, _)| text.split_at(at + 1));
        starts.find(|(start, rest)| {
            bylines::after_lead(rest).is_some() && dates::day_in(start).is_some()
        })
    };
    let has_digit = text.bytes().any(|byte| byte.is_ascii_digit());
    let from_lead = if bylines::after_lead(&text).is_some() {
        Some(text.as_str())
    } else if has_digit {
        after_date().map(|(_, rest)| rest)
    } else {
        None
    };
    let name = match from_lead {
        Some(text) => bylines::as_name(text)?,
        None if follows_lead(node) => bylines::as_name(&text)?,
        None => return None,
    };
    // "By then it was dark" is no byline.
    let is_near = matches!(spot.place, Place::Above | Place::Under);
    let is_name = bylines::looks_like_person(&name) || (is_near && !name.contains(' '));
    is_name.then_some((name, WriterEvidence::None, true))
}

fn shown_names<'a>(spots: &'a [Spot], hints: Hints) -> Vec<Shown<'a>> {
    let found = spots.iter().enumerate().filter_map(|(at, spot)| Some((at, name_at(spot)?)));
    let found: Vec<_> = found.take(MOST_SHOWN).collect();
    let listed = places::listed_shapes(found.iter().map(|(at, (name, ..))| (&spots[*at], name)));
    let is_date = |spot: &Spot| {
        spot.node.has("datetime")
            || spot.node.as_text().is_some_and(|text| dates::day_in(&words(text)).is_some())
    };
    let mut awaits_first_post = true;
    let shown = found.into_iter().map(|(at, (name, evidence, follows_lead))| {
        let spot = &spots[at];
        let first_text = spot.node.descendants().find(|one| {
            one.as_text()
                .is_some_and(|text| text.contains(name.split(' ').next().unwrap_or_default()))
        });
        let label = labels::before_name(first_text.unwrap_or(spot.node));
        let beside = &spots[at.saturating_sub(REACH_OF_DATE)..spots.len().min(at + REACH_OF_DATE)];
        let is_beside_date = beside.iter().any(is_date);
        // A card that says "asked" or "posted" before a date and a link to a member signs a post on any site.
        let is_signature =
            label == Some(Label::Written) && is_beside_date && evidence == WriterEvidence::Weak;
        let is_in_forum = hints.forum
            && evidence != WriterEvidence::None
            && label.is_none_or(|it| it == Label::Written);
        let is_of_post = spot.place != Place::Above && (is_in_forum || is_signature);
        Shown {
            spot,
            name,
            evidence,
            follows_lead,
            label,
            is_beside_date,
            is_listed: listed.contains(&spot.shape),
            opens_thread: is_of_post && std::mem::take(&mut awaits_first_post),
        }
    });
    shown.collect()
}
