//! The library from outside, with one small archive for each kind of fault.

#![allow(clippy::unwrap_used)]

mod build;
mod grammar;
mod oracle;
mod unpacked;

mod containment;
mod convert;
mod drawings;
mod envelope;
mod folder;
mod mail;
mod producers;
mod properties;
mod references;
mod sections;
mod text;
mod word;
