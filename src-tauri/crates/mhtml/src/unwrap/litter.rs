//! What the Finder and Explorer add to a folder on their own.

pub fn is_litter(path: &str) -> bool {
    let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file_name.starts_with("._") || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&file_name)
}
