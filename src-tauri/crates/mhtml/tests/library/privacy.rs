//! The list of what an archive holds and does not show.

use mhtml::Archive;

use crate::build::{archive, at, beside, page, png, word_page};
use crate::clean_copies::workbook;

fn findings(archive: &Archive) -> Vec<String> {
    let privacy = archive.privacy(&Default::default()).unwrap();
    assert_eq!(
        privacy.looked_for.iter().map(|one| one.count).sum::<usize>(),
        privacy.findings.len()
    );
    privacy
        .findings
        .iter()
        .map(|one| {
            format!(
                "{:?} {} {}",
                one.kind,
                one.part.map_or("-".into(), |at| at.to_string()),
                one.value
            )
        })
        .collect()
}

#[test]
fn each_finding_names_its_part_and_what_is_shown_is_none() {
    let html = "<title>The pond</title><p>Write to mill@ponds.example<a href='/out?session=a1b2c3d4'>Out</a><nav hidden>Ann's chats</nav>\
                <input type=hidden name=user value=17><iframe hidden src=/f></iframe><img src=/a.jpg><details>Folded text</details><iframe srcdoc='<p hidden>In a frame'></iframe>\
                <!-- built by Bea --><script type=application/json>{\"mail\":\"ann\\u0040ponds.example\"}</script>";
    let photo = b"\xFF\xD8\xFF\xE1\0\x20<a exif:GPSLatitude='51,30N'/>";
    let parts = [
        page(html),
        at("text/html", "/f", "<p>a"),
        at("image/jpeg", "/a.jpg", photo),
        png("/unused.png"),
    ];
    let top = b"Snapshot-Content-Location: file:///Users/ann/pond.html\r\n".to_vec();
    let expected = [
        "EmailAddress 0 ann@ponds.example",
        "Token 0 session = a1b2c3d4",
        "HiddenField 0 user = 17",
        "LocalPath - /Users/ann/pond.html",
        "PhotoPlace 2 A place in the XMP data of part 2",
        "HiddenFrame 1 https://site.example/f",
        "HiddenText 0 built by Bea",
        "HiddenText 0 {\"mail\":\"ann\\u0040ponds.example\"}",
        "HiddenText 0 Ann's chats",
        "HiddenText 0 In a frame",
        "UnusedPart 3 https://site.example/unused.png",
    ];
    assert_eq!(findings(&Archive::from_bytes([top, archive(&parts)].concat()).unwrap()), expected);
}

#[test]
fn offices_authors_comments_deleted_text_and_hidden_sheets_are_found() {
    let word = word_page(
        "<!--[if gte mso 9]><xml><o:Author>Ann Lee</o:Author></xml><![endif]--><p>It is <del cite=\"mailto:Bea%20Roe\">dry</del>\
         <div style='mso-element:comment'><p class=MsoCommentText>Is it?</div>",
    );
    let source =
        Archive::from_bytes(archive(&[word, beside("application/x-mso", "editdata.mso", "a")]))
            .unwrap();
    let expected = [
        "Author 0 Ann Lee",
        "Author 0 Bea Roe",
        "Comment 0 Is it?",
        "DeletedText 0 dry",
        "UnusedPart 1 file:///C:/0A0B/editdata.mso",
    ];
    assert_eq!(findings(&source), expected);
    assert_eq!(findings(&workbook()), ["HiddenFrame 2 Wages", "HiddenFrame 3 Debts"]);
    assert_eq!(findings(&source.clean_copy(&Default::default()).unwrap().into_archive()), [""; 0]);
}
