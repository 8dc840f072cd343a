//! Footnotes that have no ids: raised numbers with a closing list, named anchors, and side notes.

use mhtml::OutputFormat::Markdown;

use crate::build::*;
use crate::unpacked::{assert_in_order, convert};

const TEXT: &str = "<p>The pond froze.<sup>1</sup> The boards held<sup>2</sup> until May.</p>";
const NOTES: [&str; 3] = [
    "froze.[^1] The boards held[^2] until",
    "\n[^1]: In the dry year.\n",
    "\n[^2]: They are of elm.\n",
];

fn markdown(html: &str) -> String {
    convert(archive(&[page(format!("<!DOCTYPE html><meta charset=utf-8>{html}"))]), Markdown)
}

#[test]
fn raised_numbers_find_the_notes_that_close_the_text() {
    for notes in [
        "<ol><li>In the dry year.<li>They are of elm.</ol>",
        "<h2>Notes</h2><p>1. In the dry year.<p>2. They are of elm.<p>Written at the mill, in the week after the thaw had come.",
        "<div><p><sup>1</sup> In the dry year.<p><sup>2</sup> They are of elm.</div>",
        "<p>[1] In the dry year.<p>[2] They are of elm.",
        "<hr><p><b>1</b> In the dry year.<p><b>2</b> They are of elm.",
        "<p><sup>1</sup> In the dry year.<br><sup>2</sup> They are of elm.</p>",
        "<aside><span>1</span> In the dry year.</aside><p>It thawed.</p><aside><span>2</span> They are of elm.</aside>",
    ] {
        assert_in_order(&markdown(&format!("{TEXT}{notes}")), &NOTES);
    }
}

#[test]
fn named_anchors_lead_to_notes_that_are_lines_or_blocks() {
    let text = "The pond froze.[<a href=#f1n>1</a>] The boards held[<a href=#f2n>2</a>] until May.";
    for notes in [
        "<br><br>[<a name=f1n>1</a>] In the dry year.<br><br>[<a name=f2n>2</a>] They are of elm.<br><br>Thanks to Bo.",
        "<a name=f1n></a><p>1. In the dry year.</p><a name=f2n></a><p>2. They are of elm.</p>Thanks to Bo.",
    ] {
        let found = markdown(&format!("<font>{text}{notes}</font>"));
        assert_in_order(&found, &NOTES);
        assert!(found.contains("\nThanks to Bo."), "{found}");
    }
}

#[test]
fn a_side_note_needs_no_mark_of_its_own() {
    let html = "<p>The pond froze.<span class=sidenote>In the dry year.</span> The boards held<span class=sidenote>They are of elm.</span> until May.";
    assert_in_order(&markdown(html), &NOTES);
}

#[test]
fn exponents_and_steps_are_no_notes() {
    for html in [
        "<p>Take x<sup>1</sup> and 10<sup>2</sup>.<ol><li>Add them.<li>Halve that.</ol>",
        "<p>It covers 40 m<sup>2</sup>.<h2>Notes</h2><ol><li>In summer.<li>In winter.</ol>",
        &format!("{TEXT}<ol><li>Open the gate.<li>Wait.<li>Close it.</ol>"),
        &format!(
            "{TEXT}<div class=note><p>Note:<ol><li>Open the gate.<li>Wait.<li>Close it.</ol></div>"
        ),
        &format!("{TEXT}<p class=margin-top>2. Wait for the thaw."),
        &format!(
            "{TEXT}<ol><li>Open the gate.<li>Wait.</ol><p>That is all there is to draining a pond of this size by hand."
        ),
    ] {
        assert!(!markdown(html).contains("[^"), "{html}");
    }
}
