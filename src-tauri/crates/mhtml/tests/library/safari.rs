//! Safari's `.webarchive`.

use mhtml::{Archive, ArchiveKind, Error, Limit, OutputFormat, WarningKind};
use plist::{Dictionary, Value};

use crate::build::{PNG, SITE};
use crate::oracle::assert_every_output_contained;
use crate::wrapped::{gzipped, zipped};

fn resource(url: &str, media_type: &str, body: impl AsRef<[u8]>, more: &[(&str, &str)]) -> Value {
    let url = if url.starts_with('/') { format!("{SITE}{url}") } else { url.to_owned() };
    let texts = [("URL", url.as_str()), ("MIMEType", media_type)];
    let texts = texts
        .iter()
        .chain(more)
        .map(|(key, text)| (format!("WebResource{key}"), Value::from(*text)));
    let data = ("WebResourceData".to_owned(), Value::Data(body.as_ref().to_vec()));
    Dictionary::from_iter([data].into_iter().chain(texts)).into()
}

/// The page comes last, as it does in Safari's own files.
fn frame(url: &str, name: &str, html: &str, resources: &[Value], frames: &[Value]) -> Value {
    let page =
        resource(url, "text/html", html, &[("FrameName", name), ("TextEncodingName", "UTF-8")]);
    Dictionary::from_iter([
        ("WebSubframeArchives", Value::Array(frames.to_vec())),
        ("WebSubresources", Value::Array(resources.to_vec())),
        ("WebMainResource", page),
    ])
    .into()
}

fn leaf(url: &str, name: &str, text: &str) -> Value {
    frame(url, name, &format!("<p>{text}"), &[], &[])
}

fn binary(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.to_writer_binary(&mut bytes).unwrap();
    bytes
}

fn words(bytes: Vec<u8>) -> String {
    let (words, warnings) = words_and_warnings(bytes);
    assert_eq!(warnings, []);
    words
}

fn words_and_warnings(bytes: Vec<u8>) -> (String, Vec<WarningKind>) {
    let (archive, mut text) = (Archive::from_bytes(bytes).unwrap(), Vec::new());
    assert_every_output_contained(&archive);
    let warnings =
        archive.convert(OutputFormat::Text, &mut text, &Default::default()).unwrap().warnings;
    let words = String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    (words, warnings.iter().map(|warning| warning.kind).collect())
}

fn holding(page: Value, resources: &[Value], frames: &[Value]) -> Value {
    let lists = [("WebSubresources", resources), ("WebSubframeArchives", frames)];
    let lists = lists.map(|(key, list)| (key, Value::Array(list.to_vec())));
    Dictionary::from_iter([("WebMainResource", page)].into_iter().chain(lists)).into()
}

#[test]
fn it_opens_with_its_resources_in_either_form_and_without_noscript() {
    let sheet = resource(
        "/a.css",
        "text/css",
        b"p::after{content:'\xCC'}",
        &[("TextEncodingName", "windows-1251")],
    );
    let html = "<title>Étang</title><link rel=stylesheet href=a.css><noscript>Scripts!</noscript><p>Newts<img src='b c.png'>";
    let inline = resource("data:image/png,x", "image/png", PNG, &[]);
    let value =
        frame("/", "", html, &[sheet, resource("/b c.png", "image/png", PNG, &[]), inline], &[]);
    let mut xml = Vec::new();
    value.to_writer_xml(&mut xml).unwrap();
    for bytes in [
        binary(&value),
        xml,
        gzipped(&binary(&value)),
        zipped(&[("a.webarchive", &binary(&value))]),
    ] {
        let archive = Archive::from_bytes(bytes.clone()).unwrap();
        let summary = archive.summary().unwrap();
        assert_eq!(
            (summary.kind, summary.title.unwrap(), summary.url.unwrap(), summary.producer.unwrap()),
            (ArchiveKind::Safari, "Étang".into(), format!("{SITE}/"), "Safari".into())
        );
        let bodies: Vec<_> = archive.parts().map(|part| part.bytes().unwrap()).collect();
        assert_eq!(bodies, [html.as_bytes(), b"p::after{content:'\xCC'}", PNG]);
        assert_eq!(archive.list().unwrap()[1].charset.as_deref(), Some("windows-1251"));
        assert_eq!((archive.check().unwrap().missing, words(bytes)), (vec![], "NewtsМ".into()));
    }
}

