//! Tells whether two saves are of the same address.

use url::Url;

/// Parameters that say how a visitor came, and not what they were shown.
const TRACKING: [&str; 26] = [
    "_ga",
    "_gl",
    "_hsenc",
    "_hsmi",
    "dclid",
    "fbclid",
    "gad_source",
    "gbraid",
    "gclid",
    "igsh",
    "igshid",
    "mc_cid",
    "mc_eid",
    "mkt_tok",
    "msclkid",
    "ref",
    "ref_",
    "ref_src",
    "referrer",
    "si",
    "spm",
    "srsltid",
    "ttclid",
    "twclid",
    "wbraid",
    "yclid",
];
const TRACKING_STARTS: [&str; 5] = ["utm_", "mtm_", "pk_", "pd_rd_", "pf_rd_"];

/// Without all that can differ between two visits to one page. `None` for an address that names no page.
pub fn of_page(url: &str) -> Option<String> {
    let url =
        Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "file"))?;
    let is_tracking = |name: &str| {
        TRACKING.contains(&name) || TRACKING_STARTS.iter().any(|start| name.starts_with(start))
    };
    let mut query: Vec<_> =
        url.query_pairs().filter(|(name, _)| !is_tracking(&name.to_lowercase())).collect();
    query.sort_unstable();
    // An app may have its route in the fragment.
    let route = url
        .fragment()
        .filter(|fragment| fragment.contains(['/', '!', '=']) && !fragment.starts_with(":~:"));
    let (host, path) = (
        url.host_str().unwrap_or_default().trim_start_matches("www."),
        url.path().trim_end_matches('/'),
    );
    Some(format!("{host} {:?} {path} {query:?} {}", url.port(), route.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::of_page;

    #[test]
    fn tracking_and_spelling_do_not_count_but_a_query_or_a_route_does() {
        let own = of_page("https://shop.example/boots?size=9&colour=red");
        assert_eq!(
            own,
            of_page(
                "http://www.shop.example/boots/?colour=red&UTM_source=mail&size=9&fbclid=1#reviews"
            )
        );
        assert_ne!(own, of_page("https://shop.example/boots?size=8&colour=red"));
        assert_ne!(own, of_page("https://shop.example/boots?size=9&colour=red#/cart"));
        assert_eq!(of_page("about:blank"), None);
    }
}
