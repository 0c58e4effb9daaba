use super::*;
use crate::tui::{Demo, DemoOptions};

const OPTIONS: DemoOptions = DemoOptions { seed: 3, speed: 1.0, kiosk: false };

fn demo_after(seconds: f32, options: DemoOptions) -> Program {
    let mut program = Program::showing(Demo::new(options));
    program.wait(seconds);
    program
}

#[test]
fn a_seed_repeats_a_run() {
    let screen = |seed| demo_after(60.0, DemoOptions { seed, ..OPTIONS }).screen();
    assert_eq!(screen(3), screen(3));
    assert_ne!(screen(3), screen(4));
    demo_after(38.4, OPTIONS).shows("DEMO").snapshot("demo");
}

#[test]
fn it_wakes_for_frames_only_while_something_moves() {
    let wake_ups = |animates| {
        let mut program = demo_after(0.0, OPTIONS);
        program.event_loop.app.model.animates = animates;
        program.wait(120.0)
    };
    assert!((120 * 10..120 * 25).contains(&wake_ups(true)));
    assert!(wake_ups(false) < 120);
}

#[test]
fn it_loops_through_showpieces_with_a_lesson_for_every_ball() {
    let mut program = demo_after(0.0, DemoOptions { speed: 10.0, ..OPTIONS });
    let mut unseen =
        vec!["Twelve strikes", "comeback", "Dutch 200", "turkey", "fill balls", "wins by"];
    for _ in 0..1000 {
        program.wait(0.15);
        let screen = program.screen();
        assert!(screen.lines().any(|line| line.ends_with('.')), "{screen}");
        unseen.retain(|text| !screen.contains(text));
    }
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn a_visitor_bowls_three_frames_against_the_house_and_gets_an_ending_and_another_go() {
    let mut program = demo_after(5.0, OPTIONS);
    program.keys("z").shows("Your ball. Press Space").snapshot("practice");
    program.keys("7 7").shows("only 3 pins").keys("Backspace").shows("Your ball.");
    program.keys("x x x").wait(20.0);
    program.shows("and wins").shows("Press any key for another go.");
    program.keys("z").shows("Your ball.").lacks("and wins");
    assert!(program.keys("q").has_quit);
}

#[test]
fn the_demo_comes_back_when_a_visitor_walks_away() {
    let mut program = demo_after(5.0, OPTIONS);
    program.keys("Space").wait(29.0);
    program.shows("practice").wait(1.5);
    program.lacks("practice").shows("Press any key");
}

#[test]
fn only_the_staff_chord_leaves_a_kiosk() {
    let mut program = demo_after(1.0, DemoOptions { kiosk: true, ..OPTIONS });
    for key in ["q", "Ctrl-c", "Ctrl-z", "Esc"] {
        program.keys("x").shows("practice");
        program.keys(key).lacks("practice").lacks("quit");
    }
    assert_eq!(program.event_loop.console.suspensions, 0);
    assert!(!program.keys("Ctrl-q Ctrl-k x Ctrl-q").has_quit);
    assert!(program.keys("Ctrl-k Ctrl-q").has_quit);
}
