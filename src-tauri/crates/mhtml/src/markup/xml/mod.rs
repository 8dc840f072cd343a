//! XML as a stream of nodes, and XHTML as HTML.

mod as_html;
mod nodes;

pub use as_html::to_html;
pub use nodes::{Fault, Node, Nodes, text_to_end};
