//! Safari's `.webarchive`, a property list, written out again as one multipart/related.

mod frames;
mod tree;

use std::collections::{HashSet, VecDeque};

use encodify::base64;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::job::Job;
use crate::Result;
use crate::source::{ByteSink, Source, span_len};
use tree::{Frame, Resource};

/// No line of base64 starts with a hyphen, so the boundary cannot turn up in a body.
const BOUNDARY: &str = "--safari-archive";
const ENVELOPE: &str = "MIME-Version: 1.0\r\nX-Converted-From: Safari web archive\r\n\
                        Content-Type: multipart/related; boundary=\"safari-archive\"\r\n\r\n";
/// What would end a header, or be taken for its syntax.
const UNSAFE_IN_HEADER: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>');

pub fn is_property_list(head: &[u8]) -> bool {
    let text = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
    head.starts_with(b"bplist00")
        || (text.starts_with(b"<?xml") && memchr::memmem::find(text, b"<plist").is_some())
}

pub fn to_mime(source: &Source, job: &Job) -> Result<Source> {
    let (root, bodies) = tree::read(source, job)?;
    let body_of = |resource: &Resource| {
        job.progress.advance(0)?;
        bodies.head(&resource.body, usize::MAX)
    };
    Source::collect(|out| {
        out(ENVELOPE.as_bytes())?;
        let mut pages = HashSet::from([root.page.url.as_str()]);
        let (mut written, mut ids) = (HashSet::new(), 1..);
        let mut waiting = VecDeque::from([(&root, None)]);
        while let Some((frame, id)) = waiting.pop_front() {
            let Frame { page, resources, frames: children } = frame;
            // The last part to claim an address would win it, so a second page gets an id instead.
            let child_ids: Vec<Option<u64>> = children
                .iter()
                .map(|child| {
                    let url = child.page.url.as_str();
                    (url.starts_with("about:") || !pages.insert(url)).then(|| ids.next()).flatten()
                })
                .collect();
            let address_of = |child: usize| match child_ids[child] {
                Some(id) => format!("cid:frame-{id}@safari"),
                None => children[child].page.url.clone(),
            };
            let mut html = body_of(page)?;
            if !children.is_empty() {
                html = frames::tie(&html, frame, address_of)?;
            }
            write_part(page, id, &html, out)?;
            // Each frame lists what it uses, so a shared style sheet is there several times.
            for resource in resources.iter().filter(|one| !one.url.starts_with("data:")) {
                let is_new = written.insert((resource.url.as_str(), span_len(&resource.body)));
                if is_new && resource.url != root.page.url {
                    write_part(resource, None, &body_of(resource)?, out)?;
                }
            }
            waiting.extend(children.iter().zip(child_ids));
        }
        out(format!("{BOUNDARY}--\r\n").as_bytes())
    })
}

fn write_part(resource: &Resource, id: Option<u64>, body: &[u8], out: &mut ByteSink) -> Result<()> {
    let [url, media_type, charset] = [&resource.url, &resource.media_type, &resource.charset]
        .map(|text| utf8_percent_encode(text, UNSAFE_IN_HEADER).to_string());
    let charset = if charset.is_empty() { charset } else { format!("; charset=\"{charset}\"") };
    let name = match id {
        Some(id) => format!("Content-ID: <frame-{id}@safari>\r\nContent-Base: {url}"),
        None => format!("Content-Location: {url}"),
    };
    let headers = format!(
        "{BOUNDARY}\r\nContent-Type: {media_type}{charset}\r\n{name}\r\n\
         Content-Transfer-Encoding: base64\r\n\r\n"
    );
    out(headers.as_bytes())?;
    // A line of base64 holds 57 bytes.
    for lines in body.chunks(57 << 10) {
        out((base64::MIME.encode(lines).trim_end().to_owned() + "\r\n").as_bytes())?;
    }
    out(b"\r\n")
}
