//! Tells which controls open which panels, and which of them are the tabs of one strip.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::survey::{SeenControl, SeenPanel, Survey};
use super::types::{Fold, Folds, Saved};
use crate::markup::TagRange;

/// A class that more panels have than this names no one fold.
const MOST_OF_NAME: usize = 64;

/// For each control, its panels by their places in the survey.
type PanelsOfControls = Vec<Vec<usize>>;

pub fn link(
    Survey { panels, controls, notices, offers, ids_with_content, found, .. }: Survey,
) -> Folds {
    let mut panels_of = by_name(&panels, &controls);
    let mut strips = BTreeMap::<_, Vec<_>>::new();
    for (at, control) in controls.iter().enumerate() {
        if let Some(strip) = control.strip {
            strips.entry(strip).or_default().push(at);
        }
    }
    let mut unsaved = take_shared(&strips, &controls, &mut panels_of);
    pair_in_order(&strips, &panels, &controls, &mut panels_of);
    for (control, linked) in controls.iter().zip(&mut panels_of) {
        let is_lost = |name: &str| !name.starts_with('.') && !ids_with_content.contains(name);
        let is_empty = linked.iter().all(|at| !panels[*at].panel.has_content);
        let names_lost =
            !control.targets.is_empty() && control.targets.iter().all(|it| is_lost(it));
        if control.says_open == Some(false) && is_empty && (names_lost || !linked.is_empty()) {
            if !control.is_link {
                unsaved.push(control.tag);
            }
            linked.clear();
        }
    }
    let mut all = gather(&panels, &controls, &panels_of);
    settle_strips(&mut all);
    all.retain(|fold| {
        if fold.is_open() {
            !fold.controls.is_empty()
        } else {
            fold.panels.iter().any(|panel| panel.has_content)
        }
    });
    add_notices(notices, &mut all, &mut unsaved);
    unsaved.extend(without_panel(offers, &all, &found));
    let used: HashSet<_> = all.iter().flat_map(|fold| &fold.controls).collect();
    let hyperlinks = controls.iter().filter(|it| it.is_link && used.contains(&it.tag));
    Folds { hyperlinks: hyperlinks.map(|it| it.tag).collect(), all, unsaved, ..found }
}

/// An element belongs to one fold at most, so a notice gets only what no other fold has. The outer of two comes first.
fn add_notices(notices: Vec<Fold>, all: &mut Vec<Fold>, unsaved: &mut Vec<TagRange>) {
    let tags = |fold: &Fold| {
        fold.panels.iter().map(|panel| panel.tag).chain(fold.controls.clone()).collect::<Vec<_>>()
    };
    let mut taken: HashSet<_> = all.iter().flat_map(tags).collect();
    for mut notice in notices {
        if notice.panels.iter().any(|panel| taken.contains(&panel.tag)) {
            continue;
        }
        notice.controls.retain(|control| taken.insert(*control));
        if !notice.controls.is_empty() {
            all.push(notice);
        }
    }
    unsaved.retain(|control| !taken.contains(control));
}

/// The offers that are not the control of a fold, and neither hold one nor lie in one.
fn without_panel(mut offers: Vec<TagRange>, all: &[Fold], found: &Folds) -> Vec<TagRange> {
    let end_of = |tag: &TagRange| found.ends.get(tag).and_then(|end| end.at).unwrap_or(tag.end);
    let controls: BTreeMap<_, _> =
        all.iter().flat_map(|fold| &fold.controls).map(|tag| (tag.start, end_of(tag))).collect();
    offers.retain(|offer| {
        controls.range(..end_of(offer)).next_back().is_none_or(|(_, end)| *end <= offer.start)
    });
    offers
}

fn by_name(panels: &[SeenPanel], controls: &[SeenControl]) -> PanelsOfControls {
    let (mut named, mut labelled) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
    for (at, panel) in panels.iter().enumerate() {
        for name in &panel.names {
            named.entry((panel.shadow_root, name)).or_default().push(at);
        }
        labelled.extend(panel.labelled_by.as_ref().map(|label| ((panel.shadow_root, label), at)));
    }
    let named_by = |control: &SeenControl| {
        let found =
            control.targets.iter().filter_map(|name| named.get(&(control.shadow_root, name)));
        let mut found: Vec<_> =
            found.filter(|all| all.len() <= MOST_OF_NAME).flatten().copied().collect();
        if found.is_empty()
            && let Some(id) = &control.id
        {
            found.extend(labelled.get(&(control.shadow_root, id)));
        }
        found
    };
    controls.iter().map(named_by).collect()
}

/// Where all tabs of a strip name one panel, a script fills it, and it has only what the chosen one
/// shows. Returns the others.
fn take_shared(
    strips: &BTreeMap<TagRange, Vec<usize>>,
    controls: &[SeenControl],
    panels_of: &mut PanelsOfControls,
) -> Vec<TagRange> {
    let mut unsaved = Vec::new();
    for tabs in strips.values().filter(|tabs| tabs.len() > 1) {
        if !panels_of[tabs[0]].is_empty()
            && tabs.iter().all(|tab| panels_of[*tab] == panels_of[tabs[0]])
        {
            tabs.iter().for_each(|tab| panels_of[*tab].clear());
            let others = tabs.iter().map(|tab| &controls[*tab]);
            let others = others.filter(|tab| tab.says_open == Some(false) && !tab.is_link);
            unsaved.extend(others.map(|tab| tab.tag));
        }
    }
    unsaved
}

