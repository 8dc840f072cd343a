//! No rule deletes: with `all`, the text has every word of a page's text nodes.

use std::collections::HashSet;

use mhtml::{Archive, Category, ConvertOptions, OutputFormat};
use proptest::prelude::*;
use proptest::sample::select;
use scraper::{ElementRef, Html, Node};
use unicode_normalization::UnicodeNormalization;

use crate::build::*;
use crate::properties::seeded;

/// Raised digits and ligatures count as the plain ones.
fn words(text: &str) -> Vec<String> {
    let text: String =
        text.nfkc().filter(|c| !matches!(c, '\u{AD}' | '\u{200B}' | '\u{FEFF}')).collect();
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// A formula is written once, in whichever of its copies is best.
fn is_formula(element: ElementRef) -> bool {
    let is_typeset = |class: &str| {
        ["katex", "MathJax", "mwe-math", "mjx-"].iter().any(|it| class.starts_with(it))
    };
    matches!(element.value().name(), "math" | "mjx-container")
        || element.value().classes().any(is_typeset)
}

/// The words of the text nodes, as a parser other than ours finds them.
fn add_words_in(element: ElementRef, found: &mut Vec<String>) {
    let name = element.value().name();
    let is_inert = name == "template"
        && element.attr("shadowmode").or(element.attr("shadowrootmode")).is_none();
    if matches!(name, "head" | "script" | "style") || is_inert || is_formula(element) {
        return;
    }
    let holds_markup = matches!(name, "iframe" | "noembed" | "noframes" | "noscript");
    let fragments = element.children().filter(|child| child.value().is_fragment());
    for child in element.children().chain(fragments.flat_map(|fragment| fragment.children())) {
        match child.value() {
            Node::Text(markup) if holds_markup => {
                // Internet Explorer escapes it once more.
                let inner = Html::parse_fragment(
                    &markup.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"),
                );
                add_words_in(inner.root_element(), found);
            }
            Node::Text(text) => found.extend(words(text)),
            _ => ElementRef::wrap(child).into_iter().for_each(|inner| add_words_in(inner, found)),
        }
    }
}

/// The words of these pages that the text lacks. A word may have joined those of the next node.
fn lacking(archive: &Archive, pages: impl IntoIterator<Item = String>) -> Vec<String> {
    let (mut options, mut out) = (ConvertOptions::default(), Vec::new());
    options.all = true;
    archive.convert(OutputFormat::Text, &mut out, &options).unwrap();
    let ours = words(&String::from_utf8(out).unwrap());
    let (joined, whole) = (ours.concat(), ours.iter().collect::<HashSet<_>>());
    let mut theirs = Vec::new();
    for page in pages {
        add_words_in(Html::parse_document(&page).root_element(), &mut theirs);
    }
    theirs.retain(|word| !whole.contains(word) && !joined.contains(word));
    theirs
}

/// Start tags that some rule takes for a control, an ornament or the like.
const STARTS: &[&str] = &[
    "div",
    "p",
    "span",
    "h2",
    "pre",
    "code",
    "button",
    "sup",
    "nav",
    "aside",
    "details",
    "summary",
    "dialog",
    "ul",
    "li id=fn1",
    "a href=#fn1 id=fnref1",
    "a href=#fnref1",
    "label for=a",
    "span class=sidenote",
    "span class=ln",
    "span class=material-icons",
    "span style=user-select:none",
    "span style=mso-list:Ignore",
    "div class=gutter",
    "div class=toolbar",
    "div class=cm-content",
    "div hidden",
    "div style=opacity:0",
    "div style=visibility:hidden",
    "div style=display:flex",
    "div style=float:left",
    "div style=display:table",
    "div style=display:table-row",
    "div role=table",
    "div role=cell",
    "div style='height:0;overflow:hidden'",
    "b slot=other",
    "slot",
    "video src=/film",
    "object data=/a.png",
    "datalist",
    "rp",
    "rt",
];
/// Elements that need others around them. A star stands for their content.
const WHOLES: &[&str] = &[
    "<table><tr><td>*<td>*</table>",
    "<table border=1><caption>*</caption><tr><th>*<tr hidden><td>*</table>",
    "<table><tr><td><pre>1</pre><td><pre>*</pre></table>",
    "<x-card><template shadowmode=open>*<slot>*</slot></template>*</x-card>",
    "<x-card><template shadowmode=open>*</template>*</x-card>",
];
/// The same for those that hold text alone.
const LEAVES: &[&str] = &[
    "*",
    "*",
    "* *",
    "#",
    "#",
    "<select><option>*<option>*</select>",
    "<textarea>*</textarea>",
    "<iframe src=/gone><p>*</p></iframe>",
    "<noframes><p>*</p></noframes>",
    "<svg width=99 height=99><title>*</title><desc>*</desc><text>*</text><defs><text>*</text></defs></svg>",
    "<svg><title>*</title><symbol><text>*</text></symbol></svg>",
];

/// Each star becomes a word of its own, and each hash a number of its own.
fn pages() -> impl Strategy<Value = String> {
    let tree = select(LEAVES).prop_map(String::from).prop_recursive(5, 40, 4, |inner| {
        let content = prop::collection::vec(inner, 1..4).prop_map(|all| all.concat());
        let element = |(start, content): (&str, String)| {
            format!("<{start}>{content}</{}>", start.split(' ').next().unwrap())
        };
        prop_oneof![
            8 => (select(STARTS), content.clone()).prop_map(element),
            1 => (select(WHOLES), content).prop_map(|(whole, content)| whole.replace('*', &content)),
        ]
    });
    prop::collection::vec(tree, 1..4).prop_map(|trees| {
        let source = trees.concat().replace("=#", "=~");
        let piece = |(c, at): (char, u32)| match c {
            '*' => format!("w{at}x"),
            '#' => format!(" {} ", 10_000 + at),
            '~' => "#".to_owned(),
            other => other.to_string(),
        };
        "<!DOCTYPE html><body>".to_owned() + &source.chars().zip(0..).map(piece).collect::<String>()
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn all_has_every_word_of_a_random_page(html in pages()) {
        let archive = Archive::from_bytes(archive(&[page(&html), png("/a.png")])).unwrap();
        prop_assert_eq!(lacking(&archive, [html]), [""; 0]);
    }
}

#[test]
#[ignore = "`make corpus` runs it, with a path on each line of ARCHIVES"]
fn all_has_every_word_of_real_pages() {
    let mut failures = Vec::new();
    for path in std::env::var("ARCHIVES").unwrap().lines() {
        let archive = Archive::open(path).unwrap();
        // The root of a workbook or a talk only leads to its sections.
        let parts: HashSet<_> =
            archive.sections().unwrap().iter().map(|section| section.part).collect();
        let pages = archive
            .parts()
            .filter(|it| parts.contains(&it.index()) && it.category() == Category::Page);
        let lacking = lacking(&archive, pages.map(|page| page.text().unwrap()));
        if !lacking.is_empty() {
            failures.push(format!(
                "{path}: {} words, {:?}",
                lacking.len(),
                &lacking[..lacking.len().min(12)]
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
