//! Checks that the program still reads what each release saved. `tests/released` holds each
//! release's series as `NAME.json`, beside the reports that it gave as `NAME.REPORT.out`.
//! `tests/folders` holds whole data folders, each with a league, a merge of names and a desk.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Home;

const WEEKS: [&str; 4] = ["2026-01-06", "2026-01-13", "2026-01-20", "2026-01-27"];

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().path())
}

/// Splits each line of a `sheet` report into cells, without spaces or horizontal rules. The sheet
/// is for people to read, so the widths of its boxes may change between releases.
fn cells_of(sheet: &str) -> Vec<Vec<String>> {
    let cells =
        |line: &str| line.split('│').map(|cell| cell.replace([' ', '─', '┼', '┴'], "")).collect();
    sheet.lines().map(cells).collect()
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
        match report {
            "sheet" => assert_eq!(cells_of(&given), cells_of(&expected), "{name}"),
            // A later release may add fields to the statistics, but only at the end of a line.
            "stats" => {
                assert_eq!(given.lines().count(), expected.lines().count(), "{name}");
                for (given, expected) in given.lines().zip(expected.lines()) {
                    assert!(given.starts_with(expected.trim_end_matches('}')), "{name}: {given}");
                }
            }
            // Release 1.1.0 wrote an apostrophe before a lane's number, which spreadsheets showed.
            // The apostrophe is no longer expected.
            "csv" => {
                let mended = (1..=9).fold(expected, |csv, lane| {
                    csv.replace(&format!(",'{lane},"), &format!(",{lane},"))
                });
                assert_eq!(given, mended, "{name}");
            }
            _ => assert_eq!(given, expected, "{name}"),
        }
        compared += 1;
    }
    assert!(compared >= 66, "only {compared} reports were found");
}

/// Sets up a home with a copy of the data folder that a release saved. Beside the folder are the
/// reports that the release gave for it, and any score sheets that were kept with it.
pub fn home_of(release: &str) -> Home {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for path in files_in(from) {
            let target = to.join(path.file_name().unwrap());
            if path.is_dir() {
                copy(&path, &target);
            } else {
                fs::copy(&path, &target).unwrap();
            }
        }
    }
    let home = Home::new();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/folders").join(release),
        &home.path(""),
    );
    home
}

/// Each week's standings, as [`comparable`] gives them.
pub fn standings_week_by_week(home: &Home) -> String {
    let weeks =
        WEEKS.map(|date| home.run(&format!("standings --format json --through {date}")).ok());
    comparable(home, &weeks.concat())
}

/// Reduces standings in JSON to the figures that must never change between releases. Points and
/// ranks are left out for the folder of 1.1.0, which is the one with no team called Hawks. Blinds
/// won individual match points in that release, which they no longer can.
pub fn comparable(home: &Home, standings: &str) -> String {
    let had_blinds_win = std::fs::read_to_string(home.path("standings.txt"))
        .is_ok_and(|sheet| !sheet.contains("Hawks"));
    let fields = ["team", "games", "pins", "with_handicap", "rank", "points_won", "points_lost"];
    let figures = |line: &str| {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        fields[..if had_blinds_win { 4 } else { 7 }]
            .iter()
            .map(|field| format!("{} ", line[field]))
            .collect()
    };
    let mut lines: Vec<String> = standings.lines().map(figures).collect();
    lines.sort();
    lines.join("\n")
}

fn assert_gives_the_answers_that_it_gave(home: &Home) {
    assert_eq!(standings_week_by_week(home), comparable(home, &home.read("weeks.json")));
    let heading = |sheet: String| sheet.lines().next().map(str::to_owned);
    assert_eq!(heading(home.run("standings").ok()), heading(home.read("standings.txt")));
    let stats = home.run("stats --format json").ok();
    assert_eq!(stats.lines().count(), home.read("stats.json").lines().count());
    for (given, expected) in stats.lines().zip(home.read("stats.json").lines()) {
        assert!(given.starts_with(expected.trim_end_matches('}')), "{given}");
    }
    #[cfg(unix)]
    home.open("desk").wait_for("Lane 1: Mo · frame 2 · ball 2");
}

#[test]
fn the_folder_of_1_1_0_opens_whole() {
    assert_gives_the_answers_that_it_gave(&home_of("1.1.0"));
}

/// This folder also has a schedule, a make-up, a forfeit, a renamed team and a replaced bowler.
#[test]
fn the_folder_of_1_2_0_opens_whole() {
    let home = home_of("1.2.0");
    assert_gives_the_answers_that_it_gave(&home);
    assert!(home.run("history --tag zen").ok().contains("Ana"));
    #[cfg(unix)]
    home.open("desk").wait_for("out of order");
}

/// This folder also has a tournament with a settled tie, and an unfinished Baker match.
#[test]
fn the_folder_of_2_0_0_opens_whole() {
    let home = home_of("2.0.0");
    assert_gives_the_answers_that_it_gave(&home);
    assert_eq!(
        home.run("standings --tournament Open --format json").ok(),
        home.read("tournament.json")
    );
    assert!(home.run("history").ok().contains("Wrens"));
}

#[test]
fn an_upgraded_folder_is_all_in_the_newest_format_and_keeps_what_it_was() {
    let home = home_of("1.2.0");
    let originals = home.saved_files();
    let history = home.history();
    for (name, bytes) in home.saved_files() {
        let text = String::from_utf8(bytes).unwrap();
        let is_derived = name.contains(".tuesday.") && text.contains("handicap_rules");
        assert!(
            text.contains("\"version\":4") && !originals.contains_key(&name) && !is_derived,
            "{name}"
        );
    }
    assert!(home.path(&format!("data/{}", home.read("data/latest"))).is_file());

    // No series may be doubled by restoring the backup that the upgrade made, or by putting the old
    // files back.
    home.run("restore data/before-version-4.zip").ok();
    for (name, bytes) in &originals {
        home.write(&format!("data/{name}"), bytes);
    }
    assert_eq!(home.history(), history);
}

#[test]
fn the_last_import_of_an_earlier_release_can_still_be_undone() {
    let home = home_of("1.2.0");
    let count = home.history().len();
    assert!(home.run("import --undo").ok().contains("took out 2026-01-20 Tuesday, week 3"));
    assert_eq!(home.history().len(), count - 1);
}

#[test]
fn a_match_whose_league_is_gone_keeps_the_handicaps_that_it_had() {
    let home = home_of("1.2.0");
    fs::remove_file(home.path("data/leagues/tuesday.toml")).unwrap();
    let report = || home.run(&format!("{} --format json", home.file("2026-01-13"))).json();
    let before = report();
    home.history();
    assert!(before[0]["handicap"] != 0 && home.path("data/version").exists());
    assert_eq!(report(), before);
}
