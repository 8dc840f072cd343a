//! What a page holds twice and says once: the clones of a carousel's slides, the copy of a header that
//! stays in sight, and a picture's alternative text that is the name beside it.

use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::page::landmarks::controls::{self, mentions};
use crate::reading::visibility::walk::Visit;
use crate::style::{Concealment, Style};

/// The original is among so many siblings on each side, or among so many first nodes of one of them.
const SIBLINGS: usize = 64;
const FIRST_NODES: usize = 4;
/// So many boxes may lie around a copy.
const WRAPPERS: usize = 3;
/// In nodes.
const LARGEST_COPY: u32 = 1000;
/// In bytes of text.
const LONGEST_BAR: usize = 200;
/// So many originals are tried, since each costs a look at its style.
const MOST_ORIGINALS: usize = 4;
/// A picture's name is one of so many texts on each side, within so many nodes.
const TEXTS_NEAR_PICTURE: usize = 3;
const NODES_NEAR_PICTURE: u32 = 48;

/// Of two elements with the same content, the one that ranks higher is the copy.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Original,
    KeptFromScreenReaders,
    Floating,
    Clone,
}

fn rank(node: NodeRef, style: &Style) -> Rank {
    if style.is_in_line() && !style.is_overlaid && node.kind() == "span" {
        Rank::Original
    } else if node
        .get("class")
        .is_some_and(|class| conventions::CLONE_SUBSTRINGS.iter().any(|it| class.contains(it)))
    {
        Rank::Clone
    } else if style.is_fixed
        || (style.is_overlaid && mentions(node, conventions::STICKY_SUBSTRINGS))
    {
        Rank::Floating
    } else if node.get("aria-hidden") == Some("true") {
        Rank::KeptFromScreenReaders
    } else {
        Rank::Original
    }
}

fn letters(node: NodeRef<'_>) -> impl Iterator<Item = char> {
    node.descendants()
        .filter_map(NodeRef::as_text)
        .flat_map(str::chars)
        .filter(|c| !c.is_whitespace())
}

fn pictures(node: NodeRef<'_>) -> impl Iterator<Item = &str> {
    node.descendants().filter(|one| one.kind() == "img").filter_map(|one| one.get("src"))
}

/// Whether an element only repeats one beside it that shows.
pub fn is_copy(visit: Visit, page: &Page) -> bool {
    let node = visit.node;
    if node.node_count() < 2
        || node.node_count() > LARGEST_COPY
        || node.is_open()
        || matches!(node.kind(), "tr" | "td" | "th" | "svg")
    {
        return false;
    }
    if is_cut_copy(visit, page) || is_summary_bar(visit, page) {
        return true;
    }
    let own = rank(node, &visit.styled.own);
    // Stars, digits and signs are repeated on purpose.
    let has_words = || letters(node).filter(|c| c.is_alphabetic()).nth(1).is_some();
    if own == Rank::Original
        || !(has_words() || (own == Rank::Clone && pictures(node).next().is_some()))
    {
        return false;
    }
    let wrappers =
        node.ancestors().take(WRAPPERS).take_while(|one| one.text_size() == node.text_size());
    let siblings = [node].into_iter().chain(wrappers).flat_map(|one| {
        one.earlier_siblings().take(SIBLINGS).chain(one.later_siblings().take(SIBLINGS))
    });
    let is_same = |other: &NodeRef| {
        other.is_element()
            && other.text_size() == node.text_size()
            && other.node_count() <= LARGEST_COPY
            && letters(*other).eq(letters(node))
            && pictures(*other).eq(pictures(node))
    };
    let twins = siblings.filter_map(|one| one.descendants().take(FIRST_NODES).find(is_same));
    let is_original =
        |twin: NodeRef| visit.look_at(twin, page).is_some_and(|style| rank(twin, &style) < own);
    twins.take(MOST_ORIGINALS).any(is_original)
}

