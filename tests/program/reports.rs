//! What is in a report, and what happens when one is read back.

use bowling::{Game, Roll, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Home;

const CARDS: [&str; 7] = ["page", "pretty", "html", "sheet", "tabs", "json", "csv"];

/// Bowls a game from `wishes`, each of which is how many pins a ball should knock down. A wish for
/// more pins than are standing clears the rack.
fn game_of(rules: Rules, wishes: &[u8]) -> Game {
    let mut game = Game::with_rules(rules);
    for &wish in wishes {
        let Some(next) = game.next_ball() else { break };
        game.roll(Roll::new(wish.min(next.rack().standing())).unwrap()).unwrap();
    }
    game
}

/// Makes a report of `source` and gives it back to the program as input. The program must either
/// read the same games from it, or refuse it and say which of its own reports it is.
#[track_caller]
fn assert_reads_back_or_is_named(home: &Home, source: &str, format: &str) {
    let report = home.run(&format!("{source} --format {format}")).ok();
    let read_back = home.pipe(&report, "--format json");
    if read_back.status == 0 {
        assert_eq!(read_back.out, home.run(&format!("{source} --format json")).ok(), "{report}");
    } else {
        assert_eq!(read_back.fails(1, &format!("bowling's {format} report")), "", "{report}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(300), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_report_reads_back_to_the_same_games_or_is_refused_by_name(
        rules in prop::sample::select(Rules::ALL),
        named in any::<bool>(),
        games in prop::collection::vec(
            ("Ana|X|7 2|Frame|Score|\\{李|<table>|[=é;, a-z]{0,62}z", prop::collection::vec(0..16u8, 2..22)),
            1..4,
        ),
    ) {
        let line = |(name, wishes): &(String, Vec<u8>)| {
            let name = if named { format!("{name}: ") } else { String::new() };
            format!("{name}{}\n", game_of(rules, wishes))
        };
        let home = Home::new();
        let first = if named { "Zoë: X X X\n" } else { "X X X\n" };
        home.write("games.txt", format!("{first}\n\n\n{}", games.iter().map(line).collect::<String>()));
        let csv = home.run(&format!("games.txt --rules {rules} --format csv")).ok();
        // Drop the plain first game, so that an awkward name can come first in the reports.
        let rows: Vec<&str> = csv.lines().collect();
        home.write("games.csv", [&rows[..1], &rows[2..]].concat().join("\n"));
        for format in CARDS {
            assert_reads_back_or_is_named(&home, "games.csv", format);
        }
    }
}

#[test]
fn the_tabs_report_of_a_297_is_not_read_as_a_270() {
    let home = Home::new();
    for format in CARDS {
        assert_reads_back_or_is_named(&home, "XXXXXXXXXXX7", format);
    }
}

#[test]
fn statistics_and_the_history_are_refused_by_name_too() {
    let home = Home::new();
    home.run("import by-ball.csv").ok();
    for (command, name) in
        [("stats", "stats"), ("stats --format json", "stats"), ("history", "history")]
    {
        let report = home.run(command).ok();
        assert_eq!(
            home.pipe(report, "--format total").fails(1, &format!("bowling's {name} report")),
            ""
        );
    }
}

#[cfg(unix)]
#[test]
fn a_game_in_which_nothing_was_bowled_is_in_no_report() {
    let reports_after = |keys: &str| {
        let home = Home::new();
        let mut night =
            home.open("play Ana Ben --average Ben=150 --blind Ben --file data/night.json");
        assert_eq!(night.wait_for("Ana").send(&"x".repeat(12)).send(keys).finish(), 0);
        let reports = ["total", "pretty", "tabs", "json"];
        let reports = reports
            .map(|format| home.run(&format!("data/night.json --complete --format {format}")).ok());
        let cards = ["sheet", "html", "csv"].map(|format| {
            home.run(&format!("data/night.json --format {format}")).ok().lines().count()
        });
        let history_line = home.run("history").ok().split('\t').nth(2).unwrap().to_owned();
        (reports, cards, history_line, home.run("stats").ok())
    };
    let after_next_game = reports_after("nq");
    assert_eq!(after_next_game.2, "Ana 300 · Ben 140");
    assert_eq!(after_next_game, reports_after("q"));
}

#[test]
fn nor_is_a_series_whose_balls_were_all_undone_or_a_bowler_who_had_gone_home() {
    let home = Home::new();
    let series = |lineup: &str, order: &str| {
        format!(
            r#"{{"format":"bowling-series","version":1,"title":null,"date":null,
            "bowlers":[{{"id":1,"name":"Ana"}},{{"id":2,"name":"Ben"}}],"games":[{{"rules":"standard",
            "basis":220,"percent":90,"blind_deduction":10,"lineup":[{lineup}],"order":[{order}]}}]}}"#
        )
    };
    std::fs::create_dir(home.path("data")).unwrap();
    home.write("data/undone.json", series(r#"{"bowler":1,"frames":[]}"#, ""));
    assert_eq!(home.run("data/undone.json --format total").ok(), "");
    assert_eq!(home.run("history").ok(), "");

    let gone = r#"{"bowler":1,"frames":[[7]]},{"bowler":2,"presence":"left","frames":[]}"#;
    assert_eq!(home.pipe(series(gone, "[1,1]"), "--format total").ok(), "7\n");
}

#[test]
fn a_no_tap_strike_is_not_said_to_leave_a_pin() {
    let home = Home::new();
    let header = home.run("X --format csv").ok().lines().next().unwrap().to_owned();
    let no_balls = ",".repeat(17);
    let row = format!("Ana,,1,,9,,8,1{no_balls},bowled,no-tap,,,,,,f1_t1=10 f2_t1=2-8");
    for format in ["sheet", "html"] {
        let report = home.pipe(format!("{header}\n{row}\n"), &format!("--format {format}")).ok();
        assert!(report.contains("left 2-8") && !report.contains("left 10"), "{report}");
    }
}

#[test]
fn the_page_stands_alone_and_keeps_names_as_text() {
    let home = Home::new();
    home.write("odd.txt", "<script src=x>&: X 7/\nBen: 9- 9-\n");
    let page = home.run("series-v1.json odd.txt --format page").ok();
    assert_eq!((page.matches("<!DOCTYPE").count(), page.matches("<article").count()), (1, 2));
    for part in [
        "Tuesday league, 17 March 2026",
        "The series",
        "Owls",
        "<polyline",
        "&lt;script src=x&gt;&amp;",
    ] {
        assert!(page.contains(part), "{part}");
    }
    for outside in ["<script", "href=", "src=\"", "http", "url(", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn the_sheet_fits_eighty_columns_and_loses_no_name() {
    let home = Home::new();
    let long_name = "Maximiliana Wolfeschlegelsteinhausenbergerdorff the Third";
    home.write("long.txt", format!("{long_name}: {}\nAna: {}\n", "X".repeat(12), "9-".repeat(10)));
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/1.0.0/teams.json");
    let sheets = home.run_exactly(b"", &["long.txt", "series-v1.json", released]).ok();
    assert!(
        sheets.lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80),
        "{sheets}"
    );
    assert!(sheets.contains(&format!("In full: {long_name}")));
}
