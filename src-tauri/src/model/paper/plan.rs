//! Which page of an archive is printed, and in which layout. The page's own look comes first. If that
//! loses content or cannot be read, Reader's layout takes its place.

use std::collections::HashMap;

use mhtml::{Archive, ConvertOptions, Progress, Section, SectionKind, Warning, WarningKind};
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::check::{self, Missing, Scope, Texts};
use super::proof::Proof;
use crate::model::files::{ALL_SECTIONS, ARTICLE, CONTENT, CONTENT_FIRST, EVERYTHING, START_PAGE};

/// Who asks for the paper.
#[derive(Clone, Copy)]
pub enum Asker<'a> {
    /// A window prints the file that it shows.
    Window { file: &'a str },
    /// What the `mhtml` command makes must not depend on how the archive was last read.
    Command { article: bool },
}

/// How wide the window shows each picture in pixels, by its address.
pub type Widths = HashMap<String, f64>;

/// What the webview reports of a page that it has laid out for paper.
#[derive(Default, Deserialize)]
pub struct Layout {
    pub is_landscape: bool,
    #[serde(flatten)]
    pub texts: Texts,
    pub is_readable: bool,
    pub widths: Widths,
    /// The addresses of the page's frames, and of theirs.
    #[serde(skip)]
    pub frames: Vec<String>,
}

/// The webview's part of the work.
pub trait Press {
    type Window;

    /// The pictures of Reader's layout get the `widths` that they have in the page's own.
    fn lay_out(&self, file: &str, widths: &Widths) -> Result<(Self::Window, Layout), String>;

    /// `further_text` has found no place on the paper, and is first added as plain lines.
    fn prove(
        &self,
        window: &Self::Window,
        layout: &Layout,
        further_text: &[String],
    ) -> Result<Proof, String>;
}

/// The layout that is printed. `W` is the window that holds it.
pub struct Plan<W> {
    pub window: W,
    pub is_landscape: bool,
    pub proof: Proof,
    pub language: String,
    pub warnings: Vec<Warning>,
}

pub fn is_reader(file: &str) -> bool {
    [ARTICLE, CONTENT, CONTENT_FIRST, EVERYTHING].contains(&file)
}

pub fn choose<P: Press>(
    archive: &Archive,
    asker: Asker,
    progress: &Progress,
    press: &P,
) -> Result<Plan<P::Window>, String> {
    let subject = Subject::new(archive, asker, progress).map_err(|error| error.to_string())?;
    let mut widths = Widths::new();
    if is_reader(subject.file) {
        return subject.plan_of_reader(press, subject.file, &widths);
    }
    match subject.plan_of_page(press, &mut widths) {
        Ok(Some(plan)) => return Ok(plan),
        Err(reason) if progress.is_cancelled() => return Err(reason),
        _ => {}
    }
    let mut plan = subject.plan_of_reader(press, CONTENT_FIRST, &widths)?;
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
    fn plan_of_page<P: Press>(
        &self,
        press: &P,
        widths: &mut Widths,
    ) -> Result<Option<Plan<P::Window>>, String> {
        let (window, mut layout) = press.lay_out(self.file, widths)?;
        *widths = std::mem::take(&mut layout.widths);
        if !layout.is_readable {
            return Ok(None);
        }
        let scope_of =
            |part| if self.is_on_page(part, &layout) { Scope::Page } else { self.other_pages };
        let Some(missing) = self.missing(scope_of, &layout)?.filter(|missing| missing.is_little)
        else {
            return Ok(None);
        };
        let plan = proven(press, window, &layout, missing)?;
        Ok(plan.proof.flaws.is_empty().then_some(plan))
    }

    fn plan_of_reader<P: Press>(
        &self,
        press: &P,
        file: &str,
        widths: &Widths,
    ) -> Result<Plan<P::Window>, String> {
        let (window, layout) = press.lay_out(file, widths)?;
        let scope_of = |part| {
            if file == CONTENT_FIRST && part != self.archive.root().index() {
                Scope::OtherPage
            } else {
                Scope::Page
            }
        };
        let missing = self.missing(scope_of, &layout)?;
        // The main content is that of the root page, and knows nothing of the saved pages that this links to.
        if file == CONTENT_FIRST && missing.as_ref().is_none_or(|missing| !missing.is_little) {
            return self.plan_of_reader(press, CONTENT, widths);
        }
        let mut missing = missing.ok_or("its text does not fit on the paper in any layout")?;
        // Reader gives a title once, however often the page does.
        missing.texts.retain(|text| !layout.texts.on_paper.contains(text));
        let mut plan = proven(press, window, &layout, missing)?;
        if !plan.proof.flaws.is_empty() {
            plan.warnings.push(WarningKind::CutOnPaper.into());
        }
        Ok(plan)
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

fn proven<P: Press>(
    press: &P,
    window: P::Window,
    layout: &Layout,
    missing: Missing,
) -> Result<Plan<P::Window>, String> {
    let Missing { texts, language, warnings, .. } = missing;
    let proof = press.prove(&window, layout, &texts)?;
    Ok(Plan { window, is_landscape: layout.is_landscape, proof, language, warnings })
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
    use crate::model::paper::proof::Flaw;

    const TEXT: &str = "The pond lies east of the mill.";

    /// The text of the page's own look and whether it can be read, and the files whose proof has a flaw.
    struct Fake(Result<(&'static str, bool), &'static str>, &'static [&'static str]);

    impl Press for Fake {
        type Window = String;

        fn lay_out(&self, file: &str, _: &Widths) -> Result<(String, Layout), String> {
            let (on_paper, is_readable) = if is_reader(file) { (TEXT, true) } else { self.0? };
            let texts =
                Texts { on_paper: on_paper.into(), in_window: TEXT.into(), ..Texts::default() };
            Ok((file.to_owned(), Layout { texts, is_readable, ..Layout::default() }))
        }

        fn prove(&self, file: &String, _: &Layout, _: &[String]) -> Result<Proof, String> {
            let flaws =
                Vec::from_iter(self.1.contains(&file.as_str()).then_some((Flaw::Sliced, 0)));
            Ok(Proof { flaws, ..Proof::default() })
        }
    }

    fn printed(press: Fake) -> (String, Vec<WarningKind>) {
        let archive = Archive::from_bytes(format!("<html><p>{TEXT}")).unwrap();
        let plan =
            choose(&archive, Asker::Command { article: false }, &Progress::default(), &press)
                .unwrap();
        (plan.window, plan.warnings.iter().map(|warning| warning.kind).collect())
    }

    #[test]
    fn reader_takes_the_place_of_a_layout_that_loses_text_or_cannot_be_read_or_fails() {
        assert_eq!(printed(Fake(Ok((TEXT, true)), &[])), (START_PAGE.into(), vec![]));
        let flawed = Fake(Ok((TEXT, true)), &[START_PAGE]);
        for press in [
            Fake(Ok(("", true)), &[]),
            Fake(Ok((TEXT, false)), &[]),
            Fake(Err("it hangs"), &[]),
            flawed,
        ] {
            assert_eq!(printed(press), (CONTENT_FIRST.into(), vec![WarningKind::LayoutReplaced]));
        }
    }

    #[test]
    fn a_flaw_of_readers_own_layout_is_said() {
        let (_, warnings) = printed(Fake(Ok((TEXT, true)), &[START_PAGE, CONTENT_FIRST]));
        assert_eq!(warnings, [WarningKind::CutOnPaper, WarningKind::LayoutReplaced]);
    }
}
