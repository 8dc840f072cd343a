use std::cell::RefCell;
use std::collections::BTreeMap;

use encodify::{base64, qp};
use mhtml::{Archive, ConvertOptions, OutputFormat};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::build::*;
use crate::grammar::{aim_nowhere, hostile_archive};
use crate::oracle::{assert_every_output_contained, contained_preview};

const BOUNDARY: &str = "=_boundary--";

fn encoded(encoding: &str, body: &[u8]) -> Vec<u8> {
    let body = match encoding {
        "base64" => base64::MIME.encode(body).into_bytes(),
        "quoted-printable" => qp::BINARY.encode(body).into_bytes(),
        _ => body.to_vec(),
    };
    part(
        &format!("Content-Type: application/octet-stream\nContent-Transfer-Encoding: {encoding}"),
        body,
    )
}

/// Bodies with many of the bytes that MIME cares about, some longer than a chunk.
fn bodies() -> impl Strategy<Value = Vec<(&'static str, Vec<u8>)>> {
    let byte = prop_oneof![any::<u8>(), select(&b"\r\n-= \t"[..])];
    let body = (prop::collection::vec(byte, 0..200), select(&[1, 1, 1, 1, 700][..]))
        .prop_map(|(bytes, times)| bytes.repeat(times));
    prop::collection::vec((select(&["base64", "quoted-printable", "binary"][..]), body), 1..5)
}

fn built(bodies: &[(&str, Vec<u8>)]) -> Vec<u8> {
    multipart(
        "related",
        BOUNDARY,
        &bodies.iter().map(|(encoding, body)| encoded(encoding, body)).collect::<Vec<_>>(),
    )
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2557), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn archives_decode_to_the_bytes_put_in(bodies in bodies()) {
        let archive = Archive::from_bytes(built(&bodies)).unwrap();
        prop_assert_eq!(archive.parts().len(), bodies.len());
        for (part, (_, body)) in archive.parts().zip(&bodies) {
            prop_assert!(part.size().unwrap() == body.len() as u64 && part.bytes().unwrap() == *body);
        }
    }

    #[test]
    fn spans_and_delimiters_tile_the_source(bodies in bodies()) {
        let source = built(&bodies);
        let mut pieces = Vec::new();
        for info in Archive::from_bytes(source.clone()).unwrap().list().unwrap() {
            prop_assert_eq!(info.header_span[1], info.body_span[0]);
            let last_header = format!("{}\r\n\r\n", info.transfer_encoding);
            prop_assert!(source[..info.body_span[0] as usize].ends_with(last_header.as_bytes()));
            pieces.push(source[info.header_span[0] as usize..info.body_span[1] as usize].to_vec());
        }
        prop_assert!(multipart("related", BOUNDARY, &pieces) == source);
    }
}

#[test]
fn every_output_of_a_hostile_archive_is_contained() {
    const CASES: u32 = 1000;
    let (read, made) = (RefCell::new(BTreeMap::new()), RefCell::new(BTreeMap::new()));
    let outcome = TestRunner::new(seeded(CASES)).run(
        &prop::collection::vec(any::<u8>(), 0..160),
        |choices| {
            let bytes = hostile_archive(&choices, aim_nowhere);
            contained_preview(&bytes, if choices.len() % 2 == 0 { 40_000 } else { 1 << 20 });
            let archive = Archive::from_bytes(bytes).unwrap();
            for (kind, is_read) in assert_every_output_contained(&archive) {
                *read.borrow_mut().entry(kind).or_insert(0) += u32::from(is_read);
            }
            let mut json = Vec::new();
            let is_whole =
                archive.convert(OutputFormat::Json, &mut json, &Default::default()).is_ok();
            let json = String::from_utf8(json).unwrap();
            for piece in ["\"data:image/svg+xml", "\"mathml\"", "\"link\""] {
                *made.borrow_mut().entry(piece).or_insert(0) +=
                    u32::from(is_whole && json.contains(piece));
            }
            Ok(())
        },
    );
    outcome.unwrap();
    // An output that is refused, or that has nothing in it, proves nothing.
    let (read, made) = (read.into_inner(), made.into_inner());
    assert!(read.len() == 18 && read.values().all(|count| *count >= CASES * 98 / 100), "{read:?}");
    assert!(made.values().all(|count| *count >= CASES / 50), "{made:?}");
}

#[test]
fn every_output_of_a_hostile_save_of_another_kind_is_contained() {
    let outcome =
        TestRunner::new(seeded(60)).run(&prop::collection::vec(any::<u8>(), 0..160), |choices| {
            for save in crate::other_saves::other_saves(&hostile_archive(&choices, aim_nowhere)) {
                contained_preview(&save, 1 << 20);
                let outputs = assert_every_output_contained(&Archive::from_bytes(save).unwrap());
                prop_assert!(outputs["Mhtml"] && outputs["folder"]);
            }
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn an_archive_cut_at_any_byte_gives_a_result_or_an_error() {
    let html = part(
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable",
        "<style>p{top:url(a)}</style><p a=3D'é'>=C3=A9=\r\n<img src=3Da.svg>",
    );
    let svg = part(
        "Content-Location: a.svg",
        "<svg xmlns='http://www.w3.org/2000/svg'><g id='é'/></svg>",
    );
    let whole = [
        b"Subject: =?utf-8?B?w6k=?=\r\n".to_vec(),
        archive(&[multipart("alternative", "c", &[html]), svg, png("/a.png")]),
    ]
    .concat();
    let opened: Vec<_> =
        (0..=whole.len()).filter_map(|len| Archive::from_bytes(&whole[..len]).ok()).collect();
    for archive in &opened {
        archive.summary().unwrap();
        archive.check().unwrap();
        for format in [OutputFormat::Html, OutputFormat::Text] {
            archive.convert(format, Vec::new(), &ConvertOptions::default()).unwrap();
        }
    }
    assert!(opened.len() > whole.len() / 2);
}
