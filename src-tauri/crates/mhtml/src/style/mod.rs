//! A page's style sheets and its tree, turned into the few computed properties that say how the
//! page reads. Nothing is laid out, and the screen is taken to be 1,280 pixels wide.

// None of these imports one that comes after it.
mod font;
mod highlight;
mod office;
mod values;

mod properties;
mod selector;

mod conditions;
mod declarations;
mod matching;

mod plain;
mod rules;
mod variables;

mod prelude;
mod winners;

mod boxes;

mod computed;
mod rule_parser;

mod waiting;

mod sheet;

mod kept;

mod sheets;

mod scope;

mod priority;

mod cascade;

mod query;

pub use boxes::{Concealment, Display, Flow};
pub use cascade::{Cascade, SheetElement, Styled, is_css_type};
pub use computed::{Shift, Style, WhiteSpace};
pub use conditions::SCREEN_WIDTH;
pub use highlight::Background;
pub use kept::KeptSheets;
pub use query::Query;
pub use sheets::Sheets;
