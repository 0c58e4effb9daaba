//! Putting in a frame that nobody keyed, and taking out one that was keyed twice.

use proptest::prelude::*;

use super::*;
use crate::series::tests::edit;

const THREE: [&str; 3] = ["Ana", "Ben", "Cy"];

#[test]
fn the_result_is_shown_before_it_is_applied_and_is_one_step() {
    let mut program = Program::playing(&THREE);
    let as_keyed = program.keys("x 81 9/ 63").series().clone();
    program.keys("Left Down Left i").shows("Ben, frame 1. Type the frame that nobody keyed.");
    program.keys("7 Enter").shows("Type the whole frame first");
    program.keys("2").shows("3 frames would move on").shows("│ 9│/ │").snapshot("missed_frame");
    assert_eq!(program.series(), &as_keyed);
    assert_eq!(program.keys("Enter").games(), ["Ana X|9/", "Ben 72|63", "Cy 81"]);
    program.shows("Cy is up in frame 2");
    assert_eq!(program.keys("u").series(), &as_keyed);
}

#[test]
fn a_frame_keyed_twice_is_taken_out() {
    let mut program = Program::playing(&THREE);
    program
        .keys("x 72 72 81 9")
        .keys("Left Down t")
        .shows("as it would be without Cy, frame 1: 7 2");
    program.keys("7").shows("First press Enter");
    assert_eq!(program.keys("Enter /").games(), ["Ana X|9/", "Ben 72", "Cy 81"]);
}

#[test]
fn only_the_bowlers_own_team_moves() {
    let mut night = series(&["Ana", "Ben", "Cy", "Dev"], &[]);
    for (bowler, team) in [(1, "Owls"), (2, "Owls"), (3, "Foxes"), (4, "Foxes")] {
        edit(&mut night, bowler, |profile| profile.team = team.parse().ok()).unwrap();
    }
    let mut program = Program::with_card(night, false);
    program.keys("11 t 33 t 22 t 44 Left Down i x Enter");
    assert_eq!(program.games(), ["Ana X|22", "Ben 11", "Cy 33", "Dev 44"]);
    program.shows("Cy is up in frame 2");
}

#[test]
fn someone_who_is_away_is_passed_over_as_they_were() {
    let mut program = Program::playing(&THREE);
    program.keys("11 22 Tab 33 44 Left Left i x Enter");
    assert_eq!(program.games(), ["Ana 11|22|44", "Ben X|33", "Cy"]);
}

#[test]
fn where_it_cannot_be_right_it_says_why_and_changes_nothing() {
    let cases = [
        (format!("{} x Left Left", "11".repeat(27)), "A tenth frame cannot move"),
        ("11 Down 33 22 44 Left Left".to_owned(), "Ben's frame 1 was keyed out of turn"),
        ("11 Left Right".to_owned(), "Nothing is keyed here yet"),
    ];
    for (keys, why) in cases {
        let mut program = Program::playing(&THREE);
        let before = program.keys(&keys).series().clone();
        program.keys("i").shows(why).keys("t").shows(why);
        assert_eq!(program.series(), &before);
    }
    let mut night = series(&THREE, &[]);
    edit(&mut night, 2, |profile| profile.average = "150".parse().ok()).unwrap();
    let mut program = Program::with_card(night, false);
    program.keys("11 b f 33 Left Down i").shows("Ben has frames that were not");
}

proptest! {
    #![proptest_config(monkey::seeded(48))]

    #[test]
    fn mending_either_slip_gives_the_card_that_was_really_bowled(
        bowlers in 1..=3_usize,
        frames in prop::collection::vec("x|[0-9]/|[0-4][0-5]|f[0-9]", 8),
        half in "[0-9]?",
        slip in 0..7_usize,
    ) {
        let keyed = |frames: &[String]| {
            let mut program = Program::playing(&THREE[..bowlers]);
            program.keys(&frames.join(" "));
            program
        };
        let frames = [&frames[..7], &[half]].concat();
        let truth = keyed(&frames);
        let select = |keyed_frames: usize| {
            let (last, place) = (keyed_frames - 1, slip.min(keyed_frames - 1));
            let down = (place % bowlers + bowlers - last % bowlers) % bowlers;
            format!("Left {} {} {}", "Down ".repeat(down), "Left ".repeat(9), "Right ".repeat(place / bowlers))
        };
        let count = frames.iter().filter(|frame| !frame.is_empty()).count();

        let mut twice = keyed(&[&frames[..=slip], &frames[slip..]].concat());
        twice.keys(&select(count + 1)).keys("t Enter");
        prop_assert_eq!(twice.series().current(), truth.series().current());

        prop_assume!(slip + 1 < count);
        let mut missed = keyed(&[&frames[..slip], &frames[slip + 1..]].concat());
        missed.keys(&select(count - 1)).keys(&format!("i {} Enter", frames[slip]));
        prop_assert_eq!(missed.series().current(), truth.series().current());
    }
}
