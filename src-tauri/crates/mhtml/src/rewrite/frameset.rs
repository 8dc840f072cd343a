//! A frameset as a grid of inline frames, for a page whose frames are inlined: only `<iframe>` has
//! `srcdoc`, and only a `srcdoc` frame may steer its siblings, as Excel's tabs do.

use crate::markup::Tag;

pub fn to_grid(frameset: &mut Tag, is_outermost: bool) {
    let [rows, columns] =
        ["rows", "cols"].map(|name| tracks(&frameset.take(name).unwrap_or_default()));
    let place = if is_outermost { "position:fixed;inset:0;" } else { "" };
    frameset.rename("div");
    frameset.set("style", format!("{place}display:grid;grid-template:{rows}/{columns};grid-auto-rows:0;gap:1px;background:#bbb"));
}

pub fn to_cell(frame: &mut Tag) {
    frame.rename("iframe");
    frame.set("style", "width:100%;height:100%;border:0;background:#fff");
}

/// `39, 20%, 2*` as CSS grid tracks.
fn tracks(sizes: &str) -> String {
    let track = |size: &str| {
        let (digits, unit) = size.split_at(size.bytes().take_while(u8::is_ascii_digit).count());
        match (digits, unit.trim_start()) {
            ("", _) => "minmax(0,1fr)".to_owned(),
            (_, "*") => format!("minmax(0,{digits}fr)"),
            (_, "%") => format!("{digits}%"),
            _ => format!("{digits}px"),
        }
    };
    sizes
        .trim_end_matches([',', ' '])
        .split(',')
        .map(str::trim)
        .map(track)
        .collect::<Vec<_>>()
        .join(" ")
}
