//! The tree of a MIME message, as a flat index of spans. No body is read.

use rayon::prelude::*;

use super::boundary::{Split, Splitter};
use super::envelope::{self, Envelope};
use super::headers::{Headers, RawValue};
use super::transfer::TransferEncoding;
use super::utf16::{self, Utf16Original};
use crate::source::{Source, Span};
use crate::{Error, Limit, Limits, Progress, Result, Warning, WarningKind};

/// A part that holds content rather than other parts.
#[derive(Debug)]
pub struct Leaf {
    pub header_span: Span,
    pub body_span: Span,
    /// The innermost group around it.
    pub group: usize,
    /// In lower case, without parameters; empty when there is none.
    pub declared_type: String,
    pub declared_charset: Option<String>,
    pub encoding: TransferEncoding,
    pub location: Option<RawValue>,
    pub base: Option<RawValue>,
    pub content_id: Option<RawValue>,
    /// The name that it has as an attachment.
    pub name: Option<RawValue>,
}

/// A multipart or an attached message. Group 0 stands for the file as a whole.
#[derive(Debug, Default)]
pub struct Group {
    pub parent: Option<usize>,
    /// Whether references from outside are kept from its parts, as in multipart/related.
    pub is_scope: bool,
    pub leaves: std::ops::Range<usize>,
    pub start: Option<RawValue>,
    pub location: Option<RawValue>,
    pub base: Option<RawValue>,
    pub content_id: Option<RawValue>,
}

#[derive(Debug)]
pub struct Message {
    pub source: Source,
    pub original: Option<Utf16Original>,
    /// The top headers; `None` for bare HTML.
    pub envelope: Option<Headers>,
    pub leaves: Vec<Leaf>,
    pub groups: Vec<Group>,
    pub warnings: Vec<Warning>,
}

impl Message {
    /// The bytes as the user has them.
    pub fn file(&self) -> &Source {
        self.original.as_ref().map_or(&self.source, |original| &original.source)
    }

    pub fn read(file: Source, limits: &Limits, progress: &Progress) -> Result<Self> {
        let (source, utf16) = match utf16::utf8_copy(&file, limits, progress)? {
            Some(copy) => (copy, Some(file)),
            None => (file, None),
        };
        progress.start(source.len());
        let mut index = Index {
            splitter: Splitter { source: &source, limits, progress },
            leaves: Vec::new(),
            groups: vec![Group { is_scope: true, ..Group::default() }],
            warnings: Vec::new(),
        };
        let envelope = match envelope::read(&source, limits)? {
            Envelope::Message(headers, span) => {
                index.add(Entity::new(&headers, span), 0, 0)?;
                Some(headers)
            }
            Envelope::Html => {
                let mut entity = Entity::new(&Headers::default(), 0..source.len());
                entity.leaf.declared_type = "text/html".to_owned();
                index.add(entity, 0, 0)?;
                None
            }
        };
        let Index { leaves, mut groups, warnings, .. } = index;
        if leaves.is_empty() {
            return Err(Error::NoParts);
        }
        groups[0].leaves = 0..leaves.len();
        let edges =
            |leaf: &Leaf| [leaf.header_span.start, leaf.body_span.start, leaf.body_span.end];
        let original = utf16
            .map(|file| Utf16Original::new(file, &source, leaves.iter().flat_map(edges).collect()))
            .transpose()?;
        Ok(Self { source, original, envelope, leaves, groups, warnings })
    }
}

/// A header block and what follows it, before it is known to be a leaf or a group.
struct Entity {
    leaf: Leaf,
    boundary: Option<String>,
    start: Option<RawValue>,
    repairs: Vec<WarningKind>,
}

impl Entity {
    fn new(headers: &Headers, span: Span) -> Self {
        let parameters = |name| headers.get(name).map(|value| value.parameters());
        let (declared_type, mut params) = parameters("content-type")
            .map(|parsed| (parsed.mimetype, parsed.params))
            .unwrap_or_default();
        let mut take = |key: &str| params.remove(key).filter(|value| !value.is_empty());
        let attachment_name = parameters("content-disposition")
            .and_then(|mut parsed| parsed.params.remove("filename"))
            .or_else(|| take("name"));
        let encoding = headers.get("content-transfer-encoding").unwrap_or_default();
        let body_start = span.start + headers.len;
        Self {
            boundary: take("boundary"),
            start: take("start").as_deref().map(RawValue::from),
            repairs: headers.repairs.clone(),
            leaf: Leaf {
                header_span: span.start..body_start,
                body_span: body_start..span.end,
                group: 0,
                declared_type,
                declared_charset: take("charset"),
                encoding: TransferEncoding::from_label(&encoding.text(encoding_rs::UTF_8)),
                location: headers
                    .get("content-location")
                    .or_else(|| headers.get("snapshot-content-location")),
                base: headers.get("content-base"),
                content_id: headers.get("content-id"),
                name: attachment_name.as_deref().map(RawValue::from),
            },
        }
    }
}

