//! The body of an article: its paragraphs, and all that stands among them. In the body a block stays
//! unless there is evidence against it. After the body's end and beside it, it needs evidence to stay.

use rustc_hash::{FxHashMap, FxHashSet};

use super::census::Census;
use super::measure::{MOSTLY_LINKS, Sum, share};
use super::selection::{DOUBT, Selection};
use crate::document::{Content, Reason};
use crate::reading::names::Word;

/// In letters. Once so much is kept of the blocks that lie in the same kinds of element, all their prose is.
const ENOUGH_ALIKE: f32 = 1500.0;
/// A page has a body if this share of what is kept is paragraphs of one kind. A shop's front has none.
const LEAST_SHARE: f32 = 0.25;
/// The marked pages often stop half way down a longer text, so there the model's doubt counts for nothing.
const LONG: f32 = 20_000.0;
/// The chances that a block needs in a box of its own in the body, and in a teaser or after the body's end.
const CHANCE_IN_BOX: f32 = 0.15;
const CHANCE_APART: f32 = 0.5;
/// The chance that a block needs if the page says the same elsewhere.
const CHANCE_OF_REPEAT: f32 = 0.7;

/// A body with this share of the page's text has no box of its own that could tell its end.
const WHOLE_PAGE: f32 = 0.9;

/// Where a region lies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Outside,
    /// In the body, with only lists, tables and other parts of a text around it.
    InText,
    /// In the body, in a box that may be an advert or a teaser.
    InBox,
    /// In the body, in a small box that is mostly a way to another page.
    InTeaser,
}

struct Body {
    /// The path of its paragraphs, and the first and the last of them.
    path: Word,
    first: usize,
    last: usize,
    size: f32,
    /// The innermost region that holds them all.
    region: usize,
    places: Vec<Place>,
}

fn is_teaser(sum: &Sum) -> bool {
    const LARGEST: f32 = 600.0;
    const LEAST_LINKS: f32 = 0.3;
    sum.size < LARGEST && sum.link_share() > LEAST_LINKS
}

fn is_part_of_text(kind: &str) -> bool {
    matches!(
        kind,
        "ul" | "ol"
            | "li"
            | "dl"
            | "dt"
            | "dd"
            | "blockquote"
            | "details"
            | "summary"
            | "p"
            | "pre"
            | "table"
            | "tbody"
            | "tr"
            | "td"
            | "span"
            | "font"
            | "b"
            | "strong"
            | "i"
            | "em"
            | "center"
    )
}

