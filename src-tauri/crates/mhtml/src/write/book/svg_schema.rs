//! What SVG 1.1 allows. A book's checker holds each drawing to that, though no browser does.
//! See <https://www.w3.org/TR/SVG11/attindex.html>.

/// Each element that is kept, with its own attributes. One with `!` is required, and the element does nothing without.
const ELEMENTS: &str = "svg: x y width height viewBox preserveAspectRatio
g: transform
defs: transform
switch: transform
symbol: viewBox preserveAspectRatio
use: transform x y width height !href
image: transform x y !width !height !href preserveAspectRatio
foreignObject: transform x y !width !height
path: transform !d pathLength
rect: transform x y !width !height rx ry
circle: transform cx cy !r
ellipse: transform cx cy !rx !ry
line: transform x1 y1 x2 y2
polyline: transform !points
polygon: transform !points
text: transform x y dx dy rotate textLength lengthAdjust
tspan: x y dx dy rotate textLength lengthAdjust
textPath: !href startOffset textLength lengthAdjust
marker: viewBox preserveAspectRatio refX refY markerUnits markerWidth markerHeight orient
clipPath: transform clipPathUnits
mask: x y width height maskUnits maskContentUnits
pattern: x y width height href viewBox preserveAspectRatio patternUnits patternContentUnits patternTransform
linearGradient: x1 y1 x2 y2 href gradientUnits gradientTransform spreadMethod
radialGradient: cx cy r fx fy href gradientUnits gradientTransform spreadMethod
stop: offset
filter: x y width height filterUnits primitiveUnits
feBlend: in !in2 result mode
feColorMatrix: in result type values
feComposite: in !in2 result operator k1 k2 k3 k4
feFlood: result
feGaussianBlur: in result stdDeviation
feMerge: result
feMergeNode: in
feOffset: in result dx dy
style:";

/// The attributes whose values are from a list.
const VALUES: &str =
    "gradientUnits patternUnits patternContentUnits clipPathUnits maskUnits maskContentUnits \
filterUnits primitiveUnits: userSpaceOnUse objectBoundingBox
markerUnits: strokeWidth userSpaceOnUse
spreadMethod: pad reflect repeat
lengthAdjust: spacing spacingAndGlyphs
mode: normal multiply screen darken lighten
type: matrix saturate hueRotate luminanceToAlpha
operator: over in out atop xor arithmetic";

/// These attributes are also properties of a style, where any value may stand.
const PRESENTATION: &str = "alignment-baseline baseline-shift clip-path clip-rule color color-interpolation-filters \
direction display dominant-baseline fill fill-opacity fill-rule filter flood-color flood-opacity font-family font-size \
font-stretch font-style font-variant font-weight letter-spacing marker-end marker-mid marker-start mask opacity \
overflow paint-order shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap \
stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration transform-origin \
unicode-bidi vector-effect visibility word-spacing writing-mode";

const SHAPES: &str = "path rect circle ellipse line polyline polygon use";
const CONTAINERS: &str = "svg g defs symbol marker mask pattern";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|one| one == word)
}

fn attributes_of(kind: &str) -> Option<impl Iterator<Item = &'static str>> {
    let own = ELEMENTS.lines().find_map(|line| line.strip_prefix(kind)?.strip_prefix(':'))?;
    Some(own.split_whitespace())
}

pub fn is_presentation(name: &str) -> bool {
    has(PRESENTATION, name)
}

pub fn allows(kind: &str, name: &str, value: &str) -> bool {
    let is_own = attributes_of(kind)
        .is_some_and(|mut all| all.any(|one| one.trim_start_matches('!') == name));
    let mut lists = VALUES.lines().filter_map(|line| line.split_once(": "));
    let values = lists.find(|(names, _)| has(names, name));
    is_own && !value.trim().is_empty() && values.is_none_or(|(_, values)| has(values, value))
}

pub fn required(kind: &str) -> impl Iterator<Item = &'static str> {
    attributes_of(kind).into_iter().flatten().filter_map(|one| one.strip_prefix('!'))
}

pub fn can_hold(parent: &str, kind: &str) -> bool {
    let is_inner = kind.starts_with("fe") || has("stop tspan textPath", kind);
    attributes_of(kind).is_some()
        && match parent {
            "text" => has("tspan textPath", kind),
            "tspan" | "textPath" => kind == "tspan",
            "linearGradient" | "radialGradient" => kind == "stop",
            "filter" => kind.starts_with("fe") && kind != "feMergeNode",
            "feMerge" => kind == "feMergeNode",
            "clipPath" => has(SHAPES, kind) || kind == "text",
            "switch" => has(SHAPES, kind) || has("svg g text image foreignObject", kind),
            _ => has(CONTAINERS, parent) && !is_inner,
        }
}
