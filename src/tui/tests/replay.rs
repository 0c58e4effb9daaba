use proptest::prelude::*;

use super::*;
use crate::series::tests::{nights_scores, written};
use crate::tui::Replay;

fn replay_of(program: &Program, paused: bool) -> Program {
    Program::showing(Replay::new(program.series().clone(), paused))
}

/// Each bowler's marks and totals, on a screen with room for all of them.
fn grid(program: &mut Program) -> Vec<String> {
    let screen = program.resize((80, 40)).screen();
    let card = screen.lines().skip_while(|line| !line.starts_with('╭'));
    let rows = card.take_while(|line| !line.starts_with('╰'));
    // A replay points at who has bowled, and the live card at who is up.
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
    replay.wait(6.0);
    replay.shows("ball 3 of 6").shows("Frame 1 settles at 20.");
    replay.keys("Space").wait(9.0);
    replay.shows("paused, ball 3 of 6").keys("+ Space").wait(2.5);
    replay.shows("ball 5 of 6").wait(9.0);
    replay.shows("paused, ball 6 of 6");
    assert!(replay.is_idle());
}

#[test]
fn it_steps_by_ball_frame_and_game() {
    let mut replay = Program::showing(Replay::new(league(), true));
    replay.keys("Down Down").shows("ball 3 of 10").keys("Right").shows("the 7-10 split");
    replay.keys("Up").shows("ball 3 of 10").keys("PageDown").shows("Game 2 of 3");
    replay.keys("Left").shows("ball 10 of 10").snapshot("replay");
    replay.keys("End").shows("Game 3 of 3").keys("Home").shows("Before the first ball");
    assert!(!replay.keys("Esc").has_quit);
}

#[test]
fn the_lane_shows_pins_only_where_they_were_entered() {
    let mut replay = replay_of(Program::playing(&["Ana"]).keys("7/ p 70 Enter"), true);
    replay.keys("Right").shows("standing").keys("Right Right").lacks("standing");
}

/// The number of each ball that the title shows, until the game ends.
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
    let bar = screen.lines().find(|line| line.contains("Ana ━")).unwrap();
    assert!((90..99).any(|percent| bar.contains(&format!(" {percent}%"))), "{screen}");
}
