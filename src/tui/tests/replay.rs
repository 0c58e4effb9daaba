use proptest::prelude::*;

use super::*;
use crate::series::tests::{nights_scores, written};
use crate::tui::Replay;

fn replay_of(program: &Program, paused: bool) -> Program {
    let mut undated = program.series().clone();
    undated.date = None;
    Program::showing(Replay::new(undated, paused))
}

/// Each bowler's marks and totals, on a screen with room for all of them.
fn grid(program: &mut Program) -> Vec<String> {
    let screen = program.resize((80, 60)).screen();
    let card = screen.lines().skip_while(|line| !line.starts_with('╭'));
    let rows = card.take_while(|line| !line.starts_with('╰'));
    // The pointer is left out, because a replay points at who has just bowled and the live card at
    // who is up.
    let figures = |row: &str| {
        let after_name = row.splitn(3, ['│', '┃']).nth(2).unwrap_or_default();
        after_name.replace(|character: char| !character.is_ascii(), " ")
    };
    rows.map(figures).collect()
}

proptest! {
    #![proptest_config(monkey::seeded(24))]

    #[test]
    fn replay_at_ball_n_is_the_first_n_corrected_balls_keyed_afresh(
        balls in "[0-9xx/f]{40,110}",
        corrections in prop::collection::vec(("Left( Up| Left){0,5}", "x|7/|f4|--"), 0..4),
    ) {
        let names = ["Ana", "Ben", "Cy"];
        let mut night = Program::playing(&names);
        night.keys(&balls);
        for (select, frame) in corrections {
            let before = night.series().clone();
            night.keys(&format!("{select} {frame} Enter Esc"));
            // Ending or reopening a frame in progress changes whose turn came next.
            let progress = |series: &Series| series.entries().map(|entry| entry.next_ball().map(|next| next.frame())).collect::<Vec<_>>();
            if progress(&before) != progress(night.series()) {
                night.keys("u");
            }
        }
        let (mut replay, mut afresh) = (replay_of(&night, true), Program::playing(&names));
        for (_, ball) in night.series().current().balls() {
            prop_assert_eq!(grid(replay.keys("Right")), grid(afresh.keys(&ball.mark().to_string())));
        }
    }
}

fn comeback() -> Program {
    let round = written(&["X X 9/ X 8/ 7- 9/ 9/ S81 9-", "9- 7/ S71 9/ 81 X 9/ X X 9/X"]);
    Program::showing(Replay::new(Series::of_round(round), true))
}

#[test]
fn it_plays_at_the_chosen_speed_and_rests_at_the_last_ball() {
    let mut replay = replay_of(Program::playing(&["Ana"]).keys("x 7/ 9- x"), false);
    let tenths_until = |replay: &mut Program, text: &str| {
        let is_there = |_: &usize| {
            replay.wait(0.1);
            replay.screen().contains(text)
        };
        (0..300).find(is_there).unwrap()
    };
    let at_first = tenths_until(&mut replay, "ball 3 of 6");
    replay.shows("Frame 1 settles at 20.").keys("Space").wait(9.0);
    replay.shows("paused, ball 3 of 6").keys("Home + Space");
    assert!(tenths_until(&mut replay, "ball 3 of 6") < at_first * 3 / 4);
    replay.wait(20.0);
    replay.shows("paused, ball 6 of 6");
    assert!(replay.is_idle());
}

#[test]
fn it_steps_by_ball_frame_and_game() {
    let mut replay = Program::showing(Replay::new(league(), true));
    replay.keys("Down Down").shows("ball 3 of 10").keys("Right").shows("the 7-10 split");
    replay.keys("Up").shows("ball 3 of 10").keys("PageDown").shows("Game 2 of 3");
    replay.keys("Left").shows("ball 10 of 10").snapshot("replay");
    replay.keys("End").shows("Game 3 of 3").keys("Home").shows("is up in frame 1");
    assert!(!replay.keys("Esc").has_quit);
}

#[test]
fn the_lane_shows_pins_only_where_they_were_entered() {
    let mut replay = replay_of(Program::playing(&["Ana"]).keys("7/ p 70 Enter"), true);
    replay.keys("Right").shows("7 down, 3 left").keys("Right Right").lacks(" down, ");
}

