//! Score sheets that are easy to misread. The program must either read exactly the games in a
//! sheet, or ask a question.

use crate::shapes::games;
use crate::{Home, Run};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/misread");
const OWLS_AND_FOXES: [&str; 2] = ["Owls 3 926 1262", "Foxes 1 929 1253"];
const WITH_A_BLIND: [&str; 2] = ["Owls 3 938 1274", "Foxes 1 929 1253"];

fn sorted(games: &str) -> Vec<String> {
    let mut games: Vec<String> = games.split(", ").map(|game| game.replace(" b1", " 1")).collect();
    games.sort();
    games
}

impl Home {
    /// Runs a command on a file in `tests/cases/misread/league`. The arguments in `options` are
    /// separated by `|`, so that they can contain spaces.
    fn on_sheet(&self, command: &str, file: &str, options: &str) -> Run {
        let path = format!("{FILES}/league/{file}");
        let options = options.split('|').filter(|option| !option.is_empty());
        let arguments: Vec<&str> =
            command.split(' ').chain([path.as_str()]).chain(options).collect();
        self.run_exactly(b"", &arguments)
    }

    fn with_tuesday_league() -> Self {
        let home = Self::new();
        home.on_sheet("league new Tue", "roster.csv", "").ok();
        home
    }

    /// Returns a line for each team that has bowled: its name, points won, pins, and pins with
    /// handicap.
    fn team_totals(&self) -> Vec<String> {
        let teams = self.run("standings --format json").json();
        let line = |team: &serde_json::Value| {
            let won = team["points_won"].as_f64().unwrap();
            format!(
                "{} {won} {} {}",
                team["team"].as_str().unwrap(),
                team["pins"],
                team["with_handicap"]
            )
        };
        teams.iter().filter(|team| team["pins"] != 0).map(line).collect()
    }

    fn saved_scores(&self) -> Vec<u64> {
        let mut scores: Vec<u64> =
            self.saved_games().iter().map(|game| game["total"].as_u64().unwrap()).collect();
        scores.sort_unstable();
        scores
    }
}

#[test]
fn each_gives_its_games_or_asks_and_then_gives_them() {
    for case in std::fs::read_to_string(format!("{FILES}/expected.tsv")).unwrap().lines().skip(1) {
        let [file, wanted, answer] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let (home, path) = (Home::new(), format!("{FILES}/{file}"));
        if !answer.is_empty() {
            assert_eq!(home.run_exactly(b"", &["import", &path]).status, 1, "{file}");
            assert!(home.saved_games().is_empty(), "{file}");
        }
        let arguments: Vec<&str> = ["score", &path, "--format", "json"]
            .into_iter()
            .chain(answer.split_whitespace())
            .collect();
        let run = home.run_exactly(b"", &arguments);
        assert_eq!(sorted(&games(&run)), sorted(wanted), "{file}: {}", run.err);
    }
}

#[test]
fn a_leagues_sheet_that_leaves_no_doubt_is_taken_at_once() {
    let with_wolves =
        ["Wolves 4 1075 1399", OWLS_AND_FOXES[0], OWLS_AND_FOXES[1], "Bears 0 795 1173"];
    for (file, wanted) in [
        ("clean.csv", &OWLS_AND_FOXES[..]),
        ("third-game-misspelt.csv", &OWLS_AND_FOXES),
        ("nights-own-average.csv", &OWLS_AND_FOXES),
        ("dotted-date.csv", &OWLS_AND_FOXES),
        ("with-note.csv", &OWLS_AND_FOXES),
        ("absent-merged.xlsx", &WITH_A_BLIND),
        ("lanes-became-dates.xlsx", &with_wolves),
    ] {
        let home = Home::with_tuesday_league();
        home.on_sheet("import --league Tue", file, "").ok();
        assert_eq!(home.team_totals(), wanted, "{file}");
        let saved =
            String::from_utf8(home.saved_files().into_values().flatten().collect()).unwrap();
        assert_eq!(saved.contains("Lane 2 broke down"), file == "with-note.csv");
        assert_eq!(saved.contains("2026-02-04"), file == "dotted-date.csv");
    }
}

#[test]
fn whatever_could_turn_a_match_round_is_asked() {
    for (file, said, answer, wanted) in [
        ("misspelt-name.csv", "cell D5: Dve is on no roster", "--same|Dve=Dev", OWLS_AND_FOXES),
        ("misspelt-name.csv", "--same Dve=Dev", "--cell|D5=Dev", OWLS_AND_FOXES),
        ("blind-as-name.csv", "--cell 'D3=Ben (blind)'", "--cell|D3=Ben (blind)", WITH_A_BLIND),
        ("four-games.csv", "has 4 games, but Tue bowls 3", "--any-games", OWLS_AND_FOXES),
    ] {
        let home = Home::with_tuesday_league();
        home.on_sheet("import --league Tue", file, "").fails(1, said);
        assert!(home.saved_games().is_empty(), "{file}");
        home.on_sheet("import --league Tue", file, answer).ok();
        assert_eq!(home.team_totals(), wanted, "{file}");
    }
    let home = Home::with_tuesday_league();
    home.on_sheet("import --league Tue", "no-names.csv", "").fails(1, "no bowler's name");
    home.on_sheet("standings --league Tue", "misspelt-name.csv", "").fails(1, "--same Dve=Dev");
    home.on_sheet("import --league Tue", "misspelt-name.csv", "--new-substitutes").ok();
    assert!(home.saved_games().iter().any(|game| game["bowler"] == "Dve"));
}