/// Whether an element has the start of a text, all of which is folded right after it.
fn is_cut_copy(visit: Visit, page: &Page) -> bool {
    let whole =
        if controls::ends_with_ellipsis(visit.node) { visit.node.element_after() } else { None };
    let is_whole = |whole: NodeRef| {
        let mut own = letters(whole).filter(|c| c.is_alphanumeric());
        whole.text_size() > visit.node.text_size()
            && letters(visit.node).filter(|c| c.is_alphanumeric()).all(|c| own.next() == Some(c))
    };
    let is_folded = |style: Style| style.concealment == Some(Concealment::Removed);
    whole.is_some_and(|whole| {
        letters(visit.node).any(char::is_alphanumeric)
            && is_whole(whole)
            && visit.look_at(whole, page).is_some_and(is_folded)
    })
}

/// Whether a bar stays in sight, and has nothing but a few texts of the page near it.
fn is_summary_bar(visit: Visit, page: &Page) -> bool {
    let bar = visit.node;
    let is_marked =
        || bar.get("aria-hidden") == Some("true") || mentions(bar, conventions::STICKY_SUBSTRINGS);
    if !visit.styled.own.is_fixed || !is_marked() || !(1..=LONGEST_BAR).contains(&bar.text_size()) {
        return false;
    }
    let is_text = |one: &NodeRef| one.as_text().is_some() && one.text_size() > 0;
    let near = bar.id.saturating_sub(LARGEST_COPY)..bar.tree.len().min(bar.end() + LARGEST_COPY);
    let others = near.map(|id| bar.tree.node(id)).filter(|one| !bar.holds(*one)).filter(is_text);
    let is_original = |text: NodeRef| {
        let may_be_copy = text.ancestors().any(|one| {
            one.get("aria-hidden") == Some("true") || mentions(one, conventions::STICKY_SUBSTRINGS)
        });
        !may_be_copy && visit.look_at(text, page).is_some()
    };
    bar.descendants().filter(is_text).all(|own| {
        let twins = others.clone().filter(|other| {
            other.text_size() == own.text_size() && letters(*other).eq(letters(own))
        });
        twins.take(MOST_ORIGINALS).any(is_original)
    })
}

/// Whether a picture's alternative text adds nothing: a text beside it says the same, or a program guessed it.
pub fn is_alt_needless(visit: Visit, alt: &str, page: &Page) -> bool {
    if conventions::MACHINE_ALT_PREFIXES.iter().any(|start| alt.starts_with(start)) {
        return true;
    }
    let picture = visit.node;
    let whole: String = alt.split_whitespace().collect();
    let bare = without_words_for_picture(alt);
    let text_at = |id| {
        Some(picture.tree.node(id)).filter(|one| one.as_text().is_some() && one.text_size() > 0)
    };
    let later =
        (picture.id..picture.tree.len().min(picture.id + NODES_NEAR_PICTURE)).filter_map(text_at);
    let earlier =
        (picture.id.saturating_sub(NODES_NEAR_PICTURE)..picture.id).rev().filter_map(text_at);
    let texts = later.take(TEXTS_NEAR_PICTURE).chain(earlier.take(TEXTS_NEAR_PICTURE));
    // The same word in another cell or another item is about something else.
    let item = picture.ancestors().find(|one| one.text_size() > 0 || one.kind() == "td");
    texts.filter(|text| item.is_some_and(|item| item.holds(*text))).any(|text| {
        let says = |name: NodeRef, alt: &str| {
            name.text_size() == alt.len() && letters(name).eq(alt.chars())
        };
        let mut names = [text].into_iter().chain(text.parent());
        names.any(|name| says(name, &whole) || says(name, &bare))
            && visit.look_at(text, page).is_some()
    })
}

/// `Photo of Ann Lee` gives `AnnLee`.
fn without_words_for_picture(alt: &str) -> String {
    let is_filler = |word: &&str| {
        conventions::WORDS_FOR_PICTURE
            .iter()
            .any(|own| own.eq_ignore_ascii_case(word.trim_end_matches(':')))
    };
    let mut words: Vec<_> = alt.split_whitespace().skip_while(is_filler).collect();
    while words.pop_if(|last| is_filler(last)).is_some() {}
    let name = words.concat();
    name.trim_end_matches("'s").trim_end_matches("’s").to_owned()
}
