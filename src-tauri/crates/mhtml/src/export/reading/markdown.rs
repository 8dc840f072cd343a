//! Flat HTML to Markdown, by htmd. Ours are the tables, which archives use for layout as much as
//! for data and seldom give a header, and the links and pictures that lead nowhere.

use htmd::element_handler::{Context, HandlerResult, Handlers};
use htmd::node::Node;
use htmd::options::{BulletListMarker, Options};
use htmd::{Element, HtmlToMarkdown};
use url::Url;

use crate::rewrite::DEAD_END;
use crate::{Error, Result};

/// Flattening bounds the depth that tags spell out; misnested ones can still build a deeper tree.
const DEEPEST_TREE: usize = 2000;
const STACK_LEN: usize = 256 << 20;
const WIDEST_SPAN: usize = 64;

pub fn convert(html: &str, page_url: Option<&Url>) -> Result<String> {
    let page_url = page_url.filter(|url| url.scheme().starts_with("http")).cloned();
    let work = || {
        let converter = converter(page_url);
        let tree = converter.html_to_tree(html).map_err(Error::Output)?;
        if depth(tree.root()) > DEEPEST_TREE {
            return Err(Error::Markup(format!("its elements nest more than {DEEPEST_TREE} deep")));
        }
        let mut markdown = converter.convert(&tree).map_err(Error::Output)?;
        markdown.retain(|c| !c.is_control() || matches!(c, '\n' | '\t'));
        markdown.push('\n');
        Ok(super::inert_markdown::defuse(markdown))
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_LEN).spawn_scoped(scope, work);
        let outcome = thread.map_err(Error::Output)?.join();
        outcome.unwrap_or_else(|_| Err(Error::Markup("the Markdown converter failed".to_owned())))
    })
}

fn converter(page_url: Option<Url>) -> HtmlToMarkdown {
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        ..Options::default()
    };
    HtmlToMarkdown::builder()
        .options(options)
        .add_handler(vec!["table"], table)
        .add_handler(vec!["img"], image)
        .add_handler(vec!["a"], move |handlers: &dyn Handlers, element: &Element| {
            link(handlers, element, page_url.as_ref())
        })
        .build()
}

fn depth(root: Node) -> usize {
    let (mut level, mut depth) = (vec![root], 0);
    while !level.is_empty() {
        level = level.iter().flat_map(children).collect();
        depth += 1;
    }
    depth
}

fn children<'a>(node: &Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    std::iter::successors(node.first_child(), Node::next_sibling)
}

fn image(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let has_address = element
        .node
        .attr("src")
        .is_some_and(|src| src.starts_with("data:image/") && src.contains(";base64,"));
    if has_address { handlers.fallback(element) } else { None }
}

fn link(
    handlers: &dyn Handlers,
    element: &Element,
    page_url: Option<&Url>,
) -> Option<HandlerResult> {
    let href = element.node.attr("href").map(|href| href.to_string()).unwrap_or_default();
    let is_content = |node: &Node| {
        node.tag_name() == Some("img") || node.text().is_some_and(|text| !text.trim().is_empty())
    };
    element.node.find(is_content)?;
    if !href.is_empty() && !href.starts_with('#') {
        return handlers.fallback(element);
    }
    let text = handlers.walk_children_content(element.node, element.context);
    let is_anchor = href.len() > 1
        && href != DEAD_END
        && !text.trim().is_empty()
        && !text.trim().contains('\n');
    Some(match page_url.filter(|_| is_anchor).and_then(|page| page.join(&href).ok()) {
        Some(url) => {
            format!("[{}]({})", text.trim(), url.as_str().replace('(', "%28").replace(')', "%29"))
                .into()
        }
        None => text.into(),
    })
}

fn table(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let is =
        |node: &Node, names: &[&str]| node.tag_name().is_some_and(|name| names.contains(&name));
    let rows: Vec<Vec<Node>> = children(element.node)
        .flat_map(|section| children(&section))
        .filter(|row| is(row, &["tr"]))
        .map(|row| children(&row).filter(|cell| is(cell, &["td", "th"])).collect())
        .collect();
    let holds_blocks = element.node.find(|node| {
        is(node, &["td", "th"])
            && node.find(|inner| is(inner, &["table", "h1", "h2", "h3", "pre"])).is_some()
    });
    let is_layout =
        holds_blocks.is_some() || rows.len() < 2 || rows.iter().all(|row| row.len() < 2);
    let content =
        |node: &Node| handlers.walk_children_content(node, Context::BLOCK).trim().to_owned();
    let mut blocks: Vec<String> = children(element.node)
        .filter(|node| is(node, &["caption"]))
        .map(|node| content(&node))
        .collect();
    if is_layout {
        blocks.extend(rows.iter().flatten().map(content));
    } else {
        let cells = |cell: &Node| {
            let span = cell.attr("colspan").and_then(|span| span.parse().ok()).unwrap_or(1_usize);
            let text =
                content(cell).split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
            [text]
                .into_iter()
                .chain(std::iter::repeat_n(String::new(), span.clamp(1, WIDEST_SPAN) - 1))
        };
        blocks.push(pipe_table(
            rows.iter().map(|row| row.iter().flat_map(cells).collect()).collect(),
        ));
    }
    blocks.retain(|block| !block.is_empty());
    Some(format!("\n\n{}\n\n", blocks.join("\n\n")).into())
}

/// The first row that has text is the header, since a Markdown table must have one.
fn pipe_table(mut rows: Vec<Vec<String>>) -> String {
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if let Some(header) = rows.first_mut() {
        header.resize(width, String::new());
        rows.insert(1, vec!["---".to_owned(); width]);
    }
    rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect::<Vec<_>>().join("\n")
}
