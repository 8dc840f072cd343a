//! Imports run one way: between the library's top modules, and between the files of each crate.

mod imports;

use std::collections::BTreeSet;
use std::path::Path;

use imports::Imports;

/// No module imports one that comes after it.
const LAYERS: [&str; 21] = [
    "base", "mime", "unwrap", "archive", "resolve", "markup", "style", "producer", "rewrite",
    "site", "document", "reading", "write", "disk", "notes", "pack", "viewer", "compare", "clean",
    "privacy", "api",
];

fn imports_of(root: &str) -> Imports {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
    imports::read(&root, &|path| std::fs::read_to_string(path).ok())
}

fn top(module: &str) -> &str {
    module.split("::").next().unwrap()
}

/// The imports between top modules for which `is_wrong` holds.
fn crossings(is_wrong: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let imports = imports_of("src/lib.rs");
    let all = imports.iter().flat_map(|(from, used)| used.iter().map(move |to| (from, to)));
    all.filter(|(from, to)| top(from) != top(to) && is_wrong(top(from), top(to)))
        .map(|(from, to)| format!("{from} imports {to}"))
        .collect()
}

/// The imports that are part of a circle.
fn circles(imports: &Imports) -> Vec<String> {
    let leads_to = |start: &String, goal: &String| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            pending.extend(imports[module].iter().filter(|next| seen.insert(*next)));
        }
        seen.contains(goal)
    };
    let all = imports.iter().flat_map(|(from, used)| used.iter().map(move |to| (from, to)));
    all.filter(|(from, to)| leads_to(to, from)).map(|(from, to)| format!("{from} > {to}")).collect()
}

/// Each import as one between two files or folders that stand side by side. Two folders can need each
/// other although no two of their files do.
fn between_siblings(imports: &Imports) -> Imports {
    let mut siblings = Imports::new();
    for (from, to) in imports.iter().flat_map(|(from, used)| used.iter().map(move |to| (from, to)))
    {
        let [from, to] = [from, to].map(|module| module.split("::").collect::<Vec<_>>());
        if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b)
            && !from[0].is_empty()
            && !to[0].is_empty()
        {
            let [from, to] = [from, to].map(|path| path[..=fork].join("::"));
            siblings.entry(to.clone()).or_default();
            siblings.entry(from).or_default().insert(to);
        }
    }
    siblings
}

#[test]
fn the_top_modules_are_the_layers_and_none_imports_a_later_one() {
    let imports = imports_of("src/lib.rs");
    let tops = imports.keys().map(|module| top(module)).filter(|name| !name.is_empty());
    assert_eq!(tops.collect::<BTreeSet<_>>(), BTreeSet::from(LAYERS));
    let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name).unwrap_or(usize::MAX);
    assert_eq!(crossings(|from, to| rank(to) > rank(from)), [""; 0]);
}

#[test]
fn no_folder_of_reading_imports_a_later_one() {
    let order = [
        "converted",
        "names",
        "text",
        "conventions",
        "known_names",
        "page",
        "about",
        "visibility",
        "blocks",
        "main",
        "reader",
        "sight",
        "fallback",
    ];
    let rank = |module: &str| {
        let name = top(module.strip_prefix("reading::")?);
        Some(
            order
                .iter()
                .position(|one| *one == name)
                .unwrap_or_else(|| panic!("{name} has no place")),
        )
    };
    for (from, used) in imports_of("src/lib.rs") {
        let Some(own) = rank(&from) else { continue };
        let later: Vec<_> = used.iter().filter(|to| rank(to).is_some_and(|it| it > own)).collect();
        assert!(later.is_empty(), "{from} imports {later:?}");
    }
}

#[test]
fn the_writers_see_only_the_document() {
    assert_ne!(crossings(|from, to| from == "write" && to == "document"), [""; 0]);
    let is_allowed = |name: &str| matches!(name, "document" | "base");
    assert_eq!(crossings(|from, to| from == "write" && !is_allowed(to)), [""; 0]);
}

#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let roots = [
        "src/lib.rs",
        "../mhtml-index/src/lib.rs",
        "../mhtml-cli/src/lib.rs",
        "../mhtml-python/src/lib.rs",
        "../../src/main.rs",
    ];
    let in_crate = |root| {
        let imports = imports_of(root);
        let all = [circles(&imports), circles(&between_siblings(&imports))].concat();
        all.into_iter().map(move |import| format!("{root}: {import}"))
    };
    let found: Vec<_> = roots.into_iter().flat_map(in_crate).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    let circles_with = |second: &str| {
        let files = [
            ("lib.rs", "mod a; mod b; pub use a::One;"),
            ("a/mod.rs", "mod one; pub use one::One;"),
            ("a/one.rs", "use crate::b; pub struct One(b::Two);"),
            ("b.rs", second),
        ];
        let text_of = |path: &Path| {
            files.iter().find(|file| Path::new(file.0) == path).map(|file| file.1.to_owned())
        };
        circles(&imports::read(Path::new("lib.rs"), &text_of))
    };
    for second in [
        "use crate::One;",
        "use super::{a::{self, One as First}};",
        "use crate::a::*;",
        "use crate::a; fn f<'x>(_: &'x a::One) {}",
        "const QUOTE: char = '\"'; fn f() { crate::a::One::new() }",
    ] {
        assert_eq!(circles_with(second), ["a::one > b", "b > a::one"], "{second}");
    }
    for second in ["// crate::One", "const A: &str = r#\"\" crate::One\"#;", "use std::a::One;"] {
        assert_eq!(circles_with(second), [""; 0], "{second}");
    }
}
