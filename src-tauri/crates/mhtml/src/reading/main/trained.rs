//! Joins the weights to the features that they were trained on.

use std::sync::LazyLock;

use super::model::Model;
use super::{context, features};

const WEIGHTS: &[u8] = include_bytes!("model.bin");

// The program that trains new weights has to build with the old ones.
#[cfg(not(feature = "training"))]
const _: () = assert!(
    super::model::is_trained_on(WEIGHTS, context::LISTING),
    "the features have changed since model.bin was trained: run `make train`"
);

pub static TRAINED: LazyLock<Model> =
    LazyLock::new(|| read(WEIGHTS).expect("model.bin is damaged: run `make train`"));

/// `None` for weights that are damaged, or were trained on other features.
pub fn read(weights: &[u8]) -> Option<Model> {
    Model::read(weights, features::LISTING, context::LISTING)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::reading::main::{Byline, Whole, judging};
    use crate::reading::reader::read_with;
    use crate::reading::{Extent, Options, ReadHidden};
    use crate::{Archive, Progress};

    const PAGE: &str = "<html><title>The mill pond</title>\
        <nav><a href=/>Home</a> <a href=/shop>Shop</a></nav>\
        <main><article><h1>The mill pond</h1><p class=byline>By Ada Reed, 3 May 2021</p>\
        <p>The pond lies east of the mill, and a narrow race has fed it with water since 1820.</p>\
        <p>In <b>spring</b> the frogs come back, and the herons follow them within a week or two.</p>\
        <ul><li>Carp, 12 kg</li><li>Perch, 3 kg</li></ul></article>\
        <aside class=related><h2>Read next</h2><a href=/weir>The weir</a></aside></main>\
        <footer>© 2021 The Pond Trust. All rights reserved.</footer></html>";

    /// These hold every feature and both forests. Take the new numbers only after `make train`.
    #[test]
    fn a_known_page_gets_its_known_chances() {
        let archive = Archive::from_bytes(PAGE.as_bytes().to_vec()).unwrap();
        let (chances, widths) = (RefCell::new(Vec::new()), RefCell::new(Vec::new()));
        let choose = |whole: Whole, progress: &Progress| {
            whole.with_features(&TRAINED, |features| {
                let [first, second] = judging::chances(features, &TRAINED, progress)?;
                let mut row = Vec::new();
                features.add(0, &mut row);
                widths.borrow_mut().push(row.len());
                context::Context::new(features.facts, &first).add(0, &mut row);
                widths.borrow_mut().push(row.len());
                let thousandths = |chance: &f32| (chance * 1000.0).round() as u32;
                let pairs = first.iter().map(thousandths).zip(second.iter().map(thousandths));
                chances.borrow_mut().extend(pairs);
                Ok(())
            })?;
            whole.choose(progress)
        };
        let options = Options {
            extent: Extent::Article(Byline::Kept),
            hidden: ReadHidden::Nothing,
            has_pictures: false,
        };
        read_with(&archive.site, options, &choose, &Progress::default(), &mut |_| Ok(())).unwrap();
        assert_eq!(widths.take(), [features::LISTING.count, context::LISTING.count]);
        let (menu, title, byline) = ((12, 24), (198, 358), (185, 303));
        let (paragraphs, items) = ([(834, 847), (745, 822)], [(395, 592), (299, 414)]);
        let after_article = [(10, 30), (9, 15), (22, 42)];
        assert_eq!(
            chances.take(),
            [&[menu, title, byline][..], &paragraphs, &items, &after_article].concat()
        );
    }

    #[test]
    fn weights_for_other_features_are_refused() {
        assert!(read(WEIGHTS).is_some());
        let mut other = WEIGHTS.to_vec();
        other[0] ^= 1;
        assert!(read(&other).is_none());

        // A leaf is the last record, and its fifth byte names a feature.
        let mut unknown = WEIGHTS.to_vec();
        unknown[WEIGHTS.len() - 4] = context::LISTING.count as u8;
        assert!(read(&unknown).is_none());
        assert!(read(&WEIGHTS[..WEIGHTS.len() - 8]).is_none());
    }
}