/// Repeats `step` until the game ends, and returns the ball number that the title shows each time.
fn balls_seen(replay: &mut Program, mut step: impl FnMut(&mut Program)) -> Vec<usize> {
    let mut seen = Vec::new();
    while !replay.screen().contains("Ben wins by") {
        assert!(seen.len() < 1000, "it never ends:\n{}", replay.screen());
        let screen = replay.screen();
        let ball = screen.split_once("ball ").unwrap().1.split(' ').next().unwrap();
        seen.push(ball.parse().unwrap());
        step(replay);
    }
    seen.dedup();
    seen
}

#[test]
fn a_key_a_click_and_the_highlights_all_go_to_the_turning_points() {
    let mut replay = comeback();
    let points = balls_seen(&mut replay, |replay| _ = replay.keys("n")).split_off(1);
    assert!(points.len() >= 4);
    replay.shows("Ben wins by").snapshot("replay-ending");
    replay.keys("b").shows(&format!("ball {} of", points[points.len() - 1]));
    replay.keys("b").snapshot("turning-point");
    replay.keys("Home").click("◆").shows(&format!("ball {} of", points[0]));

    let played =
        balls_seen(replay.keys("Home h").shows("Highlights"), |replay| _ = replay.wait(0.2));
    let mut expected: Vec<usize> = points.iter().flat_map(|&ball| [ball - 1, ball]).collect();
    expected.dedup();
    assert_eq!(played[1..], expected);
}

#[test]
fn saved_games_from_before_that_night_set_the_opening_chances() {
    let dated = |series: Series, year| {
        let mut series = series;
        series.date = Some(jiff::civil::date(year, 1, 1).into());
        series
    };
    let mut program = Program::playing(&["Ana", "Ben"]);
    let history = [(2020, "Ana"), (2030, "Ben")]
        .map(|(year, name)| dated(nights_scores(name, &[210; 9]), year));
    program.has_history(&history).keys("x").keys("v Home");
    let screen = program.screen();
    assert!((90..99).any(|percent| screen.contains(&format!("{percent}% win"))), "{screen}");
}

#[test]
fn w_hides_the_chances_and_that_is_remembered() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("x v").shows("% win").keys("w").lacks("%");
    program
        .resumed()
        .keys("v")
        .shows("Replay")
        .lacks("%")
        .resize((120, 35))
        .shows("Scores")
        .lacks("%");
}

#[test]
fn six_bowlers_keep_the_whole_lane_and_twelve_go_without() {
    let names = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"];
    let lane_rows = |bowlers| {
        let screen =
            replay_of(Program::playing(&names[..bowlers]).keys("x"), true).shows("% ").screen();
        screen
            .lines()
            .filter(|line| line.starts_with(['▄', '▀']) || line.starts_with("   █"))
            .count()
    };
    assert_eq!([2, 6, 12].map(lane_rows), [9, 9, 0]);
}

#[test]
fn a_foul_and_a_blind_frame_say_so_on_the_lane() {
    let mut program = Program::playing(&["Ana"]);
    program.keys("e Enter").fill_in("Average", "150").keys("Enter Esc f 7 b f");
    replay_of(&program, true).keys("Right").shows("Foul").keys("Right Right").shows("Not bowled");
}

#[test]
fn a_team_that_was_keyed_after_the_other_has_its_own_frames_and_is_not_behind() {
    let mut night = series(&["Ana", "Ben"], &[]);
    for (bowler, team) in [(1, "Owls"), (2, "Foxes")] {
        crate::series::tests::edit(&mut night, bowler, |profile| profile.team = team.parse().ok())
            .unwrap();
    }
    let mut program = Program::with_card(night, false);
    let mut replay = replay_of(program.keys(&"72".repeat(20)), true);
    let screen = replay.keys(&"Right ".repeat(12)).lacks("ahead").screen_at((160, 45));
    let timeline = screen.lines().find(|line| line.contains("1×")).unwrap();
    let numbers: Vec<usize> =
        timeline.split(|sign: char| !sign.is_ascii_digit()).flat_map(str::parse).collect();
    assert_eq!(numbers[1..], (1..=10).chain(1..=10).collect::<Vec<_>>());
}
