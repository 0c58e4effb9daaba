//! Ordinary weeks that are easy to get wrong.

use super::{home_with_league, new_league, sheet, table};
use crate::Home;
use crate::released::{home_of, standings_week_by_week};

const WEEK_1: &str = "2026-01-06";
const WEEK_2: &str = "2026-01-13";
const MATCH: &str = "1,Owls,Ana,160,142 1,Owls,Ben,150,150 2,Foxes,Cy,170,171 2,Foxes,Dev,120,130";
const OTHER_MATCH: &str =
    "3,Hares,Eve,141,142 3,Hares,Flo,181,182 4,Newts,Gus,131,132 4,Newts,Hal,191,199";
const IMPORT: &str = "import - --league Tue --new-substitutes";
const REPLACE: &str = "import - --league Tue --replace";

fn after_week_1(rows: &str) -> Home {
    let home = home_with_league();
    home.pipe(sheet(WEEK_1, rows), IMPORT).ok();
    home
}

/// Replaces the first week with `rows`, and checks that the standings match those of a folder that
/// only ever had the mended sheet. Returns what the import printed.
#[track_caller]
fn mend(home: &Home, rows: &str) -> String {
    let report = home.pipe(sheet(WEEK_1, rows), REPLACE).ok();
    assert_eq!(table(home, "--league Tue"), table(&after_week_1(rows), ""));
    report
}

#[test]
fn mending_a_league_game_leaves_that_days_practice_alone() {
    let home = home_with_league();
    home.pipe("6 January 2026\nAna: X X X X X X X X X X X X\n", "import -").ok();
    let practice = home.saved_files().pop_first().unwrap();
    home.pipe(sheet(WEEK_1, MATCH), IMPORT).ok();
    let report = mend(&home, &MATCH.replace("160", "166"));
    assert!(report.contains("2026-01-06 Tue: Owls v Foxes · Ana, game 1: 160 → 166"), "{report}");
    assert_eq!(home.saved_files()[&practice.0], practice.1);
}

#[test]
fn two_leagues_on_one_day_are_kept_apart() {
    let home = after_week_1(MATCH);
    new_league(&home, "Late");
    let early = table(&home, "--league Tue");
    home.pipe(sheet(WEEK_1, &MATCH.replace("142", "200")), "import - --league Late").ok();
    home.pipe(sheet(WEEK_1, &MATCH.replace("142", "201")), "import - --league Late --replace").ok();
    assert_eq!(table(&home, "--league Tue"), early);
    assert_eq!(table(&home, "--league Late")[1], "Owls 3-0 661/841");
}

#[test]
fn a_practice_score_that_equals_a_league_game_is_still_practice() {
    for practice in ["Ana: 160", "Ana: 100, 142, 110"] {
        for is_practice_first in [true, false] {
            let home = home_with_league();
            let mut files = [
                (format!("6 January 2026\n{practice}"), "import -"),
                (sheet(WEEK_1, MATCH), IMPORT),
            ];
            files.rotate_left(usize::from(!is_practice_first));
            for (file, command) in files {
                drop(home.pipe(file, command).ok());
            }
            assert_eq!(table(&home, ""), table(&after_week_1(MATCH), ""));
            assert!(
                home.history().contains(&practice.replace([':', ','], "")),
                "{:?}",
                home.history()
            );
        }
    }
}

#[test]
fn equal_games_in_separate_sheets_are_both_added() {
    for command in ["import -", IMPORT] {
        let home = home_with_league();
        for game in [2, 1] {
            home.pipe(
                format!("Date,Team,Bowler,Game,Score\n{WEEK_1},Owls,Ana,{game},160"),
                command,
            )
            .ok();
        }
        assert_eq!(home.history(), ["Ana 160 160"]);
    }
}

#[test]
fn two_teams_vacancies_are_not_one_bowler() {
    let rows = "1,Owls,Ana,160,142 1,Owls,Vacant,120,120 2,Foxes,Cy,170,171 2,Foxes,Vacant,120,120";
    let home = after_week_1(rows);
    let before = home.saved_files();
    mend(&home, rows);
    assert_eq!(home.saved_files(), before);
    assert_eq!(table(&home, ""), ["Foxes 1-2 581/801", "Owls 2-1 542/802"]);
}

#[test]
fn mended_lanes_change_the_opponents() {
    let rows = format!("{MATCH} {OTHER_MATCH}");
    let home = after_week_1(&rows);
    let report = mend(&home, &rows.replace("2,Foxes", "3,Foxes").replace("3,Hares", "2,Hares"));
    assert!(report.contains("Owls v Hares · new opponents"), "{report}");
    assert_eq!(home.history().len(), 2);

    let only_two_teams =
        "3,Hares,Eve,141,142 3,Hares,Flo,181,182 2,Foxes,Cy,170,171 2,Foxes,Dev,120,130";
    home.pipe(sheet(WEEK_1, only_two_teams), REPLACE).ok();
    assert_eq!(table(&home, ""), table(&after_week_1(&rows), ""));
}

