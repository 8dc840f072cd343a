//! What a webview needs beside an unpacked folder: Reader, the pieces of a long page, and previews.

mod pages;
mod pieces;
mod preview;

pub use pages::{ViewerPage, write_article_file, write_page};
pub use pieces::{PagePiece, split_page};
pub use preview::{Preview, PreviewAttachment};
