//! MathML as TeX.

use crate::markup::Element;
use crate::markup::math::{arguments, in_alphabet, is_stacked, token, unfenced};

/// Each character with the name of its command. Renderers take any other as it is.
const SYMBOLS: &str = "αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ιiota κkappa \
    λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ΓGamma ΔDelta \
    ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ∑sum ∏prod ∫int ∬iint ∮oint ⋃bigcup ⋂bigcap \
    ±pm ∓mp ×times ÷div ⋅cdot ·cdot ∙cdot ∘circ ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ∝propto ∞infty ∂partial \
    ∇nabla ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee →to \
    ←leftarrow ⇒Rightarrow ⇔Leftrightarrow …ldots ⋯cdots ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil \
    ⌉rceil ‖Vert ∣mid ℓell ℏhbar \\backslash ~sim";
const FUNCTIONS: &str = "sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan exp ln log lim \
    min max sup inf det dim gcd";

pub fn of(element: &Element) -> String {
    let all = arguments(element);
    let nth = |at: usize| all.get(at).map(|one| of(one)).unwrap_or_default().trim_end().to_owned();
    let joined = |between: &str| all.iter().map(|one| of(one)).collect::<Vec<_>>().join(between);
    let base = || match nth(0) {
        base if base.trim_start_matches('\\').chars().all(char::is_alphanumeric)
            && (base.chars().count() == 1
                || base.starts_with('\\')
                || base.parse::<u64>().is_ok()) =>
        {
            base
        }
        base => format!("{{{base}}}"),
    };
    match element.kind() {
        "mi" | "mo" => name(token(element).trim()),
        "mtext" | "ms" => text(&token(element)),
        "mspace" => "\\ ".to_owned(),
        "mphantom" => String::new(),
        "mfrac" if is_stacked(element) => {
            format!("{{{}\\atop {}}}", nth(0), nth(1))
        }
        "mfrac" => format!("\\frac{{{}}}{{{}}}", nth(0), nth(1)),
        "msqrt" => format!("\\sqrt{{{}}}", joined("")),
        "mroot" => format!("\\sqrt[{}]{{{}}}", nth(1), nth(0)),
        "mover" | "munder"
            if let Some(accent) =
                all.get(1).and_then(|sign| accent(&token(sign), element.kind() == "mover")) =>
        {
            format!("\\{accent}{{{}}}", nth(0))
        }
        "mover" => format!("\\overset{{{}}}{{{}}}", nth(1), nth(0)),
        "msup" => format!("{}^{{{}}}", base(), nth(1)),
        "msub" | "munder" => format!("{}_{{{}}}", base(), nth(1)),
        "mmultiscripts" if all.get(1).is_some_and(|one| one.kind() == "mprescripts") => {
            format!("{{}}_{{{}}}^{{{}}}{}", nth(2), nth(3), nth(0))
        }
        "msubsup" | "munderover" | "mmultiscripts" => {
            format!("{}_{{{}}}^{{{}}}", base(), nth(1), nth(2))
        }
        "mfenced" => {
            let [open, inner, close] = unfenced(element, of);
            symbols(&open) + &inner + &symbols(&close)
        }
        "menclose" => format!("\\boxed{{{}}}", joined("")),
        "mtable" => format!("\\begin{{matrix}}{}\\end{{matrix}}", joined(" \\\\ ")),
        "mtr" => joined(" & "),
        _ if all.is_empty() => symbols(&token(element)),
        _ => joined(""),
    }
}

fn name(name: &str) -> String {
    match name {
        _ if FUNCTIONS.split(' ').any(|function| function == name) => format!("\\{name} "),
        _ if name.chars().count() > 1 && name.chars().all(char::is_alphabetic) => {
            format!("\\mathrm{{{}}}", symbols(name))
        }
        _ => symbols(name),
    }
}

fn symbols(text: &str) -> String {
    let symbol = |c: char| match c {
        '−' => "-".to_owned(),
        '′' => "'".to_owned(),
        '^' => "\\hat{}".to_owned(),
        '{' | '}' | '%' | '#' | '&' | '_' | '$' => format!("\\{c}"),
        _ if c.is_ascii_alphanumeric() => c.into(),
        _ if let Some((command, letter)) = in_alphabet(c) => format!("\\{command}{{{letter}}}"),
        _ => SYMBOLS
            .split(' ')
            .find_map(|entry| entry.strip_prefix(c))
            .map_or(c.into(), |name| format!("\\{name} ")),
    };
    text.chars().map(symbol).collect()
}

fn text(text: &str) -> String {
    let is_special = |c: char| "\\{}%#&_$^~<>|".contains(c);
    let piece = |piece: &str| {
        let plain = piece.trim_end_matches(is_special);
        let words = if plain.is_empty() { String::new() } else { format!("\\text{{{plain}}}") };
        words + &symbols(&piece[plain.len()..])
    };
    text.split_inclusive(is_special).map(piece).collect()
}

fn accent(sign: &str, is_above: bool) -> Option<&'static str> {
    Some(match (sign.trim(), is_above) {
        ("^" | "ˆ" | "\u{302}", true) => "hat",
        ("~" | "˜" | "\u{303}", true) => "tilde",
        ("→" | "\u{20D7}", true) => "vec",
        ("˙" | "\u{307}", true) => "dot",
        ("¨" | "\u{308}", true) => "ddot",
        ("¯" | "‾" | "―" | "\u{304}" | "\u{305}", true) => "overline",
        ("_" | "‾" | "―", false) => "underline",
        ("⏞", true) => "overbrace",
        ("⏟", false) => "underbrace",
        _ => return None,
    })
}
