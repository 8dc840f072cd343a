//! One pass through the real app that runs on every system.

mod app;

use std::fs;
use std::path::Path;

use app::App;
use mhtml_tests::build::{archive, page, png};
use mhtml_tests::{Traps, assert_has, fixture, names_in, wait_for};

const MANY_PARTS: usize = 100_000;
const PICTURES: &str =
    "page.images.length > 0 && [...page.images].every((image) => image.naturalWidth > 0)";

#[test]
fn the_app_shows_finds_exports_contains_and_quits() {
    #[cfg(target_os = "linux")]
    mhtml_tests::desktop::on_desktop(|desktop| pass_through(&desktop.home));
    #[cfg(not(target_os = "linux"))]
    pass_through(tempfile::tempdir().unwrap().path());
}

fn pass_through(home: &Path) {
    for folder in ["tmp", "out", "pair"] {
        fs::create_dir_all(home.join(folder)).unwrap();
    }
    let mut app = App::launch(home, &fixture("sample.mhtml"));
    shows_and_finds(&mut app);
    exports(&mut app, &home.join("out"));
    app.open(&fixture("cases/wrapped/letter.zip"));
    app.wait("page.body.innerText.trim()", "Привет с берега моря");
    app.wait(PICTURES, true);
    contains(&mut app, Traps::set(home));
    quits_while_unpacking(&mut app, &home.join("pair"));
}

fn shows_and_finds(app: &mut App) {
    app.wait("page.querySelector('h1').innerText", "A morning at the tide pools");
    app.wait(PICTURES, true);
    app.perform("find");
    app.wait("$('#find-bar').hidden", false);
    app.eval(
        "Object.assign($('#find-text'), { value: 'hermit' }).dispatchEvent(new Event('input'))",
    );
    app.wait(
        "$('#find-count').textContent.startsWith('1 of ') || $('#find-count').textContent",
        true,
    );
}

fn exports(app: &mut App, out: &Path) {
    for (action, name) in [("export_folder", "sample"), ("export_pdf", "sample.pdf")] {
        app.perform(action);
        let ask = "__TAURI__.core.invoke('window_state').then((state) => { window.exported = state.export; })";
        app.wait(
            &format!("({ask}, exported.name + ' ' + Object.values(exported.phase))"),
            format!("{name} done"),
        );
    }
    assert_has(&fs::read_to_string(out.join("sample/index.html")).unwrap(), "src=\"shore.png\"");
    let pdf = fs::read(out.join("sample.pdf")).unwrap();
    // A blank page has neither.
    for piece in ["%PDF", "/Font", "/Image"] {
        assert!(String::from_utf8_lossy(&pdf).contains(piece), "{piece}");
    }
}

fn contains(app: &mut App, mut traps: Traps) {
    app.open(&traps.archive);
    app.wait(
        "page.readyState === 'complete' && page.querySelector('h1').textContent",
        "Still contained",
    );
    app.eval("page.querySelector('.outside').click()");
    app.wait("$('#link-dialog').open", true);
    // This is longer than the archive's `meta refresh`.
    Traps::outwait_refresh();
    let faults = format!(
        "(function count(view) {{
           const {{ document }} = view, names = (node) => /secret/.test(node.getAttribute('src'));
           return Number(document.documentElement.hasAttribute('{}'))
             + [...document.querySelectorAll('[src]')].filter(names).length
             + Array.from({{ length: view.length }}, (_, at) => count(view[at])).reduce((a, b) => a + b, 0);
         }})(window)",
        Traps::SCRIPT_MARK
    );
    assert_eq!((app.eval(&faults), traps.sprung()), (0.into(), (0, 0)));
}

fn quits_while_unpacking(app: &mut App, folder: &Path) {
    let pictures = (0..MANY_PARTS).map(|n| png(&format!("/{n}.png")));
    let parts: Vec<_> = [page("<p>Many <img src=/0.png><img src=/99999.png>")]
        .into_iter()
        .chain(pictures)
        .collect();
    fs::write(folder.join("2.mht"), archive(&parts)).unwrap();
    fs::write(folder.join("1.mht"), archive(&[page("<p>Few")])).unwrap();
    // A window that is there already takes the next archive at once, and a new one would be too late.
    app.open(&folder.join("1.mht"));
    app.wait("page.body.innerText", "Few");
    app.perform("next_archive");
    let written =
        |app: &App| app.folders().iter().map(|folder| names_in(folder).len()).max().unwrap_or(0);
    wait_for(true, || written(app) > 100);
    assert!(written(app) < MANY_PARTS, "the unpack was over too soon");
    assert!(app.quit());
    assert_eq!(app.folders(), Vec::<std::path::PathBuf>::new());
}
