//! A formula as MathML, which the webview sets.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::base::on_large_stack;
use crate::base::text::escape;
use crate::document::Formula;

/// In bytes. The parser goes one call deeper for each level of a formula, so it gets a stack of its own.
const LONGEST_TEX: usize = 1500;

/// `None` if the page has only TeX, and that cannot be read.
pub fn mathml(formula: &Formula) -> Option<String> {
    formula.mathml.clone().or_else(|| from_tex(formula))
}

/// A formula that is copied from Reader is the page's own TeX, and not one that is made of the MathML again.
pub fn with_source(mathml: String, formula: &Formula, is_for_book: bool) -> String {
    match mathml.split_once('>') {
        Some((tag, rest)) if !is_for_book && !tag.ends_with('/') => {
            format!("{tag} data-tex=\"{}\">{rest}", escape(&formula.tex))
        }
        _ => mathml,
    }
}

fn from_tex(Formula { tex, is_displayed, .. }: &Formula) -> Option<String> {
    let display = if *is_displayed { MathDisplay::Block } else { MathDisplay::Inline };
    let tex = Some(tex).filter(|tex| tex.len() <= LONGEST_TEX)?;
    let convert = || {
        let converter = LatexToMathML::new(MathCoreConfig::default()).ok()?;
        Some(converter.convert_with_local_state(tex, display).ok()?.mathml)
    };
    on_large_stack(|| std::panic::catch_unwind(convert).ok()?).ok()?
}
