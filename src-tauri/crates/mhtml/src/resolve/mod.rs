//! Finds the part that a URL names (RFC 2557, sections 5 and 8.2).

pub mod address;
mod data;
pub mod link;
pub mod srcset;

use std::collections::{HashMap, HashSet};

use url::{Position, Url};

use crate::archive::{Contents, Syntax};
use crate::mime::RawValue;
pub use address::PART_SCHEME;
use address::PRIVATE_ROOT;
pub use data::{data_url_bytes, data_url_format, data_url_text};

/// The addresses known inside one multipart/related.
#[derive(Debug, Default)]
struct Scope {
    exact: HashMap<String, usize>,
    loose: HashMap<String, usize>,
}

#[derive(Debug)]
pub struct Resolver {
    /// By the index of the group that makes the scope.
    scopes: HashMap<usize, Scope>,
    /// Each part's location, made absolute.
    locations: Vec<Option<Url>>,
    group_bases: Vec<Option<Url>>,
    /// Every saved web address, up to its query and without percent-encoding.
    stems: HashSet<String>,
}

/// Where a reference stands.
#[derive(Clone, Debug)]
pub struct Origin {
    pub part: usize,
    pub base: Option<Url>,
    /// For a style sheet, the base of the page that uses it.
    pub page_base: Option<Url>,
}

pub enum Target {
    /// `fragment` is empty, or starts with `#`.
    Part {
        part: usize,
        fragment: String,
    },
    /// The document that holds the reference, with a fragment.
    SameDocument(String),
    Unsaved(Url),
    Invalid,
}

impl Resolver {
    pub fn new(contents: &Contents) -> Self {
        let mut resolver = Self {
            scopes: HashMap::new(),
            locations: Vec::with_capacity(contents.len()),
            group_bases: Vec::new(),
            stems: HashSet::new(),
        };
        let absolute = |value: &Option<RawValue>, base: Option<&Url>| {
            address::parse(&contents.address(value)?, base.or(PRIVATE_ROOT.as_ref()))
        };
        for (index, group) in contents.message.groups.iter().enumerate() {
            let outer = group.parent.and_then(|parent| resolver.group_bases[parent].clone());
            let location = absolute(&group.location, outer.as_ref());
            let own = absolute(&group.base, outer.as_ref()).or(location.clone());
            resolver.group_bases.push(own.filter(address::can_be_base).or(outer));
            // A nested multipart with a name stands for its page, seen from outside.
            if let Some(parent) = group.parent
                && (location.is_some() || group.content_id.is_some())
                && let Some(page) = contents.page_of_group(index)
            {
                let id = content_id_url(contents, &group.content_id);
                resolver.register(contents, parent, page, location.iter().chain(&id));
            }
        }
        for (part, mime_part) in contents.message.parts.iter().enumerate() {
            let outer = resolver.group_bases[mime_part.group].as_ref();
            let base = absolute(&mime_part.base, outer);
            let location = absolute(&mime_part.location, base.as_ref().or(outer));
            let id = content_id_url(contents, &mime_part.content_id);
            resolver.register(contents, mime_part.group, part, location.iter().chain(&id));
            if location.is_none() {
                resolver.register_bare_names(contents, part);
            }
            resolver.locations.push(location);
        }
        resolver
    }

    fn scope_mut(&mut self, contents: &Contents, group: usize) -> &mut Scope {
        self.scopes.entry(scopes_around(contents, group).next().unwrap_or(0)).or_default()
    }

