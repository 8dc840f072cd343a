//! Which page of an archive is printed, and in which layout. The page's own look comes first. If that
//! loses text or cannot be read, Reader's layout takes its place.

use mhtml::{Archive, ConvertOptions, Progress, Section, SectionKind, Warning, WarningKind};
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::check::{self, Missing, Scope, Texts};
use crate::model::files::{ALL_SECTIONS, ARTICLE, CONTENT, EVERYTHING, START_PAGE};

/// Who asks for the paper.
#[derive(Clone, Copy)]
pub enum Asker<'a> {
    /// A window prints the file that it shows.
    Window { file: &'a str },
    /// What the `mhtml` command makes must not depend on how the archive was last read.
    Command { article: bool },
}

/// What the webview reports of a page that it has laid out for paper.
#[derive(Default, Deserialize)]
pub struct Layout {
    pub is_landscape: bool,
    #[serde(flatten)]
    pub texts: Texts,
    pub is_readable: bool,
    /// The addresses of the page's frames, and of theirs.
    #[serde(skip)]
    pub frames: Vec<String>,
}

/// The layout that is printed. `W` is the window that holds it.
pub struct Plan<W> {
    pub window: W,
    pub is_landscape: bool,
    /// What has found no place on the paper, and follows the page as plain lines.
    pub further_text: Vec<String>,
    pub warnings: Vec<Warning>,
}

pub fn is_reader(file: &str) -> bool {
    [ARTICLE, CONTENT, EVERYTHING].contains(&file)
}

/// `lay_out` is given the name of each file that is tried.
pub fn choose<W>(
    archive: &Archive,
    asker: Asker,
    progress: &Progress,
    mut lay_out: impl FnMut(&str) -> Result<(W, Layout), String>,
) -> Result<Plan<W>, String> {
    let subject = Subject::new(archive, asker, progress).map_err(|error| error.to_string())?;
    if is_reader(subject.file) {
        return subject.plan_of_reader(lay_out(subject.file)?);
    }
    match lay_out(subject.file) {
        Ok(laid_out) => {
            if let Some(plan) = subject.plan_of_page(laid_out)? {
                return Ok(plan);
            }
        }
        Err(reason) if progress.is_cancelled() => return Err(reason),
        Err(_) => {}
    }
    let mut plan = subject.plan_of_reader(lay_out(CONTENT)?)?;
    plan.warnings.push(WarningKind::LayoutReplaced.into());
    Ok(plan)
}

/// What has to be on the paper.
struct Subject<'a> {
    archive: &'a Archive,
    /// The file that was asked for, and the one that has all of it.
    shown: &'a str,
    file: &'a str,
    /// What the saved pages that it links to are to the paper.
    other_pages: Scope,
    options: ConvertOptions,
}

impl<'a> Subject<'a> {
    fn new(archive: &'a Archive, asker: Asker<'a>, progress: &Progress) -> mhtml::Result<Self> {
        let shown = match asker {
            Asker::Window { file } => file,
            Asker::Command { article: true } => ARTICLE,
            Asker::Command { article: false } => START_PAGE,
        };
        let file = whole_of(&archive.sections()?, shown);
        // A window prints the web page that it shows, and not those that this links to.
        let is_from_web = archive.summary()?.application.is_none();
        let is_one_page = matches!(asker, Asker::Window { .. }) && file == shown && is_from_web;
        let other_pages = if is_one_page { Scope::Unwanted } else { Scope::OtherPage };
        let mut options = ConvertOptions::default();
        (options.article, options.all) = (file == ARTICLE, file == EVERYTHING);
        options.progress = progress.clone();
        Ok(Self { archive, shown, file, other_pages, options })
    }

    /// `None` if the page's own layout is of no use.
    fn plan_of_page<W>(&self, (window, layout): (W, Layout)) -> Result<Option<Plan<W>>, String> {
        let scope_of =
            |part| if self.is_on_page(part, &layout) { Scope::Page } else { self.other_pages };
        let missing = self.missing(scope_of, &layout)?;
        let usable = missing.filter(|missing| missing.is_little && layout.is_readable);
        Ok(usable.map(|missing| plan(window, &layout, missing)))
    }

    fn plan_of_reader<W>(&self, (window, layout): (W, Layout)) -> Result<Plan<W>, String> {
        let missing = self.missing(|_| Scope::Page, &layout)?;
        Ok(plan(
            window,
            &layout,
            missing.ok_or("its text does not fit on the paper in any layout")?,
        ))
    }

    fn missing(
        &self,
        scope_of: impl Fn(usize) -> Scope,
        layout: &Layout,
    ) -> Result<Option<Missing>, String> {
        check::check(self.archive, &self.options, scope_of, &layout.texts)
            .map_err(|error| error.to_string())
    }

    fn is_on_page(&self, part: usize, layout: &Layout) -> bool {
        let Some(name) = self.archive.part(part).map(|part| part.file_name()) else { return true };
        let names_it = |address: &String| {
            let path = address.split(['?', '#']).next().unwrap_or_default();
            percent_decode_str(path).decode_utf8_lossy() == name
        };
        name == self.shown
            || (self.shown == START_PAGE && part == self.archive.root().index())
            || layout.frames.iter().any(names_it)
    }
}

fn plan<W>(window: W, layout: &Layout, missing: Missing) -> Plan<W> {
    let Missing { texts: further_text, warnings, .. } = missing;
    Plan { window, is_landscape: layout.is_landscape, further_text, warnings }
}

/// A sheet stands for its whole workbook.
fn whole_of<'a>(sections: &[Section], file: &'a str) -> &'a str {
    let is_sheet = |one: &Section| one.kind == SectionKind::Sheet && one.file_name == file;
    let is_among_many = sections.len() > 1 && (file == START_PAGE || sections.iter().any(is_sheet));
    if is_among_many { ALL_SECTIONS } else { file }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "The pond lies east of the mill.";

    /// The file that is printed if the page's own look gives `own`, and whether a warning says so.
    fn printed(own: Result<(&str, bool), &str>) -> (String, bool) {
        let archive = Archive::from_bytes(format!("<html><p>{TEXT}")).unwrap();
        let lay_out = |file: &str| {
            let (on_paper, is_readable) = if is_reader(file) { (TEXT, true) } else { own? };
            let texts =
                Texts { on_paper: on_paper.into(), in_window: TEXT.into(), ..Texts::default() };
            Ok((file.to_owned(), Layout { texts, is_readable, ..Layout::default() }))
        };
        let plan =
            choose(&archive, Asker::Command { article: false }, &Progress::default(), lay_out)
                .unwrap();
        (plan.window, plan.warnings.contains(&WarningKind::LayoutReplaced.into()))
    }

    #[test]
    fn reader_takes_the_place_of_a_layout_that_loses_text_or_cannot_be_read_or_fails() {
        assert_eq!(printed(Ok((TEXT, true))), (START_PAGE.into(), false));
        for own in [Ok(("", true)), Ok((TEXT, false)), Err("it hangs")] {
            assert_eq!(printed(own), (CONTENT.into(), true), "{own:?}");
        }
    }
}
