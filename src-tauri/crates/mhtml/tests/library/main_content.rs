//! What `article` keeps of each kind of page.

use mhtml::OutputFormat::{Markdown, Text};
use mhtml::document::{PageKind, Reason};
use mhtml::{Archive, ConvertOptions, OutputFormat, WarningKind};

use crate::build::*;
use crate::unpacked::{assert_has, assert_in_order};

pub const MENU: &str =
    "<nav><a href=/>Home</a> <a href=/a>About us</a> <a href=/b>Contact</a></nav>";
pub const FOOT: &str = "<footer><p>Copyright 2024 Mill Gazette. All rights reserved.</footer>";

/// A paragraph that is like no other.
pub fn prose(number: usize) -> String {
    format!(
        "<p>On day {number} the keeper walked down to the pond before breakfast, read the level from the painted \
         post, and wrote it into the book that has been kept there for sixty years.</p>"
    )
}

pub fn paragraphs(numbers: std::ops::Range<usize>) -> String {
    numbers.map(prose).collect()
}

pub struct Read {
    archive: Archive,
    pub kind: Option<PageKind>,
    pub text: String,
    pub markdown: String,
    warnings: Vec<WarningKind>,
}

pub fn read_parts(parts: &[Vec<u8>]) -> Read {
    let (archive, mut options) =
        (Archive::from_bytes(archive(parts)).unwrap(), ConvertOptions::default());
    options.article = true;
    let convert = |format: OutputFormat| {
        let mut out = Vec::new();
        let warnings = archive.convert(format, &mut out, &options).unwrap().warnings;
        (String::from_utf8(out).unwrap(), warnings.iter().map(|one| one.kind).collect())
    };
    let ((text, warnings), (markdown, _)) = (convert(Text), convert(Markdown));
    let kind = archive.article_choice(&options).unwrap().map(|choice| choice.kind);
    Read { archive, kind, text, markdown, warnings }
}

pub fn read(html: &str) -> Read {
    read_parts(&[page(format!("<!DOCTYPE html><meta charset=utf-8>{html}")), png("/a.png")])
}

impl Read {
    pub fn headings(&self) -> Vec<&str> {
        self.markdown.lines().filter(|line| line.starts_with("##")).collect()
    }

    #[track_caller]
    pub fn assert_lacks(&self, all: &[&str]) {
        all.iter()
            .for_each(|words| assert!(!self.text.contains(words), "{words} in {}", self.text));
    }
}

/// Three questions and their answers, in the markup of `ask` and `answer`, where `@` stands for what is said.
pub fn chat(ask: &str, answer: &str, after: &str) -> Read {
    let others: String = (0..12)
        .map(|n| format!("<div><a href=/c/{n}>An older chat about herons, {n}</a></div>"))
        .collect();
    let turns: String = (1..=3)
        .map(|n| {
            let said = format!("{}<pre>count {n}</pre><p>Done {n}.</p>", prose(n));
            ask.replace('@', &format!("Why {n}?")) + &answer.replace('@', &said)
        })
        .collect();
    read(&format!(
        "<title>Pond</title><div class=k1>{others}</div><div class=k2><div class=k3>{turns}</div>{after}</div>"
    ))
}

#[test]
fn a_conversation_keeps_each_turn_under_its_speaker() {
    let prompt = "<div><textarea></textarea><p>It can make mistakes.</div>";
    for (ask, answer, after) in [
        (
            "<div data-role=user>@</div>",
            "<div data-role=assistant>@<button>Copy</button></div>",
            "",
        ),
        ("<div class='bubble human'>@</div>", "<div class='bubble bot'>@</div>", ""),
        ("<chat-user-turn><p>@</p></chat-user-turn>", "<chat-model-turn>@</chat-model-turn>", ""),
        ("<div><div data-testid=user-message>@</div></div>", "<div class=x>@</div>", prompt),
        ("<div class=qa>@</div>", "<div class=zb>@</div>", prompt),
        (
            "<div class='row right'>@</div>",
            "<div class='row left'>@</div><div class=t><button>Copy</button></div>",
            prompt,
        ),
        (
            "<section class=p><div class=qa>@</div>",
            "<div class=zb><div class=markdown>@</div></div></section>",
            "",
        ),
    ] {
        let chat = chat(ask, answer, after);
        assert_eq!(chat.kind, Some(PageKind::Conversation), "{ask}");
        assert_eq!(chat.headings(), ["## You", "## Assistant"].repeat(3), "{ask}");
        assert_in_order(
            &chat.text,
            &["Why 1?", "day 1", "count 1", "Done 1.", "Why 2?", "Why 3?", "Done 3."],
        );
        chat.assert_lacks(&["older chat", "Copy", "mistakes"]);
    }
}