    /// The last part to claim an address wins it.
    fn register<'a>(
        &mut self,
        contents: &Contents,
        group: usize,
        part: usize,
        urls: impl Iterator<Item = &'a Url>,
    ) {
        for url in urls.filter(|url| url.scheme() != "data") {
            if url.scheme().starts_with("http") {
                let decoded =
                    percent_encoding::percent_decode_str(url.as_str()).decode_utf8_lossy();
                self.stems.extend(decoded.split(['?', '#']).next().map(str::to_owned));
            }
            let scope = self.scope_mut(contents, group);
            let whole = address::loose_key(url.as_str(), || contents.legacy_encoding());
            if whole != url.as_str() {
                scope.loose.insert(whole.into_owned(), part);
            }
            if url.fragment().is_some() {
                let bare =
                    address::loose_key(&url[..Position::AfterQuery], || contents.legacy_encoding());
                scope.loose.entry(bare.into_owned()).or_insert(part);
            }
            scope.exact.insert(url.as_str().to_owned(), part);
        }
    }

    /// Mail programs refer to an attachment by its file name or id, with or without `cid:`.
    fn register_bare_names(&mut self, contents: &Contents, part: usize) {
        let mime_part = contents.mime_part(part);
        let scope = self.scope_mut(contents, mime_part.group);
        for name in
            [&mime_part.name, &mime_part.content_id].into_iter().filter_map(|n| contents.address(n))
        {
            let forms = [format!("./{name}"), format!("cid:{name}")];
            for url in forms.iter().filter_map(|form| address::parse(form, PRIVATE_ROOT.as_ref())) {
                let key = address::loose_key(url.as_str(), || contents.legacy_encoding());
                scope.loose.entry(key.into_owned()).or_insert(part);
            }
        }
    }

    pub fn location(&self, part: usize) -> Option<&Url> {
        self.locations[part].as_ref()
    }

    /// The base that a part has without help from the page that uses it.
    pub fn own_base(&self, contents: &Contents, part: usize) -> Option<Url> {
        let declared = contents.address(&contents.mime_part(part).base);
        declared.and_then(|base| Url::parse(&base).ok().filter(address::can_be_base)).or_else(
            || {
                let location = self.location(part)?;
                let usable = Some(location).filter(|url| address::can_be_base(url));
                usable.cloned().or_else(|| address::unwrap_urn(location))
            },
        )
    }

    /// The base of the references in `part`, its `<base href>` included.
    pub fn origin(&self, contents: &Contents, part: usize) -> crate::Result<Origin> {
        const MOST_BORROWERS: usize = 64;
        let mut chain = vec![part];
        let mut user = part;
        let mut base = loop {
            let own = self.own_base(contents, user);
            if own.is_some() || user == contents.root || chain.len() > MOST_BORROWERS {
                break own.or_else(|| self.group_bases[contents.mime_part(part).group].clone());
            }
            user = contents.referrer(user).unwrap_or(contents.root);
            chain.push(user);
        };
        base = base.or_else(|| PRIVATE_ROOT.clone());
        for page in chain.into_iter().rev() {
            if let Some(href) = contents.base_href(page)? {
                base = rebase(base, href);
            }
        }
        let is_sheet = contents.format(part).syntax == Syntax::Css;
        let page_base =
            is_sheet.then(|| self.own_base(contents, contents.referring_page(part))).flatten();
        Ok(Origin { part, base, page_base })
    }

    /// A quick answer for most of a page's links: whether `reference` is a web address that no
    /// part can have. Entities need not be decoded first. `false` says nothing.
    pub fn is_surely_outside(&self, reference: &str) -> bool {
        address::canonical_stem(reference).is_some_and(|stem| !self.stems.contains(stem))
    }

    /// `reference` is already free of entities and CSS escapes, and [`address::clean`].
    pub fn resolve(&self, contents: &Contents, origin: &Origin, reference: &str) -> Target {
        if let Some(index) = reference.strip_prefix(PART_SCHEME) {
            let part = index.parse().ok().filter(|part| *part < contents.len());
            return part
                .map_or(Target::Invalid, |part| Target::Part { part, fragment: String::new() });
        }
        let own = self.location(origin.part);
        let url = address::parse(reference, origin.base.as_ref());
        if let Some(url) = &url {
            let is_own = |own: &Url| own[..Position::AfterQuery] == url[..Position::AfterQuery];
            if url.fragment().is_some() && own.is_some_and(is_own) {
                return Target::SameDocument(url[Position::AfterQuery..].to_owned());
            }
            if let Some(target) = self.find(contents, origin.part, url) {
                return target;
            }
        }
        // Producers forget `<base>`, or give parts relative locations under an absolute page.
        // Internet Explorer files what a style sheet imports as if the page had asked for it.
        let is_relative = reference.bytes().find(|byte| b":/?".contains(byte)) != Some(b':');
        let other_bases =
            [own, origin.page_base.as_ref(), PRIVATE_ROOT.as_ref()].into_iter().flatten();
        other_bases
            .filter(|base| {
                is_relative && address::can_be_base(base) && Some(*base) != origin.base.as_ref()
            })
            .find_map(|base| {
                self.find(contents, origin.part, &address::parse(reference, Some(base))?)
            })
            .or(url.map(Target::Unsaved))
            .unwrap_or(Target::Invalid)
    }

    fn find(&self, contents: &Contents, from: usize, url: &Url) -> Option<Target> {
        let (bare, fragment) = (&url[..Position::AfterQuery], &url[Position::AfterQuery..]);
        let in_scope = |scope: &Scope| {
            let exact = |key: &str| scope.exact.get(key);
            let with_fragment = (!fragment.is_empty()).then(|| exact(url.as_str())).flatten();
            with_fragment.or_else(|| exact(bare)).copied().or_else(|| {
                let key = address::loose_key(bare, || contents.legacy_encoding());
                (key != bare)
                    .then(|| exact(&key))
                    .flatten()
                    .or_else(|| scope.loose.get(&*key))
                    .copied()
            })
        };
        let part = scopes_around(contents, contents.mime_part(from).group)
            .find_map(|group| in_scope(self.scopes.get(&group)?))?;
        Some(Target::Part { part, fragment: fragment.to_owned() })
    }
}

/// `base` after a `<base href>`, which is ignored if nothing can be resolved against it.
pub fn rebase(base: Option<Url>, href: &str) -> Option<Url> {
    let declared = address::parse(&address::clean(href), base.as_ref());
    declared.filter(address::can_be_base).or(base)
}

/// The groups that a reference from inside `group` can see into, innermost first.
fn scopes_around(contents: &Contents, group: usize) -> impl Iterator<Item = usize> {
    let groups = &contents.message.groups;
    std::iter::successors(Some(group), |group| groups[*group].parent)
        .filter(|group| groups[*group].is_scope)
}

fn content_id_url(contents: &Contents, id: &Option<RawValue>) -> Option<Url> {
    let id = contents.address(id)?;
    Url::parse(&format!("cid:{}", id.replace('%', "%25").replace('#', "%23"))).ok()
}
