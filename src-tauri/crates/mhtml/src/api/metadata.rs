//! Who wrote an archive's page, and when.

use super::{Archive, Summary};
use crate::base::get_or_try;
use crate::document::{Metadata, Section};
use crate::reading::{self, About, words};
use crate::{Progress, Result};

impl Archive {
    /// The real title, the author, the day of publication, the site and the description, beside the
    /// facts of the [`summary`](Self::summary). It reads more of the root page than that does.
    ///
    /// ```
    /// let page = "<html><title>Low water | Mill Gazette</title><h1>Low water</h1><p>By Pond Desk";
    /// let metadata = mhtml::Archive::from_bytes(page)?.metadata()?;
    /// assert_eq!(metadata.title.as_deref(), Some("Low water"));
    /// assert_eq!(metadata.author.as_deref(), Some("Pond Desk"));
    /// # Ok::<(), mhtml::Error>(())
    /// ```
    pub fn metadata(&self) -> Result<Metadata> {
        self.metadata_with(&Progress::default())
    }

    /// The same, for a caller that may cancel the work.
    pub fn metadata_with(&self, progress: &Progress) -> Result<Metadata> {
        let Summary { url, date, timestamp, producer, .. } = self.summary()?;
        let [url, date, producer] = [url, date, producer].map(|text| text.as_deref().map(words));
        let section = |one: Section| Section {
            title: words(&one.title),
            anchor: one.anchor.as_deref().map(words),
            ..one
        };
        let about = self.about(progress)?.clone();
        Ok(Metadata {
            title: about.title,
            author: about.author,
            published: about.published.map(|day| day.to_string()),
            site: about.site,
            description: about.description,
            url,
            date,
            timestamp,
            producer,
            sections: self.sections_with(&progress.uncounted())?.into_iter().map(section).collect(),
        })
    }

    /// The title of the [`metadata`](Self::metadata) alone, which is quicker to find. The caller may cancel the work.
    pub fn title_with(&self, progress: &Progress) -> Result<Option<String>> {
        Ok(self.about(progress)?.title.clone())
    }

    pub(super) fn about(&self, progress: &Progress) -> Result<&About> {
        get_or_try(&self.about, || reading::about(&self.site, progress))
    }
}
