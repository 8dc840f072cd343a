//! Lists and tables that are made of plain boxes, and what Markdown makes of titles and merged cells.

use crate::rendered::*;

const FLEX: &str = "<style>.f{display:flex}.f>.w{width:90px}.dot::before{content:'•'}</style>";
const BIRDS: &str = "| Bird | Count |\n| --- | --- |\n| Coot | 14 |\n| Grebe | 2 |";

#[test]
fn a_box_that_starts_with_a_marker_is_an_item() {
    assert_markdown(&[
        (
            &format!(
                "{FLEX}<div class=f><div><div class=dot></div></div><div><div>Nets</div>\
                <div class=f><div>◦</div><div>Fine</div></div></div></div><div class=f><div class=dot></div><div>Poles</div></div>"
            ),
            "- Nets\n  - Fine\n- Poles",
        ),
        (
            &format!(
                "{FLEX}<div class=f><span>1.</span><p>Drain</div><div class=f><span>2.</span><p>Dig</div>"
            ),
            "1. Drain\n2. Dig",
        ),
        (
            &format!("{FLEX}<ul><li><div class=f><span>•</span><span>Once</span></div></ul>"),
            "- Once",
        ),
        (&format!("{FLEX}<div class=dot>Eel</div><div class=dot>Pike</div>"), "- Eel\n- Pike"),
        (
            "<div role=list><div role=listitem>Eel</div><div role=listitem>Pike</div></div>",
            "- Eel\n- Pike",
        ),
        (
            &format!("{FLEX}<div class=f><span>May</span><span>•</span><span>5 min</span></div>"),
            "May • 5 min",
        ),
        (&format!("{FLEX}<div class=f><span>12</span><span>votes</span></div>"), "12 votes"),
    ]);
}

fn row(class: &str, cell_class: &str, cells: &[&str]) -> String {
    let cells: String =
        cells.iter().map(|text| format!("<div class='{cell_class}'>{text}</div>")).collect();
    format!("<div class='{class}'>{cells}</div>")
}

#[test]
fn rows_and_cells_are_known_by_their_names_at_any_depth() {
    let [head, coot, grebe] = [["Bird", "Count"], ["Coot", "14"], ["Grebe", "2"]]
        .map(|cells| row("Grid_row", "x-cell", &cells));
    let html = format!(
        "<div><p>Before</p><div>{head}</div><div><div>{coot}</div><div>{grebe}</div></div><p>After</div>"
    );
    assert_markdown(&[(&html, &format!("Before\n{BIRDS}\nAfter"))]);
}

#[test]
fn rows_of_set_widths_and_grids_are_tables() {
    let body = row("f", "w", &["Coot", "14"]) + &row("f", "w", &["Grebe", "2"]);
    let head = row("f top", "w", &["Bird", "Count"]);
    let grid = "<div style='display:grid;grid-template-columns:repeat(2,1fr)'><b>Bird</b><b>Count</b>\
        <span>Coot</span><span>14</span><span style='grid-column:1/-1'>Rare</span><span>Grebe</span><span>2</span></div>";
    assert_markdown(&[
        (&format!("{FLEX}<div>{head}{body}</div>"), BIRDS),
        (&format!("{FLEX}<div>{head}<div>{body}</div></div>"), BIRDS),
        (grid, &BIRDS.replace("| Grebe", "| Rare |  |\n| Grebe")),
    ]);
}

#[test]
fn tiles_and_rows_whose_texts_set_their_widths_are_no_tables() {
    let tiles = row("f", "w", &["Eel", "Pike", "Carp"]).repeat(3);
    let loose = row("f top", "a", &["Eel", "1"]) + &row("f", "a", &["Pike", "2"]).repeat(2);
    let cards = row("row", "cell", &["<h3>Eel</h3>", "<h3>Pike</h3>"]).repeat(3);
    for html in [tiles, loose, cards] {
        assert!(!markdown_of(&format!("{FLEX}<div>{html}</div>")).contains('|'), "{html}");
    }
}

#[test]
fn a_title_stands_above_its_table_and_a_merged_text_is_written_once() {
    let html = "<table><tr><th colspan=2>Counts<tr><th>Bird<th>Count<tr><td>Coot<td>14<tr><td>Grebe<td>2</table>";
    let merged = "<table border=1><tr><td>A<td>B<td>C<tr><td>1<td colspan=2>None seen</table>";
    assert_markdown(&[
        (html, &format!("Counts\n{BIRDS}")),
        (merged, "| A | B | C |\n| --- | --- | --- |\n| 1 | None seen |  |"),
    ]);
}

#[test]
fn the_cells_of_an_inner_table_can_be_told_apart() {
    let inner = "<table border=1><tr><td>Oak<td>10<tr><td>Elm<td>2</table>";
    let html = format!("<table border=1><tr><th>Job<th>Bill<tr><td>Weir<td>{inner}</table>");
    assert!(markdown_of(&html).ends_with("| Weir | Oak \\| 10<br>Elm \\| 2 |"));
    assert!(text_of(&html).ends_with("Weir\tOak | 10; Elm | 2"));
}

#[test]
fn a_header_with_a_table_of_its_own_joins_the_rows_after_it() {
    let (head, body) = (
        "<div><table><tr><th>Bird<th>Count<th></table></div>",
        "<table><tr><td>Coot<td>14<tr><td>Grebe<td>2</table>",
    );
    assert_markdown(&[
        (&format!("{head}<div>{body}</div>"), BIRDS),
        (&format!("{head}<div hidden>{body}</div>"), "Bird Count"),
        (&format!("{head}<div hidden>{body}</div><p>After"), "Bird Count\nAfter"),
    ]);
}

#[test]
fn a_grid_of_names_and_values_is_a_table_unless_it_places_its_boxes_freely() {
    let grid = |style| {
        format!(
            "<div style='display:grid;grid-template-columns:9em 1fr'><dt>Bird<dd>Count<dt style='{style}'>Coot<dd>14<dt>Grebe<dd>2</div>"
        )
    };
    assert_eq!(markdown_of(&grid("")), BIRDS);
    assert!(!markdown_of(&grid("grid-row:span 2")).contains('|'));
}
