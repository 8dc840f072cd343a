use std::fs;
use std::sync::mpsc;

use mhtml::{OpenOptions, Progress};
use mhtml_index::{Error, Step};

use crate::build::{archive, page};
use crate::shelf::{Shelf, found, ranked, update};

fn many(count: usize) -> Shelf {
    let shelf = Shelf::of(&[]);
    (0..count).for_each(|n| shelf.write(&format!("{n}.mht"), archive(&[page("crab")])));
    shelf
}

#[test]
fn the_index_is_private_and_outside_the_folder_and_can_be_forgotten() {
    let shelf = many(2);
    let (index, home) = (shelf.updated(), shelf.home());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&home.metadata().unwrap()) & 0o777, 0o700);
    index.forget(&Progress::default()).unwrap();
    assert!(!home.exists() && found(&index, "crab").is_empty());
    assert_eq!(shelf.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn whichever_of_its_files_is_damaged_it_is_built_again() {
    type Harm = fn(&mut Vec<u8>);
    let flip: Harm = |bytes| bytes.iter_mut().take(3).for_each(|byte| *byte ^= 0x55);
    let (shelf, cut): (_, Harm) = (many(2), |bytes| bytes.truncate(bytes.len() / 2));
    for ending in ["version", "meta.json", ".idx", ".pos", ".term", ".store", ".fast", ".fieldnorm"]
    {
        for harm in [Some(flip), Some(cut), None] {
            drop(shelf.updated());
            let mut paths = shelf.home().read_dir().unwrap().map(|entry| entry.unwrap().path());
            let path = paths.find(|path| path.to_string_lossy().ends_with(ending)).unwrap();
            let mut bytes = fs::read(&path).unwrap();
            fs::remove_file(&path).unwrap();
            if let Some(harm) = harm {
                harm(&mut bytes);
                fs::write(&path, bytes).unwrap();
            }
            let index = shelf.index();
            assert_eq!(update(&index, &OpenOptions::default()), 2, "{ending}");
            assert_eq!(found(&index, "crab"), "0.mht 1.mht", "{ending}");
        }
    }
}

#[test]
fn one_of_another_version_is_built_again() {
    let shelf = many(2);
    drop(shelf.updated());
    fs::write(shelf.home().join("version"), "2 9.9.9").unwrap();
    assert_eq!([(); 2].map(|()| update(&shelf.index(), &OpenOptions::default())), [2, 0]);
}

#[test]
fn work_that_was_cut_short_goes_on_where_it_stopped() {
    let (shelf, options) = (many(40), OpenOptions::default());
    let stop = |step: Step| {
        if matches!(step, Step::Read(_)) {
            options.progress.cancel();
        }
    };
    assert!(matches!(shelf.index().update(&options, &stop), Err(Error::Cancelled)));
    let index = shelf.index();
    assert!((1..40).contains(&update(&index, &OpenOptions::default())));
    assert_eq!(ranked(&index, "crab").len(), 40);
}

#[test]
fn a_second_program_waits_for_the_first_and_reads_nothing_twice() {
    let (shelf, (working, hear_working), (waiting, hear_waiting)) =
        (many(5), mpsc::channel(), mpsc::channel());
    let (first, second) = (shelf.index(), shelf.index());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let hold = |step: Step| {
                if matches!(step, Step::Read(_)) {
                    let _ = working.send(()).map(|()| hear_waiting.recv());
                }
            };
            first.update(&OpenOptions::default(), &hold).unwrap();
        });
        hear_working.recv().unwrap();
        drop(hear_working);
        let release = move |step: Step| match step {
            Step::Waiting => waiting.send(()).unwrap(),
            step => assert!(!matches!(step, Step::Read(_))),
        };
        second.update(&OpenOptions::default(), &release).unwrap();
    });
    assert_eq!(ranked(&second, "crab").len(), 5);
}

#[test]
fn an_open_index_answers_while_another_program_changes_it() {
    let shelf = many(3);
    let index = shelf.updated();
    (0..3).for_each(|n| shelf.write(&format!("{n}.mht"), archive(&[page("a newt")])));
    drop(shelf.updated());
    assert_eq!(ranked(&index, "crab").len(), 3);
    assert_eq!(update(&index, &OpenOptions::default()), 0);
    assert_eq!([ranked(&index, "crab").len(), ranked(&index, "newt").len()], [0, 3]);
}
