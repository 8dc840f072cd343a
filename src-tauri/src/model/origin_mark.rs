//! The system's mark on a file that came from the internet. What is taken out of such a file has to
//! have it too, or an attachment would open without the system's warnings.

use std::path::Path;

use crate::platform;

/// `made` is a file, or an unpacked folder, which is flat.
pub fn pass_on(archive: &Path, made: &Path) {
    match std::fs::read_dir(made) {
        Ok(files) => {
            files.flatten().for_each(|file| platform::pass_on_origin(archive, &file.path()))
        }
        Err(_) => platform::pass_on_origin(archive, made),
    }
}
