//! What the program that trains the choice of the main content needs. It is no stable interface.

use std::cell::RefCell;

use super::Archive;
use crate::reading::{self, Byline, Example, Extent, Model, Options, ReadHidden};
use crate::write::text;
use crate::{Progress, Result};

const OPTIONS: Options = Options {
    extent: Extent::Article(Byline::Kept),
    hidden: ReadHidden::Nothing,
    has_pictures: false,
};

/// The weights in a file like `model.bin`, whose later sections may be missing.
pub struct Weights(Model);

impl Weights {
    /// What the file has to start with, as four little-endian bytes.
    pub const HASH_OF_FEATURES: u32 = reading::HASH_OF_FEATURES;

    /// `None` if they are damaged, or for other features.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        reading::read_weights(bytes).map(Self)
    }

    /// Each block of the root page that has words, with its text.
    pub fn examples(&self, archive: &Archive) -> Result<Vec<(String, Example)>> {
        let examples = RefCell::new(Vec::new());
        reading::read_with(
            &archive.site,
            OPTIONS,
            &|whole, _| {
                let with_text =
                    |(block, example)| (text::Writer::default().text_of(block), example);
                examples.borrow_mut().extend(whole.examples(&self.0)?.into_iter().map(with_text));
                Ok((Vec::new(), None))
            },
            &Progress::default(),
            &mut |_| Ok(()),
        )?;
        Ok(examples.take())
    }

    /// What they take the root page for, unless they are unsure, and the text that they keep.
    pub fn main_content(&self, archive: &Archive) -> Result<(Option<String>, String)> {
        let (mut writer, mut kept) = (text::Writer::default(), String::new());
        let outcome = reading::read_with(
            &archive.site,
            OPTIONS,
            &|whole, progress| whole.choose_with(&self.0, progress),
            &Progress::default(),
            &mut |block| {
                kept.push_str(&writer.text_of(block));
                Ok(())
            },
        )?;
        Ok((outcome.choice.map(|choice| choice.kind.to_string()), kept))
    }
}
