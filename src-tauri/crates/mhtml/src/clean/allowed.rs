//! The attributes that a clean copy may have, each with the kind of value that it may have. Any other is left out, or
//! cut down to what a selector asks of it.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// Keywords, numbers and colours.
    Plain,
    /// A number that may be what the page says, as that of a meter is.
    Amount,
    Outline,
    /// The value of a CSS property.
    Css,
    /// Names that the page has made up.
    Names,
    /// The ids of other elements.
    Ids,
    /// A picture's address.
    File,
}

const OF_HTML: &str = "align valign width height bgcolor text link vlink alink color size border bordercolor cellpadding \
    cellspacing frame rules colspan rowspan span scope nowrap noshade clear compact hspace vspace leftmargin topmargin \
    marginwidth marginheight frameborder framespacing scrolling noresize rows cols wrap dir lang type reversed \
    checked selected disabled readonly required multiple open hidden inert popover controls \
    contenteditable tabindex role shape coords sizes loading shadowrootmode direction behavior aria-expanded aria-selected \
    aria-checked aria-pressed aria-current aria-disabled aria-hidden aria-haspopup aria-modal aria-level aria-live \
    aria-roledescription aria-colcount aria-colindex aria-rowindex";
const OF_SVG: &str = "x y x1 x2 y1 y2 cx cy r rx ry dx dy fx fy fr z viewbox preserveaspectratio transform offset rotate \
    opacity fill-opacity fill-rule clip-rule stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit \
    stroke-dasharray stroke-dashoffset stop-opacity flood-opacity font-size font-style font-weight font-variant \
    font-stretch letter-spacing word-spacing text-anchor text-decoration dominant-baseline alignment-baseline \
    baseline-shift writing-mode textlength lengthadjust startoffset pathlength display visibility overflow paint-order \
    vector-effect shape-rendering text-rendering image-rendering color-interpolation color-interpolation-filters \
    gradientunits gradienttransform spreadmethod patternunits patterncontentunits patterntransform clippathunits maskunits \
    maskcontentunits mask-type markerunits markerwidth markerheight refx refy orient filterunits primitiveunits \
    stddeviation mode operator k1 k2 k3 k4 values tablevalues slope intercept amplitude exponent radius scale seed \
    basefrequency numoctaves xchannelselector ychannelselector transform-origin xml:space attributename from to by dur \
    begin repeatcount keytimes keysplines calcmode additive";
const OF_MATHML: &str = "mathvariant mathsize mathcolor mathbackground displaystyle scriptlevel stretchy fence separator \
    symmetric largeop movablelimits form accent accentunder lspace rspace minsize maxsize depth voffset linethickness \
    notation close separators columnalign rowalign columnspacing rowspacing columnlines rowlines columnspan encoding";
const LISTS: [(&str, Value); 9] = [
    (OF_HTML, Value::Plain),
    (OF_SVG, Value::Plain),
    (OF_MATHML, Value::Plain),
    ("start min max low high optimum", Value::Amount),
    ("d points path", Value::Outline),
    (
        "fill stroke stop-color flood-color filter mask clip-path marker-start marker-mid marker-end font-family face media",
        Value::Css,
    ),
    ("slot part exportparts usemap in in2 result", Value::Names),
    (
        "for headers aria-controls aria-labelledby aria-describedby aria-owns popovertarget data-target data-bs-target",
        Value::Ids,
    ),
    ("src poster background", Value::File),
];

/// `name` is in lower case.
pub fn value_of(name: &str) -> Option<Value> {
    static ALL: LazyLock<HashMap<&str, Value>> = LazyLock::new(|| {
        LISTS
            .iter()
            .flat_map(|(names, value)| names.split(' ').map(|name| (name, *value)))
            .collect()
    });
    ALL.get(name).copied()
}

/// The names of XML's vocabularies, which an SVG file needs.
pub fn is_namespace(value: &str) -> bool {
    let own = value.strip_prefix("http://www.w3.org/");
    matches!(own, Some("2000/svg" | "1999/xlink" | "1999/xhtml" | "1998/Math/MathML"))
}
