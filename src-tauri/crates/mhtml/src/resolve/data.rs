//! What a `data:` URL holds.

use data_url::DataUrl;
use encoding_rs::{Encoding, UTF_8};

use crate::archive::Format;

/// The format that a `data:` URL declares, if it is one of ours; `None` if it is no such URL.
pub fn data_url_format(url: &str) -> Option<Option<Format>> {
    let url = DataUrl::process(url).ok()?;
    let mime = url.mime_type();
    let is_other_xml = mime.subtype == "xsl" || mime.subtype.ends_with("xml");
    let declared = Format::declared(&format!("{}/{}", mime.type_, mime.subtype));
    Some(declared.or(is_other_xml.then_some(Format::XML)))
}

pub fn data_url_bytes(url: &str) -> Option<Vec<u8>> {
    Some(DataUrl::process(url).ok()?.decode_to_vec().ok()?.0)
}

pub fn data_url_text(url: &str) -> Option<String> {
    let url = DataUrl::process(url).ok()?;
    let label = url.mime_type().get_parameter("charset").filter(|label| *label != "US-ASCII");
    let encoding = label.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(UTF_8);
    Some(encoding.decode(&url.decode_to_vec().ok()?.0).0.into_owned())
}