#[test]
fn a_chat_of_many_elements_is_read_whole() {
    let answer = format!("<div data-role=assistant><p>{}</div>", "<b>tide</b> ".repeat(300));
    let turns: String =
        (0..200).map(|n| format!("<div data-role=user>Why {n}?</div>{answer}")).collect();
    let chat = read(&format!("{MENU}<div>{turns}</div>"));
    assert_eq!((chat.headings().len(), chat.warnings.len()), (400, 0));
}

#[test]
fn questions_with_answers_in_an_article_are_no_chat() {
    let pair = |n| {
        format!(
            "<div class=q><button aria-expanded=false>Is it deep {n}?</button></div><div class=a hidden>{}</div>",
            prose(n)
        )
    };
    let pairs: String = (10..14).map(pair).collect();
    let faq = read(&format!(
        "{MENU}<main><h1>Ponds</h1>{}<div>{pairs}</div></main><form><textarea></textarea></form>",
        prose(1)
    ));
    assert_eq!(faq.kind, Some(PageKind::Article));
    assert_in_order(&faq.text, &["Is it deep 10?", "day 10", "Is it deep 13?", "day 13"]);
}

/// Four posts in this markup, where `@` stands for the writer, `#` for the day and `*` for what is said.
pub fn posts(post: &str) -> String {
    let said = [
        paragraphs(1..3),
        "<p>The sluice leaks.".into(),
        "<pre>close sluice</pre>".into(),
        prose(4),
    ];
    let one = |(at, name): (usize, &str)| {
        post.replace('@', name)
            .replace('#', &format!("{} May 2024", at + 1))
            .replace('*', &said[at])
    };
    ["ann", "bo", "cy", "ann"].into_iter().enumerate().map(one).collect()
}

#[test]
fn a_thread_keeps_each_post_under_its_writer_and_date() {
    for post in [
        "<div class=c><div class=m><a class=user href=/x>@</a> <time>#</time></div><div class=b>*</div><button>Reply</button></div>",
        "<div class=c><div class=b>*</div><div class=m><a href=/users/@>@</a> <span>#</span></div></div>",
        "<div class=c><a class=user href=/x>@</a> <time>#</time><div class=b>*<div><a role=button>Click to expand...</a></div></div></div>",
        "<div class=h><span class=author>@</span> <span class=date>#</span></div><div class=t>*</div>",
        "<div class=k1><div class=k2><span class=k3>@</span> <span class=k4>#</span></div><div class=k5>*</div></div>",
        "<ul><li><p class=m><b class=username>@</b> #</p><div class=b>*</div><div class=signature>Fish well, and leave the gate as you found it, for the next to come.</div></ul>",
    ] {
        let thread =
            read(&format!("{MENU}<main><h1>Why is the pond low?</h1>{}</main>{FOOT}", posts(post)));
        assert_eq!(thread.kind, Some(PageKind::Thread), "{post}");
        let expected = [
            "## ann · 1 May 2024",
            "## bo · 2 May 2024",
            "## cy · 3 May 2024",
            "## ann · 4 May 2024",
        ];
        assert_eq!(thread.headings(), expected, "{post}");
        assert_in_order(
            &thread.markdown,
            &["# Why is", "day 2", "## bo", "\nThe sluice leaks.", "close sluice", "day 4"],
        );
        thread.assert_lacks(&["Home", "Reply", "Fish well", "Copyright", "Click to"]);
    }
}

#[test]
fn comments_on_answers_come_under_their_own_headings() {
    let comment = |n| {
        format!(
            "<li><div class=note>It froze in the winter of {n}, and so we read it late. <a class=comment-user href=/x>dee{n}</a> <time>9 May 2024</time></div>"
        )
    };
    let answer = |n: usize| {
        let comments: String = (n * 10..n * 10 + 2).map(comment).collect();
        format!(
            "<div class=w><div class=b>{}</div><div><span itemprop=author>ann{n}</span> <time>{n} May 2024</time></div><ul>{comments}</ul></div>",
            paragraphs(n * 3..n * 3 + 3)
        )
    };
    let thread = read(&format!("{MENU}<h1>Why is the pond low?</h1>{}{}", answer(1), answer(2)));
    let names: Vec<_> =
        thread.headings().iter().map(|line| line.split(" · ").next().unwrap().to_owned()).collect();
    assert_eq!(names, ["## ann1", "### dee10", "### dee11", "## ann2", "### dee20", "### dee21"]);
}

