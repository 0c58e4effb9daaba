//! Properties that must hold for any season, checked by running random seasons through the real
//! import and standings.

use super::random_season::{GAMES, Season, Side, WEEKS, date};
use super::table;
use crate::Home;

const IMPORT: &str = "import - --league L";
const REPLACE: &str = "import - --league L --replace";

/// Calls `check` with each of eight random seasons and its seed. Set the environment variable
/// `SEASONS` to check a different number.
pub fn for_each_season(check: impl Fn(Season, u64)) {
    let seasons = std::env::var("SEASONS").ok().and_then(|seasons| seasons.parse().ok());
    for seed in 0..seasons.unwrap_or(8) {
        check(Season::new(seed), seed);
    }
}

pub fn home_with(season: &Season, sides: &[Side]) -> Home {
    let home = season.home();
    home.pipe(season.sheet(sides), IMPORT).ok();
    home
}

/// Returns league L's standings after each week, and the table of bowlers from its latest standings
/// sheet.
fn figures(home: &Home) -> (Vec<Vec<String>>, String) {
    let weeks = (0..WEEKS).map(|week| table(home, &format!("--league L --through {}", date(week))));
    let sheet = home.run("standings --league L").ok();
    let bowlers = sheet.split("\n\n").find(|table| table.starts_with("Bowlers")).unwrap();
    (weeks.collect(), bowlers.to_owned())
}

pub fn sides_of(season: &Season, week: usize) -> Vec<Side> {
    season.sides.iter().filter(|side| side.week == week).cloned().collect()
}

#[test]
fn an_import_changes_only_its_own_occasion() {
    for_each_season(|mut season, seed| {
        let home = season.home();
        home.pipe(format!("{}\nB0-0: 150, 155\n{}\nB1-0: 160", date(0), date(1)), "import -").ok();
        home.pipe(season.sheet(&season.sides), "import - --league M").ok();
        let (first_match, others): (Vec<Side>, Vec<Side>) =
            season.sides.iter().cloned().partition(|side| side.week == 0 && side.lane <= 2);
        home.pipe(season.sheet(&others), IMPORT).ok();
        let before = home.saved_files();

        home.pipe(season.sheet(&first_match), IMPORT).ok();
        let mended: Vec<Side> = first_match.iter().map(|side| season.with_new_rows(side)).collect();
        home.pipe(season.sheet(&mended), REPLACE).ok();
        home.pipe(format!("{}\nB0-0: 155, 160, 150", date(2)), "import - --replace").ok();
        let after = home.saved_files();
        assert_eq!(after.len(), before.len() + 2, "season {seed}");
        assert!(before.iter().all(|(name, bytes)| after[name] == *bytes), "season {seed}");
    });
}

#[test]
fn a_sheet_that_was_imported_as_open_play_joins_the_league_whole() {
    for_each_season(|season, seed| {
        // Open play has no league average to work a blind's score out from, so the sheet must state
        // the score.
        let sheet = season.sheet(&season.sides).replace("blind", "b141");
        let sheet: Vec<&str> = sheet.lines().filter(|row| !row.contains("Sam")).collect();
        let (joined, direct) = (season.home(), season.home());
        joined.pipe(sheet.join("\n"), "import -").ok();
        for home in [&joined, &direct] {
            home.pipe(sheet.join("\n"), IMPORT).ok();
        }
        assert_eq!(figures(&joined), figures(&direct), "season {seed}");
        assert_eq!(joined.history().len(), direct.history().len(), "season {seed}");
    });
}

#[test]
fn after_a_mended_sheet_all_is_as_if_it_had_been_right_and_undo_goes_back() {
    for_each_season(|mut season, seed| {
        let home = home_with(&season, &season.sides);
        for round in 0..3 {
            let (before, week) = (home.saved_files(), season.random.usize(..WEEKS));
            let old = sides_of(&season, week);
            let mended = match round {
                0 => season.night(week),
                1 => old.iter().map(|side| season.with_new_rows(side)).collect(),
                _ => old[..2].iter().map(|side| season.with_new_rows(side)).collect(),
            };
            season
                .sides
                .retain(|side| side.week != week || mended.iter().all(|new| new.team != side.team));
            season.sides.extend(mended.clone());
            home.pipe(season.sheet(&mended), REPLACE).ok();
            home.run("import --undo").ok();
            assert_eq!(home.saved_files(), before, "season {seed}");
            home.pipe(season.sheet(&mended), REPLACE).ok();
            assert_eq!(
                figures(&home),
                figures(&home_with(&season, &season.sides)),
                "season {seed}, round {round}"
            );
        }
    });
}

#[test]
fn a_sheet_again_or_our_own_csv_of_it_changes_nothing() {
    for_each_season(|season, seed| {
        let home = home_with(&season, &season.sides);
        let before = home.saved_files();
        let files: Vec<String> = before.keys().map(|name| format!("data/{name}")).collect();
        let csv = home.run(&format!("{} --format csv", files.join(" "))).ok();
        let sheet = season.sheet(&season.sides);
        let imports = [
            (&sheet, IMPORT),
            (&sheet, REPLACE),
            (&csv, IMPORT),
            (&csv, REPLACE),
            (&csv, "import - --replace"),
        ];
        for (file, command) in imports {
            let report = home.pipe(file, command).ok();
            assert!(home.saved_files() == before, "season {seed}, {command}: {report}");
        }
        home.run(&format!("import --replace {}", files.join(" "))).ok();
        home.run(&format!("import --league L --replace {}", files.join(" "))).ok();
        assert!(home.saved_files() == before, "season {seed}");
    });
}

