//! The numbers by which the first forest judges a block.

use super::census::Census;
use super::facts::{Before, Facts, Inherited};
use super::feature_list::{Feature, Listing};
use super::items::List;
use super::measure::{Measure, Sum, share};
use super::text_box;
use crate::document::{Block, Container, Content, Reason, Visibility};
use crate::reading::names::Word;

/// The distance to something that the page lacks.
pub const FAR: f32 = 1e6;
/// A block is in a paragraph if one of so many regions around it is a `p`.
const BOXES_OF_PARAGRAPH: usize = 4;
/// These are the regions that [`Facts::levels`] gives.
pub const LEVELS: [&str; 4] = ["box", "wider box", "widest box", "section"];

/// In the order in which [`Features::add`] gives them.
pub const LISTING: Listing = Listing::EMPTY
    .with(&["text"], OF_TEXT)
    .with(&["place"], OF_PLACE)
    .with(&["block before", "block after"], OF_NEIGHBOUR)
    .with(&["box of prose"], text_box::FEATURES)
    .with(&["blocks of its path"], OF_PATH)
    .with(&["around it"], OF_SURROUNDINGS)
    .with(&LEVELS, OF_REGION)
    .with(&["page"], OF_PAGE);

/// The block that is being judged.
struct Subject<'a> {
    facts: &'a Facts<'a>,
    census: &'a Census<'a>,
    at: usize,
    block: &'a Block,
    measure: &'a Measure,
    before: &'a Before,
    around: &'a Inherited,
    page: Sum,
}

type OfBlock = Feature<fn(&Subject) -> f32>;
type OfIndex = Feature<fn(&Facts, usize) -> f32>;
type OfSums = Feature<fn(&Sum, &Sum) -> f32>;
type OfPage = Feature<fn(&Facts) -> f32>;

const OF_TEXT: &[OfBlock] = &[
    ("size", |it| it.measure.sum.size),
    ("size without links", |it| it.measure.sum.size - it.measure.sum.linked),
    ("share of links", |it| it.measure.sum.link_share()),
    ("links", |it| it.measure.sum.links),
    ("has price", |it| it.measure.sum.prices),
    ("share of digits", |it| it.share_of_text(it.measure.digits)),
    ("share of capitals", |it| it.share_of_text(it.measure.capitals)),
    ("share of links to places", |it| it.share_of_text(it.measure.linked_within)),
    ("share of bold", |it| it.share_of_text(it.measure.emphasised[0])),
    ("share of italic", |it| it.share_of_text(it.measure.emphasised[1])),
    ("stops", |it| it.measure.stops),
    ("line breaks", |it| it.measure.breaks),
    ("last character", |it| number_of_ending(it.measure.last)),
    ("kind of block", |it| number_of_kind(&it.block.content)),
    ("depth in lists", |it| {
        it.block.containers.iter().filter(|one| matches!(one, Container::Item { .. })).count()
            as f32
    }),
    ("is in paragraph", |it| {
        let mut around = it.census.around(it.census.homes[it.at]).take(BOXES_OF_PARAGRAPH);
        around.any(|one| it.census.node(one).kind() == "p").into()
    }),
    ("is folded", |it| (it.block.visibility != Visibility::Shown).into()),
    ("is in control", |it| it.census.home(it.at).is_control.into()),
    ("has day", |it| it.measure.has_day.into()),
    ("copies", |it| it.census.copies(it.at)),
    ("earlier copies", |it| it.before.copies),
    ("share of words in title", |it| {
        let is_in_title = |word: &&Word| it.facts.title_words.binary_search(word).is_ok();
        let words = &it.measure.words;
        share(words.iter().filter(is_in_title).count() as f32, words.len() as f32)
    }),
    ("wording", |it| it.facts.wording[it.at]),
    ("starts with link", |it| it.measure.linked_ends[0].into()),
    ("ends with link", |it| it.measure.linked_ends[1].into()),
    ("breaks off", |it| it.measure.breaks_off.into()),
    ("share of symbols", |it| it.share_of_text(it.measure.symbols)),
    ("share of stops", |it| it.share_of_text(it.measure.stops)),
    ("is moment", |it| it.measure.sum.moments),
    ("is loose text", |it| (it.census.home(it.at).sum.blocks > 1.0).into()),
    ("is in quote", |it| {
        it.block.containers.iter().any(|one| matches!(one, Container::Quote { .. })).into()
    }),
    ("follows picture", |it| {
        it.at.checked_sub(1).map_or(0.0, |at| it.census.measures[at].sum.pictures)
    }),
];

