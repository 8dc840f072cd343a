//! The library from outside, with one small archive for each kind of fault.

#![allow(clippy::unwrap_used)]

mod book;
mod build;
mod grammar;
mod oracle;
mod rendered;
mod unpacked;

mod article_body;
mod blocks;
mod boxes;
mod bylines;
mod cascade;
mod closed;
mod code;
mod containment;
mod convert;
mod drawings;
mod envelope;
mod every_word;
mod findable;
mod folder;
mod folds;
mod footnotes;
mod kept;
mod layers;
mod mail;
mod main_content;
mod markdown;
mod meaning;
mod metadata;
mod no_images;
mod pieces;
mod preview;
mod producers;
mod properties;
mod reading;
mod reading_again;
mod references;
mod repeats;
mod safari;
mod secrets;
mod sections;
mod switches;
mod tables;
mod text;
mod untypeset;
mod values;
mod word;
mod workbook;
mod wrapped;
