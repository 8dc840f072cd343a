//! Code is one fence with its language, whatever it is made of and whatever stands around it.

use crate::rendered::*;

const MONO: &str = "font-family:Menlo,monospace;white-space:pre";

#[test]
fn a_banner_gives_the_language_and_leaves_no_text() {
    assert_markdown(&[
        (
            "<div><div><span>Ruby</span><div>Copy</div></div><pre>eel = 1</pre></div>",
            "```ruby\neel = 1\n```",
        ),
        (
            "<div><div>weir.go <span>x</span><div><b>Go</b></div><button>Copy code</button></div><pre>eel</pre></div>",
            "weir.go x\n```go\neel\n```",
        ),
        (
            "<div>Shell</div><div><pre><code class=language-bash>ls</code></pre></div>",
            "```bash\nls\n```",
        ),
        ("<div>JSON</div><div><pre>[1, 2]</pre></div>", "```json\n[1, 2]\n```"),
        ("<div><pre>ls</pre><div>复制代码</div></div>", "```\nls\n```"),
        ("<pre><div>sql</div><div><code>select 1</code></div></pre>", "```sql\nselect 1\n```"),
        ("<pre class='box elixir'>eel</pre>", "```elixir\neel\n```"),
        ("<div data-mode-id=lua><pre>eel()</pre></div>", "```lua\neel()\n```"),
    ]);
}

#[test]
fn an_authors_words_about_a_language_stay() {
    assert_markdown(&[
        ("<h3>Python</h3><pre>eel</pre>", "### Python\n```\neel\n```"),
        (
            "<div>Run it with <b>python</b></div><pre>eel</pre>",
            "Run it with **python**\n```\neel\n```",
        ),
        ("<p>First</p><p>Java</p><pre>eel</pre>", "First\nJava\n```\neel\n```"),
        (
            "<div><button>Go</button><button>Rust</button></div><pre>eel</pre>",
            "Go Rust\n```\neel\n```",
        ),
        ("<div><div class=author>Ruby</div><div><pre>ls</pre></div></div>", "Ruby\n```\nls\n```"),
        (
            "<div><a href=https://a.example/z>Download code</a></div><pre>ls</pre>",
            "[Download code](https://a.example/z)\n```\nls\n```",
        ),
        ("<div>Python</div><div>A snake that swims.</div>", "Python\nA snake that swims."),
        ("<div lang=cs><pre>eel</pre></div>", "```\neel\n```"),
    ]);
}

#[test]
fn boxes_in_a_fixed_width_font_are_code() {
    assert_markdown(&[
        (&format!("<div style='{MONO}'>if eel:\n  swim_*</div>"), "```\nif eel:\n  swim_*\n```"),
        (&format!("<p>Type:</p><div style='{MONO}'>make weir</div>"), "Type:\n```\nmake weir\n```"),
        (
            "<div style='display:flex'><code style='white-space:pre'><b>a\n</b> b</code></div>",
            "```\na\n b\n```",
        ),
        (
            "<p><span style='font-family:Courier'>a</span><br><span style='font-family:Courier'>&nbsp;b</span>",
            "```\na\n b\n```",
        ),
        (
            "<style>.new::before{content:'+'}</style><pre>a\n<span class=new>b</span></pre>",
            "```\na\n+b\n```",
        ),
        ("<div><code>a<br>\n&nbsp;b</code></div>", "```\na\n b\n```"),
        ("<p>Open <span style='font:1em Consolas'>weir_*.log</span> now", "Open `weir_*.log` now"),
    ]);
    let rows = "<div class=l><span style='user-select:none'>1</span><span>a</span></div><div class=l></div>\
        <div class=l><span style='user-select:none'>3</span><span> b</span></div>";
    let html = format!(
        "<style>.l{{display:flex;white-space:pre}}</style><div style='font-family:monospace'>{rows}</div>"
    );
    assert_eq!(text_of(&html), "a\n\n b");
}

#[test]
fn a_typed_page_and_a_figure_are_no_code() {
    assert_markdown(&[
        (&format!("<body style='{MONO}'><div>Eels\nswim</div>"), "Eels  \nswim"),
        (
            &format!("<div style='{MONO}'><h2>Log</h2><div>Eels\nswim</div></div>"),
            "## Log\nEels  \nswim",
        ),
        (&format!("<div style='{MONO}'>Dear Ann,\n<del>no</del></div>"), "Dear Ann,  \n~~no~~"),
        ("<div style='font-family:monospace'>04:35</div>", "04:35"),
        ("<p>It is <span style='font-family:monospace'>4.20</span> deep", "It is 4.20 deep"),
        ("<p>A <span style='font-family:Monotype Corsiva'>fine</span> hand", "A fine hand"),
    ]);
}

#[test]
fn the_gutter_of_an_editor_is_hidden() {
    let code = format!("<div style='{MONO}'><div>eel</div><div>pike</div></div>");
    for gutter in [
        "<div aria-hidden=true><div>7</div><div>8</div></div>",
        "<div><div class=a-gutter><div hidden>99</div><div>2</div><div>1</div><div>⌄</div></div></div>",
        "<style>[data-n]::before{content:attr(data-n)}</style><div style='position:absolute'><i data-n=1></i><i data-n=2></i></div>",
    ] {
        assert_markdown(&[(&format!("<div>{gutter}{code}</div>"), "```\neel\npike\n```")]);
    }
    assert_markdown(&[(&format!("<div><div>42</div>{code}</div>"), "42\n```\neel\npike\n```")]);
}

#[test]
fn numbers_that_count_the_rows_of_code_are_its_gutter_whatever_their_name() {
    let code = |numbers: [u32; 2]| {
        let rows = numbers.map(|number| {
            format!("<div style=display:flex><span>{number}</span><span> eel</span></div>")
        });
        text_of(&format!("<pre><code>{}</code></pre>", rows.concat()))
    };
    assert_eq!(code([7, 8]).split_whitespace().collect::<String>(), "eeleel");
    assert_eq!(code([7, 9]).split_whitespace().collect::<String>(), "7eel9eel");
}

#[test]
fn the_lines_of_an_editor_come_in_the_order_of_their_places() {
    let lines =
        "<div style='top:36px'>c</div><div style='top:0px'>a</div><div style='top:18px'>b</div>";
    assert_eq!(text_of(&format!("<div class=view-lines>{lines}</div>")), "a\nb\nc");
}

#[test]
fn a_sites_look_for_inline_code_is_not_written() {
    let style = "<style>code{font-weight:600}code::before,code::after{content:'`'}</style>";
    assert_markdown(&[
        (&format!("{style}<p>Set <code>weir</code> low"), "Set `weir` low"),
        ("<p>Set <b><code style='font-weight:400'>weir</code></b> low", "Set **`weir`** low"),
        (&format!("{style}<p>Set <b><code>weir</code></b> low"), "Set **`weir`** low"),
    ]);
}
