//! The classes of elements that HTML's parsing rules tell apart.
//! <https://html.spec.whatwg.org/#the-stack-of-open-elements>

pub fn is_void(kind: &str) -> bool {
    matches!(
        kind,
        "area" | "base" | "basefont" | "bgsound" | "br" | "col" | "embed" | "frame" | "hr"
    ) || matches!(kind, "img" | "input" | "link" | "meta" | "param" | "source" | "track" | "wbr")
}

/// Whether the content is text in which entities mean nothing.
pub fn is_literal(kind: &str) -> bool {
    matches!(kind, "script" | "style" | "xmp" | "iframe" | "noembed" | "noframes" | "plaintext")
}

pub fn is_heading(kind: &str) -> bool {
    matches!(kind, "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
}

/// Whether the element ends a paragraph.
pub fn is_block(kind: &str) -> bool {
    matches!(kind, "p" | "div" | "li" | "ul" | "ol" | "dl" | "dt" | "dd" | "pre" | "hr" | "form")
        || matches!(kind, "address" | "article" | "aside" | "blockquote" | "center" | "details")
        || matches!(kind, "dialog" | "dir" | "fieldset" | "figcaption" | "figure" | "footer")
        || matches!(kind, "header" | "hgroup" | "listing" | "main" | "menu" | "nav" | "search")
        || matches!(kind, "section" | "summary" | "xmp")
        || is_heading(kind)
}

pub fn is_table_part(kind: &str) -> bool {
    matches!(kind, "td" | "th" | "tr" | "tbody" | "thead" | "tfoot" | "caption" | "colgroup")
}

/// Whether tags inside the element cannot end what is around it. VML's elements count, because
/// Office puts whole paragraphs into them in the middle of another.
pub fn is_barrier(kind: &str) -> bool {
    matches!(kind, "td" | "th" | "table" | "caption" | "template" | "object" | "button")
        || matches!(kind, "marquee" | "foreignobject")
        || kind.starts_with("v:")
}

/// Office's own elements, which have a prefix, stand in the head too.
pub fn belongs_in_head(kind: &str) -> bool {
    matches!(kind, "html" | "head" | "title" | "meta" | "link" | "base" | "style" | "script")
        || matches!(kind, "basefont" | "bgsound" | "xml")
        || kind.contains(':')
}
