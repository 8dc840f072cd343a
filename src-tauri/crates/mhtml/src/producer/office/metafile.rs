//! Windows metafiles, plain or compressed, as SVG.

use std::io::Read;

use flate2::read::GzDecoder;
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};

use crate::producer::page::Job;
use crate::{Result, WarningKind};

/// The converter holds a metafile several times over. A larger one gets a placeholder.
const LARGEST: u64 = 32 << 20;
const IN_DATA_URL: &AsciiSet =
    &CONTROLS.add(b'#').add(b'%').add(b'"').add(b'&').add(b'<').add(b'>');

/// The EMF records that draw something and that the converter passes over ([MS-EMF], section 2.1.1):
/// polygon sets, arcs, rounded boxes, regions, some ways to copy a bitmap, 8-bit text and gradients.
const PASSED_OVER: [u32; 22] =
    [8, 41, 44, 45, 46, 47, 55, 56, 71, 72, 73, 74, 77, 78, 79, 80, 83, 96, 97, 108, 116, 118];

/// `None` if the part is no metafile, or cannot be drawn.
pub fn data_url(job: &Job, part: usize) -> Result<Option<String>> {
    let known = job.metafiles.borrow().get(&part).cloned();
    if let Some(known) = known {
        job.count_generated(known.as_ref().map_or(0, String::len))?;
        return Ok(known);
    }
    let svg = read(job, part)?.and_then(|bytes| {
        // The converter is not known to panic, but it is young and reads bytes from anywhere.
        let svg = std::panic::catch_unwind(|| emf_core::converter::convert_to_svg(&bytes[..]))
            .ok()?
            .ok()?;
        if emf_records(&bytes).any(|record| PASSED_OVER.contains(&record)) {
            job.warn(WarningKind::NotDrawn, part, "some of a picture in EMF format");
        }
        Some(svg)
    });
    let url = svg.map(|svg| {
        format!("data:image/svg+xml;charset=utf-8,{}", percent_encode(&svg, IN_DATA_URL))
    });
    job.count_generated(url.as_ref().map_or(0, String::len))?;
    job.metafiles.borrow_mut().insert(part, url.clone());
    Ok(url)
}

fn read(job: &Job, part: usize) -> Result<Option<Vec<u8>>> {
    let is_metafile = matches!(job.contents.format(part).extension, "wmf" | "emf" | "wmz" | "emz");
    if !is_metafile || job.contents.estimated_size(part) > LARGEST {
        return Ok(None);
    }
    let stored = job.contents.read_bytes(part, job.progress)?;
    if !stored.starts_with(&[0x1F, 0x8B]) {
        return Ok(Some(stored));
    }
    let mut unpacked = Vec::new();
    let len = GzDecoder::new(&stored[..]).take(LARGEST + 1).read_to_end(&mut unpacked);
    job.count_generated(unpacked.len())?;
    Ok(len.is_ok_and(|len| len as u64 <= LARGEST).then_some(unpacked))
}

/// The type of each record, and nothing for a WMF.
fn emf_records(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let mut rest = if bytes.get(40..44) == Some(b" EMF") { bytes } else { &[] };
    std::iter::from_fn(move || {
        let word = |at: usize| Some(u32::from_le_bytes(*rest.get(at..)?.first_chunk()?));
        let (kind, len) = (word(0)?, word(4)?);
        rest = rest.get(len.max(8) as usize..)?;
        Some(kind)
    })
}
