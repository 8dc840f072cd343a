//! A highlight is found again at its own place, and never at another.

use std::ops::Range;

use mhtml::Archive;
use mhtml::notes::{Passage, SearchedText};

use crate::dice::Dice;

/// The words that are marked, with a `|` between stretches, after the number of bytes before them.
fn found_in(text: &str, passage: &Passage) -> Option<(usize, String)> {
    let ranges = SearchedText::new(text).find(&[passage]).remove(0);
    Some((
        ranges.first()?.start,
        ranges.iter().map(|range| &text[range.clone()]).collect::<Vec<_>>().join("|"),
    ))
}

/// The last of the places that `words` has in `text`.
fn passage_of(text: &str, words: &str, is_of_same_file: bool) -> Passage {
    let start = text.rfind(words).unwrap();
    let mut passage = SearchedText::new(text).passage(start..start + words.len()).unwrap();
    passage.is_of_same_file = is_of_same_file;
    passage
}

#[test]
fn another_view_may_space_it_otherwise_and_lack_a_piece() {
    let page = "Menu\nThe pond lies east of the mill.\nAdvert\nIts level is read from a painted post.\nFooter";
    let passage =
        passage_of(page, "east of the mill.\nAdvert\nIts level is read from a painted", true);
    let reader = "The pond lies east of the  mill. Its level is read from a painted post.";
    assert_eq!(
        found_in(reader, &passage),
        Some((14, "east of the  mill.|Its level is read from a painted".into()))
    );
}

#[test]
fn a_repeat_never_stands_in_for_a_passage_that_is_gone() {
    let rows =
        ["Monday: the level is high today.", "Tuesday: the level is high today.", "Friday: dry."];
    let passage = passage_of(&rows.join("\n"), "level is high", false);
    assert_eq!(found_in(&format!("Sunday: ice.\n{}", rows.join("\n")), &passage).unwrap().0, 59);
    assert_eq!(found_in(&[rows[0], rows[2]].join("\n"), &passage), None);
}

#[test]
fn changed_words_are_not_found_in_another_save() {
    let page =
        "The warden says that a day ticket for the mill pond costs 20 euros from the first of May.";
    let passage =
        passage_of(page, "a day ticket for the mill pond costs 20 euros from the first", false);
    assert_eq!(found_in(&page.replace("20", "90"), &passage), None);
}

#[test]
fn in_a_text_that_only_repeats_itself_the_position_tells() {
    let page = "Newt. ".repeat(500);
    let passage = SearchedText::new(&page).passage(1200..1204).unwrap();
    assert_eq!(found_in(&page, &passage), Some((1200, "Newt".into())));
}

#[test]
fn the_quote_of_another_program_needs_some_of_its_context() {
    let mut passage = Passage::default();
    (passage.quote.prefix, passage.quote.exact) = ("The weir lies ".into(), "east".into());
    assert_eq!(found_in("The pond lies east. The weir lies east.", &passage).unwrap().0, 34);
    assert_eq!(found_in("It is the least of the ponds.", &passage), None);
}

impl Dice {
    /// Whole words, from one to `most`. Short runs are the likeliest, since they repeat.
    fn words(&mut self, starts: &[usize], most: usize) -> Range<usize> {
        let (first, longest) = (self.below(starts.len() - 1), 1 + self.below(most));
        starts[first]..starts[(first + 1 + self.below(longest)).min(starts.len() - 1)]
    }
}

#[derive(Debug, Default)]
struct Tally {
    picked: usize,
    repeated: usize,
    at_own_place: usize,
    untouched: usize,
    found_after_edits: usize,
    on_other_words: usize,
}

