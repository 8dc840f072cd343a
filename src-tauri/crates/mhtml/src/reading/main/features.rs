//! The numbers by which the first forest judges a block. The weights have to be trained again after
//! any change to them.

use rustc_hash::FxHashMap;

use super::census::Census;
use super::items::List;
use super::measure::{Sum, share, words_in};
use super::model::Model;
use super::thread::Post;
use crate::document::{Container, Content, Reason, Visibility};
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

/// What a region has from those around it.
#[derive(Clone, Default)]
struct Heritage {
    /// The innermost of each kind of landmark, or 0.
    landmarks: [usize; LANDMARKS.len()],
    /// The weights of the names around it: their sum, the least, the greatest, and a sum in which the
    /// nearer count more.
    names: [f32; 4],
    /// The outermost region around it that has less than most of the page, and how many lie between.
    section: usize,
    depth: f32,
    /// The innermost region that also holds the title.
    with_title: usize,
    /// The same for the block that the description was taken from.
    with_described: usize,
    is_unspoken: bool,
    post: Option<usize>,
    list: Option<usize>,
}

pub struct Features<'a> {
    pub census: &'a Census<'a>,
    pub reasons: &'a [Option<Reason>],
    heritage: Vec<Heritage>,
    /// For each block the weight of its words, and for each region the total of weight times size.
    wording: Vec<f32>,
    region_wording: Vec<f32>,
    /// For each block, the sums of all before it, the heading above it, and how often its text came before.
    before: Vec<(Sum, Option<usize>, f32)>,
    paths: FxHashMap<Word, Sum>,
    twins: FxHashMap<(usize, Word), f32>,
    title_words: Vec<Word>,
    lists: &'a [List],
    of_page: Vec<f32>,
}