const OF_PLACE: &[OfBlock] = &[
    ("share of text before", |it| share(it.census.before[it.at].size, it.page.size)),
    ("share of prose before", |it| share(it.census.before[it.at].prose, it.page.prose)),
    ("prose from here on", |it| it.page.prose - it.census.before[it.at].prose),
    ("blocks since title", |it| it.blocks_since(it.census.title)),
    ("prose since title", |it| {
        it.census
            .title
            .map_or(-FAR, |title| it.census.before[it.at].prose - it.census.before[title].prose)
    }),
    ("blocks since described", |it| it.blocks_since(it.census.described)),
    ("wording of heading", |it| it.before.heading.map_or(0.0, |at| it.facts.wording[at])),
    ("blocks since heading", |it| it.before.heading.map_or(FAR, |at| (it.at - at) as f32)),
    ("heading is link", |it| it.of_heading(|at| it.census.measures[at].sum.linked_headings)),
    ("size of heading", |it| it.of_heading(|at| it.census.measures[at].sum.size)),
    ("level of heading", |it| it.of_heading(|at| number_of_kind(&it.census.blocks[at].content))),
    ("prose since heading", |it| {
        it.of_heading(|at| it.census.before[it.at].prose - it.census.before[at].prose)
    }),
    ("blocks since prose", |it| it.before.prose.map_or(FAR, |at| (it.at - at) as f32)),
    ("blocks to prose", |it| it.facts.next_prose[it.at].map_or(FAR, |at| (at - it.at) as f32)),
    ("comments since title", |it| it.before.comments),
    ("endings since title", |it| it.before.endings),
];

const OF_NEIGHBOUR: &[OfIndex] = &[
    ("size", |facts, block| facts.census.measures[block].sum.size),
    ("share of links", |facts, block| facts.census.measures[block].sum.link_share()),
    ("wording", |facts, block| facts.wording[block]),
    ("kind of block", |facts, block| number_of_kind(&facts.census.blocks[block].content)),
];

/// These are of all blocks with the same names around them.
const OF_PATH: &[OfSums] = &[
    ("blocks", |alike, _| alike.blocks),
    ("mean size", |alike, _| share(alike.size, alike.blocks)),
    ("share of prose", |alike, page| share(alike.prose, page.prose)),
    ("share of links", |alike, _| alike.link_share()),
    ("share of sentences", |alike, _| share(alike.sentences, alike.size)),
];

const OF_SURROUNDINGS: &[OfBlock] = &[
    ("share of prose in main", |it| it.prose_in("main")),
    ("share of prose in article", |it| it.prose_in("article")),
    ("share of prose in nav", |it| it.prose_in("nav")),
    ("share of prose in header", |it| it.prose_in("header")),
    ("share of prose in footer", |it| it.prose_in("footer")),
    ("share of prose in aside", |it| it.prose_in("aside")),
    ("share of prose in form", |it| it.prose_in("form")),
    ("share of prose in dialog", |it| it.prose_in("dialog")),
    ("share of prose in figure", |it| it.prose_in("figure")),
    ("weight of names", |it| it.around.names.sum),
    ("least weight of names", |it| it.around.names.least),
    ("greatest weight of names", |it| it.around.names.greatest),
    ("weight of near names", |it| it.around.names.near),
    ("named reason", |it| number_of_reason(it.facts.reasons[it.census.homes[it.at]])),
    ("depth in section", |it| it.around.depth),
    ("is hidden from screen readers", |it| it.around.is_unspoken.into()),
    ("share of prose with title", |it| it.census.prose_share(it.around.with_title)),
    ("share of text with title", |it| it.text_in(it.around.with_title)),
    ("share of text with described", |it| {
        if it.census.described.is_some() { it.text_in(it.around.with_described) } else { -1.0 }
    }),
    ("share of prose around section", |it| {
        it.census.prose_share(it.census.regions[it.around.section].parent)
    }),
    ("is in post", |it| it.around.post.is_some().into()),
    ("items of list", |it| it.of_list(|list| list.items.len() as f32)),
    ("share of text in list", |it| it.of_list(|list| share(list.sum.size, it.page.size))),
    ("share of items with price", |it| {
        it.of_list(|list| share(list.priced as f32, list.items.len() as f32))
    }),
];

