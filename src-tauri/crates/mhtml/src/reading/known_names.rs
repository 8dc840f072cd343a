//! What the reading needs of the classes, ids and attributes that no style sheet uses.

use super::conventions::*;
use super::names::{self, Words};

const CLASSES: &[&[&str]] = &[
    CODE_BOX_CLASSES,
    LINE_NUMBER_CLASSES,
    CODE_TOOLBAR_CLASSES,
    CLASSES_BEFORE_LANGUAGE,
    FORMULA_CLASSES,
    DISPLAYED_FORMULA_CLASSES,
    FORMULA_PREVIEW_CLASSES,
    FORMULA_PICTURE_CLASSES,
    DONE_CLASSES,
    CALLOUT_CLASSES,
    DECK_CLASSES,
    PANEL_CLASSES,
    SCROLL_IN_CLASSES,
    POPUP_ELEMENTS,
    ICON_ELEMENTS,
    &[TALK_CLASS],
];
const SUBSTRINGS: &[&[&str]] = &[
    LINE_NUMBER_SUBSTRINGS,
    PERSON_SUBSTRINGS,
    FORMULA_PICTURE_SUBSTRINGS,
    TASK_LIST_SUBSTRINGS,
    CLONE_SUBSTRINGS,
    STICKY_SUBSTRINGS,
    SIDE_NOTE_SUBSTRINGS,
    WIKI_COLLAPSED_SUBSTRINGS,
    WIKI_TOGGLE_SUBSTRINGS,
    TOGGLE_SUBSTRINGS,
    FOLD_SUBSTRINGS,
    SPOILER_SUBSTRINGS,
    CONSENT_SUBSTRINGS,
    CLOSE_SUBSTRINGS,
    POPUP_SUBSTRINGS,
    DRAWER_SUBSTRINGS,
    LAZY_SUBSTRINGS,
    FADING_SUBSTRINGS,
    INACTIVE_SUBSTRINGS,
    ICON_FONT_PREFIXES,
    LANGUAGE_PREFIXES,
    &[SHORT_LANGUAGE_PREFIX, STREAMED_ID_PREFIX, SLIDE_WORD, "emoji"],
];
const WORDS: &[Words] = &[
    OPTION_WORDS,
    CHOSEN_WORDS,
    ROW_WORDS,
    CELL_WORDS,
    HEADER_WORDS,
    MESSAGE_WORDS,
    LINK_STRIP_WORDS,
    STRIP_WORDS,
    PANEL_WORDS,
    MENU_WORDS,
    SIDE_BAR_WORDS,
    DRAWER_WORDS,
    LAYOUT_WORDS,
    Words::new("active not un"),
];
const ATTRIBUTES: &[&[&str]] = &[
    LANGUAGE_ATTRIBUTES,
    TOGGLE_ATTRIBUTES,
    SLIDE_DOT_ATTRIBUTES,
    SCROLL_IN_ATTRIBUTES,
    &[
        CLOSED_STATE[0],
        FILLING_PICTURE_ATTRIBUTE,
        "data-checked",
        "data-callout",
        "data-footnote-ref",
        "data-fade",
    ],
];
/// In bytes. No real name is longer.
const LONGEST: usize = 200;

/// A class or an id with `_` for each stretch that means nothing to the reading. `None` if none of it does.
pub fn known_part_of(name: &str) -> Option<String> {
    let is_widget = TAB_WIDGETS.iter().any(|widget| widget.deck_class == name);
    if is_widget || name.starts_with("mhtml-") || CLASSES.iter().any(|list| list.contains(&name)) {
        return Some(name.to_owned());
    }
    if name.len() > LONGEST {
        return None;
    }
    let (lower, mut is_known) = (name.to_ascii_lowercase(), vec![false; name.len()]);
    for substring in SUBSTRINGS.iter().copied().flatten() {
        let places = lower.match_indices(substring).chain(name.match_indices(substring));
        places.for_each(|(at, _)| is_known[at..at + substring.len()].fill(true));
    }
    let names_code = lower.contains("lang") || lower.contains("highlight");
    let mut start = 0;
    for word in name.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_lowercase()) {
        let range = start..start + word.len();
        start = range.end;
        if lower
            .get(range.clone())
            .is_some_and(|word| is_known_word(word) || (names_code && is_language(word)))
        {
            is_known[range].fill(true);
        }
    }
    let mut kept = String::new();
    for (at, c) in name.char_indices() {
        if is_known[at] || matches!(c, '-' | ':') {
            kept.push(c);
        } else if !kept.ends_with('_') {
            kept.push('_');
        }
    }
    is_known.contains(&true).then_some(kept)
}

fn is_known_word(word: &str) -> bool {
    WORDS.iter().any(|words| words.has(names::word(word)))
        || CALLOUT_KINDS.iter().any(|(_, words)| words.contains(&word))
}

/// Whether it is the name of a programming language.
pub fn is_language(name: &str) -> bool {
    LANGUAGES.split(' ').any(|own| own.eq_ignore_ascii_case(name))
}

/// Whether an attribute marks its element for the reading, with no value or with a keyword.
pub fn is_known_attribute(name: &str) -> bool {
    ATTRIBUTES.iter().any(|list| list.contains(&name))
        || TAB_WIDGETS
            .iter()
            .any(|widget| name.trim_start_matches("data-") == widget.strip_attribute)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_reading_knows_stays_of_a_name() {
        let names =
            ["tab-pane", "userMenuAnn", "message-6f3a", "language-rust", "ann-lee", "池-row"];
        let kept = names.map(|name| known_part_of(name).unwrap_or_default());
        assert_eq!(kept, ["tab-pane", "_Menu_", "message-_", "language-rust", "", "_-row"]);
    }

    #[test]
    fn no_list_of_the_conventions_is_forgotten() {
        let constants = include_str!("conventions.rs")
            .lines()
            .filter_map(|line| line.strip_prefix("pub const ")?.split_once(": "));
        for (name, rest) in constants {
            let is_for_names = name.ends_with("_CLASSES")
                || name.ends_with("_SUBSTRINGS")
                || rest.starts_with("Words");
            assert!(!is_for_names || include_str!("known_names.rs").contains(name), "{name}");
        }
    }
}
