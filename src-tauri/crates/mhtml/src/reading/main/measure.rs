//! What can be counted in the text of one block.

use std::ops::AddAssign;

use crate::document::{Block, Container, Content, Inline, Mark, Span};
use crate::reading::about::dates;
use crate::reading::names::{Word, joined, word};

/// A block with this much text beside its links is prose.
pub const SHORTEST_PROSE: f32 = 70.0;
/// A text with the first share of it in links only leads elsewhere, and one with the second is a link.
pub const MOSTLY_LINKS: f32 = 0.6;
pub const NEARLY_ALL_LINKS: f32 = 0.8;
/// So many words at the start of a block stand for all of it.
const MOST_WORDS: usize = 40;
/// In pixels. A smaller picture is an icon or a face.
const SMALLEST_PICTURE: u32 = 72;
const CURRENCIES: [&str; 14] =
    ["EUR", "USD", "GBP", "CHF", "CAD", "AUD", "PLN", "kr", "zł", "Kč", "Ft", "руб", "円", "元"];

/// What adds up over blocks. A size is in letters, where a Chinese character counts as several.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    pub blocks: f32,
    pub size: f32,
    pub linked: f32,
    pub prose: f32,
    pub links: f32,
    pub pictures: f32,
    pub prices: f32,
    pub headings: f32,
    /// How many blocks are a line with a day or a time.
    pub moments: f32,
    /// How many blocks are a heading that is a link, as that of a teaser is.
    pub linked_headings: f32,
    /// The size of the blocks that end as a sentence does.
    pub sentences: f32,
}

#[derive(Default)]
pub struct Measure {
    pub sum: Sum,
    pub emphasised: [f32; 2],
    pub digits: f32,
    pub capitals: f32,
    pub stops: f32,
    pub breaks: f32,
    pub formulas: f32,
    /// The size of its links to places in a page.
    pub linked_within: f32,
    pub last: char,
    /// Whether its first and its last words are in a link.
    pub linked_ends: [bool; 2],
    /// Whether it starts with a box to tick.
    pub is_option: bool,
    /// Whether it breaks off with dots, as a teaser does.
    pub breaks_off: bool,
    /// How many signs it has that prose seldom has, such as `|` and `©`.
    pub symbols: f32,
    pub has_day: bool,
    /// Whether it is only the text that stands in for pictures which were not saved.
    pub is_stand_in: bool,
    pub words: Vec<Word>,
    /// The same for blocks with the same text.
    pub print: Word,
}

impl AddAssign for Sum {
    fn add_assign(&mut self, other: Self) {
        self.blocks += other.blocks;
        self.size += other.size;
        self.linked += other.linked;
        self.prose += other.prose;
        self.links += other.links;
        self.pictures += other.pictures;
        self.prices += other.prices;
        self.headings += other.headings;
        self.moments += other.moments;
        self.linked_headings += other.linked_headings;
        self.sentences += other.sentences;
    }
}

impl Sum {
    pub fn link_share(&self) -> f32 {
        share(self.linked, self.size)
    }
}

pub fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// Whether a letter is of Chinese, Japanese or Korean, where it says as much as several of ours.
fn is_wide(letter: char) -> bool {
    ('\u{2E80}'..'\u{D7B0}').contains(&letter)
}

/// Where no spaces part the words, each two letters in a row stand for one.
pub fn words_in(text: &str) -> impl Iterator<Item = Word> {
    let is_gap = |c: char| !c.is_alphabetic() && c != '©';
    text.split(is_gap).filter(|run| !run.is_empty()).flat_map(|run| {
        let starts = run.char_indices().map(|(at, _)| at).chain([run.len()]);
        let pairs = starts.clone().zip(starts.skip(2)).map(|(start, end)| word(&run[start..end]));
        let has_pairs = run.chars().nth(1).is_some() && run.ends_with(is_wide);
        let (pairs, whole) = if has_pairs { (Some(pairs), None) } else { (None, Some(word(run))) };
        pairs.into_iter().flatten().chain(whole)
    })
}

fn has_price(text: &str) -> bool {
    let is_sign = |c: char| matches!(c, '$' | '£' | '¥' | '￥' | '\u{20A0}'..='\u{20BF}');
    let names_currency =
        || text.split(|c: char| !c.is_alphabetic()).any(|one| CURRENCIES.contains(&one));
    text.contains(is_sign) || names_currency()
}

