//! What is worked out once for a page, so that the features of each block are quick to give.

use rustc_hash::FxHashMap;

use super::census::Census;
use super::items::List;
use super::measure::{Sum, words_in};
use super::model::Model;
use super::text_box::TextBox;
use super::thread::Post;
use crate::document::Reason;
use crate::reading::names::Word;

/// The elements and roles whose meaning is the same on every site.
const LANDMARKS: [(&str, &str); 9] = [
    ("main", "main"),
    ("article", "article"),
    ("nav", "navigation"),
    ("header", "banner"),
    ("footer", "contentinfo"),
    ("aside", "complementary"),
    ("form", "search"),
    ("dialog", "dialog"),
    ("figure", "figure"),
];
/// What has more of the page's prose than this is around the content, whatever its names say.
pub const MOST_OF_PAGE: f32 = 0.6;

/// Prose counts so much for the place of the text where its elements name it as something else.
const WEIGHT_OF_MARKED: f32 = 0.2;

/// The weights of the names around a region.
#[derive(Clone, Copy, Default)]
pub struct NameWeights {
    pub sum: f32,
    pub least: f32,
    pub greatest: f32,
    /// A sum in which the nearer count more.
    pub near: f32,
}

/// What a region has from those around it.
#[derive(Clone, Default)]
pub struct Inherited {
    /// The innermost of each kind of landmark, or 0.
    landmarks: [usize; LANDMARKS.len()],
    pub names: NameWeights,
    /// The outermost region around it that has less than most of the page, and how many lie between.
    pub section: usize,
    pub depth: f32,
    /// The innermost region that also holds the title.
    pub with_title: usize,
    /// The same for the block that the description was taken from.
    pub with_described: usize,
    pub is_unspoken: bool,
    pub post: Option<usize>,
    pub list: Option<usize>,
}

impl Inherited {
    /// The innermost region around it that is this element or has its role.
    pub fn landmark(&self, element: &str) -> Option<usize> {
        let kind = LANDMARKS.iter().position(|(own, _)| *own == element)?;
        Some(self.landmarks[kind]).filter(|region| *region > 0)
    }
}

/// What comes before a block in the page.
#[derive(Clone, Copy, Default)]
pub struct Before {
    /// The latest heading.
    pub heading: Option<usize>,
    /// How many of them have the same text.
    pub copies: f32,
    /// The latest prose.
    pub prose: Option<usize>,
    /// How many of them are named as comments, or as something else that follows a text, since the title.
    pub comments: f32,
    pub endings: f32,
}

impl Before {
    fn pass(&mut self, census: &Census, block: usize, reason: Option<Reason>) {
        let measure = &census.measures[block];
        if measure.sum.headings > 0.0 {
            self.heading = Some(block);
        }
        if measure.is_prose() {
            self.prose = Some(block);
        }
        match reason {
            _ if census.title == Some(block) => (self.comments, self.endings) = (0.0, 0.0),
            Some(Reason::Comments) => self.comments += 1.0,
            Some(Reason::Related | Reason::Footer | Reason::Sidebar) => self.endings += 1.0,
            _ => {}
        }
    }
}

pub struct Facts<'a> {
    pub census: &'a Census<'a>,
    pub reasons: &'a [Option<Reason>],
    pub posts: &'a [Post],
    pub lists: &'a [List],
    /// One for each region.
    pub inherited: Vec<Inherited>,
    /// For each block the weight of its words, and for each region the total of weight times size.
    pub wording: Vec<f32>,
    pub region_wording: Vec<f32>,
    /// One for each block.
    pub before: Vec<Before>,
    /// The sums of the blocks that have each path of names around them.
    pub paths: FxHashMap<Word, Sum>,
    /// How many regions of each shape each region holds.
    pub twins: FxHashMap<(usize, Word), f32>,
    /// The longer words of the title and the description, sorted.
    pub title_words: Vec<Word>,
    /// Where the most prose stands.
    pub text_box: TextBox<'a>,
    /// For each block, the next that is prose.
    pub next_prose: Vec<Option<usize>>,
    /// How many fields to fill in come before each node, and then in all.
    fields_before: Vec<u32>,
}

