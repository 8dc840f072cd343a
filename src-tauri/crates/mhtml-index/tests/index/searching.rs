use mhtml_index::Query;

use crate::build::{archive, at, page};
use crate::shelf::{Shelf, found, ranked};

#[track_caller]
fn assert_finds(pages: &[(&str, &str)], cases: &[(&str, &str)]) {
    let shelf = Shelf::of(pages);
    let index = shelf.updated();
    for (query, names) in cases {
        assert_eq!(found(&index, query), *names, "{query}");
    }
}

/// With each match in brackets.
fn snippet(html: &str, query: &str) -> String {
    let (shelf, query) = (Shelf::of(&[("a", html)]), Query::parse(query));
    let snapshot = shelf.updated().snapshot();
    let pieces = snapshot.snippet(snapshot.search(&query).unwrap()[0], &query).unwrap().pieces;
    pieces
        .into_iter()
        .zip(["[", "]"].iter().cycle())
        .map(|(piece, mark)| piece + mark)
        .collect::<String>()
        .trim_end_matches('[')
        .to_owned()
}

#[test]
fn words_count_in_any_order_and_a_phrase_in_its_own() {
    assert_finds(
        &[("a", "The low water mark"), ("b", "Water is <b>low</b>"), ("c", "High water")],
        &[
            ("water low", "a b"),
            ("\"low water\"", "a"),
            ("“water is” low", "b"),
            ("\"water low\"", ""),
            ("low tide", ""),
        ],
    );
}

#[test]
fn only_the_last_word_is_a_prefix_and_a_closing_quote_ends_it() {
    assert_finds(
        &[("a", "Green anemones"), ("b", "A green and a greenish shell")],
        &[
            ("green ane", "a"),
            ("ane green", ""),
            ("green an", "a b"),
            ("green S", "b"),
            ("á", "a b"),
            ("s green", ""),
            ("r", ""),
            ("\"green ane", "a"),
            ("\"green ane\"", ""),
        ],
    );
}

#[test]
fn letter_case_and_accents_do_not_count_on_either_side() {
    assert_finds(
        &[("a", "CRÈME Straße ΟΔΟΣ Ёлка"), ("b", "creme cafe\u{301} ﬁsh hy&shy;phen")],
        &[("Crème", "a b"), ("STRASSE οδός елка", "a"), ("café fish hyphen", "b")],
    );
}

#[test]
fn chinese_japanese_and_korean_words_of_any_length_are_found() {
    assert_finds(
        &[
            ("zh", "今天的潮水很低，我们去看海葵吧。"),
            ("other", "水潮。大海，葵花"),
            ("ja", "東京タワーでRustを学ぶ"),
            ("ko", "서울에서 바다를 보았다"),
        ],
        &[
            ("潮水", "zh"),
            ("海葵", "zh"),
            ("海葵 今天", "zh"),
            ("海", "other zh"),
            ("東京", "ja"),
            ("京東", ""),
            ("ﾀﾜｰ rust", "ja"),
            ("バワー", ""),
            ("바다 서울", "ko"),
            ("바닥", ""),
        ],
    );
}

#[test]
fn nothing_but_quotes_is_syntax() {
    assert_finds(
        &[("a", "title text AND e-mail"), ("b", "text mail e")],
        &[
            ("title:text", "a"),
            ("text AND", "a"),
            ("-text (mail", "a b"),
            ("e-mail", "a"),
            ("*", ""),
            ("\"", ""),
        ],
    );
}

#[test]
fn what_a_reader_sees_is_searched_and_markup_is_not() {
    let shelf = Shelf::of(&[]);
    let html = "<script>secret</script><p class=hidden>Shore</p><iframe src=/inner></iframe>";
    shelf.write("Tide notes.mht", archive(&[page(html), at("text/html", "/inner", "Limpet")]));
    let index = shelf.updated();
    assert_eq!(found(&index, "shore limpet notes"), "Tide notes.mht");
    assert_eq!([found(&index, "secret"), found(&index, "iframe")], ["", ""]);
}

#[test]
fn a_title_ranks_first_then_more_matches_and_a_mere_prefix_last() {
    let shelf = Shelf::of(&[
        ("a", "<title>One</title>newton rock rock rock"),
        ("b", "<title>Two</title>newt rock rock rock"),
        ("c", "<title>Three</title>newt newt newt rock"),
        ("d", "<title>Newt</title>rock rock rock rock"),
    ]);
    assert_eq!(ranked(&shelf.updated(), "newt"), ["d", "c", "b", "a"]);
}

#[test]
fn a_snippet_marks_the_stretch_with_most_of_the_words() {
    let filler = "sand ".repeat(100);
    let shown = snippet(&format!("Crab {filler}<p>a CRÄB<p>and its shells {filler}"), "crab shell");
    assert!(
        shown.starts_with("…sand ") && shown.ends_with(" sand…") && shown.len() < 220,
        "{shown}"
    );
    assert!(shown.contains("sand a [CRÄB] and its [shells] sand"), "{shown}");
    assert_eq!(snippet("我们去看海葵吧", "海葵"), "我们去看[海葵]吧");
    assert_eq!(snippet("<title>Pond</title>&lt;b&gt; is text", "pond"), "<b> is text");
}

#[test]
fn any_mix_of_scripts_and_quotes_finds_itself_and_has_a_snippet() {
    let bits = [
        "a",
        "É",
        "ß",
        "海",
        "ｶﾞ",
        "한",
        "\u{1112}\u{1161}",
        "\u{301}",
        "ก",
        "½",
        "ﷺ",
        "😀",
        " ",
        "，",
        "-",
        "\u{200d}",
    ];
    let mut seed = 7_u32;
    let mut next = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        bits[(seed >> 20) as usize % bits.len()]
    };
    let pages: Vec<(_, String)> =
        (0..150).map(|n| (format!("{n}.mht"), (0..n).map(|_| next()).collect())).collect();
    let shelf =
        Shelf::of(&pages.iter().map(|(name, text)| (&name[..], &text[..])).collect::<Vec<_>>());
    let index = shelf.updated();
    for ((name, text), quote) in pages.iter().zip(["", "\""].iter().cycle()) {
        let (typed, snapshot) = (format!("{quote}{text}"), index.snapshot());
        let query = Query::parse(&typed);
        assert!(query.is_empty() || ranked(&index, &typed).contains(name), "{typed}");
        for id in snapshot.search(&query).unwrap() {
            assert_eq!(snapshot.snippet(id, &query).unwrap().pieces.len() % 2, 1);
        }
    }
}
