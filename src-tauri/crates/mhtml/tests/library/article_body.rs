//! Where an article ends, what makes a page another kind, and which controls are content.

use mhtml::document::PageKind;

use crate::main_content::{FOOT, MENU, chat, paragraphs, posts, prose, read, shelf};
use crate::metadata::reader;
use crate::unpacked::{assert_has, assert_in_order};

const PICTURE: &str = "data:image/gif;base64,R0lGODlhLAHIAAAAADs=";

fn teasers(topic: &str) -> String {
    let teaser = |n| {
        format!(
            "<div class=card><a href=/{topic}{n}><img src=/a.png></a><h3><a href=/{topic}{n}>What the {topic} saw at the weir on day {n}</a></h3>\
             <p>It stood in the shallows for most of the morning, and nobody saw it catch fish number {n}.</p></div>"
        )
    };
    (1..6).map(teaser).collect()
}

#[test]
fn teasers_after_the_end_are_left_out_and_make_no_list() {
    let article = read(&format!(
        "{MENU}<main><article><h1>Low water</h1>{}</article><div id=related-articles><h2>Read on</h2>{}</div></main>{FOOT}",
        paragraphs(1..6),
        teasers("heron")
    ));
    assert_eq!(article.kind, Some(PageKind::Article));
    article.assert_lacks(&["heron", "Read on"]);
}

#[test]
fn a_signed_text_that_is_mostly_items_is_an_article() {
    let head = "<meta property=og:type content=article><meta name=date content=2024-03-09>";
    let article = read(&format!(
        "{head}{MENU}<main><h1>Five herons</h1><div>{}</div></main>{FOOT}",
        teasers("heron")
    ));
    assert_eq!(article.kind, Some(PageKind::Article));
}

#[test]
fn an_article_in_a_box_like_those_of_its_comments_is_no_thread() {
    let comments = posts(
        "<div class=c><a class=user href=/x>@</a> <time>#</time><div class=rich>Is it so, @?</div></div>",
    );
    let article = read(&format!(
        "<main><article><h1>Low water</h1><a class=user href=/x>dee</a> <time>1 May 2024</time><div class=rich>{}</div></article>\
         <div class=comments>{comments}</div></main>",
        paragraphs(10..18)
    ));
    assert_eq!((article.kind, article.headings().len()), (Some(PageKind::Article), 0));
}

#[test]
fn the_end_of_a_text_is_never_cut() {
    let entry = |n: usize| {
        format!(
            "<dl class=entry><dt>level_{n}</dt><dd>{}<dl class=fields><dt>Type:</dt><dd>int{n}</dd></dl></dd></dl>",
            paragraphs(n * 2..n * 2 + 2)
        )
    };
    let manual = read(&format!(
        "{MENU}<div class=body><h1>Gauges</h1>{}</div>{FOOT}",
        (1..6).map(entry).collect::<String>()
    ));
    assert_has(&manual.text, "int5");
}

#[test]
fn a_caption_stays_though_its_picture_was_not_saved() {
    let article = read(&format!(
        "{MENU}<article><h1>Low water</h1>{}<div class=media><img src=/gone.jpg width=600 height=400 alt=''><div class=caption>Photo: the post in May</div></div>{}</article>{FOOT}",
        paragraphs(1..5),
        paragraphs(5..9)
    ));
    assert_in_order(&article.text, &["day 4", "the post in May", "day 5"]);
}

#[test]
fn the_subtitle_a_film_and_a_lone_caption_stay() {
    let article = read(&format!(
        "{MENU}<article><h1>Low water</h1><h3>A dry year</h3><div>{}<iframe src=https://video.example/embed/a title='The sluice'></iframe>\
         {}<figure><figcaption>Source: the mill book</figcaption></figure>{}</div></article>{FOOT}",
        paragraphs(1..4),
        paragraphs(4..7),
        paragraphs(7..9)
    ));
    assert_in_order(&article.text, &["A dry year", "The sluice", "the mill book"]);
}

#[test]
fn the_byline_stays_once() {
    let html = format!(
        "{MENU}<article><h1>Low water</h1><div class=byline>By <a href=/d>Pond Desk</a></div>{}</article>",
        paragraphs(1..6)
    );
    assert_in_order(&read(&html).text, &["Low water", "By Pond Desk", "day 1"]);
    let page = reader(&html);
    assert_eq!(page.split("<details").next().unwrap().matches("Pond Desk").count(), 1);
}

