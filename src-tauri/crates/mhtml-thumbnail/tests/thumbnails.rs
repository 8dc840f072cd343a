//! Which picture an archive gets.

#![allow(clippy::unwrap_used)]

#[path = "../../mhtml/tests/library/build.rs"]
#[allow(dead_code)]
mod build;

use std::io::Cursor;

use build::{archive, at, beside, page, word_page};
use image::{ImageFormat, RgbImage, Rgba, RgbaImage};
use mhtml::{Archive, Progress};

const GREEN: [u8; 4] = [0, 128, 0, 255];

fn plain(width: u32, height: u32, colour: [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, height, Rgba(colour))
        .write_to(&mut file, ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

fn thumbnail(bytes: Vec<u8>) -> RgbImage {
    let png = mhtml_thumbnail::png(&Archive::from_bytes(bytes).unwrap(), 128, &Progress::default());
    image::load_from_memory(&png.unwrap()).unwrap().into_rgb8()
}

fn with_picture(picture: Vec<u8>) -> RgbImage {
    thumbnail(archive(&[page("<p>Tench<img src=/a.png>"), at("image/png", "/a.png", picture)]))
}

fn drawn_pixels(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] < 200).count()
}

#[test]
fn a_cover_keeps_its_shape_and_lies_on_white() {
    let cover = with_picture(plain(400, 200, GREEN));
    assert_eq!((cover.dimensions(), cover[(60, 30)].0), ((128, 64), [0, 128, 0]));
    assert_eq!(with_picture(plain(400, 200, [0, 0, 0, 128]))[(60, 30)].0, [127; 3]);
}

#[test]
fn a_small_blank_damaged_or_huge_picture_gives_way_to_a_drawn_page() {
    let whole = plain(400, 200, GREEN);
    for picture in [
        plain(100, 100, GREEN),
        plain(400, 200, [0; 4]),
        whole[..60].to_vec(),
        plain(4000, 3200, GREEN),
    ] {
        let drawn = with_picture(picture);
        assert!(drawn.dimensions() == (96, 128) && drawn_pixels(&drawn) > 0);
    }
}

#[test]
fn a_drawn_page_has_the_title_the_text_and_tables_and_keeps_its_margins() {
    let drawn = |html: &str| thumbnail(archive(&[page(html)]));
    let long =
        format!("<title>Low water</title>{}", "<p>The pond lies east of the mill.".repeat(500));
    let [empty, titled, full] = ["<p>", "<title>Low water</title>", &long].map(drawn);
    assert!(
        drawn_pixels(&empty) == 0
            && 0 < drawn_pixels(&titled)
            && drawn_pixels(&titled) < drawn_pixels(&full)
    );
    assert!(
        full.enumerate_pixels()
            .all(|(x, y, it)| (6..90).contains(&x) && (6..122).contains(&y) || it[0] == 255)
    );
    assert!(drawn_pixels(&drawn("<table><tr><th>Day<th>Level<tr><td>Monday<td>1200</table>")) > 0);
}

#[test]
fn a_text_from_word_is_drawn_whatever_pictures_it_has() {
    let picture = beside("image/png", "a.png", plain(400, 200, GREEN));
    let drawn = thumbnail(archive(&[
        word_page("<meta name=Generator content='Microsoft Word 15'><p>Tench<img src=a.png>"),
        picture,
    ]));
    assert_eq!(drawn.dimensions(), (96, 128));
}

#[test]
fn a_presentation_shows_its_first_slide_alone() {
    let deck = |first: &str, second: &str| {
        let list = "<xml xmlns:p='urn:schemas-microsoft-com:office:powerpoint'><p:presentation>\
                    <p:slide id=\"1\" href=\"slide0001.htm\"/><p:slide id=\"2\" href=\"slide0002.htm\"/></p:presentation></xml>";
        let slide = |name, text| {
            build::office_page(
                "PowerPoint.Slide",
                name,
                &format!("<div id=SlideObj class=sld>{text}</div>"),
            )
        };
        thumbnail(archive(&[
            build::office_page(
                "PowerPoint.Slide",
                "deck.htm",
                "<link rel=Presentation-XML href=pres.xml>",
            ),
            beside("text/xml", "pres.xml", list),
            slide("slide0001.htm", first),
            slide("slide0002.htm", second),
            beside("image/png", "a.png", plain(400, 200, GREEN)),
        ]))
    };
    let first = deck("Ponds", "Tench");
    assert!(
        first.dimensions() == (128, 96)
            && drawn_pixels(&first) > 0
            && first == deck("Ponds", "Carp and newts")
    );
    assert_eq!(deck("<img src=a.png>", "Tench").dimensions(), (128, 64));
}

/// cosmic-text panics at such a line, so this relies on the reading to take the separators out.
#[test]
fn paragraphs_that_run_different_ways_can_share_a_line() {
    let html = "<meta charset=utf-8><p>Pond\u{2029}אגם<pre>Pond\u{85}אגם</pre>";
    assert!(drawn_pixels(&thumbnail(archive(&[page(html)]))) > 0);
}
