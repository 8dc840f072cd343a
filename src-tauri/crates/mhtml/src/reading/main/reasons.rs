//! What the elements around a block say that it is, if that is something other than content.

use super::census::Census;
use crate::document::Reason;
use crate::markup::NodeRef;
use crate::reading::names::Words;

const NAMED: [(Reason, Words); 10] = [
    (Reason::Notice, Words::new("cookie cookies consent gdpr modal dialog alertdialog popup")),
    (Reason::Comments, Words::new("comments comment disqus reviews respond")),
    (
        Reason::Related,
        Words::new("related recommended recommendations popular trending recent similar upsell"),
    ),
    (
        Reason::Promotion,
        Words::new(
            "ad ads advert advertisement sponsored promo newsletter subscribe signup share sharing \
             social cta",
        ),
    ),
    (
        Reason::Navigation,
        Words::new(
            "nav navbar navigation menu breadcrumb breadcrumbs pagination pager toc tags skip",
        ),
    ),
    (
        Reason::Controls,
        Words::new("filter filters facet facets toolbar actions search editsection"),
    ),
    (Reason::Byline, Words::new("byline author dateline")),
    (Reason::Footer, Words::new("footer contentinfo colophon")),
    (Reason::Sidebar, Words::new("sidebar complementary")),
    (Reason::Header, Words::new("masthead topbar logo")),
];

/// For each region, the reason that the outermost marked element around it gives. A name counts only
/// on what holds little of the page, since a page's wrapper often says `has-sidebar`. Nor does it count
/// on what `is_content`, such as the section of a manual that is about comments.
pub fn of_regions(census: &Census, is_content: impl Fn(usize) -> bool) -> Vec<Option<Reason>> {
    let title = census.title.map(|block| census.homes[block]);
    census.inherit(None, |at, around| {
        let (node, names) = (census.node(at), census.names(at));
        if around.is_some() || is_content(at) || title.is_some_and(|title| census.holds(at, title))
        {
            return *around;
        }
        let is_of_site =
            || !node.ancestors().any(|one| matches!(one.kind(), "article" | "main" | "section"));
        let named =
            || NAMED.iter().find(|(_, words)| words.has_any(names)).map(|(reason, _)| *reason);
        match node.kind() {
            "nav" => Some(Reason::Navigation),
            "dialog" => Some(Reason::Notice),
            _ if is_side_column(node) => named().or(Some(Reason::Sidebar)),
            _ if census.prose_share(at) > 0.5 => named().filter(|it| *it == Reason::Comments),
            _ if census.regions[at].is_control => Some(Reason::Controls),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "pre" | "code" => None,
            "footer" if is_of_site() => Some(Reason::Footer),
            "header" if is_of_site() => Some(Reason::Header),
            "aside" if is_of_site() => named().or(Some(Reason::Sidebar)),
            "form" => Some(Reason::Controls),
            _ => named(),
        }
    })
}

/// What an element is beyond doubt, however much its text is like that of an article.
pub fn certain(node: NodeRef) -> Option<Reason> {
    let has_class = |name: &str| node.classes().any(|class| class == name);
    let is_named_advert =
        |name| node.get(name).is_some_and(|text| text.eq_ignore_ascii_case("advertisement"));
    if has_class("adsbygoogle")
        || node.has("data-google-query-id")
        || is_named_advert("title")
        || is_named_advert("aria-label")
    {
        Some(Reason::Promotion)
    } else if has_class("navbox") {
        Some(Reason::Navigation)
    } else {
        None
    }
}

/// How many of the twelve columns of a page's grid that a box takes, if its class says so, as `col-lg-4` does.
fn columns(node: NodeRef) -> Option<u8> {
    let of_class = |class: &str| class.strip_prefix("col-")?.rsplit('-').next()?.parse::<u8>().ok();
    node.classes().filter(|class| !class.contains("offset")).filter_map(of_class).min()
}

/// Whether it is a narrow column after a wide one.
fn is_side_column(node: NodeRef) -> bool {
    const WIDEST_SIDE: u8 = 4;
    const NARROWEST_MAIN: u8 = 7;
    columns(node).is_some_and(|own| own <= WIDEST_SIDE)
        && node
            .element_before()
            .and_then(columns)
            .is_some_and(|other| (NARROWEST_MAIN..12).contains(&other))
}
