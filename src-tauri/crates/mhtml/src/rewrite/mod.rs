//! Rewrites HTML, CSS and SVG so that they run no script, and so that every resource reference
//! is a part of the archive, a `data:` URL, or inert. A [`Policy`] says where the parts are.

pub mod added;
mod animation;
mod collect;
mod context;
mod css;
mod deferred;
mod documents;
mod element;
mod frames;
mod frameset;
mod guard;
mod html;
mod links;
mod pictures;
mod policy;
mod resource;
mod rewriter;
mod sprite;
mod unseen;
mod verdict;
mod xml;

pub use context::Findings;
pub use deferred::encode_base64;
pub use guard::guard_for;
pub use links::DEAD_END;
pub use policy::{Aim, Placement, Policy, Usage};
pub use rewriter::{Editor, Rewriter};
pub use xml::to_html as xhtml_to_html;