#[test]
fn an_emptied_cell_takes_its_game_out() {
    let home = after_week_1(MATCH);
    assert!(
        mend(&home, &MATCH.replace("160,142", "160,"))
            .contains("Ana, game 2: 142 is not in the sheet")
    );

    let diary = |scores: &str| format!("Date,Name,G1,G2\n2026-02-01,Ines,{scores}\n,Jo,90,91");
    home.pipe(diary("100,110"), "import -").ok();
    home.pipe(diary("100,"), "import - --replace").ok();
    assert_eq!(home.history()[0], "Ines 100 · Jo 90 91");
}

#[test]
fn a_sheet_of_one_row_mends_that_row() {
    let home = after_week_1(MATCH);
    let run = home.pipe(sheet(WEEK_1, "1,Owls,Ana,166,"), REPLACE);
    assert!(run.err.contains("only some of Owls"), "{}", run.err);
    assert_eq!(table(&home, ""), table(&after_week_1(&MATCH.replace("160", "166")), ""));
}

#[test]
fn without_replace_a_league_game_that_differs_stands_and_a_note_says_so() {
    let home = after_week_1(MATCH);
    let before = home.saved_files();
    for (command, advice) in [
        (IMPORT, "Ana's game 1, use --replace"),
        ("import - --replace", "use --league and --replace"),
    ] {
        let run = home.pipe(sheet(WEEK_1, &MATCH.replace("160", "166")), command);
        assert!(run.err.contains("Owls v Foxes") && run.err.contains(advice), "{}", run.err);
        assert_eq!(home.saved_files(), before);
    }
}

#[test]
fn a_teams_second_match_of_a_day_is_another_match() {
    let home = after_week_1(MATCH);
    let first = home.saved_files().pop_first().unwrap();
    let second = "3,Owls,Ana,101,102 3,Owls,Ben,103,104 4,Hares,Eve,141,142 4,Hares,Flo,181,182";
    assert!(home.pipe(sheet(WEEK_1, second), IMPORT).err.contains("Owls have another match"));
    home.pipe(sheet(WEEK_1, &second.replace("101", "111")), REPLACE).ok();
    assert_eq!(home.saved_files()[&first.0], first.1);
    assert_eq!(table(&home, "")[2], "Owls 1-5 1022/1382");
}

#[test]
fn after_a_merge_of_names_a_bowler_is_still_taken_out() {
    let home = after_week_1(&MATCH.replace("Ana", "Anna").replace("Ben", "Sam"));
    home.pipe(sheet(WEEK_2, MATCH), IMPORT).ok();
    home.run("merge Anna Ana --yes").ok();
    home.pipe(sheet(WEEK_1, MATCH), REPLACE).ok();
    assert_eq!(table(&home, &format!("--through {WEEK_1}")), table(&after_week_1(MATCH), ""));
    home.run("merge --undo").ok();
    assert!(home.history()[1].starts_with("Anna 160 142 · Ben"), "{:?}", home.history());
}

#[test]
fn our_own_csv_does_not_freeze_a_nights_averages() {
    let week_2 = sheet(WEEK_2, &MATCH.replace("120,130", "blind,100"));
    let home = after_week_1(MATCH);
    home.pipe(&week_2, IMPORT).ok();
    let csv = home.run(&format!("{} --format csv", home.file(WEEK_2))).ok();
    home.pipe(csv.replace(",142,", ",143,"), REPLACE).ok();
    let mended = MATCH.replace("120,130", "180,190");
    home.pipe(sheet(WEEK_1, &mended), REPLACE).ok();

    let fresh = after_week_1(&mended);
    fresh.pipe(week_2.replace(",142", ",143"), IMPORT).ok();
    assert_eq!(table(&home, ""), table(&fresh, ""));
}

#[test]
fn a_blind_that_is_written_down_stands() {
    let home = after_week_1(&MATCH.replace("120,130", "b160,b160"));
    assert_eq!(table(&home, "")[0], "Foxes 1-2 661/781");

    // A blind scores the average less 10, so Dev's average of 125 also gives 115. Mending the first
    // week changes that average, but must not change the blinds that were written down.
    let home = after_week_1(MATCH);
    home.pipe(sheet(WEEK_2, &MATCH.replace("120,130", "b115,b115")), IMPORT).ok();
    home.pipe(sheet(WEEK_1, &MATCH.replace("120,130", "180,190")), REPLACE).ok();
    assert!(home.run("standings --bowler Dev").ok().contains("b115 b115"));
}

#[test]
fn a_substitute_for_two_teams_is_one_bowler() {
    let home = after_week_1(&MATCH.replace("Ben", "Sam"));
    let week_1 = table(&home, "");
    home.pipe(
        sheet(
            WEEK_2,
            &format!("{MATCH} {OTHER_MATCH}").replace("Ben", "Sam").replace("Eve", "Sam"),
        ),
        IMPORT,
    )
    .ok();
    let nights = home.run("standings --bowler Sam").ok();
    assert_eq!(nights.matches("  100       100").count(), 3, "{nights}");
    assert!(nights.contains("Hares"));
    assert_eq!(table(&home, &format!("--through {WEEK_1}")), week_1);
}

