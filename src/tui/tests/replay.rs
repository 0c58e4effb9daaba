use proptest::prelude::*;

use super::*;
use crate::tui::Replay;

fn replay_of(program: &Program, paused: bool) -> Program {
    Program::showing(Replay::new(program.series().clone(), paused))
}

/// The grid's lines, on a screen with room for all of it.
fn grid(program: &mut Program) -> Vec<String> {
    let screen = program.resize((80, 40)).screen();
    screen.lines().take_while(|line| !line.starts_with('╰')).skip(1).map(str::to_owned).collect()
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

#[test]
fn it_plays_at_the_chosen_speed_and_rests_at_the_last_ball() {
    let mut replay = replay_of(Program::playing(&["Ana"]).keys("x 7/ 9- x"), false);
    replay.wait(3.5);
    replay.shows("Ana, frame 2: spare; frame 1 settles at 20");
    replay.keys("Space").wait(9.0);
    replay.shows("ball   3 of 6").keys("+ Space").wait(1.1);
    replay.shows("ball   5 of 6").wait(9.0);
    replay.shows("ball   6 of 6").shows("paused");
    assert!(replay.is_idle());
}

#[test]
fn it_steps_by_ball_frame_and_game() {
    let mut replay = Program::showing(Replay::new(league(), true));
    replay.keys("Down Down").shows("ball   3 of 10").keys("Right").shows("leaving the 7-10 split");
    replay.keys("Up").shows("ball   3 of 10").keys("PageDown").shows("Game 2 of 3");
    replay.keys("Left").shows("ball  10 of 10").snapshot("replay");
    replay.keys("End").shows("Game 3 of 3").keys("Home").shows("Before the first ball");
    assert!(!replay.keys("Esc").has_quit);
}
