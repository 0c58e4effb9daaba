use super::*;
use crate::formats::read::{self, Content, Options};
use crate::formats::write::{Format, Report};
use crate::series::Entry;

fn night(teams: &str) -> Program {
    let mut program = Program::welcoming(&[]);
    program.has_league().keys("Ctrl-t").keys(teams);
    program
}

/// Returns each bowler's name, average and score in one game, such as "Ana 150 90".
fn rows(program: &Program, game: usize) -> Vec<String> {
    let row = |entry: &Entry| {
        format!(
            "{} {} {}",
            entry.label(),
            entry.average().map_or(0, |average| average.get()),
            entry.score()
        )
    };
    program.series().rounds()[game].entries().map(row).collect()
}

/// Types a whole score for each bowler who has no score yet.
fn enter(program: &mut Program, scores: &str) {
    program.keys("=").keys(&scores.replace(' ', " Enter ")).keys("Enter");
}

#[test]
fn three_keys_open_a_night_with_its_lineups_and_handicaps() {
    let mut program = night("Enter Enter");
    assert_eq!(rows(&program, 0), ["Ana 150 0", "Ben 165 0", "Cy 180 0", "Dev 135 0"]);
    program
        .keys("x")
        .shows("+50")
        .shows("Points: Owls 0, Foxes 0 (2–0 as it stands)")
        .snapshot("league_night");
}

#[test]
fn a_free_lane_opens_one_too_and_a_taken_lane_does_not() {
    let mut desk = Program::desk("1-2");
    desk.has_league().keys("F2 Ctrl-t ha Enter 2 Enter 7").shows("Eve took 7.").shows("Vacant");
    desk.keys("Ctrl-t Enter").shows("Lane 2 is in use");
    assert_eq!(desk.saved()[0].league().unwrap().as_str(), "tuesday");
}

#[test]
fn the_ending_gives_the_points_and_a_game_too_many_changes_nothing() {
    let mut program = night("Enter Enter");
    enter(&mut program, "150 150 150 150");
    program.shows("Points so far: Owls 0.5, Foxes").keys("n");
    enter(&mut program, "151 150 150 150");
    program.shows("The night's points: Owls 2.5, Foxes 0.5").keys("n").shows("An extra game");
    enter(&mut program, "1 1 300 300");
    program.shows("The night's points: Owls 2.5, Foxes 0.5");
    program.keys("Ctrl-t Tab").shows("Tuesday · week 1").snapshot("weekly_sheet");
    program.keys("P").shows("bowling-standings-week-1.html");
}

#[test]
fn a_substitute_keeps_their_own_games_and_the_regular_comes_back() {
    let mut program = night("Enter Enter");
    program.keys("b 2 g Tab").shows("Sam").keys("Ctrl-u sam Enter b 4 s Zoë Enter");
    enter(&mut program, "100 110 120 130");
    assert_eq!(rows(&program, 0), ["Ana 150 100", "sam 120 110", "Cy 180 120", "Zoë 130 130"]);
    program.keys("n b 1 s Sam Enter");
    enter(&mut program, "1 2 3 135");
    assert_eq!(rows(&program, 1), ["sam 120 1", "Ben 165 2", "Cy 180 3", "Zoë 132 135"]);
    assert_eq!(rows(&program, 0)[0], "Ana 150 100");
    assert_eq!(&program.saved()[0], program.series());
}

#[test]
fn a_late_bowler_takes_a_tenth_of_the_blind_for_each_frame_missed() {
    let mut program = night("Enter Enter");
    program.keys("b 2 b 72 72 72").lacks("ahead by");
    program.keys("t -").shows("ahead by 73, blinds so far").keys("u t");
    program.keys("b 2 a").shows("Ben has arrived, with 3 blind frames").shows("B is a blind frame");
    program.keys("72 x 72 63");
    // Three blind frames give 155 x 3 / 10, which is 46. The frames that Ben bowled add 19 and 9.
    assert_eq!(rows(&program, 0)[1], "Ben 165 74");
    assert_eq!(&program.saved()[0], program.series());

    let mut csv = Vec::new();
    Report::new(&mut csv, Format::Csv).series(program.series()).unwrap();
    let opened = read::open(Box::new(std::io::Cursor::new(csv)), &Options::default()).unwrap();
    let Content::Rows(rows) = opened.content else { panic!("not a sheet") };
    assert_eq!(rows.map(|row| row.unwrap().entry.score()).collect::<Vec<_>>(), [45, 74, 0, 0]);
}

#[test]
fn one_who_leaves_is_blind_for_the_rest_which_counts_for_the_team_alone() {
    let mut program = night("Enter Enter");
    program.keys("x 72 l Enter");
    assert_eq!(rows(&program, 0)[0], "Ana 150 136");
    assert!(crate::stats::gather([program.series()]).is_empty());
    program.keys("n y");
    assert_eq!(rows(&program, 1)[0], "Ana 150 140");
    program
        .keys("u u b f")
        .shows("Ana, frame 2: blind")
        .keys("Left d")
        .shows("stay in their places")
        .keys("9/ Enter");
    assert_eq!(rows(&program, 0)[0], "Ana 150 30");
}

