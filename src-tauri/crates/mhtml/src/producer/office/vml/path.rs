//! A shape's outline as SVG path data, in pixels.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::fmt::Write;

use super::formula::{PER_RADIAN, Values};
use super::shape::{self, Rect, Shape, Space};

type Point = [f64; 2];

/// A piece of an outline that is painted by itself.
#[derive(Default)]
pub struct Figure {
    pub data: String,
    pub has_no_fill: bool,
    pub has_no_stroke: bool,
}

/// `None` if the outline is not known.
pub fn outline(shape: &Shape, around: Space, bounds: Rect) -> Option<Vec<Figure>> {
    let Rect { x, y, width, height } = bounds;
    let (radii, mut pen) = ([width / 2.0, height / 2.0], Pen::new(Space::PIXELS));
    let points: Vec<Point> = shape.points().into_iter().map(|point| around.point(point)).collect();
    let turn = |name, usual| shape.get(name).and_then(shape::number).unwrap_or(usual).to_radians();
    match (shape.element.kind(), shape.either("v:path", "v", "path")) {
        ("v:line" | "v:polyline", _) => pen.add('M', &points),
        ("v:curve", _) => {
            pen.add('M', points.get(..1)?);
            pen.add('C', &points[1..]);
        }
        ("v:oval", _) => pen.arc('M', bounds.centre(), radii, 0.0, TAU),
        ("v:arc", _) => {
            let start = turn("startangle", 0.0);
            pen.arc('M', bounds.centre(), radii, FRAC_PI_2 - start, start - turn("endangle", 90.0));
            pen.figure.has_no_fill = shape.get("filled").is_none();
        }
        ("v:roundrect", _) => {
            let share = shape.get("arcsize").and_then(shape::number).unwrap_or(0.2);
            pen.rounded_box(bounds, share.clamp(0.0, 0.5) * width.min(height));
        }
        // The path of a picture's frame only keeps a line clear of the picture.
        ("v:shape", Some(path)) if shape.number() != Some(75) => {
            pen = Pen::new(shape.inner_space(bounds));
            pen.follow(path, &Values::of(shape, bounds))?;
        }
        ("v:shape", None) if matches!(shape.number(), Some(20 | 32)) => {
            pen.add('M', &[[x, y], [x + width, y + height]]);
        }
        ("v:shape", None) if !matches!(shape.number(), None | Some(1 | 75 | 201 | 202)) => {
            return None;
        }
        _ => pen.rounded_box(bounds, 0.0),
    }
    pen.end_figure();
    Some(pen.figures)
}

struct Pen {
    space: Space,
    at: Point,
    figure: Figure,
    figures: Vec<Figure>,
}

impl Pen {
    fn new(space: Space) -> Self {
        Self { space, at: [0.0; 2], figure: Figure::default(), figures: Vec::new() }
    }

    fn add(&mut self, command: char, points: &[Point]) {
        // SVG, unlike VML, wants every path to start with a move.
        if self.figure.data.is_empty() && command != 'M' {
            self.add('M', &[self.at]);
        }
        self.figure.data.push(command);
        self.write(points);
    }

    fn write(&mut self, points: &[Point]) {
        for point in points {
            let [x, y] = self.space.point(*point);
            let _ = write!(self.figure.data, "{x:.2} {y:.2} ");
            self.at = *point;
        }
    }

    fn end_figure(&mut self) {
        let figure = std::mem::take(&mut self.figure);
        if !figure.data.is_empty() {
            self.figures.push(figure);
        }
    }

    /// Angles run counter-clockwise from the right. `approach` is how the pen gets to the start.
    fn arc(&mut self, approach: char, centre: Point, radii: Point, start: f64, sweep: f64) {
        let on =
            |angle: f64| [centre[0] + radii[0] * angle.cos(), centre[1] - radii[1] * angle.sin()];
        self.add(if self.figure.data.is_empty() { 'M' } else { approach }, &[on(start)]);
        let [across, down] = [0, 1].map(|axis| (radii[axis] * self.space.scale[axis]).abs());
        let sweep = sweep.clamp(-TAU, TAU);
        // One arc cannot be a whole ellipse.
        for share in [0.5, 1.0] {
            let _ =
                write!(self.figure.data, "A{across:.2} {down:.2} 0 0 {} ", u8::from(sweep < 0.0));
            self.write(&[on(start + sweep * share)]);
        }
    }

