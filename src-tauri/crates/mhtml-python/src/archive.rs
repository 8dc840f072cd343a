//! An open archive. Each call gives its warnings beside its result.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mhtml::compare::Change;
use mhtml::document::Metadata;
use mhtml::notes::ListedNote;
use mhtml::privacy::Privacy;
use mhtml::{Error, Existing, Health, PartInfo, Progress, Summary, UnpackedFile, Warning};
use pyo3::prelude::*;
use pythonize::depythonize;

use crate::blocks::Blocks;
use crate::errors::UsageError;
use crate::options::{Cleaning, Opening, Reading, Source, Unpacking};
use crate::results::{Content, Plain, Table};
use crate::task;

type Warnings = Plain<Vec<Warning>>;

#[pyclass(frozen, module = "mhtml._native")]
pub struct Archive {
    /// It is `None` once the archive is closed.
    open: Mutex<Option<Arc<mhtml::Archive>>>,
    path: Option<PathBuf>,
}

#[derive(IntoPyObject)]
struct Unpacked {
    index: Option<PathBuf>,
    files: Plain<Vec<UnpackedFile>>,
    filtered: usize,
    health: Plain<Health>,
}

#[pyfunction]
pub fn open(py: Python, source: Source, opening: &Bound<PyAny>) -> PyResult<Archive> {
    let opening: Opening = depythonize(opening)?;
    let path = if let Source::Path(path) = &source { Some(path.clone()) } else { None };
    let archive = task::run(py, path.as_deref(), move |progress| {
        let options = opening.options(progress);
        Ok(match source {
            Source::Path(path) => options.open(path),
            Source::Bytes(bytes) => options.open_bytes(&*bytes),
        }?)
    })?;
    Ok(Archive { open: Some(archive.into()).into(), path })
}

impl Archive {
    fn lock(&self) -> MutexGuard<'_, Option<Arc<mhtml::Archive>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn shared(&self) -> PyResult<Arc<mhtml::Archive>> {
        self.lock().clone().ok_or_else(|| UsageError::new_err("the archive is closed"))
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&mhtml::Archive, &Progress) -> mhtml::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let archive = self.shared()?;
        task::run(py, self.path.as_deref(), move |progress| Ok(work(&archive, progress)?))
    }
}

#[pymethods]
impl Archive {
    fn close(&self) {
        self.lock().take();
    }

    fn metadata(&self, py: Python) -> PyResult<Plain<Metadata>> {
        self.run(py, |archive, progress| archive.metadata_with(progress).map(Plain))
    }

    fn summary(&self, py: Python) -> PyResult<Plain<Summary>> {
        self.run(py, |archive, _| archive.summary().map(Plain))
    }

    fn sha256(&self, py: Python) -> PyResult<String> {
        self.run(py, mhtml::Archive::sha256_with)
    }

    fn notes(&self, py: Python) -> PyResult<(Plain<Vec<ListedNote>>, Warnings)> {
        self.run(py, |archive, progress| {
            archive
                .note_report(progress)
                .map(|report| (Plain(report.notes), Plain(report.warnings)))
        })
    }

    fn diff(
        &self,
        py: Python,
        later: &Self,
        article: bool,
        no_images: bool,
    ) -> PyResult<(Plain<Vec<Change>>, [Warnings; 2])> {
        let later = later.shared()?;
        self.run(py, move |archive, progress| {
            let mut options = mhtml::ConvertOptions::default();
            (options.article, options.no_images, options.progress) =
                (article, no_images, progress.clone());
            let mhtml::Comparison { changes, sources, .. } = archive.compare(&later, &options)?;
            Ok((Plain(changes), sources.map(|source| Plain(source.warnings))))
        })
    }

    fn check(&self, py: Python) -> PyResult<Plain<Health>> {
        self.run(py, |archive, progress| archive.check_with(progress).map(Plain))
    }

    fn privacy(&self, py: Python) -> PyResult<Plain<Privacy>> {
        self.run(py, |archive, progress| archive.privacy(progress).map(Plain))
    }

    fn parts(&self, py: Python) -> PyResult<Plain<Vec<PartInfo>>> {
        self.run(py, |archive, progress| {
            let wanted = archive.parts().take_while(|_| !progress.is_cancelled());
            wanted.map(|part| part.info()).collect::<Result<_, _>>().map(Plain)
        })
    }

    fn read(&self, py: Python, index: usize, as_text: bool) -> PyResult<(Content, Warnings)> {
        self.run(py, move |archive, progress| {
            let part = archive.part(index).ok_or(Error::NothingSelected)?;
            Content::of(as_text, progress, |out| {
                if as_text { part.write_text(out) } else { part.write_bytes(out) }
            })
        })
    }

    fn convert(&self, to: &Bound<PyAny>, reading: &Bound<PyAny>) -> PyResult<(Content, Warnings)> {
        let (format, reading) = (depythonize(to)?, depythonize::<Reading>(reading)?);
        self.run(to.py(), move |archive, progress| {
            Content::of(true, progress, |out| {
                Ok(archive.convert(format, out, &reading.options(progress))?.warnings)
            })
        })
    }

    fn save(
        &self,
        path: PathBuf,
        to: &Bound<PyAny>,
        reading: &Bound<PyAny>,
        force: bool,
        save_images: bool,
    ) -> PyResult<Warnings> {
        let (format, reading) = (depythonize(to)?, depythonize::<Reading>(reading)?);
        let existing = if force { Existing::Replace } else { Existing::Keep };
        self.run(to.py(), move |archive, progress| {
            let options = reading.options(progress);
            let converted = if save_images {
                archive.save_markdown(&path, existing, &options)?
            } else {
                archive.save(&path, existing, |file| archive.convert(format, file, &options))?
            };
            Ok(Plain(converted.warnings))
        })
    }

    fn save_clean(
        &self,
        path: PathBuf,
        to: &Bound<PyAny>,
        cleaning: &Bound<PyAny>,
        force: bool,
    ) -> PyResult<Warnings> {
        let (format, cleaning) = (depythonize(to)?, depythonize::<Cleaning>(cleaning)?);
        let existing = if force { Existing::Replace } else { Existing::Keep };
        self.run(to.py(), move |archive, progress| {
            let copy = archive.clean_copy(&cleaning.options(progress))?;
            archive.save(&path, existing, |file| copy.write(format, file))?;
            Ok(Plain(copy.warnings))
        })
    }

    fn blocks(&self, reading: &Bound<PyAny>) -> PyResult<Blocks> {
        Blocks::of(self.shared()?, self.path.as_deref(), depythonize(reading)?)
    }

    fn tables(
        &self,
        header: Option<bool>,
        reading: &Bound<PyAny>,
    ) -> PyResult<(Vec<Table>, Warnings)> {
        let (py, reading) = (reading.py(), depythonize::<Reading>(reading)?);
        self.run(py, move |archive, progress| {
            let (tables, warnings) = archive.tables(header, &reading.options(progress))?;
            Ok((tables.into_iter().map(Table::from).collect(), Plain(warnings)))
        })
    }

    fn unpack(&self, folder: PathBuf, unpacking: &Bound<PyAny>) -> PyResult<Unpacked> {
        let (py, unpacking) = (unpacking.py(), depythonize::<Unpacking>(unpacking)?);
        self.run(py, move |archive, progress| {
            let mhtml::Unpacked { index, files, filtered, health, .. } =
                archive.unpack(folder, &unpacking.options(progress))?;
            Ok(Unpacked { index, files: Plain(files), filtered, health: Plain(health) })
        })
    }
}
