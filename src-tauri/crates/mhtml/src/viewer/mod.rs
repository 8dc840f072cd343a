//! What a program needs to show an unpacked folder in a webview: Reader's pages, the pieces of a long
//! page, and the marks on links and folds.

mod excerpt;
mod pages;
mod pieces;
pub(crate) mod preview;

pub use crate::pack::{FoldMark, ViewerLink};
pub use excerpt::Excerpt;
pub use pages::ViewerPage;
pub(crate) use pages::{write_article_file, write_page};
pub use pieces::{PagePiece, split_page};
