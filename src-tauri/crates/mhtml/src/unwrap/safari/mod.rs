//! Safari's `.webarchive`, a property list, written out again as one multipart/related.

mod frames;
mod strays;
mod tree;

use std::collections::{HashSet, VecDeque};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use sha2::{Digest, Sha256};

use super::job::Job;
use super::kind::{CONVERTED_FROM, Kind};
use crate::base::source::{CHUNK, Source};
use crate::base::text::{BOM, encoding_for_label};
use crate::mime::write::{self, Label, Parts, Top};
use crate::{Result, Warning, WarningKind};
use tree::{Frame, Resource};

const MAIN_ID: &str = "main@safari";

/// What a part is found by.
#[derive(Clone, Copy)]
enum Key {
    /// Its address, and the id that makes it the root whatever its type.
    Main,
    Address,
    /// The last part to claim an address would win it, so one that must not gets an id instead.
    Id(u64),
}

impl Key {
    fn address(self, resource: &Resource) -> String {
        match self {
            Self::Id(id) => format!("cid:frame-{id}@safari"),
            _ => write::address(&resource.url),
        }
    }
}

pub fn to_mime(source: &Source, job: &Job, warnings: &mut Vec<Warning>) -> Result<Source> {
    let (root, bodies) = tree::read(source, job)?;
    let body_of = |resource: &Resource| {
        job.progress.advance(0)?;
        bodies.head(&resource.body, usize::MAX)
    };
    let fill = |out: &mut Parts| {
        let mut pages = HashSet::from([root.page.url.as_str()]);
        let (mut written, mut last_id) = (HashSet::new(), 0);
        let mut key_for = |owns_address: bool| {
            last_id += u64::from(!owns_address);
            if owns_address { Key::Address } else { Key::Id(last_id) }
        };
        let mut waiting = VecDeque::from([(&root, Key::Main)]);
        while let Some((frame, key)) = waiting.pop_front() {
            let Frame { page, resources, frames: children } = frame;
            let urls = children.iter().map(|child| child.page.url.as_str());
            let keys: Vec<_> =
                urls.map(|url| key_for(is_address(url) && pages.insert(url))).collect();
            let mut body = body_of(page)?;
            if !resources.is_empty() {
                written.insert((page.url.as_str(), Sha256::digest(&body)));
            }
            if !children.is_empty() {
                body = with_frames(body, frame, &keys, &body_of, warnings)?;
            }
            write_part(page, key, &body, out)?;
            // Each frame lists what it uses, so a shared style sheet is there several times.
            for resource in resources.iter().filter(|one| !one.url.starts_with("data:")) {
                let (url, body) = (resource.url.as_str(), body_of(resource)?);
                if written.insert((url, Sha256::digest(&body))) {
                    write_part(resource, key_for(!pages.contains(url)), &body, out)?;
                }
            }
            waiting.extend(children.iter().zip(keys));
        }
        Ok(())
    };
    let top =
        Top { texts: &[(CONVERTED_FROM, Kind::Safari.name())], start: MAIN_ID, ..Top::default() };
    Source::collect(|out| write::message(top, out, fill))
}

/// Whether a frame's `src` can lead to a part by this URL.
fn is_address(url: &str) -> bool {
    !url.is_empty() && !["about:", "data:", "javascript:"].iter().any(|one| url.starts_with(one))
}

/// The page of `frame`, changed so that each of its children shows.
fn with_frames(
    body: Vec<u8>,
    frame: &Frame,
    keys: &[Key],
    body_of: &dyn Fn(&Resource) -> Result<Vec<u8>>,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<u8>> {
    let address_of = |child: usize| keys[child].address(&frame.frames[child].page);
    let (body, untied) = frames::tie(&without_utf16(body, &frame.page), frame, address_of)?;
    let mut addresses = Vec::new();
    for child in untied {
        let Frame { page, frames, .. } = &frame.frames[child];
        if !page.is_page() || !frames.is_empty() || !strays::is_blank(&body_of(page)?)? {
            warnings.push(Warning::detailed(WarningKind::FrameMoved, None, &page.url));
            addresses.push(address_of(child));
        }
    }
    if addresses.is_empty() || !frame.page.is_page() {
        return Ok(body);
    }
    strays::append(&body, &addresses)
}

/// Tags cannot be found in UTF-16. The BOM of the UTF-8 outweighs the charset that is stated.
fn without_utf16(body: Vec<u8>, page: &Resource) -> Vec<u8> {
    let marked = Encoding::for_bom(&body).map(|(encoding, _)| encoding);
    match marked.or_else(|| encoding_for_label(&page.charset)) {
        Some(encoding) if encoding == UTF_16LE || encoding == UTF_16BE => {
            format!("{BOM}{}", encoding.decode(&body).0).into()
        }
        _ => body,
    }
}

fn write_part(resource: &Resource, key: Key, body: &[u8], out: &mut Parts) -> Result<()> {
    let Resource { url, media_type, charset, .. } = resource;
    let typed = Label { media_type, charset, ..Label::default() };
    let label = match key {
        Key::Main => Label { content_id: MAIN_ID, location: url, ..typed },
        Key::Address => Label { location: url, ..typed },
        Key::Id(id) => Label { content_id: &format!("frame-{id}@safari"), base: url, ..typed },
    };
    out.add(label, |out| body.chunks(CHUNK).try_for_each(out))
}
