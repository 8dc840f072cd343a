//! The folds of one page, as plain values.

use std::collections::HashMap;
use std::ops::Range;

use crate::markup::TagRange;
use crate::style::Display;

/// How a panel was when the page was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Open,
    /// Only its start shows. Without layout we cannot always be sure that there is more.
    Cut {
        is_sure: bool,
    },
    Closed,
}

/// The end of an element. What we add goes there, where it shifts none of the page's own children.
#[derive(Clone, Copy, Debug, Default)]
pub struct End {
    /// Where it is in the page's text, unless that is the end of the text.
    pub at: Option<u64>,
    pub last_child: Option<TagRange>,
    /// Whether the element holds nothing at all.
    pub is_empty: bool,
}

/// The small boxes around a panel, in which its control is quickly found.
#[derive(Clone, Debug, Default)]
pub struct Nearby {
    /// How many levels above the panel the largest small box around it is.
    pub depth: usize,
    /// That box and its siblings: how many places after it each stands, and its bytes in the page's text.
    pub boxes: Vec<(isize, Range<u64>)>,
}

#[derive(Clone, Debug)]
pub struct Panel {
    pub tag: TagRange,
    pub saved: Saved,
    /// The kind of box that it needs, if it has none.
    pub lacks_box: Option<Display>,
    /// Whether it is laid over the page or moved out of it.
    pub is_displaced: bool,
    pub has_content: bool,
    /// The first element in it that holds nothing but text.
    pub first_text: Option<TagRange>,
    pub nearby: Nearby,
}

/// Panels that open and close together.
#[derive(Debug)]
pub struct Fold {
    pub panels: Vec<Panel>,
    pub controls: Vec<TagRange>,
    /// The same for all tabs of one strip.
    pub strip: Option<usize>,
    /// The `<template>` of the shadow root that it lies in.
    pub shadow_root: Option<TagRange>,
}

impl Fold {
    pub fn is_open(&self) -> bool {
        self.panels.iter().all(|panel| panel.saved == Saved::Open)
    }
}

#[derive(Debug)]
pub struct Waiting {
    pub tag: TagRange,
    /// The declarations that show it.
    pub style: String,
}

#[derive(Debug, Default)]
pub struct Folds {
    pub all: Vec<Fold>,
    /// The controls whose panels the page would have fetched or made on a click.
    pub unsaved: Vec<TagRange>,
    /// The controls that are also links to another page.
    pub hyperlinks: Vec<TagRange>,
    pub waiting: Vec<Waiting>,
    /// The `details` elements that open a menu, and are left closed when all is opened.
    pub menus: Vec<TagRange>,
    pub head: Option<TagRange>,
    /// The ends of the controls, the cut panels and the shadow roots, by their start tags.
    pub ends: HashMap<TagRange, End>,
    pub end_of_body: End,
}
