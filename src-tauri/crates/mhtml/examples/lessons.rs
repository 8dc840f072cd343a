//! Prints what some weights make of each archive. `tests/training` runs this.
//!
//! usage: lessons words|features|text WEIGHTS ARCHIVE...
//!        lessons hash
//!
//! Each archive gives a line of JSON. For `features` that has the number of blocks, of their features
//! and of those for the first forest, and the features follow it as little-endian floats.

use std::io::Write;

use mhtml::{Archive, Weights};
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let wanted = arguments.next().ok_or("say what to print")?;
    if wanted == "hash" {
        println!("{}", Weights::HASH_OF_FEATURES);
        return Ok(());
    }
    let weights = std::fs::read(arguments.next().ok_or("name a file of weights")?)?;
    let weights =
        Weights::read(&weights).ok_or("the weights are damaged, or for other features")?;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    for path in arguments {
        let archive = Archive::open(path)?;
        match wanted.as_str() {
            "words" => {
                let blocks = weights.examples(&archive)?.into_iter().map(|(text, one)| {
                    json!({ "text": text, "path": one.path, "words": one.words, "names": one.names })
                });
                writeln!(out, "{}", json!(blocks.collect::<Vec<_>>()))?;
            }
            "features" => {
                let examples = weights.examples(&archive)?;
                let widths =
                    examples.first().map(|(_, one)| [one.features.len(), one.first_features]);
                writeln!(out, "{}", json!([examples.len(), widths.unwrap_or_default()]))?;
                for feature in examples.iter().flat_map(|(_, one)| &one.features) {
                    out.write_all(&feature.to_le_bytes())?;
                }
            }
            _ => writeln!(out, "{}", json!(weights.main_content(&archive)?))?,
        }
    }
    Ok(out.flush()?)
}
