//! The words of a text box or an equation that a picture shows.

use crate::markup::Element;

const STYLE: &str = "position:absolute;max-width:20em;max-height:3em;overflow:hidden;\
                     color:transparent;pointer-events:none";

/// They are there for Find, for screen readers and for the search of a PDF.
pub fn holding(words: String) -> Element {
    Element::new("span").with("class", "mhtml-unseen").with("style", STYLE).holding(words)
}
