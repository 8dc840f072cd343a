//! The formulas by which a shape's outline follows its handles. <https://www.w3.org/TR/NOTE-VML>

use super::shape::{self, Rect, Shape};

/// Angles are counted in 65536ths of a degree.
pub const PER_RADIAN: f64 = 65536.0 * 180.0 / std::f64::consts::PI;
const EMU_PER_PIXEL: f64 = 9525.0;
/// So many of the numbers that adjust a shape are read.
const MOST_ADJUSTMENTS: usize = 16;

pub struct Values {
    adjustments: Vec<f64>,
    results: Vec<f64>,
    named: [(&'static str, f64); 14],
}

impl Values {
    pub fn of(shape: &Shape, bounds: Rect) -> Self {
        let list = |text: Option<&str>| -> Vec<Option<f64>> {
            text.unwrap_or_default()
                .split(',')
                .take(MOST_ADJUSTMENTS)
                .map(|one| one.trim().parse().ok())
                .collect()
        };
        let own = list(shape.element.get("adj"));
        let usual = list(shape.shape_type.as_ref().and_then(|kind| kind.get("adj")));
        let at = |list: &[Option<f64>], at: usize| list.get(at).copied().flatten();
        let adjustment = |index| at(&own, index).or(at(&usual, index)).unwrap_or_default();
        let [[x, y], [width, height]] = shape.coordinates();
        let [x_limo, y_limo] = shape::pair(shape.detail("v:path", "limo"), [0.0; 2]);
        let named = [
            ("width", width),
            ("height", height),
            ("xcenter", x + width / 2.0),
            ("ycenter", y + height / 2.0),
            ("xlimo", x_limo),
            ("ylimo", y_limo),
            ("hasfill", 1.0),
            ("hasstroke", 1.0),
            ("pixelwidth", bounds.width),
            ("pixelheight", bounds.height),
            ("emuwidth", bounds.width * EMU_PER_PIXEL),
            ("emuheight", bounds.height * EMU_PER_PIXEL),
            ("emuwidth2", bounds.width * EMU_PER_PIXEL / 2.0),
            ("emuheight2", bounds.height * EMU_PER_PIXEL / 2.0),
        ];
        let mut values =
            Self { adjustments: (0..16).map(adjustment).collect(), results: Vec::new(), named };
        for formula in shape.child("v:formulas").into_iter().flat_map(|list| list.elements()) {
            let result = values.evaluate(formula.get("eqn").unwrap_or_default());
            values.results.push(if result.is_finite() { result } else { 0.0 });
        }
        values
    }

    /// A number, `@n` for a formula, `#n` for a handle, or a name. Anything else is zero.
    pub fn get(&self, term: &str) -> f64 {
        let listed =
            |list: &[f64], sign| list.get(term.strip_prefix(sign)?.parse::<usize>().ok()?).copied();
        let named =
            || self.named.iter().find(|(name, _)| name.eq_ignore_ascii_case(term)).map(|one| one.1);
        let found = listed(&self.results, '@').or(listed(&self.adjustments, '#'));
        found.or(term.parse().ok()).or_else(named).unwrap_or_default()
    }

    fn evaluate(&self, formula: &str) -> f64 {
        let mut words = formula.split([' ', ',', '\n']).filter(|word| !word.is_empty());
        let operation = words.next().unwrap_or_default();
        let [a, b, c] = [(); 3].map(|()| words.next().map_or(0.0, |term| self.get(term)));
        match operation {
            "sum" => a + b - c,
            "prod" | "product" => a * b / c,
            "mid" => (a + b) / 2.0,
            "abs" => a.abs(),
            "min" => a.min(b),
            "max" => a.max(b),
            "if" if a > 0.0 => b,
            "if" => c,
            "mod" => a.hypot(b).hypot(c),
            "atan2" => b.atan2(a) * PER_RADIAN,
            "sin" => a * (b / PER_RADIAN).sin(),
            "cos" => a * (b / PER_RADIAN).cos(),
            "tan" => a * (b / PER_RADIAN).tan(),
            "cosatan2" => a * c.atan2(b).cos(),
            "sinatan2" => a * c.atan2(b).sin(),
            "sqrt" => a.sqrt(),
            "sumangle" => a + (b - c) * 65536.0,
            "ellipse" => c * (1.0 - (a / b).powi(2)).sqrt(),
            _ => a,
        }
    }
}
