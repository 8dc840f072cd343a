//! What a page is read as.

use super::tag::Tag;
use crate::Result;

/// Each `Open` gets its `Close`, whether or not the page has an end tag for it.
pub enum Event<'a> {
    Open(Tag),
    Close {
        kind: &'a str,
        /// Whether an end tag stands here. Browsers imply the others as we do.
        is_written: bool,
        /// Where the tag that ends the element starts in the page's text, if one does.
        at: Option<u64>,
    },
    /// An end tag that closes nothing at this point.
    StrayEnd(&'a str),
    /// With its entities decoded. A long text comes in several pieces.
    Text(&'a str),
    /// Internet Explorer's `<![if …]>` is a comment too.
    Comment(&'a str),
    /// The whole declaration.
    Doctype(&'a str),
}

impl Event<'_> {
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim_ascii().is_empty())
    }
}

pub type EventSink<'a> = dyn FnMut(Event) -> Result<()> + 'a;

/// Sends a page's events to the sink that it is given.
pub trait Events: FnOnce(&mut EventSink) -> Result<()> {}
impl<F: FnOnce(&mut EventSink) -> Result<()>> Events for F {}