#[test]
fn adverts_boxes_of_links_and_edit_links_are_left_out_of_the_text() {
    let links: String = (0..30).map(|n| format!("<a href=/p{n}>Pond {n}</a> · ")).collect();
    let article = read(&format!(
        "{MENU}<article><h1>Low water</h1>{}<ins class=adsbygoogle>{}</ins>\
         <h2>History<span><span>[</span><a href=/w?action=edit>edit</a><span>]</span></span></h2>{}\
         <table class=navbox><tr><th>Ponds<th>Lakes<tr><td>{links}<td>None</table>{}</article>",
        paragraphs(1..4),
        prose(77),
        paragraphs(4..7),
        prose(7)
    ));
    assert_eq!(article.headings(), ["## History"]);
    article.assert_lacks(&["day 77", "Pond 12"]);
}

#[test]
fn the_options_of_a_quiz_stay_and_the_filters_beside_it_do_not() {
    let options = |name: &str| -> String {
        (1..4)
            .map(|n| format!("<li><label><input type=radio name={name}> {name} {n}</label>"))
            .collect()
    };
    let quiz = read(&format!(
        "{MENU}<div><b>Level</b><ul>{}</ul></div><main><h1>Ponds</h1>{}<form><h2>Check yourself</h2><p>Which bird nests here?</p><ul>{}</ul>\
         <p>Which net is the finest?</p><ul>{}</ul><button>Check</button></form></main>{FOOT}",
        options("Grade"),
        paragraphs(1..9),
        options("Bird"),
        options("Net")
    ));
    assert_in_order(&quiz.text, &["Check yourself", "Which bird", "Bird 3", "Which net", "Net 3"]);
    quiz.assert_lacks(&["Grade"]);
}

#[test]
fn rows_and_cards_that_are_buttons_are_content() {
    let rows = ["Reed", "Sluice", "Warden"]
        .map(|name| format!("<div><button aria-expanded=false>{name}</button></div>"));
    let manual = read(&format!(
        "{MENU}<main><h1>Pond API</h1>{}<h2>Schemas</h2>{}<div><button>Print</button></div></main>",
        paragraphs(1..3),
        rows.concat()
    ));
    assert_in_order(&manual.text, &["Schemas", "Reed", "Sluice", "Warden"]);
    manual.assert_lacks(&["Print"]);

    let card = |n| {
        format!(
            "<li><a role=button href=/p/{n}><img src=/a.png><div>${n}.42</div><h2>Reed mat {n}</h2><div>2 lb</div></a></li>"
        )
    };
    let list = read(&format!(
        "{MENU}<main><h1>Mats</h1><ul>{}</ul></main>",
        (1..9).map(card).collect::<String>()
    ));
    assert_eq!(list.text.matches("2 lb").count(), 8);
}

#[test]
fn lists_beside_a_list_are_left_out() {
    let news = read(&format!(
        "<h1>Pond news</h1><div class=row><div class=col-lg-8><div class=a>{}</div></div><div class=col-lg-4><h2>Most read</h2><div class=b>{}</div></div></div>",
        teasers("heron"),
        teasers("otter")
    ));
    assert_has(&news.text, "heron saw at the weir on day 5");
    news.assert_lacks(&["otter", "Most read"]);

    let others = shelf(40..46).replace("k7", "k9");
    let shop = read(&format!(
        "{MENU}<main><h1>Ropes</h1>{}</main><div><h2>Inspired by you</h2>{others}</div>{FOOT}",
        shelf(5..13)
    ));
    assert_has(&shop.text, "12 metres");
    shop.assert_lacks(&["41 metres", "Inspired"]);
}

#[test]
fn a_chat_whose_boxes_share_their_class_is_told_by_the_buttons_under_its_answers() {
    let ask = "<div class=c1><div class='c1 r7'>@</div></div>";
    let answer = "<div class=c1><div class='c1 r3'><div>@</div><div><button></button><button></button></div></div></div>";
    assert_eq!(chat(ask, answer, "").headings(), ["## You", "## Assistant"].repeat(3));
}

#[test]
fn the_files_above_a_question_belong_to_it() {
    let ask = "<div class=f><div>depths.xlsx</div></div><div class=qa>@</div>";
    let chat = chat(ask, "<div class=zb><div class=markdown>@</div></div>", "");
    assert_eq!(chat.markdown.matches("## You\n\ndepths.xlsx").count(), 3, "{}", chat.markdown);
}

