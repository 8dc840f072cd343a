//! What has changed between two saves.

use mhtml::compare::ChangeKind;
use mhtml::document::{Block, Content, Inline, Mark};
use mhtml::{Archive, ConvertOptions, Existing, OutputFormat, Progress};

use crate::build::*;
use crate::dice::Dice;
use crate::grammar::{aim_nowhere, hostile_archive};
use crate::oracle::assert_every_output_contained;
use crate::unpacked::assert_has;

const LINE: &str = "The pond lies east of the mill, and its level is read from a painted post.";

fn of_html(html: &str) -> Archive {
    Archive::from_bytes(format!("\u{FEFF}<!doctype html><html><body>{html}")).unwrap()
}

/// Each change as `old>new`, or as `moved: text`.
fn changes(old: &str, new: &str) -> Vec<String> {
    let (old, new) = (of_html(old), of_html(new));
    let comparison = old.compare(&new, &ConvertOptions::default()).unwrap();
    let line = |one: &mhtml::compare::Change| match one.kind {
        ChangeKind::Moved => format!("moved: {}", one.new),
        _ => format!("{}>{}", one.old, one.new),
    };
    comparison.changes.iter().map(line).collect()
}

fn page_of(old: &Archive, new: &Archive, article: bool) -> String {
    let (mut html, mut options) = (Vec::new(), ConvertOptions::default());
    options.article = article;
    let shown = old.compare(new, &options).unwrap().to_archive(&Progress::default()).unwrap();
    shown.convert(OutputFormat::Html, &mut html, &ConvertOptions::default()).unwrap();
    String::from_utf8(html).unwrap()
}

#[test]
fn one_changed_word_is_one_change() {
    for (old, new, expected) in [
        ("Boots cost £1,280.50 today", "Boots cost £1,295.50 today", "1,280.50>1,295.50"),
        ("She <b>does</b>n’t go", "She <b>ca</b>n’t go", "doesn’t>can’t"),
        ("A well-known pond", "A little-used pond", "well-known>little-used"),
        ("池塘在磨坊的东边，水位每天测量。", "池塘在水库的东边，水位每天测量。", "磨坊>水库"),
        ("他在图书馆看书。", "他在旧书店看书。", "图书馆>旧书店"),
        ("Open", "Closed", "Open>Closed"),
        ("A deep pond", "A pond", "deep>"),
    ] {
        assert_eq!(
            changes(&format!("<p>{LINE}<p>{old}"), &format!("<p>{LINE}<p>{new}")),
            [expected]
        );
    }
}

#[test]
fn type_spacing_links_and_the_division_into_paragraphs_are_no_change() {
    let old = "<h2>Pond</h2><p>It lies <a href=/a>east</a>. Newts live in it.<p>Cafe\u{301}<p hidden>Draft";
    assert_eq!(
        changes(
            old,
            "<p><b>Po&shy;nd</b><p>It  lies&nbsp;<a href=/b>east</a>.<p>Newts live in it.<hr><p>Café"
        ),
        [""; 0]
    );
}

#[test]
fn the_indent_of_code_counts() {
    assert_eq!(changes("<pre>if a:\n  b\nc</pre>", "<pre>if a:\n  b\n  c</pre>"), ["\n>\n"]);
    assert_has(
        &page_of(&of_html("<pre>a = 1\nb</pre>"), &of_html("<pre>a = 2\nb</pre>"), false),
        "</ins>\nb</pre>",
    );
}

#[test]
fn a_moved_block_is_one_change_and_an_edited_one_is_found_among_new_ones() {
    let rest = "<p>One newt.<p>Two frogs.<p>Three toads.";
    assert_eq!(
        changes(&format!("<h2>Pond</h2><p>{LINE}{rest}"), &format!("{rest}<h2>Pond</h2><p>{LINE}")),
        [format!("moved: Pond\n{LINE}")]
    );
    let edited = LINE.replace("east", "west");
    assert_eq!(
        changes(&format!("<p>{LINE}{rest}"), &format!("{rest}<p>{edited}")),
        ["east>", "moved: The pond lies", ">west"]
    );
    assert_eq!(
        changes(&format!("<p>{LINE}"), &format!("<p>Herons came.<p>{edited}<p>So did owls.")),
        [">Herons came.", "east>west", ">So did owls."]
    );
}

