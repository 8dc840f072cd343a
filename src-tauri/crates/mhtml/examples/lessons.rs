//! Prints what some weights make of each archive. `tests/training` runs this.
//!
//! usage: lessons words|features|text WEIGHTS ARCHIVE...
//!        lessons hash
//!
//! Each archive gives a line of JSON. For `features` that has the number of blocks, of their features
//! and of those for the first forest, and the features follow it as little-endian floats.

use std::io::Write;

use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let wanted = arguments.next().ok_or("say what to print")?;
    if wanted == "hash" {
        println!("{}", mhtml::Archive::HASH_OF_FEATURES);
        return Ok(());
    }
    let weights = std::fs::read(arguments.next().ok_or("name a file of weights")?)?;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    for path in arguments {
        let lesson = mhtml::Archive::open(path)?.lesson(&weights)?;
        let lesson = lesson.ok_or("the weights are damaged, or for other features")?;
        let examples = lesson.examples.iter();
        match wanted.as_str() {
            "words" => {
                let blocks = examples.map(|(text, one)| (text, &one.words, &one.names));
                writeln!(out, "{}", json!(blocks.collect::<Vec<_>>()))?;
            }
            "features" => {
                let widths = lesson
                    .examples
                    .first()
                    .map(|(_, one)| [one.features.len(), one.first_features]);
                writeln!(out, "{}", json!([examples.len(), widths.unwrap_or_default()]))?;
                examples
                    .flat_map(|(_, one)| &one.features)
                    .try_for_each(|it| out.write_all(&it.to_le_bytes()))?;
            }
            _ => writeln!(out, "{}", json!([lesson.kind, lesson.text]))?,
        }
    }
    Ok(out.flush()?)
}
