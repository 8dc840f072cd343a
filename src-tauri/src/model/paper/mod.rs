//! What printing needs that no webview is needed for.

// None of these imports one that comes after it.
mod check;
pub mod pdf;
pub mod record;

mod fills;

pub mod proof;

pub mod binder;
pub mod plan;

use mhtml::Limits;
use serde::Deserialize;

/// In millimetres.
pub const MARGIN: f64 = 15.0;

/// How a page is to be printed.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Order {
    /// Whether the command has asked for Reader.
    pub article: bool,
    /// Whether the highlights are marked, and the notes follow.
    pub notes: bool,
    /// Its width and its height in millimetres, unless the system is to choose.
    pub paper: Option<[f64; 2]>,
    /// Whether the margins have the title, the source, the date and the page's number.
    pub margin_text: bool,
    /// That of a PDF of several archives, unless it is to be named after the first.
    pub title: Option<String>,
    /// Those of the command, which hold in place of the settings.
    pub limits: Option<Limits>,
    /// The texts that the command has blacked out. There is no PDF if its pages have one.
    #[serde(default)]
    pub blacked_out: Vec<String>,
}
