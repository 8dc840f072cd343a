//! Old Confluence keeps a code block in a script element, for a highlighter to draw.

use crate::markup::Tag;

/// Makes a `<pre>` of such a script, and says whether it was one.
pub fn make_code_block(script: &mut Tag) -> bool {
    if !script.get("type").is_some_and(|kind| kind.trim().eq_ignore_ascii_case("syntaxhighlighter"))
    {
        return false;
    }
    // The class names the language.
    script.attributes.retain(|one| one.key() == "class");
    script.rename("pre");
    script.set("style", "white-space:pre-wrap");
    true
}

pub fn code(content: &str) -> String {
    let inner = content.trim().strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
    htmlize::unescape(inner.unwrap_or(content)).into_owned()
}
