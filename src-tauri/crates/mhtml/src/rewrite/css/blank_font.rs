//! A font whose glyphs draw nothing. It stands in for an icon font that was not saved, whose icons
//! would show as their names or as boxes.

use std::sync::LazyLock;

use encodify::base64;

const EM: u16 = 1000;
/// The Private Use Area is mapped in so many runs of so many characters, which share one table.
const RUNS: u16 = 80;

pub static URL: LazyLock<String> =
    LazyLock::new(|| format!("data:font/ttf;base64,{}", base64::STANDARD.encode(font())));

/// Glyph 1 is as wide as an icon. Glyph 2 is so narrow that the letters of a name are about as wide.
fn character_map() -> Vec<u16> {
    let private = (0..RUNS).map(|run| (0xE000 + run * RUNS, RUNS, 0));
    let runs: Vec<_> = [(0x21, 0x5E, RUNS)].into_iter().chain(private).collect();
    let count = runs.len() as u16 + 1;
    let column = |value: &dyn Fn(u16, (u16, u16, u16)) -> u16, last: u16| -> Vec<u16> {
        (0..).zip(&runs).map(|(at, run)| value(at, *run)).chain([last]).collect()
    };
    let (reach, glyphs) = (2 << count.ilog2(), [vec![1; RUNS.into()], vec![2; 0x5E]].concat());
    let body = [
        vec![0, 2 * count, reach, count.ilog2() as u16, 2 * count - reach],
        column(&|_, (start, len, _)| start + len - 1, 0xFFFF),
        vec![0],
        column(&|_, (start, ..)| start, 0xFFFF),
        column(&|_, _| 0, 1),
        column(&|at, (.., first)| 2 * (count - at + first), 0),
        glyphs,
    ]
    .concat();
    [vec![0, 1, 3, 1, 0, 12, 4, 4 + 2 * body.len() as u16], body].concat()
}

/// The tables that OpenType requires, in the order of their tags: <https://learn.microsoft.com/typography/opentype/spec/otff>.
fn tables() -> [(&'static [u8; 4], Vec<u16>); 10] {
    let (ascent, descent) = (800, 200_u16);
    let padded = |start: &[u16], len: usize| [start, &vec![0; len - start.len()]].concat();
    let name: Vec<u16> = "Blank".encode_utf16().collect();
    let records = [1, 2, 4, 6].map(|id| [3, 1, 0x409, id, 2 * name.len() as u16, 0]).concat();
    let metrics =
        [0x40, 0x21, 0xF8FF, ascent, descent.wrapping_neg(), 0, ascent, descent, 0, 1, 0, 0];
    [
        (b"OS/2", [padded(&[1, EM, 400, 5], 31), metrics.to_vec()].concat()),
        (b"cmap", character_map()),
        // Glyph 0 is one contour of one point, since a font with no outline at all is refused.
        (b"glyf", vec![1, 0, 0, 0, 0, 0, 0, 0x3100]),
        (
            b"head",
            [padded(&[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, EM], 23), vec![8, 2, 0, 0]].concat(),
        ),
        (
            b"hhea",
            [padded(&[1, 0, ascent, descent.wrapping_neg(), 0, EM, 0, 0, 0, 1], 17), vec![3]]
                .concat(),
        ),
        (b"hmtx", vec![EM, 0, EM, 0, EM / 10, 0]),
        (b"loca", vec![0, 8, 8, 8]),
        (b"maxp", padded(&[1, 0, 3, 1, 1, 0, 0, 2], 16)),
        (b"name", [vec![0, 4, 6 + 2 * records.len() as u16], records, name].concat()),
        (b"post", padded(&[3], 16)),
    ]
}

fn font() -> Vec<u8> {
    let (tables, mut body) = (tables(), Vec::<u16>::new());
    let mut directory: Vec<u8> = [1_u16, 0, 10, 128, 3, 32].map(u16::to_be_bytes).concat();
    let start = directory.len() + 16 * tables.len();
    for (tag, mut words) in tables {
        let place = [start + 2 * body.len(), 2 * words.len()].map(|it| it as u32);
        words.resize(words.len().next_multiple_of(2), 0);
        let pairs = words.chunks(2).map(|pair| u32::from(pair[0]) << 16 | u32::from(pair[1]));
        let checksum = pairs.fold(0, u32::wrapping_add);
        directory.extend(
            [*tag, checksum.to_be_bytes(), place[0].to_be_bytes(), place[1].to_be_bytes()].concat(),
        );
        body.extend(words);
    }
    directory.into_iter().chain(body.into_iter().flat_map(u16::to_be_bytes)).collect()
}
