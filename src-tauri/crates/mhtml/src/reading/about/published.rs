//! The day on which a page was published. Each source is a line in one of the two tables of signs.

use chrono::{Datelike, NaiveDate};

use super::evidence::{self, Candidate, Sign};
use super::hints::Hints;
use super::labels::{self, Label};
use super::places::{self, Place, Spot};
use super::stated::Stated;
use super::{bylines, dates};
use crate::reading::names::Words;
use crate::reading::text::words;

/// The names of `meta` elements that state the day, and those that may as well state today's.
const SURE_TAGS: &str = "article:published_time og:article:published_time datepublished \
    citation_publication_date citation_date dc.date.issued dcterms.issued parsely-pub-date \
    sailthru.date pubdate publishdate publish-date publish_date publication_date";
const VAGUE_TAGS: &str = "date dc.date dcterms.date";
/// Any other tag with one of these in its name counts as vague too.
const PARTS_OF_TAGS: [&str; 5] = ["publish", "pubdate", "release", "creat", "publication"];
const PUBLISHED: Words = Words::new("published publish publication pubdate posted created");
const CHANGED: Words = Words::new("updated modified update edited");
/// A text with more words than this beside its day is a sentence that mentions one.
const MOST_WORDS: usize = 12;
const MOST_WORDS_BEFORE_STOP: usize = 5;
/// So many shown days are weighed.
const MOST_SHOWN: usize = 64;

/// What a page says for programs.
struct Sources {
    linked: Option<NaiveDate>,
    sure: Option<NaiveDate>,
    vague: Vec<NaiveDate>,
    path: String,
    in_address: Option<NaiveDate>,
}

type OfDay = Sign<fn(&Sources, NaiveDate) -> bool>;

const OF_DAY: &[OfDay] = &[
    ("in JSON-LD", 18, |it, day| it.linked == Some(day)),
    ("in a sure tag", 18, |it, day| it.sure == Some(day)),
    ("in a vague tag", 11, |it, day| it.vague.contains(&day)),
    ("in the address", 11, |it, day| it.in_address == Some(day)),
    ("its month in the address", 4, |it, day| {
        it.path.contains(&format!("/{}/{:02}/", day.year(), day.month()))
    }),
];

/// A day that the page shows.
struct Shown<'a> {
    spot: &'a Spot<'a>,
    day: NaiveDate,
    label: Option<Label>,
    is_listed: bool,
    opens_thread: bool,
    is_only: bool,
}

type OfShown = Sign<fn(&Shown) -> bool>;

const OF_SHOWN: &[OfShown] = &[
    ("above the title", 9, |it| it.spot.place == Place::Above),
    ("under the title", 11, |it| it.spot.place == Place::Under),
    ("near the title", 6, |it| it.spot.place == Place::Near),
    ("in the article", 4, |it| it.spot.place == Place::InArticle),
    ("marked as a time", 4, |it| it.spot.node.is_element()),
    ("named as published", 6, |it| {
        PUBLISHED.has_any(&it.spot.names) || it.spot.node.has("pubdate")
    }),
    ("named as changed", -8, |it| {
        CHANGED.has_any(&it.spot.names) && !PUBLISHED.has_any(&it.spot.names)
    }),
    ("labelled as written", 6, |it| it.label == Some(Label::Written)),
    ("labelled as changed", -12, |it| it.label == Some(Label::Changed)),
    ("labelled as other", -6, |it| it.label == Some(Label::Other)),
    ("one of a list", -5, |it| it.is_listed),
    ("opens a thread", 11, |it| it.opens_thread),
    ("only day", 2, |it| it.is_only),
];

