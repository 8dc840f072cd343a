//! A long page as its short remainder in memory and its pieces on the disk.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use mhtml::{Error, Progress, Quote, QuoteMatch};

use super::sync::lock;

/// How many pieces' texts go to the window at once.
const BATCH: usize = 128;

pub struct LongPage {
    pub remainder: String,
    store: Mutex<File>,
    /// Where the HTML and the text of each piece are in the store.
    pieces: Vec<[Range<u64>; 2]>,
}

impl LongPage {
    /// The pieces are kept in `folder`, in a file without a name.
    pub fn split(page: impl Read, folder: &Path, progress: &Progress) -> mhtml::Result<Self> {
        let store = tempfile::tempfile_in(folder).map_err(Error::Output)?;
        let (mut writer, mut pieces, mut end) = (BufWriter::new(&store), Vec::new(), 0);
        let remainder = mhtml::viewer::split_page(page, progress, |piece| {
            pieces.push([piece.html, piece.text].map(|content| {
                end += content.len() as u64;
                end - content.len() as u64..end
            }));
            writer.write_all(piece.html.as_bytes())?;
            writer.write_all(piece.text.as_bytes())
        })?;
        writer.flush().map_err(Error::Output)?;
        drop(writer);
        Ok(Self { remainder, store: Mutex::new(store), pieces })
    }

    fn read(&self, span: &Range<u64>) -> io::Result<String> {
        let (mut store, mut content) = (lock(&self.store), String::new());
        store.seek(SeekFrom::Start(span.start))?;
        (&mut *store).take(span.end - span.start).read_to_string(&mut content)?;
        Ok(content)
    }

    pub fn html(&self, piece: usize) -> io::Result<String> {
        self.read(&self.pieces.get(piece).ok_or(io::ErrorKind::NotFound)?[0])
    }

    pub fn text(&self, piece: usize) -> io::Result<String> {
        self.read(&self.pieces.get(piece).ok_or(io::ErrorKind::NotFound)?[1])
    }

    /// The texts of some pieces from `first` on, and none past the end.
    pub fn texts(&self, first: usize) -> io::Result<Vec<String>> {
        self.pieces.iter().skip(first).take(BATCH).map(|[_, text]| self.read(text)).collect()
    }

    /// The piece that has the first of `quotes` that any has, where it fits best. Of pieces that are
    /// equally good, it is the nearest to the piece `near`.
    pub fn piece_with_quote(&self, mut quotes: &[Quote], near: usize) -> io::Result<Option<usize>> {
        let mut order = Vec::from_iter(0..self.pieces.len());
        order.sort_by_key(|piece| piece.abs_diff(near));
        let mut best = None;
        for piece in order {
            let text = self.read(&self.pieces[piece][1])?;
            let Some(QuoteMatch { quote, misfit, .. }) = Quote::find_first(quotes, &text) else {
                continue;
            };
            if best.is_none_or(|(rank, _)| (quote, misfit) < rank) {
                best = Some(((quote, misfit), piece));
                quotes = &quotes[..=quote];
            }
            if (quote, misfit) == (0, 0) {
                break;
            }
        }
        Ok(best.map(|(_, piece)| piece))
    }

    pub fn piece_with_anchor(&self, anchor: &str) -> Option<usize> {
        let value = anchor.replace('&', "&amp;").replace('"', "&quot;");
        let wanted = ["id", "name"].map(|name| format!(" {name}=\"{value}\""));
        let has_it = |html: String| wanted.iter().any(|attribute| html.contains(attribute));
        (0..self.pieces.len()).find(|piece| self.html(*piece).is_ok_and(has_it))
    }
}
