use super::*;
use crate::series::tests::edit;

#[test]
fn pin_entry_offers_only_standing_pins_and_finds_the_split() {
    let mut program = Program::playing(&["Ana"]);
    program.keys("p Enter 7 0 4 4").snapshot("pin_entry");
    program
        .keys("Enter")
        .shows("┃S8│")
        .shows("S is a split")
        .keys("5")
        .shows("The 5 pin is down. Pick from 7-10.");
    program.keys("7 Enter x p 8 p 1 2 3").shows("Only 2 pins are standing");
    assert_eq!(program.keys("Enter - /").games(), ["Ana (8)1|X|8-|-/"]);
}

#[test]
fn s_marks_the_last_first_ball_even_after_the_frame_has_ended() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    assert_eq!(program.keys("8 1 s").games(), ["Ana (8)1", "Ben"]);
    assert_eq!(program.keys("s 9 s").shows("1 to 8 pins").games(), ["Ana 81", "Ben 9"]);
}

#[test]
fn a_league_is_set_up_inside_the_program_and_can_be_undone() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    let plain = program.series().clone();
    program.keys("o").fill_in("Title", "Tuesday").choose("Rules", "no-tap").fill_in("Basis", "230");
    program.keys("Enter").shows("Game 1 · Tuesday · no-tap");

    program
        .keys("e Enter")
        .fill_in("Team", "Owls")
        .fill_in("Average", "133")
        .snapshot("bowler_form");
    program.keys("Enter").point_at("Ben").keys("Enter").fill_in("Team", "Foxes");
    program
        .fill_in("Average", "999")
        .keys("Enter")
        .shows("Average: it must be a whole number from 0 to 300.");
    program.fill_in("Average", "200").keys("Enter").point_at("Cy").keys("Enter");
    program
        .fill_in("Team", "owls")
        .fill_in("Average", "150")
        .choose("This game", "blind")
        .keys("Enter Esc");

    program.keys("9 t 7").shows("+87").shows("blind").shows("ahead by 149").snapshot("teams");
    program
        .keys("o")
        .choose("Rules", "standard")
        .keys("Enter")
        .shows("rules are fixed")
        .keys("Esc y");
    program.press_until("u", "nothing to undo");
    assert_eq!((&program.series().title, program.series().rounds()), (&None, plain.rounds()));
}

#[test]
fn reordering_keeps_each_bowler_with_their_team() {
    let mut night = series(&["Ana", "Ben", "Cy", "Dev"], &[]);
    for (bowler, team) in [(1, "Owls"), (2, "Owls"), (3, "Foxes")] {
        edit(&mut night, bowler, |profile| profile.team = team.parse().ok()).unwrap();
    }
    let mut program = Program::with_card(night, false);
    program
        .keys("e +")
        .shows("Moved Ana down")
        .keys("+")
        .shows("Ana is already last in the order for Owls.");
    program.point_at("Cy").keys("-").shows("Cy is already first in the order for Foxes.");
    program.point_at("Dev").keys("-").shows("already first").shows("─ on no team ");
    assert_eq!(program.games(), ["Ben", "Ana", "Cy", "Dev"]);
}
