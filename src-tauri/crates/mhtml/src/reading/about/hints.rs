//! What a page's address and markup say about its kind.

use super::speakers;
use super::stated::Stated;
use crate::markup::NodeRef;
use crate::reading::names::{self, Words};
use crate::reading::page::Page;

const FORUM: Words = Words::new(
    "forum forums board boards community discuss discussion discussions thread threads showthread topic \
     viewtopic showtopic questions comments issues pull talk bbs foro",
);
const PRODUCT: Words =
    Words::new("product products dp pdp pd ip itm item produkt produit producto");
const SHELF: Words =
    Words::new("collection collections category categories cat catalog shop search tag browse");
const ARTICLE: Words =
    Words::new("blog blogs news article articles post posts docs doc wiki guide guides");

#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// What the page calls itself for social sites.
    pub says_article: bool,
    pub says_product: bool,
    /// What the words of its address suggest. A forum may also say so in its microdata.
    pub forum: bool,
    pub product: bool,
    pub shelf: bool,
    pub article: bool,
    /// Whether it is the front page of its site.
    pub front: bool,
    /// Whether its markup or its address says that it is a chat with a program.
    pub chat: bool,
}

impl Hints {
    pub fn of(page: &Page, stated: &Stated) -> Self {
        let url = page.site.resolver.location(page.part);
        let (mut words, kind) =
            (Vec::new(), stated.metas("og:type").collect::<String>().to_ascii_lowercase());
        if let Some(url) = url {
            names::add_words_in(url.host_str().unwrap_or_default(), &mut words);
            // The last steps of a path are often the words of the title.
            let steps = url.path().split('/').filter(|step| step.matches('-').count() < 2);
            steps.for_each(|step| names::add_words_in(step, &mut words));
        }
        let is_discussion = |node: NodeRef| {
            let kind = node.get("itemtype").unwrap_or_default();
            ["/QAPage", "/Answer", "/DiscussionForumPosting"].iter().any(|end| kind.ends_with(end))
                && !is_in_faq(node)
        };
        let root = page.tree.node(0);
        // A chat with generated names has at least its address and a box for the next question.
        let has_chat_address = words.contains(&names::word("chat"))
            && !ARTICLE.has_any(&words)
            && !FORUM.has_any(&words)
            && root.descendants().any(speakers::is_prompt);
        Self {
            says_article: kind == "article",
            says_product: kind.ends_with("product") || kind == "product.item",
            forum: FORUM.has_any(&words) || root.descendants().any(is_discussion),
            product: PRODUCT.has_any(&words) || url.is_some_and(|url| url.path().contains("/p/")),
            shelf: SHELF.has_any(&words) || kind == "product.group",
            article: ARTICLE.has_any(&words),
            front: url.is_some_and(|url| url.path().len() <= 1 && url.query().is_none()),
            chat: kind != "article"
                && (has_chat_address || speakers::first_question(root).is_some()),
        }
    }
}

/// The answers to a page's frequent questions are its own text.
fn is_in_faq(node: NodeRef) -> bool {
    node.get("itemprop") == Some("acceptedAnswer")
}
