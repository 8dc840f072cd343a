//! The start of both app extensions. Each one's property list says which class the system asks.

#![expect(unsafe_code, reason = "an extension is started by Foundation")]

use std::ffi::{CString, c_char, c_int};
use std::os::unix::ffi::OsStringExt;
use std::process::ExitCode;
use std::ptr;

use objc2::ClassType;

use crate::{preview, thumbnail};

#[link(name = "Foundation", kind = "framework")]
unsafe extern "C" {
    fn NSExtensionMain(count: c_int, arguments: *const *const c_char) -> c_int;
}

pub fn run() -> ExitCode {
    // A class of objc2's is registered when it is first asked for, and Foundation looks it up by name.
    let _ = (preview::Provider::class(), thumbnail::Provider::class());
    let arguments: Vec<CString> =
        std::env::args_os().filter_map(|one| CString::new(one.into_vec()).ok()).collect();
    let pointers: Vec<_> = arguments.iter().map(|one| one.as_ptr()).chain([ptr::null()]).collect();
    // SAFETY: these are C's own arguments to `main`, and they outlive the call.
    let status = unsafe { NSExtensionMain(arguments.len() as c_int, pointers.as_ptr()) };
    ExitCode::from(status as u8)
}
