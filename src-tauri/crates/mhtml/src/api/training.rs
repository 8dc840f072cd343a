//! What the program that trains the choice of the main content needs. It is no stable interface.

use std::cell::RefCell;

use super::Archive;
use crate::reading::{self, Extent, Options, ReadHidden};
use crate::write::text;
use crate::{Progress, Result};

/// A page as some weights see it.
#[derive(Debug)]
pub struct Lesson {
    /// The text that they keep.
    pub text: String,
    /// What they take the page for, unless they are unsure.
    pub kind: Option<String>,
    /// Each block that has words, with its text.
    pub examples: Vec<(String, reading::Example)>,
}

impl Archive {
    /// What a file of weights has to start with, as four little-endian bytes.
    pub const HASH_OF_FEATURES: u32 = reading::HASH_OF_FEATURES;

    /// Reads the root page with the weights in a file like `model.bin`, whose later sections may be missing.
    /// `None` if they are damaged, or for other features.
    pub fn lesson(&self, weights: &[u8]) -> Result<Option<Lesson>> {
        let Some(model) = reading::read_weights(weights) else { return Ok(None) };
        let examples = RefCell::new(Vec::new());
        let options =
            Options { extent: Extent::Article, hidden: ReadHidden::Nothing, has_pictures: false };
        let (mut writer, mut kept) = (text::Writer::default(), String::new());
        let outcome = reading::read_with(
            &self.site,
            options,
            &|whole, progress| {
                let with_text =
                    |(block, example)| (text::Writer::default().text_of(block), example);
                examples.borrow_mut().extend(whole.examples(&model)?.into_iter().map(with_text));
                whole.choose_with(&model, progress)
            },
            &Progress::default(),
            &mut |block| {
                kept.push_str(&writer.text_of(block));
                Ok(())
            },
        )?;
        let kind = outcome.choice.map(|choice| choice.kind.to_string());
        Ok(Some(Lesson { text: kept, kind, examples: examples.take() }))
    }
}
