//! The folds of one page, as plain values.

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

#[derive(Clone, Copy, Debug)]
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
    pub links: Vec<TagRange>,
    pub waiting: Vec<Waiting>,
    pub head: Option<TagRange>,
}
