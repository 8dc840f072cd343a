//! Which files of a crate each of its files names, read from the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each file with those that it imports, all by their module paths. The root's is empty.
pub type Imports = BTreeMap<String, BTreeSet<String>>;
type Names = Vec<String>;

#[derive(Default)]
struct File {
    /// What each `use` calls a path, and whether it passes that on.
    uses: Vec<(String, Names, bool)>,
    /// The paths in the code.
    paths: Vec<Names>,
}

struct Files(BTreeMap<Names, File>);

/// A name counts for the file that defines it, so one that only passes on its children's names
/// imports nothing. Unit tests are left out.
pub fn read(root: &Path, text_of: &dyn Fn(&Path) -> Option<String>) -> Imports {
    let (mut files, mut pending) = (Files(BTreeMap::new()), vec![(vec![], text_of(root).unwrap())]);
    while let Some((module, text)) = pending.pop() {
        let (file, children) = parse(&tokens(&text));
        for child in children {
            let child: Names = [&module[..], &[child]].concat();
            let stem = root.with_file_name(child.join("/"));
            let text =
                text_of(&stem.with_extension("rs")).or_else(|| text_of(&stem.join("mod.rs")));
            pending.push((child, text.unwrap_or_else(|| panic!("no file for {stem:?}"))));
        }
        files.0.insert(module, file);
    }
    files.0.keys().map(|module| (module.join("::"), files.imported_by(module))).collect()
}

impl Files {
    fn imported_by(&self, module: &Names) -> BTreeSet<String> {
        let (file, mut found) = (&self.0[module], Vec::new());
        for (_, path, is_public) in &file.uses {
            let homes = self.homes(module, path).into_iter();
            found.extend(homes.filter(|home| !(*is_public && home.starts_with(module))));
        }
        found.extend(file.paths.iter().flat_map(|path| self.homes(module, path)));
        found.iter().filter(|home| *home != module).map(|home| home.join("::")).collect()
    }

    /// The files that define what `path` names in `module`, which are several for a glob.
    fn homes(&self, module: &Names, path: &[String]) -> Vec<Names> {
        let Some((first, rest)) = path.split_first() else { return vec![module.clone()] };
        let (child, uses) = ([module, &path[..1]].concat(), &self.0[module].uses);
        let inner = match first.as_str() {
            "crate" => vec![],
            "self" => module.clone(),
            "super" => module[..module.len() - 1].to_vec(),
            _ if self.0.contains_key(&child) => child,
            "*" => {
                let passed_on =
                    uses.iter().filter(|(name, _, is_public)| *is_public && name != "*");
                let homes = passed_on.flat_map(|(_, path, _)| self.homes(module, path));
                return homes.chain([module.clone()]).collect();
            }
            _ => {
                let is_it =
                    |(name, path, _): &&(String, Names, bool)| name == first && path[0] != *first;
                return match uses.iter().find(is_it) {
                    Some((_, known, is_public)) => {
                        let homes = self.homes(module, &[known, rest].concat()).into_iter();
                        // To pass on what comes from elsewhere is to make it one's own.
                        let is_adopted = |home: &Names| *is_public && !home.starts_with(module);
                        homes
                            .map(|home| if is_adopted(&home) { module.clone() } else { home })
                            .collect()
                    }
                    None => vec![module.clone()],
                };
            }
        };
        self.homes(&inner, rest)
    }
}

/// The file, and the modules that it declares.
fn parse<'a>(mut rest: &'a [&'a str]) -> (File, Names) {
    let (mut file, mut children, mut is_public) = (File::default(), Vec::new(), false);
    loop {
        let follows_pub = std::mem::take(&mut is_public);
        rest = match rest {
            [] => return (file, children),
            ["pub", "(", _, ")", after @ ..] | ["pub", after @ ..] => {
                is_public = true;
                after
            }
            ["mod", name, ";", after @ ..] => {
                children.push((*name).to_owned());
                after
            }
            ["mod", "tests", "{", after @ ..] => {
                let mut depth = 1;
                let is_end = |token: &&str| {
                    depth += i32::from(*token == "{") - i32::from(*token == "}");
                    depth == 0
                };
                &after[after.iter().position(is_end).unwrap()..]
            }
            ["use", after @ ..] if after[0] != "<" => {
                use_tree(after, Vec::new(), follows_pub, &mut file)
            }
            [_, "::", ..] => {
                let len = 1 + 2 * rest[1..].chunks(2).take_while(|pair| pair[0] == "::").count();
                file.paths.push(rest[..len].iter().step_by(2).map(|&name| name.into()).collect());
                &rest[len..]
            }
            [_, after @ ..] => after,
        };
    }
}

/// Reads one tree of a `use`, and returns what follows it.
fn use_tree<'a>(
    mut rest: &'a [&'a str],
    mut path: Names,
    is_public: bool,
    file: &mut File,
) -> &'a [&'a str] {
    while let [name, "::", after @ ..] = rest {
        path.push((*name).to_owned());
        rest = after;
    }
    if rest[0] == "{" {
        while rest[0] != "}" && rest[1] != "}" {
            rest = use_tree(&rest[1..], path.clone(), is_public, file);
        }
        return &rest[if rest[0] == "}" { 1 } else { 2 }..];
    }
    if rest[0] != "self" {
        path.push(rest[0].to_owned());
    }
    let (name, after) = match rest {
        [_, "as", name, after @ ..] => ((*name).to_owned(), after),
        _ => (path.last().unwrap().clone(), &rest[1..]),
    };
    file.uses.push((name, path, is_public));
    after
}

/// Words and punctuation, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let after = |start: usize, end: &str| start + text[start..].find(end).unwrap() + end.len();
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let word = text.find(|c| !is_letter(c)).unwrap_or(text.len());
        let hashes = text[word..].bytes().take_while(|byte| *byte == b'#').count();
        let is_raw = matches!(&text[..word], "r" | "br") && text[word + hashes..].starts_with('"');
        let (len, counts) = match first {
            _ if is_raw => (after(word + hashes + 1, &format!("\"{}", "#".repeat(hashes))), false),
            _ if word > 0 => (word, true),
            '/' if text.starts_with("//") => (text.find('\n').unwrap_or(text.len()), false),
            '/' if text.starts_with("/*") => (after(2, "*/"), false),
            '"' => {
                let mut is_escaped = false;
                let is_end = |c: char| {
                    let is_end = c == '"' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    is_end
                };
                (text[1..].find(is_end).unwrap() + 2, false)
            }
            '\'' if text.starts_with("'\\") => (after(3, "'"), false),
            '\'' if let Some((at, '\'')) = text.char_indices().nth(2) => (at + 1, false),
            ':' if text.starts_with("::") => (2, true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        if counts {
            tokens.push(&text[..len]);
        }
        text = &text[len..];
    }
    tokens
}
