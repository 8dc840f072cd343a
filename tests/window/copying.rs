//! Each way of copying goes through the document model.

use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, page};
use mhtml_tests::desktop::{App, Desktop, on_desktop, run, wait_for};

const PAGE: &str = r#"<title>Pond sums</title>
<style>.em{font-weight:700} .gone{display:none} .katex-mathml{position:absolute;clip:rect(1px,1px,1px,1px)} .sign{display:inline-block}
.editor{font-family:monospace;white-space:pre} .row{display:flex} .number{width:3em}</style>
<article><h1>Pond sums</h1><h2>Area</h2>
<p id=area>It is <span class=katex><span class=katex-mathml><math><semantics><mi>r</mi><annotation encoding=application/x-tex>\pi r^{2}</annotation></semantics></math></span><span
class=katex-html aria-hidden=true><span class=sign>π</span><span class=sign>R</span><span class=sign>2</span></span></span> at most.</p>
<ol><li>Measure <span class=em>twice</span><span class=gone>secret</span><li>Ask <a href=https://x.example/ann>Ann</a> first<li>Write it down</ol>
<div class=box><div>python <button id=copy aria-label='Copy code'>Copy</button></div><pre class=editor><code><div class=row><span class=number>1</span><span>def area(r):</span></div><div
class=row><span class=number>2</span><span>    r *= r</span></div><div class=row><span class=number>3</span><span>    return pi * r</span></div></code></pre></div>
<p>The warden walks around the pond each morning, and writes down what she has seen there.</article>"#;
const CODE: &str = "def area(r):\n    r *= r\n    return pi * r";

fn showing(desktop: &Desktop) -> App {
    let dated =
        [b"Date: Mon, 22 Apr 2024 23:50:00 -0700\r\n".to_vec(), archive(&[page(PAGE)])].concat();
    App::showing(desktop.write("a.mht", dated))
}

#[track_caller]
fn assert_copies(
    app: &App,
    desktop: &Desktop,
    [first, last]: [&str; 2],
    keys: &str,
    expected: &str,
) {
    app.eval("page.getSelection().removeAllRanges()");
    app.select("page.body", first, last);
    desktop.keys(keys);
    wait_for(expected.to_owned(), || desktop.clipboard());
}

#[test]
fn a_formula_is_its_tex_and_code_has_no_gutter() {
    on_desktop(|desktop| {
        let app = showing(desktop);
        assert_copies(
            &app,
            desktop,
            ["It is", "at most."],
            "ctrl+c",
            "It is $\\pi r^{2}$ at most.",
        );
        assert_copies(&app, desktop, ["π", "R"], "ctrl+c", "\\pi r^{2}");
        assert_copies(&app, desktop, ["def", "pi * r"], "ctrl+c", CODE);
        assert_copies(&app, desktop, ["Write", " it"], "ctrl+c", "Write it");
        desktop.keys("ctrl+shift+r");
        app.wait("page.URL.endsWith('article.html') && page.readyState", "complete");
        assert_copies(
            &app,
            desktop,
            ["It is", "at most."],
            "ctrl+c",
            "It is $\\pi r^{2}$ at most.",
        );
    });
}

#[test]
fn markdown_keeps_the_structure_and_a_quote_names_its_source() {
    on_desktop(|desktop| {
        let app = showing(desktop);
        let markdown = "## Area\n\nIt is $\\pi r^{2}$ at most.\n\n1. Measure **twice**\n2. Ask [Ann](https://x.example/ann) first";
        assert_copies(&app, desktop, ["Area", "first"], "ctrl+shift+m", markdown);
        assert_copies(
            &app,
            desktop,
            ["Ask", "down"],
            "ctrl+shift+m",
            "2. Ask [Ann](https://x.example/ann) first\n3. Write it down",
        );
        let link = "https://site.example/dir/page.html#:~:text=walks%20around%20the%20pond";
        let quote =
            format!("> walks around the pond\n>\n> — [Pond sums]({link}), saved 2024-04-22");
        assert_copies(&app, desktop, ["walks", "the pond"], "ctrl+shift+k", &quote);
        let rich = run("xclip", &["-o", "-selection", "clipboard", "-t", "text/html"]);
        assert_has(
            &rich,
            &format!("<blockquote>walks around the pond<p>— <a href=\"{link}\">Pond sums</a>"),
        );
    });
}

#[test]
fn a_blocks_own_button_copies_its_code_and_reader_has_one_too() {
    on_desktop(|desktop| {
        let app = showing(desktop);
        app.click_in_page("#copy");
        wait_for(CODE.to_owned(), || desktop.clipboard());
        assert_copies(&app, desktop, ["Write", " it"], "ctrl+c", "Write it");
        desktop.keys("ctrl+shift+r");
        app.wait(
            "page.URL.endsWith('article.html') && page.querySelector('pre mhtml-switch') !== null",
            true,
        );
        app.point_at("page.querySelector('pre')");
        app.click_in_page("pre mhtml-switch");
        wait_for(CODE.to_owned(), || desktop.clipboard());
    });
}
