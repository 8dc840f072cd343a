//! TeX that stands in a page's text, in a picture's address or in a table of equations.

use crate::rendered::*;

#[test]
fn tex_between_its_delimiters_is_a_formula() {
    assert_markdown(&[
        (r"<p>Let \(h_0\) be $x$ or $\alpha$.", r"Let $h_0$ be $x$ or $\alpha$."),
        (r"<p>\[ q = \frac{a}{b}<br>+ 1 \]", r"$$q = \frac{a}{b} + 1$$"),
        (r"<p>\begin{align}a &amp;= b\end{align}", r"$$\begin{align}a &= b\end{align}$$"),
        (r"<p>For $5, take $n^2$ nets", r"For \$5, take $n^2$ nets"),
    ]);
    assert_eq!(text_of(r"<p>Let \(h_0\) be"), r"Let \(h_0\) be");
}

#[test]
fn prices_variables_and_code_stay_text() {
    for text in [
        "Nets cost $5 or $6",
        "From $4+$1 to US$9",
        "Cheap: $$ or $$$",
        "Use $POND_DIR/$NAME",
        r"See \[1\]",
        r"\(x = 5% + y\)",
        r"s/\(eel\)/x/",
        r"<code>$a_1$</code>",
    ] {
        assert!(!rendered_page(&format!("<p>{text}")).contains("math"), "{text}");
    }
}

#[test]
fn tex_in_the_address_of_a_picture_is_a_formula() {
    assert_markdown(&[
        (
            r"<img src='https://a.example/svg.latex?\dpi{120}a+b&space;%5Cle&space;c'>",
            r"$a+b \le c$",
        ),
        ("<img src='https://a.example/equation?tex=x%5E2+%2B+1&amp;size=2'>", "$x^2 + 1$"),
        (r"<img class=texrender src=/gone.png alt='x \le 9'>", r"$x \le 9$"),
        ("<img src='https://cdn.images.example/a.jpg?fit=3x2^' alt=Weir>", "Weir"),
        ("<img src='https://latexbeds.example/a.jpg?tex=80' alt=Bed>", "Bed"),
        ("<img src='https://a.example/math/plot.png?w=640' alt=Plot>", "Plot"),
    ]);
}

#[test]
fn a_table_of_equations_gives_a_formula_for_each_row() {
    assert_markdown(&[
        (
            r"<table><tr><td>\(a\)<td>\(= b\)<td>(1)<tr><td>\(c\)<td>\(= d\)<td>(2)</table>",
            "$$a = b$$ (1)\n$$c = d$$ (2)",
        ),
        (
            r"<table><tr><td>\(x\)<td>\(y\)<tr><td>\(a\)<td>\(b\)</table>",
            "| $x$ | $y$ |\n| --- | --- |\n| $a$ | $b$ |",
        ),
    ]);
}

#[test]
fn a_table_of_values_stays_a_table() {
    for rows in [
        r"<td>\(a\)<td>\(\le 5\)<tr><td>\(b\)<td>\(7\)",
        r"<td>\(a\)<td>(0.12)<tr><td>\(b\)<td>(0.3)",
    ] {
        assert!(markdown_of(&format!("<table><tr>{rows}</table>")).starts_with('|'), "{rows}");
    }
}