#[test]
fn a_table_keeps_its_cells_when_rows_and_columns_come_and_go() {
    let table = |rows: &[&str]| {
        format!(
            "<table border>{}</table>",
            rows.iter()
                .map(|row| format!("<tr><td>{}", row.replace('|', "<td>")))
                .collect::<String>()
        )
    };
    let old =
        table(&["Item|Old|Stock|Cost", "Boots|yes|yes|80", "Net|no|yes|12", "Bucket|yes|yes|6"]);
    let new = table(&["Item|Stock|Cost", "Boots|yes|95", "Bucket|yes|6", "Rope|no|3"]);
    let (old, new) = (of_html(&old), of_html(&new));
    let blocks = old.compare(&new, &ConvertOptions::default()).unwrap().blocks;
    let Content::Table(merged) = &blocks[0].content else { panic!("{blocks:?}") };
    let rows = |left_out| {
        Vec::from_iter(merged.rows.iter().map(|row| {
            Vec::from_iter(row.cells.iter().map(|cell| text_without(&cell.blocks, left_out)))
                .join("|")
        }))
    };
    assert_eq!(
        rows(Mark::Inserted),
        ["Item|Old|Stock|Cost", "Boots|yes|yes|80", "Net|no|yes|12", "Bucket|yes|yes|6", "|||"]
    );
    assert_eq!(
        rows(Mark::Removed),
        ["Item||Stock|Cost", "Boots||yes|95", "|||", "Bucket||yes|6", "Rope||no|3"]
    );
    let (old, new) =
        (table(&["<th>Boots<th>Nets", "|no|18", "|no|18"]), table(&["<th>Boots", "|18", "|18"]));
    assert_eq!(changes(&old, &new)[0], "Nets\nno | 18\nno | 18>18\n18");
    assert_eq!(
        changes(&table(&["Day|In|Out", "Monday|5|"]), &table(&["Day|In|Out", "Monday||5"])),
        ["5>5"]
    );
}

#[test]
fn a_wide_table_and_a_long_one_are_not_merged_into_a_vast_one() {
    let wide = of_html(&format!(
        "<table border>{}</table>",
        format!("<tr>{}", "<td>1".repeat(300)).repeat(2)
    ));
    let long = of_html(&format!("<table border>{}</table>", "<tr><td>1<td>2".repeat(300)));
    assert_eq!(wide.compare(&long, &ConvertOptions::default()).unwrap().blocks.len(), 2);
}

#[test]
fn pictures_go_by_their_bytes_and_both_are_shown() {
    let with = |name: &str, colour: &str| {
        let drawing =
            format!("<svg xmlns='http://www.w3.org/2000/svg'><rect fill='{colour}'/></svg>");
        Archive::from_bytes(archive(&[
            page(format!("<p>{LINE}<p><img src={name} alt=Map>")),
            at("image/svg+xml", name, drawing),
        ]))
        .unwrap()
    };
    let (old, renamed, redrawn) = (with("/a", "red"), with("/b", "red"), with("/a", "blue"));
    assert_eq!(old.compare(&renamed, &ConvertOptions::default()).unwrap().changes, []);
    assert_eq!(
        old.compare(&redrawn, &ConvertOptions::default()).unwrap().changes[0].new,
        "[picture: Map]"
    );
    let html = page_of(&old, &redrawn, false);
    let sources = Vec::from_iter(
        html.split("src=\"data:image/svg").skip(1).map(|rest| rest.split('"').next()),
    );
    assert!(sources.len() == 2 && sources[0] != sources[1], "{html}");
}