#[test]
fn frames_are_found_by_name_by_address_and_by_order() {
    let html = "<iframe src=/moved></iframe><iframe src=/plain></iframe><iframe name=side src=/plain></iframe>\
                <iframe></iframe><iframe src=about:blank></iframe>";
    let nested =
        frame("/plain", "", "<p>two<iframe src=deep></iframe>", &[], &[leaf("/deep", "", "three")]);
    let frames = [
        leaf("/elsewhere", "side", "four"),
        leaf("/arrived", "<!--frame1-->", "one"),
        nested,
        leaf("about:blank", "<!--frame4-->", "five"),
        // A frame that a script has written to takes the address of its parent.
        leaf("/", "<!--frame5-->", "six"),
    ];
    let bytes = binary(&frame("/", "", html, &[], &frames));
    assert_eq!(
        Archive::from_bytes(bytes.clone()).unwrap().find(&format!("{SITE}/")).unwrap().index(),
        0
    );
    assert_eq!(words(bytes), "one two three four five six");
}

#[test]
fn a_frame_that_was_not_saved_takes_no_other_frames_content() {
    let html = "<p>a<iframe src=/unsaved></iframe><p>b<iframe></iframe>";
    let bytes = binary(&frame("/", "", html, &[], &[leaf("about:blank", "", "c")]));
    assert_eq!(
        Archive::from_bytes(bytes.clone()).unwrap().check().unwrap().missing[0].url,
        format!("{SITE}/unsaved")
    );
    assert_eq!(words(bytes), "a b c");
}

#[test]
fn a_saved_frame_that_fits_no_frame_shows_below_its_page() {
    for html in [
        "<p>one<iframe src=/old></iframe><iframe src=/ad></iframe>",
        "<html><body><p>one</p></body></html>\n",
        "<style>iframe { display: none }</style><p>one",
    ] {
        for url in ["/new", "/", "about:blank", "", "/a b\"<c>&amp;"] {
            let bytes = binary(&frame("/", "", html, &[], &[leaf(url, "", "two")]));
            let expected = ("one two".into(), vec![WarningKind::FrameMoved]);
            assert_eq!(words_and_warnings(bytes), expected, "{html} {url}");
        }
    }
    let html = "<html><frameset cols=*><frame src=/a></frameset></html>";
    let frames = [leaf("/a", "", "one"), leaf("/b", "", "two")];
    assert_eq!(words_and_warnings(binary(&frame("/", "", html, &[], &frames))).0, "one two");
}

#[test]
fn a_blank_frame_that_fits_nowhere_adds_nothing_to_the_page() {
    let blank = frame("about:blank", "", "<title>x</title><script>y</script><body> ", &[], &[]);
    let archive = Archive::from_bytes(binary(&frame("/", "", "<p>one", &[], &[blank]))).unwrap();
    assert_eq!((archive.root().text().unwrap(), archive.warnings()), ("<p>one".into(), vec![]));
}

#[test]
fn a_frame_shows_from_utf16_from_behind_srcdoc_and_from_under_a_lost_page() {
    let inner = [leaf("/new", "", "two")];
    let wide: Vec<_> =
        "<p>öne<iframe src=/old></iframe>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wide = resource("/", "text/html", wide, &[("TextEncodingName", "UTF-16LE")]);
    assert_eq!(words(binary(&holding(wide, &[], &inner))), "öne two");
    assert_eq!(words(binary(&frame("/", "", "<iframe srcdoc=old></iframe>", &[], &inner))), "two");
    let lost = Dictionary::from_iter([("WebSubframeArchives", Value::Array(inner.to_vec()))]);
    let bytes = binary(&frame("/", "", "<p>one<iframe></iframe>", &[], &[lost.into()]));
    assert_eq!(words_and_warnings(bytes).0, "one two");
}