const OF_REGION: &[OfIndex] = &[
    ("size", |facts, at| sum_of(facts, at).size),
    ("mean size", |facts, at| share(sum_of(facts, at).size, sum_of(facts, at).blocks)),
    ("share of links", |facts, at| sum_of(facts, at).link_share()),
    ("share of prose", |facts, at| facts.census.prose_share(at)),
    ("share of headings", |facts, at| share(sum_of(facts, at).headings, sum_of(facts, at).blocks)),
    ("mean wording", |facts, at| share(facts.region_wording[at], sum_of(facts, at).size)),
    ("siblings of its shape", |facts, at| {
        let wrapper = &facts.census.regions[facts.census.regions[at].wrapper];
        facts.twins[&(wrapper.parent, wrapper.shape)]
    }),
    ("share of moments", |facts, at| share(sum_of(facts, at).moments, sum_of(facts, at).blocks)),
    ("share of sentences", |facts, at| share(sum_of(facts, at).sentences, sum_of(facts, at).size)),
    ("share of pictures", |facts, at| share(sum_of(facts, at).pictures, sum_of(facts, at).blocks)),
    ("share of linked headings", |facts, at| {
        share(sum_of(facts, at).linked_headings, sum_of(facts, at).blocks)
    }),
    ("fields", |facts, at| facts.fields_in(at)),
    ("share of prices", |facts, at| share(sum_of(facts, at).prices, sum_of(facts, at).blocks)),
    ("wording of first block", |facts, at| facts.wording[facts.census.regions[at].blocks.start]),
];

/// These numbers are coarse, which keeps the forests from learning single pages by heart.
const OF_PAGE: &[OfPage] = &[
    ("has main", |it| it.inherited.iter().any(|one| one.landmark("main").is_some()).into()),
    ("has article", |it| it.inherited.iter().any(|one| one.landmark("article").is_some()).into()),
    ("has price", |it| it.census.price().is_some().into()),
    ("says article", |it| it.census.about.hints.says_article.into()),
    ("says product", |it| it.census.about.hints.says_product.into()),
    ("address of forum", |it| it.census.about.hints.forum.into()),
    ("address of product", |it| it.census.about.hints.product.into()),
    ("address of shelf", |it| it.census.about.hints.shelf.into()),
    ("address of article", |it| it.census.about.hints.article.into()),
    ("is front page", |it| it.census.about.hints.front.into()),
    ("prose", |it| magnitude(it.census.page().prose)),
    ("prices", |it| magnitude(it.census.page().prices)),
    ("posts", |it| magnitude(it.posts.len() as f32)),
    ("share of links", |it| magnitude(it.census.page().link_share() * 20.0)),
    ("share of prose in posts", |it| {
        fifths(it.posts.iter().map(|post| it.census.prose_share(post.body)).sum())
    }),
    ("share of text in lists", |it| {
        fifths(share(it.lists.iter().map(|list| list.sum.size).sum(), it.census.page().size))
    }),
];

pub struct Features<'a> {
    pub facts: &'a Facts<'a>,
    of_page: Vec<f32>,
}

impl<'a> Features<'a> {
    pub fn new(facts: &'a Facts) -> Self {
        Self { facts, of_page: OF_PAGE.iter().map(|(_, measure)| measure(facts)).collect() }
    }