#[test]
fn a_new_average_applies_to_the_whole_night_unless_told_otherwise() {
    let mut program = night("Enter Enter");
    enter(&mut program, "150 150 150 150");
    program.keys("n e Enter").fill_in("Average", "160").keys("Enter");
    assert_eq!([&rows(&program, 0)[0], &rows(&program, 1)[0]], ["Ana 160 150", "Ana 160 0"]);
    program
        .keys("Enter")
        .fill_in("Average", "170")
        .choose("Applies to", "this game on")
        .keys("Enter");
    assert_eq!([&rows(&program, 0)[0], &rows(&program, 1)[0]], ["Ana 160 150", "Ana 170 0"]);
}

#[test]
fn a_correction_to_an_earlier_night_reaches_a_later_card_when_it_is_opened() {
    let mut program = night("3 Enter Enter");
    program.keys("o").fill_in("Date", "2026-03-17").keys("Enter");
    enter(&mut program, "100");
    program.keys("Ctrl-t 3 Enter Enter 7");
    assert_eq!(rows(&program, 0), ["Eve 100 7", "Vacant 120 120"]);
    program.keys("h Down Enter c").click("Eve").keys("140 Enter h Enter c");
    assert_eq!(rows(&program, 0)[0], "Eve 140 7");
}

#[test]
fn its_row_in_the_history_names_the_teams() {
    let mut program = Program::playing(&[]);
    program.has_league().keys("Ctrl-t owl Enter fox Enter x h");
    program.shows("Tuesday: Owls 95 v Foxes 85 · Ana");
}

#[test]
fn a_game_that_is_taken_over_has_the_starters_handicap_and_is_nobodys() {
    let mut program = night("Enter Enter");
    program.keys(&"x ".repeat(18)).keys("b s Sam Enter").shows("is in no average").keys("72");
    assert_eq!(rows(&program, 0)[0], "Sam 150 265");
    assert!(crate::stats::gather([program.series()]).is_empty());
    assert_eq!(&program.saved()[0], program.series());

    program.keys("n y");
    assert_eq!(rows(&program, 1)[0], "Sam 120 0");
    program.keys("u b w").shows("Sam bowled all of this game");
    assert_eq!(rows(&program, 0)[0], "Sam 120 265");
    assert_eq!(crate::stats::gather([program.series()]).len(), 1);
}

/// Gives the league a schedule in which tonight is week 2, and week 1 was never bowled.
fn with_schedule(program: &mut Program) -> &mut Program {
    let weeks = r#"
        [[week]]
        number = 1
        date = 2026-03-10
        matches = [{ lanes = "1-2", teams = ["Hares", "Owls"] }]
        [[week]]
        number = 2
        date = 2026-03-17
        matches = [{ lanes = "3-4", teams = ["Owls", "Foxes"] }, { lanes = "1-2", teams = ["Hares"] }]"#;
    let file = program.has_league().folder.path().join("leagues/tuesday.toml");
    let today = program.event_loop.app.model.clock.day().to_string();
    let text = std::fs::read_to_string(&file).unwrap() + &weeks.replace("2026-03-17", &today);
    std::fs::write(file, text).unwrap();
    program
}

#[test]
fn the_picker_offers_tonight_and_then_make_ups_and_never_starts_a_match_twice() {
    let mut program = Program::welcoming(&[]);
    with_schedule(&mut program).keys("Ctrl-t").shows("1 Owls v Foxes  tonight, lanes 3-4");
    program.shows("3 Hares v Owls  make-up for week 1").keys("3 Enter x");
    assert_eq!(program.series().occasion().week(), Some(1));
    program.keys("Ctrl-t Enter 7 Ctrl-t 3 Enter").shows("has scores already");
    assert_eq!((program.saved().len(), &program.games()[0][..]), (2, "Eve X"));
}

#[test]
fn one_action_puts_tonights_matches_on_their_lanes() {
    let mut desk = Program::desk("1-4");
    with_schedule(&mut desk).keys("Ctrl-t Enter").shows("Week 2 is on the lanes: 2 cards.");
    desk.keys("x Ctrl-t Enter F1 7");
    let lanes: Vec<String> = desk
        .saved()
        .iter()
        .map(|series| format!("{} {}", series.lane().unwrap(), series.bowlers()[0].label()))
        .collect();
    assert!(
        lanes.len() == 2 && lanes.contains(&"1 Eve".into()) && lanes.contains(&"3 Ana".into()),
        "{lanes:?}"
    );

    let mut busy = Program::desk("1-2");
    with_schedule(&mut busy).keys("7 Ctrl-t Enter").shows("does not run").shows("is in use");
}

#[test]
fn before_a_match_its_page_is_a_blank_score_sheet() {
    let mut program = night("Enter Enter");
    program.keys("P").shows("bowling-score-sheet.html");
    let page =
        std::fs::read_to_string(program.folder.path().join("bowling-score-sheet.html")).unwrap();
    assert_eq!(page.matches("Ana</th><td>150</td><td>50</td>").count(), 2);
}
