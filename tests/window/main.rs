//! Drives the real window under Xvfb, with real keys, clicks, menus and dialogs.

#![cfg(target_os = "linux")]

mod apps;
mod book;
mod cleaning;
mod collection;
mod comparing;
mod containment;
mod copying;
mod exporting;
mod filing;
mod folds;
mod long_pages;
mod look;
mod manners;
mod notes;
mod office;
mod opening;
mod panel;
mod paper;
mod paper_layouts;
mod paper_on_windows;
mod paper_records;
mod pdf;
mod places;
mod pointing;
mod reader;
mod reading;
mod recovery;
mod wheel;