    fn rounded_box(&mut self, Rect { x, y, width, height }: Rect, radius: f64) {
        let [left, top, right, bottom] =
            [x + radius, y + radius, x + width - radius, y + height - radius];
        let corners = [[right, top], [left, top], [left, bottom], [right, bottom]];
        if radius > 0.0 {
            for (corner, start) in corners.into_iter().zip([0.0, FRAC_PI_2, PI, PI + FRAC_PI_2]) {
                self.arc('L', corner, [radius; 2], start, FRAC_PI_2);
            }
        } else {
            self.add('M', &corners);
        }
        self.figure.data.push('Z');
    }

    /// A quarter of an ellipse, which leaves sideways or else up or down.
    fn quadrant(&mut self, to: Point, starts_level: bool) {
        const BULGE: f64 = 0.5523;
        let corner = if starts_level { [to[0], self.at[1]] } else { [self.at[0], to[1]] };
        let toward = |end: Point| [0, 1].map(|axis| end[axis] + (corner[axis] - end[axis]) * BULGE);
        self.add('C', &[toward(self.at), toward(to), to]);
    }

    fn follow(&mut self, path: &str, values: &Values) -> Option<()> {
        let mut rest = path.trim_start();
        while !rest.is_empty() {
            let name =
                rest.get(..if rest.starts_with(['a', 'h', 'n', 'q', 'w']) { 2 } else { 1 })?;
            rest = &rest[name.len()..];
            let terms;
            (terms, rest) =
                rest.split_at(rest.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest.len()));
            let mut numbers = numbers(terms, values);
            numbers.resize(numbers.len().next_multiple_of(2), 0.0);
            let points: Vec<Point> =
                numbers.chunks_exact(2).map(|pair| [pair[0], pair[1]]).collect();
            self.command(name, &points)?;
        }
        Some(())
    }

    fn command(&mut self, name: &str, points: &[Point]) -> Option<()> {
        let from = |at: Point, by: Point| [at[0] + by[0], at[1] + by[1]];
        let approach = if matches!(name, "al" | "ar" | "wr") { 'M' } else { 'L' };
        match name {
            "m" => self.add('M', points),
            "l" => self.add('L', points),
            "t" => points.iter().for_each(|by| self.add('M', &[from(self.at, *by)])),
            "r" => points.iter().for_each(|by| self.add('L', &[from(self.at, *by)])),
            "c" => points.chunks_exact(3).for_each(|curve| self.add('C', curve)),
            "v" => points
                .chunks_exact(3)
                .for_each(|by| self.add('C', &[0, 1, 2].map(|at| from(self.at, by[at])))),
            "qx" | "qy" => {
                let turns = [name == "qx", name == "qy"].into_iter().cycle();
                points
                    .iter()
                    .zip(turns)
                    .for_each(|(to, starts_level)| self.quadrant(*to, starts_level));
            }
            "ae" | "al" => points.chunks_exact(3).for_each(|arc| {
                self.arc(approach, arc[0], arc[1], arc[2][0] / PER_RADIAN, arc[2][1] / PER_RADIAN);
            }),
            "at" | "ar" | "wa" | "wr" => points.chunks_exact(4).for_each(|arc| {
                let centre = [0, 1].map(|axis| (arc[0][axis] + arc[1][axis]) / 2.0);
                let radii = [0, 1].map(|axis| (arc[1][axis] - arc[0][axis]).abs() / 2.0);
                let angle =
                    |[x, y]: Point| ((centre[1] - y) * radii[0]).atan2((x - centre[0]) * radii[1]);
                let way = if name.starts_with('w') { -1.0 } else { 1.0 };
                let sweep = ((angle(arc[3]) - angle(arc[2])) * way).rem_euclid(TAU);
                self.arc(
                    approach,
                    centre,
                    radii,
                    angle(arc[2]),
                    way * if sweep == 0.0 { TAU } else { sweep },
                );
            }),
            "x" => self.add('Z', &[]),
            "e" => self.end_figure(),
            "nf" => self.figure.has_no_fill = true,
            "ns" => self.figure.has_no_stroke = true,
            // These are hints for an editor.
            _ if name.starts_with('h') => {}
            _ => return None,
        }
        Some(())
    }
}

/// A term that is left out is zero, and `@` and `#` need nothing before them.
fn numbers(terms: &str, values: &Values) -> Vec<f64> {
    let of_field = |field: &str| {
        let spaced = field.replace('@', " @").replace('#', " #");
        let found: Vec<f64> = spaced.split_whitespace().map(|term| values.get(term)).collect();
        if found.is_empty() { vec![0.0] } else { found }
    };
    terms.split(',').flat_map(of_field).collect()
}
