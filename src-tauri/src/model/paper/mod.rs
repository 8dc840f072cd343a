//! What printing needs that no webview is needed for.

mod check;
pub mod margins;
pub mod pdf;
pub mod plan;

use mhtml::Limits;
use serde::Deserialize;

/// How a page is to be printed.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Order {
    /// Whether the command has asked for Reader.
    pub article: bool,
    /// Its width and its height in millimetres, unless the system is to choose.
    pub paper: Option<[f64; 2]>,
    /// Whether the margins have the title, the source, the date and the page's number.
    pub margin_text: bool,
    /// Those of the command, which hold in place of the settings.
    pub limits: Option<Limits>,
}
