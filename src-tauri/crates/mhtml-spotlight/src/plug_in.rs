//! The CFPlugIn that Spotlight loads, as `MDImporter.h` and `CFPlugInCOM.h` lay it out.

#![expect(unsafe_code, reason = "Spotlight calls a table of C functions")]

use std::ffi::c_void;
use std::panic::catch_unwind;
use std::path::PathBuf;
use std::ptr;

use mhtml::PreviewOptions;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::AnyObject;
use objc2_foundation::{NSArray, NSDate, NSMutableDictionary, NSString};

use crate::attributes::{Value, attributes};

/// `CFUUIDBytes`.
#[repr(C)]
#[derive(PartialEq, Eq)]
struct Uuid([u8; 16]);

const IMPORTER_TYPE: Uuid = Uuid(0x8B08C4BF_415B_11D8_B3F9_0003936726FC_u128.to_be_bytes());
/// The header's comment has `84A3` here, and its definition has `84AE`.
const IMPORTER_INTERFACE: Uuid = Uuid(0x6EBC27C4_899C_11D8_84AE_0003936726FC_u128.to_be_bytes());
const UNKNOWN_INTERFACE: Uuid = Uuid(0x00000000_0000_0000_C000_000000000046_u128.to_be_bytes());
/// The factory that `Info.plist` names.
const FACTORY: Uuid = Uuid(0xACD893D8_6E8B_4429_9017_298CAEFA35BB_u128.to_be_bytes());
const NO_INTERFACE: i32 = 0x8000_0004_u32.cast_signed();

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFUUIDGetUUIDBytes(uuid: *const c_void) -> Uuid;
    fn CFUUIDCreateFromUUIDBytes(allocator: *const c_void, bytes: Uuid) -> *const c_void;
    fn CFPlugInAddInstanceForFactory(factory: *const c_void);
}

/// Core Foundation's dictionaries and strings are the same objects as Foundation's.
type Attributes = NSMutableDictionary<NSString, AnyObject>;

/// `MDImporterInterfaceStruct`.
#[repr(C)]
struct Interface {
    reserved: usize,
    query_interface: extern "C" fn(*const c_void, Uuid, &mut *const c_void) -> i32,
    add_ref: extern "C" fn(*const c_void) -> u32,
    release: extern "C" fn(*const c_void) -> u32,
    import: extern "C" fn(*const c_void, &Attributes, *const c_void, &NSString) -> u8,
}

/// The importer has no state, so one instance serves all callers and is never freed.
static IMPORTER: &Interface =
    &Interface { reserved: 0, query_interface, add_ref: count, release: count, import };

// SAFETY: no other symbol has this name, which `Info.plist` gives as the factory's.
#[unsafe(no_mangle)]
extern "C" fn MHTMLImporterFactory(
    _allocator: *const c_void,
    kind: *const c_void,
) -> *const c_void {
    // SAFETY: the system passes a UUID. The factory's is never released, and the instance that is
    // counted for it keeps this library loaded.
    unsafe {
        if CFUUIDGetUUIDBytes(kind) != IMPORTER_TYPE {
            return ptr::null();
        }
        CFPlugInAddInstanceForFactory(CFUUIDCreateFromUUIDBytes(ptr::null(), FACTORY));
    }
    ptr::from_ref(&IMPORTER).cast()
}

extern "C" fn query_interface(this: *const c_void, wanted: Uuid, out: &mut *const c_void) -> i32 {
    let is_ours = wanted == IMPORTER_INTERFACE || wanted == UNKNOWN_INTERFACE;
    *out = if is_ours { this } else { ptr::null() };
    if is_ours { 0 } else { NO_INTERFACE }
}

extern "C" fn count(_: *const c_void) -> u32 {
    1
}

extern "C" fn import(_: *const c_void, out: &Attributes, _: *const c_void, path: &NSString) -> u8 {
    let path = PathBuf::from(path.to_string());
    let Ok(Ok(found)) = catch_unwind(|| attributes(&path, &PreviewOptions::default())) else {
        return 0;
    };
    autoreleasepool(|_| {
        for (name, value) in found {
            out.insert(&*NSString::from_str(name), &object(value));
        }
    });
    1
}

fn object(value: Value) -> Retained<AnyObject> {
    match value {
        Value::Text(text) => NSString::from_str(&text).into(),
        Value::List(text) => NSArray::from_retained_slice(&[NSString::from_str(&text)]).into(),
        Value::Time(seconds) => NSDate::dateWithTimeIntervalSince1970(seconds as f64).into(),
    }
}
