//! Tests of `bowling backup` and `bowling restore`.

use std::fs;
use std::io::{Cursor, Write};

use crate::Home;
use crate::records::{home_with_league, sheet, table};
use crate::released::{home_of, standings_week_by_week};

const IMPORT: &str = "import - --league Tue";
const REPLACE: &str = "import - --league Tue --replace";
const WEEK_1: &str = "2026-01-06";
const MATCH: &str = "1,Owls,Ana,160,142 1,Owls,Ben,150,150 2,Foxes,Cy,170,171 2,Foxes,Dev,120,130";
const OTHER_MATCH: &str =
    "3,Hares,Eve,141,142 3,Hares,Flo,181,182 4,Newts,Gus,131,132 4,Newts,Hal,191,199";

fn with_match(rows: &str) -> Home {
    let home = home_with_league();
    home.pipe(sheet(WEEK_1, rows), IMPORT).ok();
    home
}

fn send(from: &Home, to: &Home) {
    from.run("backup sent.zip").ok();
    fs::copy(from.path("sent.zip"), to.path("got.zip")).unwrap();
}

/// Restores a backup of one folder into another, and checks that restoring it again changes
/// nothing. Returns what the first restore printed.
#[track_caller]
fn swap(from: &Home, to: &Home) -> String {
    send(from, to);
    let (said, after) = (to.run("restore got.zip").ok(), to.all_files());
    to.run("restore got.zip").ok();
    assert!(to.all_files() == after, "{said}");
    said
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_empty_folder_gets_the_same_answers_and_can_be_emptied_again() {
    let (old, new) = (home_of("1.2.0"), Home::new());
    send(&old, &new);
    assert!(new.run("restore got.zip --dry-run").ok().contains("would add 9 series and 1 league"));
    assert!(!new.path("data").exists());
    swap(&old, &new);
    assert_eq!(
        standings_week_by_week(&new),
        crate::released::comparable(&old, &old.read("weeks.json"))
    );
    assert_eq!(new.history(), old.history());
    for command in
        ["stats --format json", "merge", "schedule", "day --date 2026-12-26 --format csv"]
    {
        assert_eq!(new.run(command), old.run(command), "{command}");
    }
    new.run("restore --undo").ok();
    assert_eq!((new.history().len(), new.run("league").ok()), (0, String::new()));
}

#[test]
fn two_computers_swap_their_matches_of_one_date_both_ways() {
    let (desk, laptop) = (with_match(MATCH), with_match(OTHER_MATCH));
    assert!(desk.saved_files().keys().ne(laptop.saved_files().keys()));
    laptop.pipe("7 January 2026\nAna: 99\nAnna: 98", "import -").ok();
    let said = swap(&laptop, &desk);
    assert!(
        said.contains("joined the league Tue") && said.contains("under one name: Ana"),
        "{said}"
    );
    swap(&desk, &laptop);
    let both = table(&with_match(&format!("{MATCH} {OTHER_MATCH}")), "");
    assert_eq!([table(&desk, ""), table(&laptop, "")], [both.clone(), both]);
    assert_eq!(desk.history(), laptop.history());
}

#[test]
fn a_match_that_each_side_keyed_for_itself_is_joined() {
    let (desk, laptop) = (with_match(MATCH), with_match(MATCH));
    assert!(swap(&laptop, &desk).contains("joined 2026-01-06 Tue: Owls v Foxes"));
    assert_eq!(desk.history().len(), 1);

    let first_game_only = home_with_league();
    first_game_only
        .pipe(sheet(WEEK_1, "1,Owls,Ana,160, 2,Foxes,Cy,170,"), &format!("{IMPORT} --any-games"))
        .ok();
    swap(&laptop, &first_game_only);
    assert_eq!(first_game_only.history(), laptop.history());
}

#[test]
fn a_change_on_one_side_only_is_taken_and_never_undone_by_an_older_backup() {
    let (desk, laptop) = (with_match(MATCH), Home::new());
    swap(&desk, &laptop);
    laptop.pipe(sheet(WEEK_1, &MATCH.replace("160", "166")), REPLACE).ok();
    laptop.run("league rename-team Owls Hawks").ok();
    laptop.run("merge Ben Benny --yes").ok();
    assert!(swap(&desk, &laptop).contains("has changed here since"));
    assert!(swap(&laptop, &desk).contains("updated the league Tue"));
    for home in [&desk, &laptop] {
        assert!(home.history()[0].starts_with("Ana 166 142 · Benny"), "{:?}", home.history());
        assert!(table(home, "")[1].starts_with("Hawks"));
    }
}

#[test]
fn where_both_sides_changed_ours_counts_and_theirs_is_kept_and_can_be_taken() {
    for laptop in [Home::new(), with_match(MATCH)] {
        let desk = with_match(MATCH);
        swap(&desk, &laptop);
        for (home, score, team) in [(&desk, "161", "Hawks"), (&laptop, "162", "Eagles")] {
            home.pipe(sheet(WEEK_1, &MATCH.replace("160", score)), REPLACE).ok();
            home.run(&format!("league rename-team Owls {team}")).ok();
        }
        let said = swap(&laptop, &desk);
        assert_eq!(said.matches("both sides changed").count(), 2, "{said}");
        assert!(
            desk.history().concat().starts_with("Ana 161")
                && table(&desk, "")[1].starts_with("Hawks")
        );
        assert!(desk.read("data/other-copies/tue.toml").contains("Eagles"));

        let before = desk.saved_files();
        let asked = said
            .split("--take")
            .skip(1)
            .map(|rest| format!(" --take {}", rest.split('"').nth(1).unwrap()));
        desk.run(&format!("restore got.zip{}", asked.collect::<String>())).ok();
        assert_eq!((desk.history(), table(&desk, "")), (laptop.history(), table(&laptop, "")));
        desk.run("import --undo").ok();
        assert_eq!(desk.saved_files(), before);
    }
}

#[test]
fn a_lost_or_damaged_file_comes_back() {
    let home = with_match(&format!("{MATCH} {OTHER_MATCH}"));
    let (history, standings) = (home.history(), table(&home, ""));
    home.run("backup all.zip").ok();
    fs::remove_file(home.path(&home.file(WEEK_1))).unwrap();
    home.write(&home.file(WEEK_1), "{");
    home.write("data/leagues/tue.toml", "name = ");
    home.run("restore all.zip").ok();
    assert_eq!((home.history(), table(&home, "")), (history, standings));
    assert_eq!(home.read("data/other-copies/tue.toml"), "name = ");
}

#[test]
fn a_damaged_archive_or_one_that_leads_outside_changes_nothing() {
    let home = with_match(MATCH);
    with_match(OTHER_MATCH).run(&format!("backup {}", home.path("good.zip").display())).ok();
    let (good, before, series) =
        (fs::read(home.path("good.zip")).unwrap(), home.all_files(), home.read("series-v4.json"));
    let mut flipped = good.clone();
    flipped[150] ^= 0xff;
    let archives = [
        (good[..good.len() / 2].to_vec(), "damaged"),
        (flipped, "damaged"),
        (zip_of(&[("a.json", &series), ("../escaped.json", &series)]), "leads outside"),
        (
            zip_of(&[("a.json", &series), ("leagues\\..\\..\\escaped.json", &series)]),
            "leads outside",
        ),
        (
            zip_of(&[("a.json", &series), (home.path("escaped.json").to_str().unwrap(), &series)]),
            "leads outside",
        ),
        (zip_of(&[("a.json", &series), ("version", "5")]), "newer"),
        (zip_of(&[("notes.txt", "")]), "not a backup"),
    ];
    for (archive, why) in archives {
        home.write("bad.zip", archive);
        home.run("restore bad.zip").fails(1, why);
        assert!(home.all_files() == before && !home.path("escaped.json").exists(), "{why}");
    }
    home.run("backup roster.csv").fails(1, "not overwritten");
}

#[cfg(unix)]
#[test]
fn a_backup_of_a_running_desk_brings_its_parties_to_a_new_computer() {
    let (old, new) = (Home::new(), Home::new());
    let mut desk = old.open("desk --lanes 1-2");
    desk.wait_for("is free").press("Ana Enter Enter x 7").wait_for("took 7");
    swap(&old, &new);
    new.open("desk").wait_for("Lane 1: Ana · frame 2 · ball 2");
}
