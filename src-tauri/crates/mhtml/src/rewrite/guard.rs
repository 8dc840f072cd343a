//! The policy that goes first in every page's head.

use crate::base::text::{POLICY_START, escape};

/// The CSP meta, and the switch for the look-ups that a browser makes for links on its own.
pub fn guard_for(sources: Option<&str>) -> String {
    let local = sources.map_or("data:".into(), escape);
    format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY_START}{local}; \
         style-src {local} 'unsafe-inline'; font-src {local}; \
         media-src {local}; frame-src {local}; form-action 'none'; base-uri 'none'\">\
         <meta http-equiv=\"x-dns-prefetch-control\" content=\"off\">"
    )
}