#[test]
fn posts_that_were_saved_as_data_are_read() {
    let post = |name, n| serde_json::json!({ "username": name, "created_at": "2024-05-01T08:00:00Z", "cooked": prose(n) });
    let topic = serde_json::json!({ "title": "Low <water>", "post_stream": { "posts": [post("ann", 1), post("bo", 2)] } });
    let data =
        serde_json::json!({ "topic_7": topic.to_string() }).to_string().replace('"', "&quot;");
    let thread = read(&format!("<div id=data-preloaded data-preloaded=\"{data}\"></div>"));
    assert_in_order(
        &thread.text,
        &["Low <water>", "ann · 2024-05-01", "day 1", "bo · 2024-05-01", "day 2"],
    );
}

#[test]
fn what_is_left_out_of_an_article_is_named_with_its_reason() {
    let comments = posts(
        "<div class=comment><a class=author href=/x>@</a> <time>#</time><div class=b>*</div></div>",
    );
    let article = read(&format!(
        "{MENU}<article><h1>Low water</h1>{}<div class=share><a href=/s>Share this</a></div>{}</article>\
         <div id=comments>{comments}</div>{FOOT}",
        paragraphs(10..20),
        paragraphs(20..30)
    ));
    assert_eq!(
        (article.kind, article.text.matches("On day").count()),
        (Some(PageKind::Article), 20)
    );
    let left_out = article.archive.article_choice(&Default::default()).unwrap().unwrap().left_out;
    let reasons: Vec<_> = left_out.iter().map(|run| run.reason).collect();
    assert_eq!(reasons, [Reason::Navigation, Reason::Promotion, Reason::Comments, Reason::Footer]);
    assert_has(&left_out[2].text(), "The sluice leaks.");
}

#[test]
fn an_article_keeps_its_headings_code_tables_and_pictures() {
    let article = read(&format!(
        "{MENU}<article><img src=/a.png alt=Lead><h1>Low water</h1>{}<h4 class=header-anchor-menu>Storms</h4>{}\
         <pre><span class=comment># not at night</span>\nopen()</pre><p>It goes to the <button>board</button> in spring.</p>\
         <div style='border:1px dashed'>wget <a href=/t.gz>https://site.example/t.gz</a><br>tar xf t.gz</div>\
         <figure><img src=/a.png alt=Post><figcaption>The post</figcaption></figure>\
         <table><tr><th>Day<th>Level<tr><td>1<td>2</table>{}</article>{FOOT}",
        paragraphs(1..4),
        paragraphs(4..7),
        paragraphs(7..10)
    ));
    let all = [
        "# Low water",
        "#### Storms",
        "# not at night",
        "the board in",
        "tar xf",
        "![Post]",
        "The post",
        "| Day | Level |",
        "day 9",
    ];
    assert_in_order(&article.markdown, &all);
    article.assert_lacks(&["Home", "Copyright"]);
}

#[test]
fn a_long_manual_is_kept_to_its_end() {
    let section = |n: usize| {
        format!(
            "<div class=section><h2>Part {n}</h2>{}<ul><li>Net {n}<li>Jar {n}</ul><pre>dip {n}</pre></div>",
            paragraphs(n * 3..n * 3 + 3)
        )
    };
    let manual = read(&format!(
        "{MENU}<div class=book><h1>Ponds</h1>{}</div>{FOOT}",
        (0..400).map(section).collect::<String>()
    ));
    assert_eq!(
        ["On day", "Part ", "Jar ", "dip "].map(|words| manual.text.matches(words).count()),
        [1200, 400, 400, 400]
    );
}

pub fn shelf(numbers: std::ops::Range<usize>) -> String {
    let item = |n| {
        format!(
            "<div class=k7><a href=/rope/{n}><img src=/a.png></a><div><a href=/rope/{n}>Mooring rope of {n} metres</a></div>\
             <div>€{n}.50</div><div><button>Add to cart</button></div></div>"
        )
    };
    format!("<div class=k6>{}</div>", numbers.map(item).collect::<String>())
}

#[test]
fn a_list_keeps_each_item_with_its_name_price_and_link() {
    let filters: String = (0..15)
        .map(|n| {
            format!(
                "<div><label><input type=checkbox>Maker {n}, and the page loads again</label></div>"
            )
        })
        .collect();
    let list =
        read(&format!("{MENU}<div>{filters}</div><div><h1>Ropes</h1>{}</div>{FOOT}", shelf(5..17)));
    assert_eq!(list.kind, Some(PageKind::List));
    for n in 5..17 {
        assert_has(&list.text, &format!("\n\nMooring rope of {n} metres\n€{n}.50"));
        assert_has(&list.markdown, &format!("[Mooring rope of {n} metres]({SITE}/rope/{n})"));
    }
    list.assert_lacks(&["Maker", "Add to cart"]);
}

