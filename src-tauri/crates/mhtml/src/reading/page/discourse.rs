//! The forums that run on Discourse send their posts as data, which a script then sets. A page that was
//! saved as it came from the server holds those posts and shows none.

use serde_json::Value;

use crate::base::text::escape;
use crate::markup::Tree;

/// The posts as a plain page, if the tree has any as data.
pub fn page_of(tree: &Tree) -> Option<String> {
    let data = tree.node(0).descendants().find_map(|node| node.get("data-preloaded"))?;
    let all: Value = serde_json::from_str(data).ok()?;
    // Each value is JSON once more.
    let mut topics = all.as_object()?.iter().filter(|(key, _)| key.starts_with("topic_"));
    let (topic, posts) = topics.find_map(|(_, json)| {
        let mut topic: Value = serde_json::from_str(json.as_str()?).ok()?;
        let Value::Array(posts) = topic.pointer_mut("/post_stream/posts")?.take() else {
            return None;
        };
        Some((topic, posts))
    })?;
    let text = |value: &Value| escape(value.as_str().unwrap_or_default()).into_owned();
    let post = |post: &Value| {
        let (name, time) = (text(&post["username"]), text(&post["created_at"]));
        let (day, body) = (
            time.split('T').next().unwrap_or_default(),
            post["cooked"].as_str().unwrap_or_default(),
        );
        format!(
            "<article><header><a rel=author>{name}</a> <time>{day}</time></header><div class=cooked>{body}</div></article>"
        )
    };
    let posts: String = posts.iter().map(post).collect();
    Some(format!(
        "<main itemtype=https://schema.org/DiscussionForumPosting><h1>{}</h1>{posts}</main>",
        text(&topic["title"])
    ))
}