impl<'a> Features<'a> {
    pub fn new(
        census: &'a Census,
        reasons: &'a [Option<Reason>],
        posts: &[Post],
        lists: &'a [List],
        model: &Model,
    ) -> Self {
        let heritage = heritage(census, posts, lists, model);
        let wording: Vec<_> =
            census.measures.iter().map(|one| model.words.weigh(&one.words)).collect();
        let region_wording = census.totals(|at| wording[at] * census.measures[at].sum.size);
        let (mut copies, mut paths, mut twins) =
            <(FxHashMap<_, f32>, FxHashMap<_, Sum>, FxHashMap<_, f32>)>::default();
        let (mut before, mut passed, mut heading) = (Vec::new(), Sum::default(), None);
        for (at, measure) in census.measures.iter().enumerate() {
            let earlier = copies.entry(measure.print).or_default();
            before.push((passed, heading, *earlier));
            *earlier += 1.0;
            passed += measure.sum;
            heading = if measure.sum.headings > 0.0 { Some(at) } else { heading };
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
        let (page, has) =
            (census.page(), |kind: usize| heritage.iter().any(|one| one.landmarks[kind] > 0));
        let (hints, flags) =
            (about.hints, [has(0), has(1), about.published.is_some(), census.price().is_some()]);
        let hints = [
            hints.says_article,
            hints.says_product,
            hints.forum,
            hints.product,
            hints.shelf,
            hints.article,
            hints.front,
        ];
        // Coarse numbers keep the forests from learning single pages by heart.
        let coarse = |number: f32| number.ln_1p().round();
        let sizes =
            [page.prose, page.prices, posts.len() as f32, page.link_share() * 20.0].map(coarse);
        let shares = [
            posts.iter().map(|post| census.prose_share(post.body)).sum(),
            share(lists.iter().map(|list| list.sum.size).sum(), page.size),
        ];
        let flags = flags.into_iter().chain(hints).map(f32::from);
        let of_page =
            flags.chain(sizes).chain(shares.map(|share: f32| (share * 5.0).round())).collect();
        Self {
            census,
            reasons,
            heritage,
            wording,
            region_wording,
            before,
            paths,
            twins,
            title_words,
            lists,
            of_page,
        }
    }

    /// Three ever wider regions around a block, and its section of the page.
    pub fn levels(&self, block: usize) -> [usize; 4] {
        let (home, wider) = (self.census.homes[block], |at: usize| self.census.regions[at].wider);
        let first = if self.census.regions[home].sum.blocks > 1.0 { home } else { wider(home) };
        [first, wider(first), wider(wider(first)), self.heritage[home].section]
    }

    pub fn heading_above(&self, block: usize) -> Option<usize> {
        self.before[block].1
    }

    pub fn add(&self, block: usize, out: &mut Vec<f32>) {
        self.add_text(block, out);
        self.add_place(block, out);
        self.add_surroundings(block, out);
        out.extend(&self.of_page);
    }

    fn add_text(&self, at: usize, out: &mut Vec<f32>) {
        let census = self.census;
        let (block, measure) = (&census.blocks[at], &census.measures[at]);
        let (sum, of_size) = (measure.sum, |part| share(part, measure.sum.size));
        let is_in_title = |word: &&Word| self.title_words.binary_search(word).is_ok();
        let is_in_paragraph =
            census.around(census.homes[at]).take(4).any(|one| census.node(one).kind() == "p");
        out.extend([sum.size, sum.size - sum.linked, sum.link_share(), sum.links, sum.prices]);
        out.extend(
            [
                measure.digits,
                measure.capitals,
                measure.linked_within,
                measure.emphasised[0],
                measure.emphasised[1],
            ]
            .map(of_size),
        );
        out.extend([
            measure.stops,
            measure.breaks,
            match measure.last {
                '.' | '。' | '।' | '”' | '"' => 4.0,
                '?' | '？' | '؟' => 3.0,
                ':' | '：' => 2.0,
                '!' | '！' => 1.0,
                '…' | '›' | '»' | '→' | '>' | ']' => -1.0,
                _ => 0.0,
            },
            match block.content {
                Content::Heading { level, .. } => f32::from(7 - level),
                Content::Table(_) => -1.0,
                Content::Code { .. } => -2.0,
                _ => 0.0,
            },
            block.containers.iter().filter(|one| matches!(one, Container::Item { .. })).count()
                as f32,
            is_in_paragraph.into(),
            (block.visibility != Visibility::Shown).into(),
            census.home(at).is_control.into(),
            measure.has_day.into(),
            census.copies(at),
            self.before[at].2,
            share(
                measure.words.iter().filter(is_in_title).count() as f32,
                measure.words.len() as f32,
            ),
            self.wording[at],
        ]);
    }

    fn add_place(&self, at: usize, out: &mut Vec<f32>) {
        let (census, (before, heading, _)) = (self.census, self.before[at]);
        let page = census.page();
        out.extend([
            share(before.size, page.size),
            share(before.prose, page.prose),
            page.prose - before.prose,
        ]);
        out.extend(census.title.map_or([-1e6; 2], |title| {
            [at as f32 - title as f32, before.prose - self.before[title].0.prose]
        }));
        out.push(census.described.map_or(-1e6, |described| at as f32 - described as f32));
        out.extend(
            heading.map_or([0.0, 1e6], |heading| [self.wording[heading], (at - heading) as f32]),
        );
        for other in [at.checked_sub(1), Some(at + 1).filter(|next| *next < census.blocks.len())] {
            out.extend(other.map_or([0.0; 3], |other| {
                let sum = census.measures[other].sum;
                [sum.size, sum.link_share(), self.wording[other]]
            }));
        }
        let alike = self.paths[&census.home(at).path];
        out.extend([
            alike.blocks,
            share(alike.size, alike.blocks),
            share(alike.prose, page.prose),
            alike.link_share(),
        ]);
    }

    fn add_surroundings(&self, at: usize, out: &mut Vec<f32>) {
        let (census, home) = (self.census, self.census.homes[at]);
        let own = &self.heritage[home];
        out.extend(own.landmarks.map(|one| if one == 0 { -1.0 } else { census.prose_share(one) }));
        out.extend(own.names);
        out.extend([
            self.reasons[home].map_or(-1.0, |reason| f32::from(reason as u8)),
            own.depth,
            own.is_unspoken.into(),
            census.prose_share(own.with_title),
            share(census.regions[own.with_title].sum.size, census.page().size),
            census.described.map_or(-1.0, |_| {
                share(census.regions[own.with_described].sum.size, census.page().size)
            }),
            census.prose_share(census.regions[own.section].parent),
            own.post.is_some().into(),
        ]);
        out.extend(own.list.map_or([0.0; 3], |list| {
            let List { items, sum, priced } = &self.lists[list];
            [
                items.len() as f32,
                share(sum.size, census.page().size),
                share(*priced as f32, items.len() as f32),
            ]
        }));
        for level in self.levels(at) {
            let (sum, wrapper) =
                (census.regions[level].sum, &census.regions[census.regions[level].wrapper]);
            out.extend([
                sum.size,
                share(sum.size, sum.blocks),
                sum.link_share(),
                census.prose_share(level),
                share(sum.headings, sum.blocks),
                share(self.region_wording[level], sum.size),
                self.twins[&(wrapper.parent, wrapper.shape)],
                share(sum.prices, sum.blocks),
                self.wording[census.regions[level].blocks.start],
            ]);
        }
    }
}

fn heritage(census: &Census, posts: &[Post], lists: &[List], model: &Model) -> Vec<Heritage> {
    let [title, described] =
        [census.title, census.described].map(|block| Some(census.homes[block?]));
    let items: FxHashMap<_, _> = lists
        .iter()
        .enumerate()
        .flat_map(|(at, list)| list.items.iter().map(move |item| (*item, at)))
        .collect();
    census.inherit(Heritage::default(), |at, around| {
        let (node, region, mut own) = (census.node(at), &census.regions[at], around.clone());
        let role = node.get("role");
        if let Some(kind) =
            LANDMARKS.iter().position(|(kind, stated)| node.kind() == *kind || role == Some(stated))
        {
            own.landmarks[kind] = at;
        }
        if census.prose_share(at) <= MOST_OF_PAGE {
            let (weight, [sum, least, most, near]) =
                (model.names.weigh(census.names(at)), own.names);
            let fading = if region.wrapper == at { 0.5 } else { 1.0 };
            own.names = [sum + weight, least.min(weight), most.max(weight), near * fading + weight];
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
