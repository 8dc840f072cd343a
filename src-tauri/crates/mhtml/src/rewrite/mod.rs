//! Rewrites HTML, CSS and SVG so that they run no script, and so that every resource reference
//! is a part of the archive, a `data:` URL, or inert. A [`Policy`] says where the parts are.

// None of these imports one that comes after it.
pub mod added;
mod collect;
mod deferred;
mod frameset;
mod guard;
mod policy;
mod sprite;
mod unseen;
mod verdict;

mod rewriter;

mod context;

mod resource;

mod animation;
mod css;
mod frames;
mod links;
mod pictures;
mod sprite_copies;

mod element;

mod html;
mod xml;

mod documents;

pub use context::Findings;
pub use css::for_style_element;
pub use deferred::encode_base64;
pub use guard::guard_for;
pub use links::DEAD_END;
pub use policy::{Aim, Placement, Policy, Usage};
pub use rewriter::{Editor, Marker, Rewriter};
