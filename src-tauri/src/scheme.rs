//! The one URL scheme that a window can load from: `/ui/` is our page, and `/a/<id>/` the files of
//! that window's own archive.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use http_range::HttpRange;
use include_dir::{Dir, include_dir};
use percent_encoding::percent_decode_str;
use tauri::UriSchemeResponder;
use tauri::http::{Request, Response, StatusCode, header};

use crate::printing;
use crate::viewer::Viewer;

pub const NAME: &str = "arc";
const ORIGIN: &str = if cfg!(windows) { "http://arc.localhost" } else { "arc://localhost" };
/// A response is held in memory, so a player gets a long file piece by piece.
const LONGEST_RANGE: u64 = 4 << 20;

const FIRST_SCREENS_LEN: usize = 32 << 10;

static UI: Dir = include_dir!("$CARGO_MANIFEST_DIR/../ui");
const ICON: &[u8] = include_bytes!("../../icons/icon.svg");

type Reply = Response<Cow<'static, [u8]>>;

/// How much of a file is asked for.
enum Extent {
    Whole,
    /// A page's head and the start of its body.
    FirstScreens,
    /// What this `Range` header says.
    Range(String),
}

pub fn ui_url() -> String {
    format!("{ORIGIN}/ui/index.html")
}

pub fn archive_prefix(id: u64) -> String {
    format!("{ORIGIN}/a/{id}/")
}

pub fn respond(
    viewer: &Viewer,
    label: &str,
    request: &Request<Vec<u8>>,
    responder: UriSchemeResponder,
) {
    let path = percent_decode_str(request.uri().path()).decode_utf8_lossy();
    if let Some(name) = path.strip_prefix("/ui/") {
        return responder.respond(ui_file(name).unwrap_or_else(not_found));
    }
    let own_file = viewer.document(printing::owner_of(label)).and_then(|document| {
        let name = path.strip_prefix(&format!("/a/{}/", document.id))?;
        Some((document, name))
    });
    let Some((document, name)) = own_file else { return responder.respond(not_found()) };
    let extent = match request.headers().get(header::RANGE).and_then(|range| range.to_str().ok()) {
        Some(range) => Extent::Range(range.to_owned()),
        None if request.uri().query() == Some("first-screens") => Extent::FirstScreens,
        None => Extent::Whole,
    };
    let id = document.id;
    document.when_written(
        name,
        Box::new(move |file| {
            rayon::spawn(move || {
                let reply = file.and_then(|(path, media_type)| {
                    archive_file(id, &path, media_type, extent).ok()
                });
                responder.respond(reply.unwrap_or_else(not_found));
            });
        }),
    );
}

fn ui_file(name: &str) -> Option<Reply> {
    let body = if name == "icon.svg" { ICON } else { UI.get_file(name)?.contents() };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let policy = format!(
        "default-src 'none'; script-src {ORIGIN}/ui/; style-src {ORIGIN}/ui/; img-src {ORIGIN}/ui/ {ORIGIN}/a/; \
         font-src {ORIGIN}/a/; media-src {ORIGIN}/a/; frame-src {ORIGIN}/a/; \
         connect-src ipc: http://ipc.localhost; form-action 'none'; base-uri 'none'"
    );
    headed(media_type, &policy).body(body.into()).ok()
}

fn archive_file(id: u64, path: &Path, media_type: &str, extent: Extent) -> io::Result<Reply> {
    let own = archive_prefix(id);
    let policy = format!(
        "default-src 'none'; script-src 'none'; img-src {own} data:; style-src {own} data: 'unsafe-inline'; \
         font-src {own} data:; media-src {own} data:; frame-src {own}; form-action 'none'; base-uri 'none'"
    );
    // XHTML has been written out as HTML.
    let mut reply = headed(
        if media_type == "application/xhtml+xml" { "text/html" } else { media_type },
        &policy,
    );
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    let mut length = size;
    match &extent {
        Extent::Whole => {}
        Extent::FirstScreens => length = size.min(LONGEST_RANGE),
        Extent::Range(header) => {
            let ranges = HttpRange::parse(header, size).unwrap_or_default();
            if let Some(range) = ranges.into_iter().find(|range| range.length > 0) {
                length = range.length.min(LONGEST_RANGE);
                file.seek(SeekFrom::Start(range.start))?;
                let span = format!("bytes {}-{}/{size}", range.start, range.start + length - 1);
                reply =
                    reply.status(StatusCode::PARTIAL_CONTENT).header(header::CONTENT_RANGE, span);
            }
        }
    }
    let mut body = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut body)?;
    if matches!(extent, Extent::FirstScreens) {
        let start = body.windows(5).position(|tag| tag.eq_ignore_ascii_case(b"<body"));
        body.truncate(start.unwrap_or(0) + FIRST_SCREENS_LEN);
    }
    reply.body(body.into()).map_err(io::Error::other)
}

fn headed(media_type: &str, policy: &str) -> tauri::http::response::Builder {
    Response::builder()
        .header(header::CONTENT_TYPE, media_type)
        .header(header::CONTENT_SECURITY_POLICY, policy)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::X_DNS_PREFETCH_CONTROL, "off")
}

fn not_found() -> Reply {
    let reply = headed("text/plain", "default-src 'none'").status(StatusCode::NOT_FOUND);
    reply.body(Cow::default()).unwrap_or_default()
}
