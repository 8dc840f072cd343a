//! The language of a block of code, and the words that its banner may have.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashSet;

use crate::markup::NodeRef;
use crate::reading::conventions;

/// In bytes, of the name of a language.
const LONGEST_LANGUAGE: usize = 24;
/// In bytes, of the text on a button.
const LONGEST_ACTION: usize = 40;

static LANGUAGES: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| conventions::LANGUAGES.split(' ').collect());
static ACTIONS: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| conventions::CODE_ACTIONS.split(' ').collect());

/// The language that a text names, if it says nothing else.
pub fn named_by(text: &str) -> Option<&'static str> {
    let text = text.trim();
    if text.len() > LONGEST_LANGUAGE {
        return None;
    }
    LANGUAGES.get(&*text.to_ascii_lowercase().replace(' ', "")).copied()
}

/// Whether a text is only the name of a language, what a button does with code, or both.
pub fn is_label(text: &str) -> bool {
    let text = text.trim().trim_end_matches('!');
    if text.len() > LONGEST_ACTION {
        return false;
    }
    let text = text.to_lowercase();
    let is_telling = |word: &str| ACTIONS.contains(word) || LANGUAGES.contains(word);
    let may_stand_beside =
        |word: &str| conventions::WORDS_BESIDE_ACTION.split(' ').any(|own| own == word);
    text.split_whitespace().any(is_telling)
        && text.split_whitespace().all(|word| is_telling(word) || may_stand_beside(word))
}

/// The language that the element states for the code in it.
pub fn stated_by(node: NodeRef) -> Option<Arc<str>> {
    let is_code = matches!(node.kind(), "pre" | "code");
    if !is_code && node.kind() != "div" {
        return None;
    }
    let name = if is_code {
        language_by_prefix(node, Some(conventions::SHORT_LANGUAGE_PREFIX))
            .or_else(|| language_of_brush(node))
    } else {
        language_by_prefix(node, None)
    };
    let name = name
        .or_else(|| language_among_classes(node))
        .or_else(|| language_in_attribute(node, is_code));
    let name = if is_code { name.or_else(|| language_as_class(node)) } else { name }?;
    let is_name = name.len() <= LONGEST_LANGUAGE
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "+#-_.".contains(c));
    (is_name && !matches!(name, "" | "default" | "none")).then(|| name.to_ascii_lowercase().into())
}

fn language_by_prefix<'a>(node: NodeRef<'a>, further_prefix: Option<&str>) -> Option<&'a str> {
    let prefixes = conventions::LANGUAGE_PREFIXES.iter().copied().chain(further_prefix);
    node.classes().find_map(|class| prefixes.clone().find_map(|start| class.strip_prefix(start)))
}

/// SyntaxHighlighter's settings read like `brush: java; gutter: false`.
fn language_of_brush(node: NodeRef<'_>) -> Option<&str> {
    let settings = conventions::BRUSH_ATTRIBUTES.iter().find_map(|name| node.get(name))?;
    settings.split_once("brush:")?.1.split(';').next()?.split_whitespace().next()
}

/// The language as a class of its own.
fn language_among_classes(node: NodeRef<'_>) -> Option<&str> {
    let after = |mark: &&str| node.classes().skip_while(|class| class != mark).nth(1);
    match conventions::CLASSES_BEFORE_LANGUAGE.iter().find_map(after) {
        None if after(&conventions::CLASS_WITH_LANGUAGE_LAST).is_some() => node.classes().last(),
        found => found,
    }
}

/// On any box but the code's own, and in `lang`, a value may be a human language.
fn language_in_attribute(node: NodeRef<'_>, is_code: bool) -> Option<&str> {
    let (name, value) =
        node.attributes().find(|(name, _)| conventions::LANGUAGE_ATTRIBUTES.contains(name))?;
    if is_code && name != "lang" {
        return Some(value);
    }
    // Czech and Tsonga have the tags that C# and TypeScript have as short names.
    if name == "lang" && value.len() <= 2 { None } else { named_by(value) }
}

/// A short class, or one that says how text is set, may mean anything.
fn language_as_class(code: NodeRef<'_>) -> Option<&str> {
    code.classes().find(|class| class.len() > 2 && *class != "text" && LANGUAGES.contains(class))
}