#[test]
fn a_bowler_called_vacanti_bowls() {
    let home = after_week_1(&MATCH.replace("Ben", "Vacanti"));
    assert_eq!(home.run("stats --bowler Vacanti --format json").json()[0]["games"], 2);
}

#[test]
fn a_damaged_night_is_named_by_an_import() {
    let home = after_week_1(MATCH);
    let file = home.file(WEEK_1);
    home.write(&file, "{\"format\":\"bowling-series\",");
    let run = home.pipe(sheet(WEEK_2, MATCH), IMPORT);
    assert!(
        run.err.contains(&format!("{} cannot be read, so a night", &file["data/".len()..])),
        "{}",
        run.err
    );
}

#[test]
fn the_sheets_of_an_earlier_releases_folder_change_nothing_until_one_is_mended() {
    let home = home_of("1.1.0");
    home.history();
    let before = home.saved_files();
    for options in ["", "--replace"] {
        home.run(&format!("import --league Tuesday week1.csv week2.csv week3.csv {options}")).ok();
        assert_eq!(home.saved_files(), before, "{options}");
    }
    // Release 1.1.0 saved both matches of the third week as one series. Mending a score splits that
    // series in two, which adds a file.
    home.pipe(home.read("week3.csv").replace("133", "134"), "import - --league Tuesday --replace")
        .ok();
    assert_eq!(home.saved_files().len(), before.len() + 1);
    home.run("import --league Tuesday --replace week3.csv").ok();
    assert_eq!(
        standings_week_by_week(&home),
        crate::released::comparable(&home, &home.read("weeks.json"))
    );
}

#[cfg(unix)]
mod with_a_card {
    use super::*;

    fn today() -> String {
        jiff::ZonedDateTime::now().date().to_string()
    }

    #[test]
    fn a_party_on_a_lane_keeps_its_unfinished_game() {
        let home = Home::new();
        home.open("desk")
            .wait_for("is free")
            .press("Ana Enter Enter x 7")
            .wait_for("took 7")
            .press("Ctrl-C")
            .finish();
        let party = home.saved_files().pop_first().unwrap();
        for options in ["", "--replace"] {
            home.pipe(format!("{}\nAna: 141, 152", today()), &format!("import - {options}")).ok();
        }
        assert_eq!(home.history(), ["Ana 24*", "Ana 141 152"]);
        assert_eq!(home.saved_files()[&party.0], party.1);
    }

    #[test]
    fn a_match_on_a_lane_is_not_mended_behind_the_desks_back() {
        let home = home_with_league();
        let mut desk = home.open("desk");
        desk.wait_for("is free").send("\x14").wait_for("bowls first").press("Enter Enter 7");
        desk.wait_for("took 7").press("Ctrl-C").finish();
        home.pipe(sheet(&today(), MATCH), REPLACE).fails(1, "Owls v Foxes is on a lane");
    }

    #[test]
    fn one_ball_on_an_abandoned_card_changes_no_figure() {
        let home = after_week_1(&MATCH.replace("Ben", "Sam"));
        let mut card = home.open(&format!("play --league Tue Hares Newts --date {WEEK_2}"));
        card.wait_for("Eve").press("b s Sam Enter 7").wait_for("Sam took 7").press("q").finish();
        let week_2 = sheet(WEEK_2, &format!("{} {OTHER_MATCH}", MATCH.replace("Ben", "Sam")));
        home.pipe(&week_2, IMPORT).ok();

        let clean = after_week_1(&MATCH.replace("Ben", "Sam"));
        clean.pipe(week_2, IMPORT).ok();
        assert_eq!(table(&home, ""), table(&clean, ""));
    }

    #[test]
    fn balls_are_kept_for_a_game_whose_score_is_unchanged() {
        let home = home_with_league();
        let mut card = home.open(&format!("play --league Tue Owls Foxes --date {WEEK_1}"));
        card.wait_for("Ana").send(&"9-".repeat(40)).wait_for("Points so far").press("q").finish();
        mend(&home, "1,Owls,Ana,90,142 1,Owls,Ben,91,150 2,Foxes,Cy,90,171 2,Foxes,Dev,90,130");
        let kinds: Vec<String> =
            home.saved_games()[..4].iter().map(|game| game["kind"].to_string()).collect();
        assert_eq!(kinds.join(" ").replace('"', ""), "bowled score-only bowled bowled");
    }

    #[test]
    fn a_damaged_night_is_named_on_the_card_and_on_the_sheet() {
        let home = after_week_1(MATCH);
        home.write("data/torn.json", "{");
        home.open("play --league Tue Owls Foxes").wait_for("torn.json cannot be read");
        home.open("standings --format screen").wait_for("torn.json cannot be read");
    }
}