#[test]
fn a_sheet_without_teams_is_not_read_by_rosters_that_have_changed() {
    let trade = |home: &Home| {
        home.run("league move-bowler Ana Foxes").ok();
        home.run("league move-bowler Cy Owls").ok();
    };
    let home = Home::with_tuesday_league();
    home.on_sheet("import --league Tue", "no-teams.csv", "").ok();
    trade(&home);
    home.on_sheet("import --league Tue", "no-teams.csv", "--replace").ok();
    assert_eq!(home.team_totals(), OWLS_AND_FOXES);

    let home = Home::with_tuesday_league();
    trade(&home);
    home.on_sheet("import --league Tue", "no-teams.csv", "")
        .fails(1, "Give the sheet a Team column");
}

#[test]
fn a_second_file_is_never_taken_for_the_first() {
    let home = Home::new();
    for file in ["morning.csv", "evening.csv", "evening.csv", "morning.csv"] {
        home.on_sheet("import", file, "").ok();
    }
    assert_eq!(home.saved_scores(), [130, 141, 152, 152, 160, 175]);

    let home = Home::new();
    home.on_sheet("import", "undated-1.csv", "").ok();
    home.on_sheet("import", "undated-2.csv", "").fails(1, "--all-new");
    home.on_sheet("import", "undated-2.csv", "--all-new").ok();
    home.on_sheet("import", "undated-2.csv", "").ok();
    assert_eq!(home.saved_scores().len(), 12);
}

#[test]
fn a_mended_sheet_is_not_saved_beside_the_old_one() {
    let home = Home::new();
    home.on_sheet("import", "with-slip.csv", "").ok();
    home.on_sheet("import", "mended.csv", "").fails(1, "--replace");
    home.on_sheet("import", "mended.csv", "--replace").ok();
    assert_eq!(home.saved_scores(), [130, 141, 152, 158, 166, 171]);
}

#[test]
fn answers_are_remembered_for_sheets_with_the_same_headings() {
    let home = Home::new();
    for (week, day) in [(1, "2026-01-06"), (2, "2026-01-13")] {
        home.write(
            &format!("week{week}.csv"),
            format!("Date,Name,G1,G2,Side game\n{day},Ana,141,152,160\n"),
        );
    }
    home.run("import week1.csv").fails(1, "not understood");
    home.run("import week1.csv --column unused=E:E --dry-run").ok();
    home.run("score week2.csv").fails(1, "not understood");
    home.run("import week1.csv --column unused=E:E").ok();
    let next = home.run("import week2.csv");
    assert!(
        next.err.contains("given before for these headings: --column unused=E:E"),
        "{}",
        next.err
    );
    assert_eq!(home.saved_scores(), [141, 141, 152, 152]);
    assert_eq!(home.run("score week2.csv --format total").ok(), "141\n152\n");
    home.run("score week2.csv --forget").fails(1, "not understood");
}

#[test]
fn a_diary_without_years_asks_for_the_first() {
    let (home, diary) = (Home::new(), "December 30 112, 131\nJanuary 6 104, 127\n");
    home.pipe(diary, "score - --format csv").fails(1, "has no year");
    let csv = home.pipe(diary, "score - --format csv --year 2025").ok();
    assert!(csv.contains(",2025-12-30,1,112") && csv.contains(",2026-01-06,"), "{csv}");
}

#[test]
fn a_page_overwrites_only_another_page() {
    let home = Home::new();
    home.write("week2.csv", "Name,Score\nAna,141\n");
    home.run("X X X --format page --output week2.csv").fails(2, "would overwrite");
    assert_eq!(home.read("week2.csv"), "Name,Score\nAna,141\n");
    for _ in 0..2 {
        home.run("X X X --output card.html").ok();
    }
}

#[test]
fn one_far_cell_does_not_stop_a_workbook() {
    let run = Home::new().on_sheet("score --format json", "far-cell.xls", "");
    assert_eq!(games(&run), "Ana 141, Ana 152, Ana 130, Ben 166, Ben 171, Ben 158", "{}", run.err);
}

#[test]
fn a_block_may_be_headed_by_its_team_and_lane_and_a_remark_may_mark_a_blind() {
    let home = Home::with_tuesday_league();
    let sheet = "6 January 2026\nOwls - Lane 1\nName,G1,G2,G3,Notes\nAna,160,142,171\nBen,155,155,155,blind\n\n\
                 Foxes (Lane 2)\nName,G1,G2,G3,Notes\nCy,190,175,168\nDve,121,135,140\n";
    home.pipe(sheet, "import - --league Tue").fails(1, "--new-substitutes=Dve");
    home.pipe(sheet, "import - --league Tue --same Dve=Dev").ok();
    assert_eq!(home.team_totals(), WITH_A_BLIND);
    assert_eq!(home.saved_games().iter().filter(|game| game["kind"] == "blind").count(), 3);
}