#[test]
fn the_page_names_both_sources_folds_what_is_unchanged_and_counts_what_lies_outside() {
    let save = |word: &str| {
        let text: String = (0..30).map(|day| format!("<p>Day {day}. {LINE}")).collect();
        of_html(&format!(
            "<title>Pond &lt;b></title><nav><a href=/>Home</a> <a href=/a>{word}menu</a></nav><article><p>{word}. {LINE}{text}</article>"
        ))
    };
    let (old, new) = (save("Low"), save("High"));
    let html = page_of(&old, &new, true);
    for wanted in [
        &old.sha256().unwrap(),
        &new.sha256().unwrap(),
        "Changes: Pond &lt;b&gt;",
        "1 change in the main content, and 1 outside it.",
        "28 unchanged passages",
    ] {
        assert_has(&html, wanted);
    }
    assert!(!html.contains("Highmenu") && page_of(&old, &new, false).contains("Highmenu"));
}

#[test]
fn a_comparison_is_saved_over_neither_source() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.html", "b.html"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| std::fs::write(path, "<html><p>Newts").unwrap());
    let [old, new] = paths.each_ref().map(|path| Archive::open(path).unwrap());
    let shown = old
        .compare(&new, &ConvertOptions::default())
        .unwrap()
        .to_archive(&Progress::default())
        .unwrap();
    assert!(paths.iter().all(|path| shown.save(path, Existing::Replace, |_| Ok(())).is_err()));
}

#[test]
fn a_comparison_of_hostile_archives_is_contained() {
    let mut dice = Dice(3);
    let mut hostile = || {
        Archive::from_bytes(hostile_archive(
            &[(); 160].map(|()| dice.below(256) as u8),
            aim_nowhere,
        ))
        .unwrap()
    };
    for _ in 0..40 {
        let (old, new) = (hostile(), hostile());
        assert_every_output_contained(
            &old.compare(&new, &ConvertOptions::default())
                .unwrap()
                .to_archive(&Progress::default())
                .unwrap(),
        );
    }
}

/// With no spaces, and a sign for each picture.
fn text_without(blocks: &[Block], left_out: Mark) -> String {
    let of_block = |block: &Block| match &block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans, .. } => {
            let kept = spans.iter().filter(|span| !span.marks.has(left_out));
            kept.map(
                |span| if matches!(span.inline, Inline::Picture(_)) { "¤" } else { span.text() },
            )
            .collect()
        }
        Content::Code { caption, text, .. } => format!("{caption}{text}"),
        Content::Section { title, .. } => title.clone(),
        Content::Table(table) => table
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .map(|cell| text_without(&cell.blocks, left_out))
            .collect(),
        _ => String::new(),
    };
    blocks.iter().map(of_block).collect::<String>().split_whitespace().collect()
}

/// The places of the words that stand between tags in the body. In Chinese a word is two characters.
fn words_in(html: &str) -> Vec<std::ops::Range<usize>> {
    let (mut words, mut at) = (Vec::new(), 0);
    for piece in html.split_inclusive('<') {
        if let Some((tag, text)) = piece
            .split_once('>')
            .filter(|(tag, text)| !tag.starts_with("style") && !text.contains(['&', '>', '"']))
        {
            for word in
                text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1)
            {
                let start = at + tag.len() + 1 + (word.as_ptr() as usize - text.as_ptr() as usize);
                let length = if word.starts_with(|c| ('一'..='龥').contains(&c)) {
                    word.chars().take(2).map(char::len_utf8).sum()
                } else {
                    word.len()
                };
                words.push(start..start + length);
            }
        }
        at += piece.len();
    }
    words
}

fn edit_at_random(html: &mut String, dice: &mut Dice) {
    let words = words_in(html);
    let (word, other) = (
        words[dice.below(words.len())].clone(),
        html[words[dice.below(words.len())].clone()].to_owned(),
    );
    let kind = ["p", "li", "tr", "td"][dice.below(4)];
    let around = html[..word.start]
        .rfind(&format!("<{kind}"))
        .zip(html[word.end..].find(&format!("</{kind}>")));
    let element =
        around.map_or(word.clone(), |(start, end)| start..word.end + end + kind.len() + 3);
    let element = if element.len() > 3000 { word.clone() } else { element };
    match dice.below(6) {
        0 => html.replace_range(word, &other),
        1 => html.insert_str(word.start, &format!("{other} ")),
        2 => html.insert_str(word.start, &format!("<p>{other} {other}.</p>")),
        3 => html.replace_range(element, ""),
        4 => html.insert_str(element.start, &html[element.clone()].replace('e', "a").clone()),
        _ => {
            let moved: String = html.drain(element).collect();
            let words = words_in(html);
            html.insert_str(words[dice.below(words.len())].start, &moved);
        }
    }
}

