//! The one URL scheme that a window can load from: `/ui/` is our page, `/a/<id>/` the files of that
//! window's own archive, and `/covers/` a picture for each archive that it lists.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use http_range::HttpRange;
use percent_encoding::percent_decode_str;
use tauri::UriSchemeResponder;
use tauri::http::{Request, Response, StatusCode, header};

use super::origin::{COVERS, ORIGIN, RECENT_COVERS, UI, archive_prefix};
use super::print_window;
use super::viewer::Viewer;
use crate::model::{Body, unless_it_panics};

/// A response is held in memory, so a player gets a long file piece by piece.
const LONGEST_RANGE: u64 = 4 << 20;

const ICON: &[u8] = include_bytes!("../../../icons/icon.svg");

type Reply = Response<Cow<'static, [u8]>>;

pub fn respond(
    viewer: &Arc<Viewer>,
    label: &str,
    request: &Request<Vec<u8>>,
    responder: UriSchemeResponder,
) {
    let path = percent_decode_str(request.uri().path()).decode_utf8_lossy();
    let owner = print_window::owner_of(label);
    if owner == label
        && let Some(name) = path.strip_prefix("/ui/")
    {
        return responder.respond(ui_file(name).unwrap_or_else(not_found));
    }
    if path.starts_with(COVERS) {
        let (viewer, label, path) = (Arc::clone(viewer), label.to_owned(), path.into_owned());
        return rayon::spawn(move || {
            let read = || match path.strip_prefix(RECENT_COVERS) {
                Some(at) => viewer.model.cover_of_recent(&label, at.parse().ok()?),
                None => viewer.model.collection(&label)?.cover(path[COVERS.len()..].parse().ok()?),
            };
            let cover = unless_it_panics(|| Ok(read()));
            let reply = cover.ok().flatten().and_then(|(media_type, bytes)| {
                headed(media_type, "default-src 'none'").body(bytes.into()).ok()
            });
            viewer.on_main_thread(move |_| responder.respond(reply.unwrap_or_else(not_found)));
        });
    }
    let own_file = viewer.model.document(owner).and_then(|document| {
        let name = path.strip_prefix(&format!("/a/{}/", document.id))?;
        Some((document.id, Arc::clone(document.files()?), name))
    });
    let Some((id, files, name)) = own_file else { return responder.respond(not_found()) };
    let range = request
        .headers()
        .get(header::RANGE)
        .and_then(|range| Some(range.to_str().ok()?.to_owned()));
    let (viewer, must_be_whole) = (Arc::clone(viewer), owner != label);
    files.fetch(name, must_be_whole, move |body| {
        let reply =
            body.and_then(|body| archive_file(id, body, range).ok()).unwrap_or_else(not_found);
        // From any other thread WKWebView waits for the main one, which may be waiting for this one.
        viewer.on_main_thread(move |_| responder.respond(reply));
    });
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
        "default-src 'none'; script-src {ORIGIN}/ui/; style-src {ORIGIN}/ui/; \
         img-src {ORIGIN}/ui/ {ORIGIN}/a/ {ORIGIN}{COVERS}; \
         font-src {ORIGIN}/a/; media-src {ORIGIN}/a/; frame-src {ORIGIN}/a/; \
         connect-src ipc: http://ipc.localhost; form-action 'none'; base-uri 'none'"
    );
    headed(media_type, &policy).body(body.into()).ok()
}

fn archive_file(id: u64, body: Body, range: Option<String>) -> io::Result<Reply> {
    let own = archive_prefix(id);
    let policy = format!(
        "default-src 'none'; script-src 'none'; img-src {own} data:; style-src {own} data: 'unsafe-inline'; \
         font-src {own} data:; media-src {own} data:; frame-src {own}; form-action 'none'; base-uri 'none'"
    );
    let (path, media_type) = match body {
        Body::File { path, media_type } => (path, media_type),
        Body::LongPage(page) => {
            return headed("text/html", &policy)
                .body(page.remainder.clone().into_bytes().into())
                .map_err(io::Error::other);
        }
    };
    let (mut reply, mut file) = (headed(media_type, &policy), File::open(path)?);
    let size = file.metadata()?.len();
    let mut length = size;
    let ranges = range.and_then(|header| HttpRange::parse(&header, size).ok()).unwrap_or_default();
    if let Some(range) = ranges.into_iter().find(|range| range.length > 0) {
        length = range.length.min(LONGEST_RANGE);
        file.seek(SeekFrom::Start(range.start))?;
        let span = format!("bytes {}-{}/{size}", range.start, range.start + length - 1);
        reply = reply.status(StatusCode::PARTIAL_CONTENT).header(header::CONTENT_RANGE, span);
    }
    let mut body = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut body)?;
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