struct Index<'a> {
    splitter: Splitter<'a>,
    leaves: Vec<Leaf>,
    groups: Vec<Group>,
    warnings: Vec<Warning>,
}

/// Header blocks read at once, and the fewest that are worth another thread.
const BATCH: usize = 4096;
const HEADERS_PER_THREAD: usize = 128;

impl Index<'_> {
    fn add(&mut self, mut entity: Entity, parent: usize, depth: u64) -> Result<()> {
        let limits = self.splitter.limits;
        let inner_groups = self.groups.len().saturating_sub(2);
        limits.check(Limit::Parts, (self.leaves.len() + inner_groups + 1) as u64)?;
        match self.children(&mut entity, depth)? {
            Some(split) => self.add_group(entity, split, parent, depth + 1),
            None => {
                let part = Some(self.leaves.len());
                self.warnings.extend(entity.repairs.iter().map(|kind| Warning::new(*kind, part)));
                self.leaves.push(Leaf { group: parent, ..entity.leaf });
                Ok(())
            }
        }
    }

    /// The parts that `entity` holds, or `None` if it is a leaf.
    fn children(&self, entity: &mut Entity, depth: u64) -> Result<Option<Split>> {
        let Leaf { body_span: body, declared_type, encoding, .. } = &entity.leaf;
        if declared_type == "message/rfc822" && encoding.is_identity() && !body.is_empty() {
            return Ok(Some(Split { parts: vec![body.clone()], is_closed: true }));
        }
        let is_multipart = declared_type.starts_with("multipart/");
        let has_lost_its_type = depth == 0 && declared_type.is_empty();
        if !is_multipart && !has_lost_its_type {
            return Ok(None);
        }
        if let Some(boundary) = &entity.boundary {
            let split = self.splitter.split(body, boundary)?;
            if !split.parts.is_empty() || split.is_closed {
                return Ok(Some(split));
            }
        }
        if let Some(boundary) = self.splitter.guess(body)? {
            entity.repairs.push(WarningKind::BoundaryGuessed);
            return self.splitter.split(body, &boundary).map(Some);
        }
        if self.splitter.source.head(body, 1024)?.trim_ascii().is_empty() {
            return Ok(Some(Split::default()));
        }
        if is_multipart {
            entity.repairs.push(WarningKind::BoundaryMissing);
        }
        Ok(None)
    }

    fn add_group(&mut self, entity: Entity, split: Split, parent: usize, depth: u64) -> Result<()> {
        let Splitter { source, limits, progress } = self.splitter;
        limits.check(Limit::Depth, depth)?;
        let (group, first_leaf) = (self.groups.len(), self.leaves.len());
        let Leaf { declared_type, location, base, content_id, .. } = entity.leaf;
        self.groups.push(Group {
            parent: Some(parent),
            is_scope: matches!(declared_type.as_str(), "multipart/related" | "message/rfc822"),
            leaves: first_leaf..first_leaf,
            start: entity.start,
            location,
            base,
            content_id,
        });
        self.warnings.extend(entity.repairs.iter().map(|kind| Warning::new(*kind, None)));
        let read =
            |span: &Span| Ok(Entity::new(&Headers::read(source, span, limits)?, span.clone()));
        for batch in split.parts.chunks(BATCH) {
            progress.advance(0)?;
            let entities: Vec<Entity> = batch
                .par_iter()
                .with_min_len(HEADERS_PER_THREAD)
                .map(read)
                .collect::<Result<_>>()?;
            for child in entities {
                self.add(child, group, depth)?;
            }
        }
        self.groups[group].leaves.end = self.leaves.len();
        if !split.is_closed {
            let last = self.leaves.len().checked_sub(1);
            self.warnings.push(Warning::new(WarningKind::Truncated, last));
        }
        Ok(())
    }
}
