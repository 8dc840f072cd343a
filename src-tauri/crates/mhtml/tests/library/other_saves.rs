//! Turns an MHTML file into other kinds of save, so that hostile markup reaches their readers too.

use std::io::{Cursor, Write};

use mhtml::Archive;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub const SINGLE_FILE_MARK: &str = "<!--\n Page saved with SingleFile \n url: https://site.example/dir/page.html \n--><meta charset=utf-8>";

/// A page of SingleFile with the other parts as `data:` URLs, and a MAFF file with the page twice.
pub fn other_saves(mhtml: &[u8]) -> [Vec<u8>; 2] {
    let archive = Archive::from_bytes(mhtml).unwrap();
    let root = archive.root().bytes().unwrap();
    let mut single = format!("<html>{SINGLE_FILE_MARK}{}", String::from_utf8_lossy(&root));
    let mut files = vec![("index.html".to_owned(), root)];
    for part in archive.parts().skip(1) {
        let (location, bytes) = (part.location().unwrap(), part.bytes().unwrap());
        let path = &location[location.rfind('/').unwrap()..];
        let url = format!(
            "data:{};base64,{}",
            part.media_type(),
            encodify::base64::STANDARD.encode(&bytes)
        );
        single = single.replace(path, &url);
        files.push((path[1..].to_owned(), bytes));
    }
    let mut maff = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in ["1", "2"]
        .iter()
        .flat_map(|page| files.iter().map(move |(name, bytes)| (format!("{page}/{name}"), bytes)))
    {
        maff.start_file(name, stored).unwrap();
        maff.write_all(bytes).unwrap();
    }
    [single.into(), maff.finish().unwrap().into_inner()]
}