/// Tabs that name nothing get the nearest deck that has as many panels.
fn pair_in_order(
    strips: &BTreeMap<TagRange, Vec<usize>>,
    panels: &[SeenPanel],
    controls: &[SeenControl],
    panels_of: &mut PanelsOfControls,
) {
    let taken: HashSet<_> = panels_of.iter().flatten().copied().collect();
    let mut decks = BTreeMap::<_, Vec<_>>::new();
    for (at, panel) in panels.iter().enumerate().filter(|(at, _)| !taken.contains(at)) {
        if let Some(deck) = panel.deck {
            decks.entry(deck).or_default().push(at);
        }
    }
    let mut decks: BTreeMap<_, _> =
        decks.into_values().map(|it| (panels[it[0]].panel.tag, it)).collect();
    for (strip, tabs) in strips {
        let is_free = |tab: &usize| panels_of[*tab].is_empty() && controls[*tab].targets.is_empty();
        let near = [decks.range(strip..).next(), decks.range(..strip).next_back()];
        let fits = |deck: &[usize]| {
            deck.len() == tabs.len() && panels[deck[0]].shadow_root == controls[tabs[0]].shadow_root
        };
        let found =
            near.into_iter().flatten().find(|(_, deck)| fits(deck)).map(|(first, _)| *first);
        let deck = match found {
            Some(first) if tabs.iter().all(is_free) => decks.remove(&first),
            _ => None,
        };
        for (tab, panel) in tabs.iter().zip(deck.into_iter().flatten()) {
            panels_of[*tab].push(panel);
        }
    }
}

/// Makes one fold of all panels that a control opens, and one of each other panel.
fn gather(
    panels: &[SeenPanel],
    controls: &[SeenControl],
    panels_of: &PanelsOfControls,
) -> Vec<Fold> {
    let (mut folds, mut fold_of) = (Vec::<Fold>::new(), vec![None; panels.len()]);
    let mut join = |folds: &mut Vec<Fold>, linked: &[usize], known: Option<usize>| {
        let number = known.or(linked.iter().find_map(|at| fold_of[*at])).unwrap_or(folds.len());
        if number == folds.len() {
            let shadow_root = panels[linked[0]].shadow_root;
            folds.push(Fold { panels: Vec::new(), controls: Vec::new(), strip: None, shadow_root });
        }
        for at in linked {
            if fold_of[*at].is_none() {
                fold_of[*at] = Some(number);
                folds[number].panels.push(panels[*at].panel.clone());
            }
        }
        fold_of[linked[0]].unwrap_or(number)
    };
    let mut opened = HashMap::new();
    for (control, linked) in controls.iter().zip(panels_of).filter(|(_, linked)| !linked.is_empty())
    {
        let is_open = linked.iter().all(|at| panels[*at].panel.saved == Saved::Open);
        // Buttons that page through a list or play a film name it too.
        if is_open && control.strip.is_none() && control.says_open.is_none() {
            continue;
        }
        let number = join(&mut folds, linked, None);
        let fold = &mut folds[number];
        fold.controls.push(control.tag);
        fold.strip = fold.strip.or(control.strip.map(|strip| strip.start as usize));
        opened.insert(control.tag, number);
        // A style that we do not read, such as a row of no height, may be what closes it.
        if !is_open || (control.says_open == Some(false) && control.strip.is_none()) {
            let open = fold.panels.iter_mut().rev().take(linked.len());
            open.filter(|it| it.saved == Saved::Open).for_each(|it| it.saved = Saved::Closed);
        }
    }
    for (at, panel) in panels.iter().enumerate().filter(|(_, it)| it.panel.saved != Saved::Open) {
        let known = panel.neighbour.and_then(|control| opened.get(&control)).copied();
        let number = join(&mut folds, &[at], known);
        if let Some(control) = panel.neighbour
            && folds[number].controls.is_empty()
        {
            folds[number].controls.push(control);
            opened.insert(control, number);
        }
    }
    folds
}

/// Tabs take turns only if one of them shows at most. Links to parts that all show are left alone.
fn settle_strips(folds: &mut [Fold]) {
    let mut counts = HashMap::<_, [usize; 2]>::new();
    for fold in folds.iter() {
        counts.entry(fold.strip).or_default()[usize::from(fold.is_open())] += 1;
    }
    for fold in folds.iter_mut().filter(|fold| fold.strip.is_some()) {
        let [closed, open] = counts[&fold.strip];
        if open > 1 || closed == 0 {
            fold.strip = None;
            if fold.is_open() {
                fold.controls.clear();
            }
        }
    }
}
