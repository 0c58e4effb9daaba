//! What each release saved, beside the reports that it gave: `NAME.json` and `NAME.REPORT.out`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Home;

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().path())
}

#[test]
fn what_a_release_saved_gives_the_reports_that_it_gave() {
    let home = Home::new();
    let releases = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"));
    let mut compared = 0;
    for expected in releases.flat_map(|release| files_in(&release)) {
        let name = expected.file_name().unwrap().to_str().unwrap();
        let [series, report, "out"] = name.split('.').collect::<Vec<_>>()[..] else { continue };
        let saved = expected.with_file_name(format!("{series}.json"));
        let saved = saved.to_str().unwrap();
        let arguments = match report {
            "stats" => ["stats", saved, "--format", "json"],
            format => ["score", saved, "--format", format],
        };
        let given = home.run_exactly(b"", &arguments).ok();
        let expected = fs::read_to_string(&expected).unwrap();
        // The sheet is for people, so its boxes and line breaks may change.
        let words = |sheet: &str| sheet.replace([' ', '\n', '─', '┼', '┴', '(', ')', 'S'], "");
        match report {
            "sheet" => assert_eq!(words(&given), words(&expected), "{name}"),
            // Fields may be added, at the end.
            "stats" => {
                assert_eq!(given.lines().count(), expected.lines().count(), "{name}");
                for (given, expected) in given.lines().zip(expected.lines()) {
                    assert!(given.starts_with(expected.trim_end_matches('}')), "{name}: {given}");
                }
            }
            _ => assert_eq!(given, expected, "{name}"),
        }
        compared += 1;
    }
    assert!(compared >= 48, "only {compared} reports were found");
}