#[test]
fn a_post_is_headed_by_its_writer_and_not_by_its_editor() {
    let post = "<div class=c><div class=b>*</div><div class=cards>\
        <div class=card><div>edited <span class=time>9 June 2025</span></div><a href=/users/9>Editor</a></div>\
        <div class=card><div>asked <span class=time>#</span></div><a href=/users/@><b>K</b>@</a></div></div></div>";
    let thread = read(&format!("{MENU}<main><h1>Why is the pond low?</h1>{}</main>", posts(post)));
    let names: Vec<_> =
        thread.headings().iter().map(|line| line.split(" · ").next().unwrap()).collect();
    assert_eq!(names, ["## Kann", "## Kbo", "## Kcy", "## Kann"]);
    thread.assert_lacks(&["2025"]);
}

#[test]
fn a_message_keeps_the_list_that_stands_beside_its_paragraphs() {
    let post = "<div class=c><a class=user href=/x>@</a> <time>#</time><div class=said><div class=b>*</div></div></div>";
    let listed = posts(post).replacen(
        "</div></div></div>",
        "</div><ul><li>Oil the gate<li>Wait</ul></div></div>",
        1,
    );
    let thread = read(&format!("{MENU}<main><h1>Why is the pond low?</h1>{listed}</main>"));
    assert_eq!(thread.kind, Some(PageKind::Thread));
    assert_in_order(&thread.text, &["day 2", "Oil the gate", "Wait", "bo · "]);
}

#[test]
fn a_question_that_gives_the_title_stays_in_its_turn() {
    let chat = read(&format!(
        "<div data-role=user>How deep is it?</div><div data-role=assistant>{}</div>",
        prose(1)
    ));
    assert_has(&chat.markdown, "# How deep is it?\n\n## You\n\nHow deep is it?");
}

#[test]
fn a_subtitle_that_names_the_writer_is_no_byline() {
    let page = reader(&format!(
        "<meta name=author content='Ada Reed'>{MENU}<article><h1>Low water</h1><h2>A walk with Ada Reed</h2>{}</article>",
        paragraphs(1..6)
    ));
    assert_has(page.split("<details").next().unwrap(), "A walk with Ada Reed");
}

#[test]
fn pictures_that_lead_elsewhere_stay_only_in_the_box_of_the_text() {
    let picture = |name: &str| {
        format!(
            "<div><a href=/{name}><img src='{PICTURE}' alt={name} width=300 height=200></a></div>"
        )
    };
    let html = format!(
        "<div><div><h1>Low water</h1>{}{}{}</div><div>{}{}</div></div>",
        paragraphs(1..4),
        picture("sluice"),
        paragraphs(4..6),
        picture("heron"),
        picture("otter")
    );
    let page = reader(&html);
    let kept = page.split("<details").next().unwrap();
    assert_eq!(["sluice", "heron", "otter"].map(|name| kept.contains(name)), [true, false, false]);
}

#[test]
fn a_caption_that_comes_twice_is_said_once_and_entries_may_agree() {
    let caption = "<div class=under><p>The sluice at the mill, as it looked on the morning after the water had gone down for the winter.</p></div>";
    let entry = "<li><p>This gate is opened by hand, and only when the miller has asked for it the day before.";
    let article = read(&format!(
        "{MENU}<article><h1>Low water</h1>{}{caption}{caption}<ul>{entry}{entry}</ul>{}</article>",
        paragraphs(1..4),
        paragraphs(4..7)
    ));
    assert_eq!(
        ["The sluice at", "This gate"].map(|start| article.text.matches(start).count()),
        [1, 2]
    );
}

#[test]
fn rules_with_nothing_left_between_them_are_one() {
    let page = reader(&format!(
        "<article><h1>Low water</h1>{}<hr><ins class=adsbygoogle>Buy a boat</ins><hr>{}</article>",
        paragraphs(1..4),
        paragraphs(4..7)
    ));
    assert_eq!(page.split("<details").next().unwrap().matches("<hr").count(), 1);
}

#[test]
fn the_last_field_of_a_manual_stays_though_the_site_follows_it() {
    let field = "<dl class=fields><dt>Type:</dt><dd><p>int</p></dd></dl>";
    let manual = read(&format!(
        "{MENU}<div><h1>Gauges</h1>{}<dl><dt>level</dt><dd>{}<div><form><input></form><button>Copy</button></div>{field}</dd></dl></div>{FOOT}",
        paragraphs(1..7),
        paragraphs(7..8)
    ));
    assert_in_order(&manual.text, &["day 7", "Type:", "int"]);
}