impl Body {
    fn of(selection: &Selection) -> Option<Self> {
        let census = selection.census;
        let kept = || (0..census.blocks.len()).filter(|at| selection.kept[*at]);
        let mut prose = FxHashMap::<Word, f32>::default();
        kept().for_each(|at| {
            *prose.entry(census.home(at).path).or_default() += census.measures[at].sum.prose
        });
        let (path, size) =
            prose.into_iter().max_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))?;
        if share(size, kept().map(|at| selection.size(at)).sum()) < LEAST_SHARE {
            return None;
        }
        let paragraphs: Vec<_> = kept().filter(|at| census.home(*at).path == path).collect();
        let (first, last) = (*paragraphs.first()?, *paragraphs.last()?);
        let boxes: FxHashSet<_> = paragraphs.iter().map(|at| census.box_of(*at)).collect();
        let region = census.shared_by(census.box_of(first), census.box_of(last));
        let of_page = if region == 0 { Place::InText } else { Place::Outside };
        let places = census.inherit(of_page, |at, around| {
            let kind = census.node(at).kind();
            let is_wrapper =
                census.regions[at].sum.blocks <= 1.0 && !matches!(kind, "aside" | "figure");
            match around {
                _ if at == region || boxes.contains(&at) => Place::InText,
                Place::InText | Place::InBox
                    if !is_wrapper
                        && !is_part_of_text(kind)
                        && is_teaser(&census.regions[at].sum) =>
                {
                    Place::InTeaser
                }
                Place::InText if !is_wrapper && !is_part_of_text(kind) => Place::InBox,
                place => *place,
            }
        });
        Some(Self { path, first, last, size, region, places })
    }

    /// Whether a block between the first and the last paragraph belongs to the text.
    fn includes(&self, selection: &Selection, at: usize) -> bool {
        let (census, measure) = (selection.census, &selection.census.measures[at]);
        let is_sure = self.places[census.homes[at]] == Place::InText || self.size > LONG;
        if self.is_marked(selection, at) {
            // The ingredients of a recipe have boxes to tick.
            measure.is_option && selection.reasons[census.homes[at]] == Some(Reason::Controls)
        } else if is_film_or_caption(census, at) {
            self.places[census.homes[at]] != Place::Outside && census.copies(at) == 1.0
        } else if measure.sum.link_share() > MOSTLY_LINKS {
            // A link that comes more than once leads to the next page or back to the top.
            is_sure
                && census.copies(at) == 1.0
                && (self.size > LONG || selection.chances[at] >= DOUBT)
        } else {
            // A few words that are set apart from the paragraphs are a label, such as that of an advert.
            let is_label = !measure.is_prose()
                && !measure.ends_sentence()
                && measure.sum.headings == 0.0
                && census.blocks[at].containers.is_empty()
                && census.home(at).path != self.path
                && self.size <= LONG;
            let least = if is_label { DOUBT } else { CHANCE_IN_BOX };
            (is_sure && !is_label) || is_code_or_table(census, at) || selection.chances[at] >= least
        }
    }

    /// Whether a block after the last paragraph goes on with the text, which has come as far as `previous`.
    fn goes_on(&self, selection: &Selection, at: usize, previous: usize) -> bool {
        let (census, measure) = (selection.census, &selection.census.measures[at]);
        let place = self.places[census.homes[at]];
        if place == Place::Outside
            || self.is_marked(selection, at)
            || measure.sum.link_share() > MOSTLY_LINKS
        {
            return false;
        }
        let is_bounded = census.regions[self.region].sum.size < WHOLE_PAGE * census.page().size;
        let is_like_previous = census.home(at).path == census.home(previous).path;
        let is_in_list = !census.blocks[at].containers.is_empty();
        census.home(at).path == self.path
            || is_like_previous
            || is_code_or_table(census, at)
            || selection.chances[at] >= DOUBT
            || (place == Place::InText && is_bounded && (is_in_list || measure.ends_sentence()))
    }

    fn is_marked(&self, selection: &Selection, at: usize) -> bool {
        let reason = |block: usize| selection.reasons[selection.census.homes[block]];
        reason(at) != reason(self.first)
    }

    /// Whether a block between the title and the first paragraph opens the text, as a summary or a box of facts does.
    fn opens(&self, selection: &Selection, at: usize) -> bool {
        let (census, measure) = (selection.census, &selection.census.measures[at]);
        let is_inside = self.places[census.homes[at]] != Place::Outside;
        let is_text = measure.is_prose() || !census.blocks[at].containers.is_empty();
        let is_subtitle =
            measure.sum.headings > 0.0 && census.title.is_some_and(|title| title + 1 == at);
        if is_subtitle {
            return !self.is_marked(selection, at) && measure.sum.linked == 0.0;
        }
        let is_likely =
            is_text && measure.sum.link_share() <= MOSTLY_LINKS && selection.chances[at] >= DOUBT;
        let is_paragraph = census.home(at).path == self.path && measure.ends_sentence();
        let is_facts = is_code_or_table(census, at) && selection.chances[at] >= CHANCE_IN_BOX;
        !self.is_marked(selection, at) && (is_likely || (is_inside && (is_paragraph || is_facts)))
    }

    /// Whether a block is neither one of the paragraphs, nor in an entry, a cell or a quote among them.
    /// Those may well say the same as another.
    fn is_apart(&self, census: &Census, at: usize) -> bool {
        let mut around = census.around(census.homes[at]).take_while(|one| *one != self.region);
        let is_in_entry = around.any(|one| {
            matches!(
                census.node(one).kind(),
                "li" | "dl" | "td" | "blockquote" | "details" | "section"
            )
        });
        self.places[census.homes[at]] != Place::InText
            || (census.home(at).path != self.path && !is_in_entry)
    }

    /// Whether a block beside the paragraphs is a notice that comes again and again, or an entry of their contents.
    fn is_repeat(&self, selection: &Selection, at: usize, headings: &FxHashSet<Word>) -> bool {
        let (census, measure) = (selection.census, &selection.census.measures[at]);
        let is_entry =
            at < self.first && measure.sum.headings == 0.0 && headings.contains(&measure.print);
        let is_notice = measure.is_prose() && census.copies(at) > 1.0 && at > self.first;
        self.is_apart(census, at)
            && selection.chances[at] < CHANCE_OF_REPEAT
            && !is_code_or_table(census, at)
            && (is_entry || is_notice)
    }

    /// Whether a block after the text's end stays.
    fn keeps_after_end(&self, selection: &Selection, at: usize) -> bool {
        let census = selection.census;
        let named = |block: usize| selection.named[census.homes[block]];
        let is_of_site = named(at) != named(self.first)
            && matches!(
                named(at),
                Some(Reason::Related | Reason::Comments | Reason::Footer | Reason::Sidebar)
            );
        let is_text = census.measures[at].sum.sentences > 0.0
            && census.measures[at].is_prose()
            && census.measures[at].sum.links == 0.0;
        match self.places[census.homes[at]] {
            Place::Outside if is_of_site => false,
            Place::InText if !self.is_marked(selection, at) => {
                let is_entry =
                    census.measures[at].is_prose() && !census.blocks[at].containers.is_empty();
                selection.kept[at] || (is_entry && selection.chances[at] >= CHANCE_IN_BOX)
            }
            _ if is_text && !self.is_marked(selection, at) => selection.kept[at],
            _ => selection.chances[at] >= CHANCE_APART,
        }
    }
}

