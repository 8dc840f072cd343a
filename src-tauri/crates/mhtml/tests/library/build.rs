//! Builds small archives.

pub const SITE: &str = "https://site.example";
/// Enough to be taken for a PNG.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

/// `headers` has a line for each header.
pub fn part(headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    [headers.replace('\n', "\r\n").as_bytes(), b"\r\n\r\n", body.as_ref()].concat()
}

/// A part at `location`, which is under [`SITE`] if it starts with `/`.
pub fn at(media_type: &str, location: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let site = if location.starts_with('/') { SITE } else { "" };
    let headers = format!(
        "Content-Type: {media_type}\nContent-Location: {site}{location}\nContent-Transfer-Encoding: base64"
    );
    part(&headers, encodify::base64::MIME.encode(body))
}

pub fn page(html: impl AsRef<[u8]>) -> Vec<u8> {
    at("text/html", "/dir/page.html", html)
}

pub fn png(location: &str) -> Vec<u8> {
    at("image/png", location, PNG)
}

/// `kind` is the subtype, with any parameters.
pub fn multipart(kind: &str, boundary: &str, parts: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes =
        format!("Content-Type: multipart/{kind}; boundary=\"{boundary}\"\r\n").into_bytes();
    for part in parts {
        bytes.extend([b"\r\n--", boundary.as_bytes(), b"\r\n", part].concat());
    }
    [&bytes, &b"\r\n--"[..], boundary.as_bytes(), b"--\r\n"].concat()
}

pub fn archive(parts: &[Vec<u8>]) -> Vec<u8> {
    multipart("related", "----Boundary--x7----", parts)
}

/// A part beside a page that Office has saved.
pub fn beside(media_type: &str, name: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    at(media_type, &format!("file:///C:/0A0B/{name}"), body)
}

/// A page that names the Office `program` that saved it.
pub fn office_page(program: &str, name: &str, html: &str) -> Vec<u8> {
    beside("text/html; charset=utf-8", name, format!("<meta name=ProgId content={program}>{html}"))
}

pub fn word_page(html: &str) -> Vec<u8> {
    office_page("Word.Document", "pond.htm", html)
}

/// The link in the second frame makes the first show `Two` in place of `One`.
#[allow(dead_code, reason = "only the tests that click it use it")]
pub fn site_with_frames() -> Vec<u8> {
    archive(&[
        page("<frameset rows='*,50'><frame name=main src=/1><frame src=/menu></frameset>"),
        at("text/html", "/menu", "<a href=/2 target=main>Next</a>"),
        at("text/html", "/1", "One"),
        at("text/html", "/2", "Two"),
    ])
}