#[test]
fn sheets_of_different_games_come_in_any_order() {
    for_each_season(|mut season, seed| {
        let mut sheets = Vec::new();
        for (week, game) in (0..WEEKS).flat_map(|week| (0..GAMES).map(move |game| (week, game))) {
            let (odd, even): (Vec<Side>, Vec<Side>) =
                sides_of(&season, week).into_iter().partition(|side| side.lane % 2 == 1);
            sheets.extend([odd, even].map(|sides| season.sheet_of_games(&sides, game..game + 1)));
        }
        season.random.shuffle(&mut sheets);
        let home = season.home();
        for sheet in &sheets {
            drop(home.pipe(sheet, &format!("{IMPORT} --any-games")).ok());
        }
        let whole = home_with(&season, &season.sides);
        assert_eq!(figures(&home), figures(&whole), "season {seed}");
        assert_eq!(home.history().len(), whole.history().len(), "season {seed}");
        assert_eq!(table(&home, "--league L"), {
            home.write("all.csv", season.sheet(&season.sides));
            table(&home, "--league L all.csv")
        });
    });
}

#[test]
fn a_make_up_counts_as_if_it_had_been_bowled_on_its_night() {
    for_each_season(|season, seed| {
        let (late, others): (Vec<Side>, Vec<Side>) =
            season.sides.iter().cloned().partition(|side| side.week == 1 && side.lane <= 2);
        if others.iter().all(|side| side.week != 1) {
            return;
        }
        for day in [date(2), "2026-01-08".to_owned()] {
            let (home, sheet) =
                (home_with(&season, &others), season.sheet(&late).replace(&date(1), &day));
            home.pipe(&sheet, &format!("{IMPORT} --week 2")).ok();
            assert_eq!(
                figures(&home),
                figures(&home_with(&season, &season.sides)),
                "season {seed}"
            );

            let before = home.saved_files();
            let files: Vec<String> = before.keys().map(|name| format!("data/{name}")).collect();
            let csv = home.run(&format!("{} --format csv", files.join(" "))).ok();
            for file in [&sheet, &csv] {
                let report = home.pipe(file, REPLACE).ok();
                assert!(home.saved_files() == before, "season {seed}, {day}: {report}");
            }
        }
    });
}

#[test]
fn nothing_in_a_later_week_changes_an_earlier_one() {
    for_each_season(|season, seed| {
        let home = season.home();
        let first_week = || {
            let nights = ["Sam", "B0-1", "B1-1"]
                .map(|name| home.run(&format!("standings --league L --bowler {name}")).out);
            let lines = nights
                .iter()
                .flat_map(|nights| nights.lines())
                .filter(|line| line.starts_with(&date(0)));
            lines.map(|line| line.split_whitespace().collect()).collect::<Vec<String>>()
        };
        home.pipe(season.sheet(&sides_of(&season, 0)), IMPORT).ok();
        let (before, standings) = (first_week(), table(&home, "--league L"));
        // The sheet for the later weeks states an average of 199 for everyone. The first week's
        // sheet stated no averages, and must not pick these up.
        let later = season.sheet(&season.sides[sides_of(&season, 0).len()..]);
        let (headings, rows) = later.split_once('\n').unwrap();
        home.pipe(format!("Average,{headings}\n199,{}", rows.replace('\n', "\n199,")), IMPORT).ok();
        assert_eq!(first_week(), before, "season {seed}");
        assert_eq!(table(&home, &format!("--league L --through {}", date(0))), standings);
    });
}

#[cfg(unix)]
#[test]
fn the_card_the_desk_and_the_sheet_agree_with_the_standings_from_the_first_frame() {
    for_each_season(|season, seed| {
        let home = home_with(&season, &season.sides);
        let standings = home.run("standings --league L").ok();
        let row_of = |start: &str| {
            standings.lines().find(|line| line.trim_start().starts_with(start)).unwrap()
        };
        let next_handicap =
            |bowler: &str| format!("+{} ", row_of(bowler).split_whitespace().last().unwrap());
        let check = |screen: String| {
            let under =
                |bowler| screen.split_once(bowler).unwrap().1.lines().take(3).collect::<String>();
            for bowler in ["B0-0", "B1-0"] {
                assert!(
                    under(bowler).contains(&next_handicap(bowler)),
                    "season {seed}: {screen}{standings}"
                );
            }
        };
        let week = if season.has_schedule { "--week 4" } else { "" };
        let mut card = home.open(&format!("play --league L T0 T1 {week}"));
        check(card.wait_for("quit").screen());
        card.press("7").wait_for("took 7").press("q").finish();

        let mut desk = home.open("desk --lanes 1");
        desk.wait_for("is free").send("\x14").wait_for("Which league").press("Enter");
        if season.has_schedule {
            desk.wait_for("Which match").press("Esc").wait_for("b blind").press("Esc");
            desk.wait_for("is free").send("\x0f").wait_for("T0").press("Enter c");
        } else {
            desk.wait_for("bowls first").press("Enter Enter");
        }
        desk.wait_for("B0-0").press("Ctrl-C").finish();
        check(
            home.open("desk")
                .wait_for("Lane 1:")
                .press("Enter")
                .wait_for("Points")
                .wait_for("Second ball")
                .screen(),
        );

        let leader: String = row_of("1  T").to_owned();
        home.open("standings --league L --format screen").wait_for(&leader);
    });
}
