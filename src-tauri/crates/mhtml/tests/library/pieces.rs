//! Long pages, cut for a viewer.

use mhtml::viewer::PagePiece;
use scraper::{Html, Selector};

/// The remainder, and each piece's HTML and text.
pub fn split(html: &str) -> (String, Vec<[String; 2]>) {
    let mut pieces = Vec::new();
    let keep = |piece: PagePiece| {
        pieces.push([piece.html, piece.text].map(str::to_owned));
        Ok(())
    };
    (mhtml::viewer::split_page(html.as_bytes(), &Default::default(), keep).unwrap(), pieces)
}

#[test]
fn the_pieces_put_back_give_the_same_page_whatever_holds_them() {
    let many = |html: &str| html.repeat(20_000);
    for body in [
        many("<p>Words &amp; <b>more</b>"),
        format!("<div><table><tbody>{}</table>after</div>", many("<tr><td>a<td>b")),
        format!("<pre>{}</pre>", many("a line of a log\n")),
        format!("<p>{}", many("a line of a chat<br>")),
        format!("<section><h2>Part</h2><ul>{}</ul></section>", "<li>An item".repeat(5000))
            .repeat(9),
    ] {
        let (remainder, pieces) = split(&format!("<!doctype html><html><head></head><body>{body}"));
        assert!(remainder.len() < 100_000 && pieces.len() > 3, "{}", &body[..40]);
        let mut whole = remainder
            .split("<style>:root")
            .next()
            .unwrap()
            .trim_start_matches('\u{FEFF}')
            .to_owned();
        for (number, [html, _]) in pieces.iter().enumerate() {
            let at = whole.find(&format!(" {}=\"{number}\"", PagePiece::MARK)).unwrap();
            let end = at + whole[at..].find("></").unwrap() + 1;
            whole.replace_range(
                whole[..at].rfind('<').unwrap()..=end + whole[end..].find('>').unwrap(),
                html,
            );
        }
        let tree = |html: &str| Html::parse_document(html).html();
        assert!(tree(&whole) == tree(&format!("<!doctype html><body>{body}")), "{}", &body[..40]);
    }
}

#[test]
fn the_remainder_has_all_styles_and_the_headings_of_each_piece() {
    let filler = "<p>Words".repeat(20_000);
    let (remainder, pieces) =
        split(&format!("<body>{filler}<style>p{{top:0}}</style><h3>A &lt;b></h3>{filler}"));
    let marks = Selector::parse(&format!("[{}]", PagePiece::MARK)).unwrap();
    let page = Html::parse_document(&remainder);
    let headings: String =
        page.select(&marks).filter_map(|mark| mark.attr("data-headings")).collect();
    assert_eq!((headings.as_str(), remainder.matches("p{top:0}").count()), ("3 A <b>\n", 1));
    assert!(pieces.iter().any(|[_, text]| text.contains("Words\nA <b>\n")));
}