impl Measure {
    pub fn of(block: &Block) -> Self {
        let (mut measure, mut start) = (Self::default(), String::new());
        measure.add(block, &mut start);
        let Self { sum, digits, .. } = &mut measure;
        let unlinked = sum.size - sum.linked;
        sum.blocks = 1.0;
        sum.prose = if unlinked >= SHORTEST_PROSE { unlinked } else { 0.0 };
        sum.headings = matches!(block.content, Content::Heading { .. }).into();
        let is_figure = *digits > 0.0 && sum.size < 120.0;
        sum.prices = (is_figure && has_price(&start)).into();
        measure.has_day = is_figure && dates::day_in(&start).is_some();
        measure.sum.moments =
            (measure.has_day || (is_figure && dates::looks_like_moment(&start))).into();
        let is_link = measure.sum.link_share() > NEARLY_ALL_LINKS;
        measure.sum.linked_headings = if is_link { measure.sum.headings } else { 0.0 };
        measure.sum.sentences = if measure.ends_sentence() { unlinked } else { 0.0 };
        let label = match block.containers.last() {
            Some(Container::Item { label, .. }) => label,
            _ => "",
        };
        measure.is_option =
            [label, start.trim_start()].iter().any(|text| text.starts_with(['☐', '☒']));
        measure.words.extend(words_in(&start).take(MOST_WORDS));
        measure.print = joined(measure.sum.size as Word, &start);
        measure
    }

    pub fn of_stand_in() -> Self {
        let sum = Sum { blocks: 1.0, pictures: 1.0, ..Sum::default() };
        Self { sum, is_stand_in: true, ..Self::default() }
    }

    pub fn asks(&self) -> bool {
        matches!(self.last, '?' | '？' | '؟')
    }

    pub fn ends_sentence(&self) -> bool {
        !self.breaks_off && ".!?。！？؟।”“\"»」".contains(self.last)
    }

    pub fn is_prose(&self) -> bool {
        self.sum.prose > 0.0
    }

    /// Whether it is a picture or a rule, or anything else that has no words.
    pub fn is_wordless(&self) -> bool {
        self.sum.size == 0.0
    }

    /// `start` gathers the start of the text.
    fn add(&mut self, block: &Block, start: &mut String) {
        match &block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans } => {
                for run in spans.chunk_by(|a, b| a.link == b.link) {
                    self.sum.links += f32::from(run[0].link.is_some());
                    run.iter().for_each(|span| self.add_span(span, start));
                }
            }
            Content::Code { text, .. } | Content::Section { title: text, .. } => {
                self.add_text(text, start);
            }
            Content::Table(table) => {
                for cell in table.rows.iter().flat_map(|row| &row.cells) {
                    cell.blocks.iter().for_each(|block| self.add(block, start));
                    self.add_text(" ", start);
                }
            }
            Content::Rule => {}
        }
    }

    fn add_span(&mut self, span: &Span, start: &mut String) {
        match &span.inline {
            Inline::Picture(picture) => {
                let sides = [picture.width, picture.height];
                let is_icon = sides.iter().flatten().any(|side| *side < SMALLEST_PICTURE);
                self.sum.pictures += f32::from(!is_icon);
            }
            Inline::Break => self.breaks += 1.0,
            Inline::Formula(_) => self.formulas += 1.0,
            Inline::NoteMark { .. } => return,
            _ => {}
        }
        let size = self.add_text(span.text(), start);
        if size > 0.0 {
            let [first, last] = &mut self.linked_ends;
            *last = span.link.is_some();
            *first |= *last && size == self.sum.size;
        }
        if let Some(link) = &span.link {
            self.sum.linked += size;
            self.linked_within += if link.contains('#') { size } else { 0.0 };
        }
        for (mark, total) in [Mark::Bold, Mark::Italic].into_iter().zip(&mut self.emphasised) {
            *total += if span.marks.has(mark) { size } else { 0.0 };
        }
    }

    fn add_text(&mut self, text: &str, start: &mut String) -> f32 {
        let [mut size, mut digits, mut capitals, mut stops] = [0_u32; 4];
        for c in text.chars().filter(|c| *c > ' ') {
            size += if is_wide(c) { 3 } else { 1 };
            digits += u32::from(c.is_ascii_digit());
            capitals += u32::from(c.is_uppercase());
            stops += u32::from(matches!(c, '.' | ',' | '?' | '!' | '。' | '，' | '、' | '،' | '।'));
            self.symbols +=
                f32::from(matches!(c, '|' | '©' | '@' | '/' | '·' | '•' | '»' | '>' | '#' | '：'));
            self.breaks_off = c == '…'
                || (c == '.' && self.last == '.')
                || (self.breaks_off && matches!(c, ']' | ')'));
            self.last = c;
        }
        self.digits += digits as f32;
        self.capitals += capitals as f32;
        self.stops += stops as f32;
        self.sum.size += size as f32;
        start.push_str(
            &text[..text.floor_char_boundary((8 * MOST_WORDS).saturating_sub(start.len()))],
        );
        size as f32
    }
}