/// Picks `count` passages, and then cuts, replaces and adds runs of the text's own words.
fn try_text(text: &str, count: usize, dice: &mut Dice, tally: &mut Tally) {
    let is_start = |(at, c): &(usize, char)| {
        !c.is_whitespace()
            && (*c >= '\u{3040}' || *at == 0 || text[..*at].ends_with(char::is_whitespace))
    };
    let starts: Vec<_> =
        text.char_indices().filter(is_start).map(|(at, _)| at).chain([text.len()]).collect();
    let searched = SearchedText::new(text);
    let picked: Vec<_> = (0..count).map(|_| dice.words(&starts, 30)).collect();
    let (mut passages, picked): (Vec<_>, Vec<_>) = picked
        .into_iter()
        .filter_map(|range| {
            let passage = searched.passage(range.clone())?;
            let start = range.start + text[range].find(&passage.quote.exact)?;
            let own = start..start + passage.quote.exact.len();
            Some((passage, own))
        })
        .unzip();
    let found = searched.find(&passages.iter().collect::<Vec<_>>());
    tally.picked += picked.len();
    tally.repeated += passages.iter().filter(|passage| passage.least_fit > Some(0)).count();
    tally.at_own_place +=
        found.iter().zip(&picked).filter(|(found, own)| found[..] == [(*own).clone()]).count();

    let mut edits: Vec<_> = (0..2 + starts.len() / 400)
        .map(|_| (dice.words(&starts, 40), dice.words(&starts, 40), dice.below(3)))
        .collect();
    edits.sort_by_key(|(place, ..)| place.start);
    // For each byte of the edited text, the one that it was.
    let (mut edited, mut origins, mut copied) = (String::new(), Vec::new(), 0);
    for (place, other, kind) in edits.into_iter().chain([(text.len()..text.len(), 0..0, 0)]) {
        if place.start < copied {
            continue;
        }
        let added = if kind == 0 { "" } else { &text[other] };
        edited.extend([&text[copied..place.start], added]);
        origins.extend((copied..place.start).map(Some).chain(added.bytes().map(|_| None)));
        copied = if kind == 1 { place.start } else { place.end };
    }
    passages.iter_mut().for_each(|passage| passage.is_of_same_file = false);
    for (found, own) in
        SearchedText::new(&edited).find(&passages.iter().collect::<Vec<_>>()).iter().zip(picked)
    {
        let start = origins.iter().position(|origin| *origin == Some(own.start));
        let whole = start.map(|start| start..start + own.len());
        let is_whole = |range: &Range<usize>| {
            origins
                .get(range.clone())
                .is_some_and(|all| all.iter().copied().eq(own.clone().map(Some)))
        };
        let untouched = whole.filter(is_whole);
        // An edit can put the very words back that it has cut out of the passage.
        let is_own = |range: &Range<usize>| {
            origins[range.clone()].iter().flatten().any(|origin| own.contains(origin))
        };
        tally.untouched += usize::from(untouched.is_some());
        tally.found_after_edits += usize::from(untouched.is_some_and(|range| found[..] == [range]));
        tally.on_other_words += usize::from(!found.iter().all(is_own));
    }
}

#[track_caller]
fn assert_good(tally: &Tally, least: usize) {
    println!("{tally:?}");
    assert!(tally.picked >= least && tally.repeated >= least / 10, "{tally:?}");
    assert_eq!((tally.at_own_place, tally.on_other_words), (tally.picked, 0), "{tally:?}");
    assert!(100 * tally.found_after_edits >= 95 * tally.untouched, "{tally:?}");
}

#[test]
fn passages_outlive_random_edits() {
    let (mut dice, mut tally) = (Dice(7), Tally::default());
    let words: Vec<_> =
        "the a pond mill newt weir level is lies high low east of and reads 池 水 Reply Share"
            .split(' ')
            .collect();
    for _ in 0..10 {
        let text: String = (0..3000)
            .flat_map(|_| {
                [words[dice.below(words.len())], if dice.below(12) == 0 { "\n" } else { " " }]
            })
            .collect();
        try_text(&text, 50, &mut dice, &mut tally);
    }
    assert_good(&tally, 500);
}

#[test]
#[ignore = "`make corpus` runs it, with a path on each line of ARCHIVES"]
fn passages_of_real_pages_outlive_random_edits() {
    const PASSAGES: usize = 1000;
    let (mut dice, mut tally) = (Dice(7), Tally::default());
    let text_of = |path| {
        let archive = Archive::open(path).unwrap();
        let texts = archive
            .sections()
            .unwrap()
            .into_iter()
            .map(|one| archive.part(one.part).unwrap().findable_text().unwrap());
        texts.collect::<Vec<_>>().join("\n")
    };
    let texts: Vec<_> = std::env::var("ARCHIVES")
        .unwrap()
        .lines()
        .map(text_of)
        .filter(|text| text.len() > 500)
        .collect();
    texts
        .iter()
        .for_each(|text| try_text(text, PASSAGES.div_ceil(texts.len()), &mut dice, &mut tally));
    assert_good(&tally, PASSAGES);
}