#[test]
fn teasers_with_bylines_are_no_thread() {
    let teaser = |n| {
        format!(
            "<article><h2><a href=/{n}>What the heron saw on day {n}</a></h2><div><a rel=author href=/x>ann{n}</a> <time>{n} May 2024</time></div><div class=e>{}</div></article>",
            prose(n)
        )
    };
    let blog = read(&format!(
        "{MENU}<main><h1>Pond notes</h1>{}</main>{FOOT}",
        (1..7).map(teaser).collect::<String>()
    ));
    assert_eq!(
        (blog.kind, blog.text.matches("What the heron saw").count()),
        (Some(PageKind::List), 6)
    );
}

#[test]
fn a_product_keeps_its_price_and_not_the_shelf_below_it() {
    let product = read(&format!(
        "<meta property=og:type content=product>{MENU}<main><h1>Dipping net</h1><div class=price>€12.00</div>\
         <div class=description>{}</div><div class=related><h2>You may also like</h2>{}</div></main>{FOOT}",
        paragraphs(1..5),
        shelf(5..9)
    ));
    assert_eq!(product.kind, Some(PageKind::Product));
    assert_in_order(&product.text, &["Dipping net", "€12.00", "day 4"]);
    product.assert_lacks(&["Mooring"]);
}

#[test]
fn a_page_with_no_clear_content_stays_whole_and_says_so() {
    let links: String = (0..40).map(|n| format!("<li><a href=/{n}>Page {n}</a>")).collect();
    let menu = read(&format!("<nav><ul>{links}</ul></nav>{FOOT}"));
    assert_eq!((menu.kind, &menu.warnings[..]), (None, &[WarningKind::NoArticle][..]));
    assert_in_order(&menu.text, &["Page 0", "Page 39", "Copyright"]);
}

#[test]
fn content_that_waits_for_its_script_is_read() {
    for hiding in ["hidden id=S:1", "style=display:none"] {
        let article = read(&format!(
            "{MENU}<div {hiding}><h1>Low water</h1>{}</div><p hidden>Unused",
            paragraphs(1..6)
        ));
        assert_in_order(&article.text, &["Low water", "day 5"]);
        article.assert_lacks(&["Unused"]);
    }
}

#[test]
fn a_messenger_names_its_sender_once_for_several_messages() {
    let message = |n: usize| {
        let name = if n.is_multiple_of(3) {
            format!("<div class=from_name>ann{n}</div>")
        } else {
            String::new()
        };
        format!(
            "<div class=m><div class=date>10:0{n}</div>{name}<div class=text>The level is {n}.</div></div>"
        )
    };
    let thread = read(&(0..6).map(message).collect::<String>());
    assert_eq!(
        thread.headings()[..4],
        ["## ann0 · 10:00", "### 10:01", "### 10:02", "## ann3 · 10:03"]
    );
}

#[test]
fn a_question_keeps_its_only_answer() {
    let html = format!(
        "{MENU}<main><h1>Why so low?</h1><div class=question>{}</div><div class=comment>It leaks.</div></main>{FOOT}",
        paragraphs(1..3)
    );
    assert_has(&read_parts(&[at("text/html", "/questions/1", html)]).text, "It leaks.");
}

#[test]
fn a_text_keeps_its_check_list_and_a_section_that_is_named_like_furniture() {
    let article = read(&format!(
        "{MENU}<article><h1>Soup</h1>{}<ul><li><label><input type=checkbox> 2 cups of cress</label></ul>\
         <section id=search-filters><h2>Filters</h2>{}<pre>strain twice</pre></section>{}</article>{FOOT}",
        paragraphs(1..4),
        prose(4),
        paragraphs(5..9)
    ));
    assert_in_order(&article.text, &["2 cups of cress", "day 4", "strain twice"]);
}

#[test]
fn text_behind_a_question_or_a_button_is_content_and_a_closed_form_is_not() {
    let article = read(&format!(
        "<style>.x{{display:none}}</style>{MENU}<main><h1>Nets</h1>{}<div>Is it deep?</div><div class=x>{}</div>\
         <button>View details</button><div class=x>{}</div>\
         <button aria-expanded=false aria-controls=care>Care</button><div class=x><div id=care>{}</div></div>\
         <div>Need help?</div><div class=x>{}<form><input></form></div>{}</main>",
        paragraphs(1..4),
        prose(11),
        prose(12),
        prose(13),
        prose(14),
        paragraphs(4..7)
    ));
    assert_in_order(&article.text, &["day 11", "day 12", "day 13"]);
    article.assert_lacks(&["day 14"]);
}
