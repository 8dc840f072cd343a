//! The language that most of a document is in.

use std::collections::BTreeMap;
use std::sync::Arc;

use whatlang::Script;

use super::block::{Block, Content};
use super::span::text_of;

/// In bytes. So much text is enough to tell its language.
const LONGEST_SAMPLE: usize = 20_000;
const ENGLISH: &str = "en";
/// Each code of three letters that the detector gives, and then the one of two that BCP 47 wants.
const SHORT_CODES: &str = "afr af aka ak amh am ara ar aze az bel be ben bn bul bg cat ca ces cs cmn zh cym cy \
    dan da deu de ell el eng en epo eo est et fin fi fra fr guj gu heb he hin hi hrv hr hun hu hye hy ind id ita it \
    jav jv jpn ja kan kn kat ka khm km kor ko lat la lav lv lit lt mal ml mar mr mkd mk mya my nep ne nld nl nob nb \
    ori or pan pa pes fa pol pl por pt ron ro rus ru sin si slk sk slv sl sna sn spa es srp sr swe sv tam ta tel te \
    tgl tl tha th tuk tk tur tr ukr uk urd ur uzb uz vie vi yid yi zul zu";

/// Works out a document's language from its blocks.
#[derive(Clone, Debug, Default)]
pub struct LanguageTally {
    /// How many blocks state each.
    stated: BTreeMap<Arc<str>, usize>,
    sample: String,
}

/// Whether it has the form of a BCP 47 tag, and names a language.
pub(crate) fn is_language(tag: &str) -> bool {
    let is_part = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let first = tag.split('-').next().unwrap_or_default();
    (2..=3).contains(&first.len())
        && first.bytes().all(|byte| byte.is_ascii_alphabetic())
        && !first.eq_ignore_ascii_case("und")
        && tag.split('-').all(is_part)
}

impl LanguageTally {
    /// Counts one more block.
    pub fn add(&mut self, block: &Block) {
        if let Some(tag) = block.lang.as_ref().filter(|tag| is_language(tag)) {
            *self.stated.entry(Arc::clone(tag)).or_default() += 1;
        }
        self.add_to_sample(block);
    }

    fn add_to_sample(&mut self, block: &Block) {
        match &block.content {
            _ if self.sample.len() >= LONGEST_SAMPLE => {}
            Content::Heading { spans, .. } | Content::Paragraph { spans } => {
                self.sample.extend([text_of(spans).as_str(), "\n"])
            }
            Content::Table(table) => {
                let cells = table.rows.iter().flat_map(|row| &row.cells);
                cells.flat_map(|cell| &cell.blocks).for_each(|inner| self.add_to_sample(inner));
            }
            _ => {}
        }
    }

    /// The BCP 47 tag that most blocks state, or else the one that their text suggests, or else English.
    pub fn language(&self) -> String {
        let stated = self.stated.iter().max_by_key(|(_, count)| **count).map(|(tag, _)| &**tag);
        let found = whatlang::detect(&self.sample).filter(|found| match stated {
            None => found.is_reliable() || found.script() != Script::Latin,
            // An app states the language of its buttons, whatever is written in it.
            Some(tag) => tag.starts_with(ENGLISH) && found.script() != Script::Latin,
        });
        let short = found.and_then(|found| {
            SHORT_CODES.split(' ').skip_while(|code| *code != found.lang().code()).nth(1)
        });
        short.or(stated).unwrap_or(ENGLISH).to_owned()
    }
}