/// Gives how many single words were changed.
fn try_edits(html: &str, rounds: usize, dice: &mut Dice) -> usize {
    let (old, options, mut single_words) =
        (Archive::from_bytes(html).unwrap(), ConvertOptions::default(), 0);
    let text_of = |archive: &Archive| {
        text_without(&archive.document(&options).unwrap().blocks, Mark::Removed)
    };
    let (old_text, words) = (text_of(&old), words_in(html));
    for _ in 0..rounds {
        let mut edited = html.to_owned();
        (0..=dice.below(8)).for_each(|_| edit_at_random(&mut edited, dice));
        let new = Archive::from_bytes(edited).unwrap();
        let (merged, new_text) = (old.compare(&new, &options).unwrap(), text_of(&new));
        assert!(
            text_without(&merged.blocks, Mark::Inserted) == old_text,
            "the first text: {:?}",
            merged.changes
        );
        assert!(
            text_without(&merged.blocks, Mark::Removed) == new_text,
            "the second text: {:?}",
            merged.changes
        );
        assert!(old_text == new_text || !merged.changes.is_empty());

        let word = words[dice.below(words.len())].clone();
        let novel = if html[word.clone()].starts_with(|c| ('一'..='龥').contains(&c)) {
            "蝾螈"
        } else {
            "Quillwort"
        };
        let new =
            Archive::from_bytes([&html[..word.start], novel, &html[word.end..]].concat()).unwrap();
        // The word may be hidden, or one of two that the reading takes for the same.
        if text_of(&new)
            .split_once(novel)
            .is_some_and(|(start, end)| [start, &html[word.clone()], end].concat() == old_text)
        {
            let changes = old.compare(&new, &options).unwrap().changes;
            assert!(changes.len() == 1 && changes[0].new.contains(novel), "{changes:?}");
            single_words += 1;
        }
    }
    single_words
}

#[test]
fn without_the_insertions_it_is_the_first_text_and_without_the_deletions_the_second() {
    let section = |n: usize| {
        format!(
            "<h2>Visit {n}</h2><p>{LINE}</p><p>池塘在磨坊的东边，水位每天测量。</p><ul><li>Newts <b>seen</b></li><li>Frogs<ol><li>heard {n}</li></ol></li></ul>\
             <table border><tr><th colspan=2>Bank</th><th>Depth</th></tr><tr><td rowspan=2>North</td><td>reeds</td><td>{n}</td></tr>\
             <tr><td>mud</td><td>deep</td></tr></table><pre>level = read(post)\n  note(level)</pre>"
        )
    };
    let html =
        format!("\u{FEFF}<!doctype html><html><body>{}", (0..4).map(section).collect::<String>());
    assert!(try_edits(&html, 300, &mut Dice(5)) > 250);
}

#[test]
#[ignore = "`make corpus` runs it, with a path on each line of ARCHIVES"]
fn random_edits_of_real_pages_are_told() {
    let (mut dice, mut single_words) = (Dice(9), 0);
    for path in std::env::var("ARCHIVES").unwrap().lines() {
        println!("{path}");
        let mut html = Vec::new();
        Archive::open(path)
            .unwrap()
            .convert(OutputFormat::Html, &mut html, &ConvertOptions::default())
            .unwrap();
        let html = String::from_utf8(html).unwrap();
        single_words +=
            if words_in(&html).len() > 100 { try_edits(&html, 3, &mut dice) } else { 0 };
    }
    println!("{single_words} single words");
    assert!(single_words > 50);
}