    pub fn add(&self, at: usize, out: &mut Vec<f32>) {
        let (facts, census) = (self.facts, self.facts.census);
        let subject = Subject {
            facts,
            census,
            at,
            block: &census.blocks[at],
            measure: &census.measures[at],
            before: &facts.before[at],
            around: &facts.inherited[census.homes[at]],
            page: *census.page(),
        };
        out.extend(OF_TEXT.iter().chain(OF_PLACE).map(|(_, measure)| measure(&subject)));
        let next = Some(at + 1).filter(|next| *next < census.blocks.len());
        for neighbour in [at.checked_sub(1), next] {
            let of_neighbour = OF_NEIGHBOUR.iter();
            out.extend(
                of_neighbour.map(|(_, measure)| neighbour.map_or(0.0, |it| measure(facts, it))),
            );
        }
        out.extend(text_box::FEATURES.iter().map(|(_, measure)| measure(&facts.text_box, at)));
        let alike = &facts.paths[&census.home(at).path];
        out.extend(OF_PATH.iter().map(|(_, measure)| measure(alike, &subject.page)));
        out.extend(OF_SURROUNDINGS.iter().map(|(_, measure)| measure(&subject)));
        for region in facts.levels(at) {
            out.extend(OF_REGION.iter().map(|(_, measure)| measure(facts, region)));
        }
        out.extend(&self.of_page);
    }
}

impl Subject<'_> {
    fn share_of_text(&self, part: f32) -> f32 {
        share(part, self.measure.sum.size)
    }

    fn blocks_since(&self, other: Option<usize>) -> f32 {
        other.map_or(-FAR, |other| self.at as f32 - other as f32)
    }

    /// The share of the page's prose in the landmark around the block, or -1 outside of one.
    fn prose_in(&self, landmark: &str) -> f32 {
        self.around.landmark(landmark).map_or(-1.0, |region| self.census.prose_share(region))
    }

    fn of_heading(&self, measure: impl Fn(usize) -> f32) -> f32 {
        self.before.heading.map_or(-1.0, measure)
    }

    fn text_in(&self, region: usize) -> f32 {
        share(self.census.regions[region].sum.size, self.page.size)
    }

    fn of_list(&self, measure: impl Fn(&List) -> f32) -> f32 {
        self.around.list.map_or(0.0, |list| measure(&self.facts.lists[list]))
    }
}

fn sum_of<'a>(facts: &'a Facts, region: usize) -> &'a Sum {
    &facts.census.regions[region].sum
}

fn magnitude(number: f32) -> f32 {
    number.ln_1p().round()
}

fn fifths(share: f32) -> f32 {
    (share * 5.0).round()
}

fn number_of_ending(last: char) -> f32 {
    match last {
        '.' | '。' | '।' | '”' | '"' => 4.0,
        '?' | '？' | '؟' => 3.0,
        ':' | '：' => 2.0,
        '!' | '！' => 1.0,
        '…' | '›' | '»' | '→' | '>' | ']' => -1.0,
        _ => 0.0,
    }
}

fn number_of_kind(content: &Content) -> f32 {
    match content {
        Content::Heading { level, .. } => f32::from(7 - level),
        Content::Table(_) => -1.0,
        Content::Code { .. } => -2.0,
        _ => 0.0,
    }
}

/// The weights know these numbers, so they must not follow the order of the variants.
fn number_of_reason(reason: Option<Reason>) -> f32 {
    match reason {
        None => -1.0,
        Some(Reason::Navigation) => 0.0,
        Some(Reason::Header) => 1.0,
        Some(Reason::Footer) => 2.0,
        Some(Reason::Sidebar) => 3.0,
        Some(Reason::Comments) => 4.0,
        Some(Reason::Related) => 5.0,
        Some(Reason::Promotion) => 6.0,
        Some(Reason::Notice) => 7.0,
        Some(Reason::Controls) => 8.0,
        Some(Reason::Byline) => 9.0,
        Some(Reason::Other) => 10.0,
    }
}
