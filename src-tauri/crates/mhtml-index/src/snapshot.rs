//! The index as it is at one moment, to list and to search.

use std::collections::HashMap;

use rayon::prelude::*;
use tantivy::collector::TopDocs;
use tantivy::columnar::{BytesColumn, Column};
use tantivy::query::{
    BooleanQuery, BoostQuery, ConstScoreQuery, FuzzyTermQuery, PhrasePrefixQuery, PhraseQuery,
    TermQuery,
};
use tantivy::schema::{Field, IndexRecordOption, Value};
use tantivy::{DocAddress, ReloadPolicy, Searcher, TantivyDocument, Term};

use crate::entry::Entry;
use crate::error::{Result, store};
use crate::query::{Phrase, Query};
use crate::schema::{ENTRY_COLUMN, ID_COLUMN, INITIALS, STAMP_COLUMN, TEXT, TITLE};
use crate::snippet::Snippet;

/// How much more a word counts in a title.
const TITLE_WEIGHT: f32 = 3.0;
/// How many words are tried as the end of an unfinished phrase. tantivy sets memory aside for each.
const MOST_ENDINGS: u32 = 2000;

type Search = Box<dyn tantivy::query::Query>;

/// It does not change while the index does. Archives are named by their [`Entry::id`].
#[derive(Default)]
pub struct Snapshot {
    searcher: Option<Searcher>,
    /// One for each of tantivy's segments.
    columns: Vec<(Column<u64>, Option<BytesColumn>)>,
    /// Each file's stamp and place.
    pub(crate) files: HashMap<u64, (u64, DocAddress)>,
}

impl Snapshot {
    pub(crate) fn of(index: &tantivy::Index) -> tantivy::Result<Self> {
        let searcher =
            index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?.searcher();
        let (mut columns, mut files) = (Vec::new(), HashMap::new());
        for (segment, reader) in (0..).zip(searcher.segment_readers()) {
            let fields = reader.fast_fields();
            let (ids, stamps) = (fields.u64(ID_COLUMN)?, fields.u64(STAMP_COLUMN)?);
            let file =
                |doc| Some((ids.first(doc)?, (stamps.first(doc)?, DocAddress::new(segment, doc))));
            files.extend(reader.doc_ids_alive().filter_map(file));
            columns.push((ids, fields.bytes(ENTRY_COLUMN)?));
        }
        Ok(Self { searcher: Some(searcher), columns, files })
    }

    /// Every archive, the bad ones included, in the order of their paths.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let all = self.files.keys().filter_map(|id| self.entry(*id).transpose());
        let mut all = all.collect::<Result<Vec<_>>>()?;
        all.sort_unstable_by(|a, b| a.path().cmp(b.path()));
        Ok(all)
    }

    /// The path and the [problem](Entry::problem) of each archive that has one, as a line.
    pub fn problems(&self) -> Result<Vec<String>> {
        let line =
            |entry: Entry| Some(format!("{}: {}", entry.path().display(), entry.problem.as_ref()?));
        Ok(self.entries()?.into_iter().filter_map(line).collect())
    }

    /// One archive, if the index has it.
    pub fn entry(&self, id: u64) -> Result<Option<Entry>> {
        let Some((_, place)) = self.files.get(&id) else { return Ok(None) };
        let Some((_, Some(entries))) = self.columns.get(place.segment_ord as usize) else {
            return Ok(None);
        };
        let Some(number) = entries.term_ords(place.doc_id).next() else { return Ok(None) };
        let mut json = Vec::new();
        entries.ord_to_bytes(number, &mut json).map_err(store)?;
        serde_json::from_slice(&json).map_err(store)
    }

    /// The ids of all archives that match, the best first.
    pub fn search(&self, query: &Query) -> Result<Vec<u64>> {
        let Some(searcher) = &self.searcher else { return Ok(Vec::new()) };
        if query.is_empty() {
            return Ok(Vec::new());
        }
        let anywhere = |phrase| {
            let in_title = Box::new(BoostQuery::new(search_for(phrase, TITLE), TITLE_WEIGHT));
            Box::new(BooleanQuery::union(vec![in_title, search_for(phrase, TEXT)])) as Search
        };
        let all = BooleanQuery::intersection(query.phrases.iter().map(anywhere).collect());
        let found = searcher
            .search(&all, &TopDocs::with_limit(self.files.len().max(1)).order_by_score())
            .map_err(store)?;
        let with_id = |(score, place): (f32, DocAddress)| {
            Some((score, self.columns.get(place.segment_ord as usize)?.0.first(place.doc_id)?))
        };
        let mut found: Vec<_> = found.into_iter().filter_map(with_id).collect();
        // Equal scores would stand in the order in which threads happened to read their files.
        found.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        Ok(found.into_iter().map(|(_, id)| id).collect())
    }

    /// The entry and the snippet of each of these archives, worked out on all cores.
    pub fn hits(&self, ids: &[u64], query: &Query) -> Result<Vec<(Entry, Snippet)>> {
        let hit = |id: &u64| Ok((self.entry(*id)?.unwrap_or_default(), self.snippet(*id, query)?));
        ids.par_iter().map(hit).collect()
    }

    /// The line of an archive that best shows its match.
    pub fn snippet(&self, id: u64, query: &Query) -> Result<Snippet> {
        let Some((searcher, (_, place))) = self.searcher.as_ref().zip(self.files.get(&id)) else {
            return Ok(Snippet::default());
        };
        let document: TantivyDocument = searcher.doc(*place).map_err(store)?;
        Ok(Snippet::of(
            document.get_first(TEXT).and_then(|text| text.as_str()).unwrap_or_default(),
            query,
        ))
    }
}

/// A prefix has no score of its own, so the whole word is asked for too, and ranks higher.
fn search_for(phrase: &Phrase, field: Field) -> Search {
    let terms: Vec<_> =
        phrase.words.iter().map(|(at, word)| (*at, Term::from_field_text(field, word))).collect();
    let whole: Search = match &terms[..] {
        [(_, term)] => Box::new(TermQuery::new(term.clone(), IndexRecordOption::WithFreqs)),
        _ => Box::new(PhraseQuery::new_with_offset(terms.clone())),
    };
    let started: Search = match &terms[..] {
        _ if !phrase.is_open => return whole,
        [_] if field == TEXT
            && let [(_, word)] = &phrase.words[..]
            && word.chars().count() == 1 =>
        {
            let letter =
                TermQuery::new(Term::from_field_text(INITIALS, word), IndexRecordOption::Basic);
            Box::new(ConstScoreQuery::new(Box::new(letter), 1.0))
        }
        [(_, term)] => Box::new(FuzzyTermQuery::new_prefix(term.clone(), 0, false)),
        _ => {
            let mut started = PhrasePrefixQuery::new_with_offset(terms);
            started.set_max_expansions(MOST_ENDINGS);
            Box::new(started)
        }
    };
    Box::new(BooleanQuery::union(vec![whole, Box::new(BoostQuery::new(started, 0.001))]))
}
