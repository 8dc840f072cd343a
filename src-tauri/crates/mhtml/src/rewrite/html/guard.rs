//! The policy that goes first in every page's head.

use crate::text::escape;

/// The CSP meta, and the switch for the look-ups that a browser makes for links on its own.
pub fn markup(extra_source: Option<&str>) -> String {
    let extra = extra_source.map(|source| format!(" {}", escape(source))).unwrap_or_default();
    let local = format!("file: data: blob:{extra}");
    format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
         script-src 'none'; img-src {local}; style-src {local} 'unsafe-inline'; font-src {local}; \
         media-src {local}; frame-src {local}; form-action 'none'; base-uri 'none'\">\
         <meta http-equiv=\"x-dns-prefetch-control\" content=\"off\">"
    )
}
