//! The order in which a file manager lists files.

use std::cmp::Ordering;
use std::path::Path;

/// Compares paths folder by folder, with numbers by their value, and without regard to letter case or the extension.
pub fn natural_order(a: &Path, b: &Path) -> Ordering {
    let steps = |path: &Path| -> Vec<String> {
        path.with_extension("").iter().map(|step| step.to_string_lossy().to_lowercase()).collect()
    };
    let (first, second) = (steps(a), steps(b));
    let mut orders = first.iter().zip(&second).map(|(a, b)| alphanumeric_sort::compare_str(a, b));
    orders.find(|order| order.is_ne()).unwrap_or_else(|| (first.len(), a).cmp(&(second.len(), b)))
}