#[test]
fn the_main_resource_is_the_root_whatever_its_type() {
    let advert = [resource("/ad", "text/html", "<p>Buy", &[])];
    for (media_type, body) in
        [("application/pdf", &b"%PDF-1.4"[..]), ("image/png", PNG), ("text/plain", b"Newts")]
    {
        let main = resource("/main", media_type, body, &[]);
        let archive = Archive::from_bytes(binary(&holding(main, &advert, &[]))).unwrap();
        assert_eq!((archive.root().bytes().unwrap(), archive.warnings()), (body.into(), vec![]));
    }
}

#[test]
fn only_a_resource_with_the_same_address_and_bytes_is_left_out() {
    let resources = [("/a", "one"), ("/a", "two"), ("/a", "one"), ("/", "<p>"), ("/", "three")]
        .map(|(url, body)| resource(url, "text/plain", body, &[]));
    let archive = Archive::from_bytes(binary(&frame("/", "", "<p>", &resources, &[]))).unwrap();
    let bodies: Vec<_> = archive.parts().map(|part| part.text().unwrap()).collect();
    assert_eq!(bodies, ["<p>", "one", "two", "three"]);
    assert_eq!(archive.find(&format!("{SITE}/")).unwrap().index(), 0);
}

#[test]
fn an_address_cannot_add_headers_or_parts() {
    let tail = "\r\n\r\n--safari-archive\r\nContent-Type: text/html\r\n\r\nforged";
    let forger = resource(
        &format!("/a{tail}"),
        &format!("text/plain{tail}"),
        tail,
        &[("TextEncodingName", tail)],
    );
    let archive = Archive::from_bytes(binary(&frame("/", "", "<p>", &[forger], &[]))).unwrap();
    assert_eq!(
        (archive.parts().len(), archive.part(1).unwrap().bytes().unwrap()),
        (2, tail.into())
    );
}

#[test]
fn a_bad_one_is_refused_with_its_reason() {
    let other = binary(&Dictionary::from_iter([("CFBundleName", "Pond")]).into());
    assert!(matches!(
        Archive::from_bytes(other),
        Err(Error::NotAnArchive { looks_like: Some("plist"), .. })
    ));
    let whole = binary(&leaf("/", "", "Newts"));
    let cut = Archive::from_bytes(&whole[..whole.len() - 9]).unwrap_err().to_string();
    assert!(cut.starts_with("the Safari archive cannot be unpacked"), "{cut}");
    let deep = (0..40).fold(leaf("/", "", ""), |inner, _| frame("/", "", "", &[], &[inner]));
    assert!(matches!(
        Archive::from_bytes(binary(&deep)),
        Err(Error::Limit { limit: Limit::Depth, .. })
    ));
}

#[test]
fn a_list_that_names_its_values_over_and_over_is_refused() {
    // A dictionary with one key, and then 40 arrays that each hold the next one twice.
    let mut objects = vec![vec![0xD1, 1, 2], vec![0x51, b'a']];
    objects.extend((3..43).map(|next| vec![0xA2, next, next]).chain([vec![0x09]]));
    let (mut bytes, mut offsets) = (b"bplist00".to_vec(), Vec::new());
    for object in &objects {
        offsets.push(bytes.len() as u8);
        bytes.extend(object);
    }
    let trailer = [0x0101, objects.len() as u64, 0, bytes.len() as u64].map(u64::to_be_bytes);
    let message =
        Archive::from_bytes([bytes, offsets, trailer.concat()].concat()).unwrap_err().to_string();
    assert!(message.contains("over and over"), "{message}");
}