/// `saved` is the day on which the archive was made. Nothing was published after it.
pub fn day(
    stated: &Stated,
    path: &str,
    spots: &[Spot],
    hints: Hints,
    saved: Option<NaiveDate>,
) -> Option<NaiveDate> {
    let (sources, shown) = (Sources::of(stated, path), shown_days(spots, hints));
    let for_programs = [sources.linked, sources.sure, sources.in_address].into_iter().flatten();
    let days =
        for_programs.chain(sources.vague.iter().copied()).chain(shown.iter().map(|it| it.day));
    // The page may be a day ahead, in its own time zone.
    let latest = saved.and_then(|saved| saved.succ_opt()).unwrap_or(NaiveDate::MAX);
    let candidate = |day: NaiveDate| {
        let own = shown.iter().filter(|it| it.day == day);
        let as_shown = own.map(|it| evidence::points(OF_SHOWN, |test| test(it))).max();
        let points =
            evidence::points(OF_DAY, |test| test(&sources, day)) + as_shown.unwrap_or(0).max(0);
        Candidate { value: day, points }
    };
    evidence::best(days.filter(|day| *day <= latest).map(candidate).collect())
}

impl Sources {
    fn of(stated: &Stated, path: &str) -> Self {
        let day_in = |text: &str| dates::day_in(text).or_else(|| dates::day_in_figures(text));
        let is_vague = |name: &str| {
            let is_listed = |tags: &str| tags.split(' ').any(|tag| tag == name);
            !is_listed(SURE_TAGS)
                && (is_listed(VAGUE_TAGS) || PARTS_OF_TAGS.iter().any(|part| name.contains(part)))
        };
        let vague = stated.every_meta().filter(|(name, _)| is_vague(name));
        Self {
            linked: stated.linked("datePublished").iter().find_map(|text| day_in(text)),
            sure: stated.metas(SURE_TAGS).find_map(|text| day_in(&text)),
            vague: vague.filter_map(|(_, text)| day_in(text)).take(MOST_SHOWN).collect(),
            path: path.to_owned(),
            in_address: day_in(&path[..path.floor_char_boundary(dates::LONGEST)]),
        }
    }
}

/// The day of a spot, and the label that the spot itself has before it.
fn day_at(spot: &Spot) -> Option<(NaiveDate, Option<Label>)> {
    let node = spot.node;
    if node.is_element() && !bylines::is_time(node, &spot.names) {
        return None;
    }
    let text = if node.is_element() { words(&node.raw_text()) } else { words(node.as_text()?) };
    let label = || labels::last_in(text.split(char::is_numeric).next().unwrap_or_default());
    if node.is_element() {
        return Some((bylines::stated_day(node).or_else(|| dates::day_in(&text))?, label()));
    }
    let day = dates::day_in(&text)?;
    let count = text.split(' ').filter(|one| one.contains(char::is_alphabetic)).count();
    let is_sentence = count > MOST_WORDS
        || (count > MOST_WORDS_BEFORE_STOP && text.ends_with('.') && label().is_none());
    // A link or a stress in a paragraph is a short text too.
    let is_in_prose = node
        .ancestors()
        .find(|one| crate::markup::is_block(one.kind()))
        .is_some_and(|block| matches!(block.kind(), "p" | "li") && !labels::is_small(block));
    (!is_sentence && !is_in_prose).then(|| (day, label()))
}

fn shown_days<'a>(spots: &'a [Spot], hints: Hints) -> Vec<Shown<'a>> {
    let found = spots.iter().filter_map(|spot| Some((spot, day_at(spot)?)));
    let found: Vec<_> = found.take(MOST_SHOWN).collect();
    let listed = places::listed_shapes(found.iter().map(|(spot, (day, _))| (*spot, *day)));
    let is_only = found.iter().all(|(_, (day, _))| *day == found[0].1.0);
    let mut awaits_first_post = hints.forum;
    let shown = found.iter().map(|&(spot, (day, label))| {
        let label = label.or_else(|| labels::before_date(spot.node));
        let is_of_post = spot.place != Place::Above && label.is_none_or(|it| it == Label::Written);
        let opens_thread = is_of_post && std::mem::take(&mut awaits_first_post);
        Shown { spot, day, label, is_listed: listed.contains(&spot.shape), opens_thread, is_only }
    });
    shown.collect()
}