/// The picture of a caption may have left no trace, if it was never saved.
fn is_film_or_caption(census: &Census, block: usize) -> bool {
    matches!(census.node(census.homes[block]).kind(), "iframe" | "video" | "audio" | "figcaption")
}

fn is_code_or_table(census: &Census, block: usize) -> bool {
    matches!(census.blocks[block].content, Content::Code { .. } | Content::Table(_))
        || census.measures[block].formulas > 0.0
}

/// Returns whether the page has a body.
pub fn keep(selection: &mut Selection) -> bool {
    keep_alike(selection);
    let (census, Some(body)) = (selection.census, Body::of(selection)) else { return false };
    let has_words = |at: &usize| !census.measures[*at].is_wordless();
    for at in (census.title.unwrap_or(body.first)..body.first).filter(has_words) {
        selection.kept[at] |= body.opens(selection, at);
    }
    for at in (body.first..body.last).filter(has_words) {
        selection.kept[at] = match body.places[census.homes[at]] {
            Place::InTeaser if !is_code_or_table(census, at) && body.size <= LONG => {
                selection.chances[at] >= CHANCE_APART
            }
            _ => selection.kept[at] || body.includes(selection, at),
        };
    }
    let (mut end, mut has_ended) = (body.last, false);
    for at in (body.last + 1..census.blocks.len()).filter(has_words) {
        // A heading stays or goes with what follows it.
        let is_heading = census.measures[at].sum.headings > 0.0;
        let goes_on = !has_ended && !is_heading && body.goes_on(selection, at, end);
        selection.kept[at] = goes_on || body.keeps_after_end(selection, at);
        if selection.kept[at] && !has_ended {
            end = at;
        } else if !is_heading {
            has_ended = true;
        }
    }
    let headings =
        census.measures.iter().filter(|one| one.sum.headings > 0.0).map(|one| one.print).collect();
    let mut said = FxHashSet::default();
    for (at, measure) in census.measures.iter().enumerate() {
        selection.kept[at] &= !body.is_repeat(selection, at, &headings);
        // A summary or a caption may come once more, for another width of the window or for a gallery.
        let is_said = selection.kept[at] && measure.is_prose() && !said.insert(measure.print);
        selection.kept[at] &= !is_said
            || !body.is_apart(census, at)
            || is_code_or_table(census, at)
            || body.size > LONG;
    }
    true
}

fn keep_alike(selection: &mut Selection) {
    let (census, mut alike) = (selection.census, FxHashMap::<Word, f32>::default());
    for at in (0..selection.kept.len()).filter(|at| selection.kept[*at]) {
        *alike.entry(census.home(at).path).or_default() += selection.size(at);
    }
    for at in 0..selection.kept.len() {
        let is_text = census.measures[at].is_prose()
            || matches!(census.blocks[at].content, Content::Code { .. });
        let is_alike = alike.get(&census.home(at).path).is_some_and(|size| *size >= ENOUGH_ALIKE);
        selection.kept[at] |= is_text && is_alike && !selection.is_marked(at);
    }
}

/// A question with one answer has no boxes that repeat, and so is not found to be a thread.
pub fn keep_lone_answer(selection: &mut Selection) {
    let census = selection.census;
    let last =
        (0..census.blocks.len()).rfind(|at| selection.kept[*at] && census.measures[*at].is_prose());
    let Some((title, last)) = census.title.zip(last) else { return };
    let around = census.shared_by(census.homes[title], census.homes[last]);
    for at in title..census.regions[around].blocks.end {
        selection.kept[at] |= match selection.reasons[census.homes[at]] {
            Some(Reason::Comments) => census.measures[at].ends_sentence(),
            Some(Reason::Byline) => at < last && !census.measures[at].is_wordless(),
            _ => false,
        };
    }
}
