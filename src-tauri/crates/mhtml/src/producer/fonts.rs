//! Which of Office's elements are set in a font that draws other characters than it is given.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::symbol_fonts::SymbolFont;
use crate::markup::Tag;
use crate::markup::css::{self, Style};

/// How the names of the fonts of Japan and Korea start, in lower case.
const CURRENCY_FONTS: [(char, &str); 2] = [
    (
        '¥',
        "ｍｓ |ms gothic|ms pgothic|ms ui gothic|ms mincho|ms pmincho|游|yu gothic|yu mincho|メイリオ|meiryo",
    ),
    ('₩', "맑은 고딕|malgun gothic|굴림|gulim|돋움|dotum|바탕|batang|궁서|gungsuh"),
];

/// What an element is set in.
#[derive(Clone, Copy)]
pub enum Font {
    Symbols(SymbolFont),
    /// With what it draws for a backslash.
    Currency(char),
    Other,
}

/// Those of each style sheet that has been read. All sheets of a workbook link to the same one.
pub type LinkedFonts = Arc<Mutex<HashMap<usize, Arc<Fonts>>>>;

/// The font of each class that names one.
#[derive(Default)]
pub struct Fonts {
    by_class: HashMap<String, Font>,
    /// Excel states the usual font of a sheet for `td`.
    of_cells: Option<Font>,
}

impl Fonts {
    pub fn read(&mut self, sheet: &str) {
        for (selectors, declarations) in css::rules(sheet) {
            let Some(font) = font_in(declarations) else { continue };
            if selectors == "td" {
                self.of_cells = Some(font);
            }
            let classes = selectors.split(',').filter_map(|selector| selector.split_once('.'));
            self.by_class.extend(classes.map(|(_, class)| (class.trim().to_owned(), font)));
        }
    }

    /// `None` if the element names no font.
    pub fn font_of(&self, tag: &Tag, linked: Option<&Self>) -> Option<Font> {
        let sheets = || [self].into_iter().chain(linked);
        let by_class = || sheets().find_map(|one| one.by_class.get(tag.get("class")?).copied());
        tag.get("style")
            .and_then(font_in)
            .or_else(by_class)
            .or_else(|| tag.get("face").map(first_of))
            .or_else(|| if tag.kind == "td" { sheets().find_map(|one| one.of_cells) } else { None })
    }
}

fn font_in(declarations: &str) -> Option<Font> {
    if !declarations.contains("font") && !declarations.contains("FONT") {
        return None;
    }
    let style = Style::parse(declarations);
    style.get("font-family").map(first_of).or(style.get("font").map(|_| Font::Other))
}

fn first_of(families: &str) -> Font {
    let name = families.split(',').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
    let lower = name.to_lowercase();
    let is_named = |starts: &str| starts.split('|').any(|start| lower.starts_with(start));
    let currency = CURRENCY_FONTS.iter().find(|(_, starts)| is_named(starts));
    let other = currency.map_or(Font::Other, |(sign, _)| Font::Currency(*sign));
    SymbolFont::named(name).map_or(other, Font::Symbols)
}
