//! A MAFF file of several pages. Each has come as a multipart of its own.

use super::page::{Job, Page, part_url};
use super::section::Outline;
use crate::Result;
use crate::archive::Contents;
use crate::markup::{Element, EventSink};

/// Each page fills the window, and no rule of the first page may change that.
const STYLE: &str = "all:initial!important;display:block!important;width:100%!important;\
                     height:100vh!important;border-bottom:1px solid #888!important";

pub fn pages(contents: &Contents) -> Vec<usize> {
    let groups = contents.message.groups.iter().enumerate();
    let inner = groups.filter(|(_, group)| group.parent.is_some_and(|parent| parent > 0));
    inner.filter_map(|(group, _)| contents.page_of_group(group)).collect()
}

pub fn sections(job: &Job) -> Result<Vec<Outline>> {
    let numbered = pages(job.contents).into_iter().zip(1..);
    numbered.map(|(part, number)| Outline::of_page(&job.page(part)?, number)).collect()
}

/// The first page, with the others in frames below it.
pub fn emit_all(first: &Page, out: &mut EventSink) -> Result<()> {
    first.emit(out)?;
    for Outline { part, title, .. } in sections(first.job)?.into_iter().skip(1) {
        let frame = Element::new("iframe").with("src", part_url(part)).with("title", title);
        frame.with("style", STYLE).emit(out)?;
    }
    Ok(())
}