impl<'a> Facts<'a> {
    pub fn new(
        census: &'a Census,
        reasons: &'a [Option<Reason>],
        posts: &'a [Post],
        lists: &'a [List],
        model: &Model,
    ) -> Self {
        let inherited = inherited(census, posts, lists, model);
        let wording: Vec<_> =
            census.measures.iter().map(|one| model.words.weigh(&one.words)).collect();
        let region_wording = census.totals(|at| wording[at] * census.measures[at].sum.size);
        let (mut copies, mut paths, mut twins) =
            <(FxHashMap<_, f32>, FxHashMap<_, Sum>, FxHashMap<_, f32>)>::default();
        let (mut before, mut passed) = (Vec::new(), Before::default());
        for (at, measure) in census.measures.iter().enumerate() {
            let earlier = copies.entry(measure.print).or_default();
            before.push(Before { copies: *earlier, ..passed });
            *earlier += 1.0;
            passed.pass(census, at, reasons[census.homes[at]]);
            *paths.entry(census.home(at).path).or_default() += measure.sum;
        }
        census
            .regions
            .iter()
            .for_each(|one| *twins.entry((one.parent, one.shape)).or_default() += 1.0);
        let about = census.about;
        let said = [&about.title, &about.description].into_iter().flatten();
        let mut title_words: Vec<_> = said
            .flat_map(|text| text.split(' ').filter(|one| one.len() > 3))
            .flat_map(words_in)
            .collect();
        title_words.sort_unstable();
        Self {
            census,
            reasons,
            inherited,
            wording,
            region_wording,
            before,
            paths,
            twins,
            title_words,
            lists,
            posts,
            text_box: TextBox::new(census, |at| {
                let is_marked = reasons[census.homes[at]].is_some();
                census.measures[at].sum.prose * if is_marked { WEIGHT_OF_MARKED } else { 1.0 }
            }),
            next_prose: next_prose(census),
            fields_before: fields_before(census),
        }
    }

    /// How many fields to fill in a region has.
    pub fn fields_in(&self, region: usize) -> f32 {
        let nodes = self.census.nodes(region);
        (self.fields_before[nodes.end as usize] - self.fields_before[nodes.start as usize]) as f32
    }

    /// Three ever wider regions around a block, and its section of the page.
    pub fn levels(&self, block: usize) -> [usize; 4] {
        let (home, wider) = (self.census.homes[block], |at: usize| self.census.regions[at].wider);
        let first = self.census.box_of(block);
        [first, wider(first), wider(wider(first)), self.inherited[home].section]
    }
}

fn next_prose(census: &Census) -> Vec<Option<usize>> {
    let mut next = vec![None; census.blocks.len()];
    for at in (1..next.len()).rev() {
        next[at - 1] = if census.measures[at].is_prose() { Some(at) } else { next[at] };
    }
    next
}

fn fields_before(census: &Census) -> Vec<u32> {
    let mut counts = vec![0];
    for node in census.tree.node(0).descendants() {
        let is_field = matches!(node.kind(), "input" | "textarea" | "select")
            && !matches!(node.get("type"), Some("hidden" | "checkbox" | "radio"));
        counts.push(counts[node.id as usize] + u32::from(is_field));
    }
    counts
}

fn inherited(census: &Census, posts: &[Post], lists: &[List], model: &Model) -> Vec<Inherited> {
    let [title, described] =
        [census.title, census.described].map(|block| Some(census.homes[block?]));
    let items: FxHashMap<_, _> = lists
        .iter()
        .enumerate()
        .flat_map(|(at, list)| list.items.iter().map(move |item| (*item, at)))
        .collect();
    census.inherit(Inherited::default(), |at, around| {
        let (node, region, mut own) = (census.node(at), &census.regions[at], around.clone());
        let role = node.get("role");
        if let Some(kind) =
            LANDMARKS.iter().position(|(kind, stated)| node.kind() == *kind || role == Some(stated))
        {
            own.landmarks[kind] = at;
        }
        if census.prose_share(at) <= MOST_OF_PAGE {
            let weight = model.names.weigh(census.names(at));
            let NameWeights { sum, least, greatest, near } = own.names;
            let fading = if region.wrapper == at { 0.5 } else { 1.0 };
            own.names = NameWeights {
                sum: sum + weight,
                least: least.min(weight),
                greatest: greatest.max(weight),
                near: near * fading + weight,
            };
            own.section = if own.depth == 0.0 { at } else { own.section };
            own.depth += f32::from(region.wrapper == at || own.depth == 0.0);
        } else {
            own.section = at;
        }
        own.with_title =
            if title.is_some_and(|title| census.holds(at, title)) { at } else { own.with_title };
        own.with_described =
            if described.is_some_and(|it| census.holds(at, it)) { at } else { own.with_described };
        own.is_unspoken |= node.get("aria-hidden") == Some("true");
        own.post = own.post.or(posts.binary_search_by_key(&at, |post| post.body).ok());
        own.list = items.get(&at).copied().or(own.list);
        own
    })
}
