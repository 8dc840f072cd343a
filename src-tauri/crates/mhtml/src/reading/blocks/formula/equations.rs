//! Tables that only line equations up, with a piece of one in each cell and its number in the last.

use crate::document::{Block, Cell, Content, Formula, Gap, Inline, Row, Span, text_of};
use crate::reading::text::words;

/// In bytes, as of `(A.12b)`.
const LONGEST_NUMBER: usize = 12;
const RELATIONS: [&str; 9] =
    ["=", "<", ">", "\\le", "\\ge", "\\approx", "\\equiv", "\\sim", "\\propto"];

enum Piece<'a> {
    Formula(&'a Formula),
    Number(&'a [Span]),
}

/// `None` for a cell with anything else.
fn piece_in(cell: &Cell) -> Option<Piece<'_>> {
    let [Block { content: Content::Paragraph { spans }, .. }] = &cell.blocks[..] else {
        return None;
    };
    if let [Span { inline: Inline::Formula(formula), .. }] = &spans[..] {
        return Some(Piece::Formula(formula));
    }
    let starts_as_number = spans.first()?.text().starts_with('(');
    let is_number = starts_as_number && {
        let text = text_of(spans);
        text.len() <= LONGEST_NUMBER && text.ends_with(')')
    };
    is_number.then_some(Piece::Number(spans))
}

fn filled(row: &Row) -> impl Iterator<Item = &Cell> {
    row.cells.iter().filter(|cell| !cell.blocks.is_empty())
}

/// A table of values may have only formulas too, but the pieces of its rows do not meet at a relation.
pub fn are_equations(rows: &[Row]) -> bool {
    let (mut has_relation, mut is_laid_out) = (false, false);
    for row in rows {
        let mut pieces = Vec::new();
        for cell in filled(row) {
            match piece_in(cell) {
                Some(Piece::Formula(formula)) if !cell.is_header => {
                    pieces.push(formula.tex.replace("\\left", "").replace("\\displaystyle", ""))
                }
                Some(Piece::Number(_)) => is_laid_out = true,
                _ => return false,
            }
        }
        let meet = |pair: &[String]| {
            RELATIONS.iter().any(|sign| {
                pair[0].trim_end().ends_with(sign) || pair[1].trim_start().starts_with(sign)
            })
        };
        if pieces.len() > 1 && !pieces.windows(2).any(meet) {
            return false;
        }
        is_laid_out |= pieces.len() > 1;
        has_relation |= pieces.iter().any(|tex| RELATIONS.iter().any(|sign| tex.contains(sign)));
    }
    has_relation && is_laid_out
}

/// A paragraph with the row's pieces as one formula, and its number after that.
pub fn of_row(row: Row) -> Option<Block> {
    let (mut whole, mut numbers) = (None::<Formula>, Vec::new());
    for piece in filled(&row).filter_map(piece_in) {
        match (piece, &mut whole) {
            (Piece::Formula(formula), None) => {
                whole = Some(Formula { is_displayed: true, ..formula.clone() })
            }
            (Piece::Formula(formula), Some(whole)) => {
                whole.tex.extend([" ", &formula.tex]);
                whole.text.extend([" ", &formula.text]);
                whole.mathml = None;
            }
            (Piece::Number(spans), _) => {
                numbers.push(Span::new(Inline::Tab));
                numbers.extend_from_slice(spans);
            }
        }
    }
    // A displayed formula has this style anyway.
    let plain =
        |whole: Formula| Formula { tex: words(&whole.tex.replace("\\displaystyle", " ")), ..whole };
    let formula = whole.map(|whole| Span::new(Inline::Formula(plain(whole).into())));
    let content = Content::Paragraph { spans: formula.into_iter().chain(numbers).collect() };
    let mut blocks = row.cells.into_iter().flat_map(|cell| cell.blocks);
    let mut first = Block { content, gap: Gap::BlankLine, ..blocks.next()? };
    for block in blocks {
        first.anchors.extend(block.anchors);
        first.nodes[1] = first.nodes[1].max(block.nodes[1]);
    }
    Some(first)
}
