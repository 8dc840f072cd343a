//! Where the links, pictures and frames of one page lead.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use url::Url;

use crate::Result;
use crate::archive::Category;
use crate::base::{Budget, Repeated};
use crate::document::PictureSource;
use crate::markup::{NodeRef, Tag};
use crate::producer::lazy;
use crate::resolve::{self, Origin, PART_SCHEME, Target, address, link, srcset};
use crate::site::Site;

/// Names the part whose base an element has, where a producer has joined parts into one page.
const BASE: &str = "mhtml-base";
/// The outputs write a link's address again for each of its lines, so it counts as so many copies.
const COPIES_OF_ADDRESS: usize = 16;
/// So many nodes before a picture are searched for its `source` elements.
const MOST_SOURCES: usize = 32;

pub struct References<'a> {
    site: &'a Site,
    part: usize,
    pub origins: HashMap<usize, Arc<Origin>>,
    /// The part whose base holds for what is being parsed.
    current: usize,
    has_base_element: bool,
    /// Where the page is on the web, without a fragment.
    address: Option<String>,
    /// A bare fragment in a frame would be taken for one of the page around it.
    is_framed: bool,
    budget: &'a Budget,
    /// The saved pages that its links lead to.
    pub linked_pages: RefCell<Vec<usize>>,
}

impl<'a> References<'a> {
    pub fn new(site: &'a Site, part: usize, is_framed: bool, budget: &'a Budget) -> Result<Self> {
        let is_real = |url: &&Url| url.scheme().starts_with("http") && !address::is_private(url);
        let url = site
            .resolver
            .location(part)
            .filter(is_real)
            .and_then(|url| url.as_str().split('#').next());
        Ok(Self {
            site,
            part,
            origins: HashMap::from([(part, site.resolver.origin(&site.contents, part)?.into())]),
            current: part,
            has_base_element: site.contents.base_href(part)?.is_some(),
            address: url.filter(|url| url.len() <= address::LONGEST_REAL_BASE).map(str::to_owned),
            is_framed,
            budget,
            linked_pages: RefCell::default(),
        })
    }

    /// The base of the part that is being parsed.
    pub fn origin(&self) -> &Arc<Origin> {
        &self.origins[&self.current]
    }

    /// Follows a `<base>`, notes on any other element whose base it has, and loads a lazy picture.
    pub fn note(&mut self, tag: &mut Tag) -> Result<()> {
        let Site { contents, resolver, .. } = self.site;
        let base = if tag.kind == "base" { tag.get("href") } else { None };
        match base {
            Some(href) if href.starts_with(PART_SCHEME) => {
                self.current = address::part_in(href)
                    .filter(|part| *part < contents.len())
                    .unwrap_or(self.part);
                if !self.origins.contains_key(&self.current) {
                    self.origins
                        .insert(self.current, resolver.origin(contents, self.current)?.into());
                }
            }
            // This one stands too late to have been found in advance.
            Some(href) if !std::mem::replace(&mut self.has_base_element, true) => {
                if let Some(own) = self.origins.get_mut(&self.current).map(Arc::make_mut) {
                    own.base = resolve::rebase(own.base.take(), href);
                }
            }
            _ if self.current != self.part => tag.set(BASE, self.current.to_string()),
            _ => {}
        }
        if matches!(tag.kind.as_str(), "img" | "source") {
            lazy::load(tag, contents, |it| resolver.resolve(contents, self.origin(), it));
        }
        Ok(())
    }

    fn resolve(&self, node: NodeRef, reference: &str) -> Target {
        let stated = node.get(BASE).and_then(|part| self.origins.get(&part.parse().ok()?));
        let origin = stated.unwrap_or(&self.origins[&self.part]);
        self.site.resolver.resolve(&self.site.contents, origin, &address::clean(reference))
    }

    /// Whether a link leads to a place in this very page.
    pub fn stays_in_page(&self, node: NodeRef, href: &str) -> bool {
        href.starts_with('#') || matches!(self.resolve(node, href), Target::SameDocument(_))
    }

    /// The safe address of a link, if it has one.
    pub fn link(&self, node: NodeRef) -> Option<Arc<str>> {
        self.link_to(node, node.get("href").or(node.get("xlink:href"))?)
    }

    /// The same for any address that the element has.
    pub fn link_to(&self, node: NodeRef, reference: &str) -> Option<Arc<str>> {
        let href = address::clean(reference);
        if self.site.resolver.is_surely_outside(&href)
            && href.bytes().all(|byte| byte.is_ascii_graphic())
        {
            return Some(href.into());
        }
        let url = match if href.starts_with('#') {
            Target::SameDocument(href.to_string())
        } else {
            self.resolve(node, &href)
        } {
            _ if href.is_empty() => return None,
            Target::SameDocument(fragment) => return self.in_page(&fragment),
            Target::Part { part, fragment } => {
                let is_page = self.site.contents.format(part).is_page() && !node.has("download");
                if is_page {
                    self.linked_pages.borrow_mut().push(part);
                }
                self.site.resolver.location(part)?.join(&fragment).ok()?
            }
            Target::Unsaved(url) => url,
            Target::Invalid => return None,
        };
        let owed = url.as_str().len().saturating_sub(href.len() + address::LONGEST_REAL_BASE);
        if !self.budget.copy(Repeated::Base, COPIES_OF_ADDRESS * owed) {
            return None;
        }
        link::vet(url).ok().map(|url| url.as_str().into())
    }

    fn in_page(&self, fragment: &str) -> Option<Arc<str>> {
        let page = self.address.as_deref().or((!self.is_framed).then_some(""))?;
        let fragment =
            percent_encoding::utf8_percent_encode(fragment, percent_encoding::CONTROLS).to_string();
        (fragment.len() > 1).then(|| [page, &fragment].concat().into())
    }

    pub fn part(&self, node: NodeRef, reference: &str) -> Option<usize> {
        let is_empty = reference.trim().is_empty() || reference.starts_with('#');
        match self.resolve(node, reference) {
            Target::Part { part, .. } if !is_empty => Some(part),
            _ => None,
        }
    }

    /// What was saved of a picture. A `data:` URL is still as the page wrote it.
    pub fn picture(&self, node: NodeRef) -> Option<PictureSource> {
        let own = ["src", "href", "xlink:href", "data"].into_iter().find_map(|name| node.get(name));
        let is_data =
            |reference: &&str| address::strip_prefix(reference.trim_start(), "data:").is_some();
        let sources =
            node.earlier_siblings().take(MOST_SOURCES).filter(|one| one.kind() == "source");
        let sets = [node].into_iter().chain(sources).filter_map(|one| one.get("srcset"));
        let candidates = || own.into_iter().chain(sets.flat_map(srcset::split).map(|(url, _)| url));
        let (data, others): (Vec<_>, Vec<_>) = candidates().partition(is_data);
        // A page that loads its pictures late has a stand-in as `src`.
        let part = others
            .into_iter()
            .filter_map(|reference| self.part(node, reference))
            .find(|part| self.is_picture(*part));
        part.map(PictureSource::Part)
            .or(data.first().map(|url| PictureSource::Data(address::clean(url).into())))
    }

    pub fn is_picture(&self, part: usize) -> bool {
        let format = self.site.contents.format(part);
        format.category == Category::Image && format.is_viewable()
    }
}
