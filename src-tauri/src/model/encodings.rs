//! The charsets that the user can choose from.

/// What View > Text Encoding offers: the name in the menu, and the WHATWG label.
pub const ENCODINGS: [(&str, &str); 18] = [
    ("Unicode (UTF-8)", "utf-8"),
    ("Western (Windows-1252)", "windows-1252"),
    ("Central European (Windows-1250)", "windows-1250"),
    ("Central European (ISO 8859-2)", "iso-8859-2"),
    ("Cyrillic (Windows-1251)", "windows-1251"),
    ("Cyrillic (KOI8-R)", "koi8-r"),
    ("Greek (Windows-1253)", "windows-1253"),
    ("Turkish (Windows-1254)", "windows-1254"),
    ("Hebrew (Windows-1255)", "windows-1255"),
    ("Arabic (Windows-1256)", "windows-1256"),
    ("Baltic (Windows-1257)", "windows-1257"),
    ("Vietnamese (Windows-1258)", "windows-1258"),
    ("Thai (Windows-874)", "windows-874"),
    ("Japanese (Shift JIS)", "shift_jis"),
    ("Japanese (EUC-JP)", "euc-jp"),
    ("Korean (EUC-KR)", "euc-kr"),
    ("Simplified Chinese (GB 18030)", "gb18030"),
    ("Traditional Chinese (Big5)", "big5"),
];
