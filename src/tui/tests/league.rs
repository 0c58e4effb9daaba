use super::*;

#[test]
fn pin_entry_offers_only_standing_pins_and_finds_the_split() {
    let mut desk = Desk::playing(&["Ana"]);
    desk.keys("p Enter 7 0 4 4").snapshot("pin_entry");
    desk.keys("Enter").shows("(8)").keys("5").shows("The 5 pin is down. Pick from 7-10.");
    desk.keys("7 Enter x p 8 p 1 2 3").shows("Only 2 pins are standing");
    assert_eq!(desk.keys("Enter - /").games(), ["Ana (8)1|X|8-|-/"]);
}

#[test]
fn s_marks_the_last_first_ball_even_after_the_frame_has_ended() {
    let mut desk = Desk::playing(&["Ana", "Ben"]);
    assert_eq!(desk.keys("8 1 s").games(), ["Ana (8)1", "Ben"]);
    assert_eq!(desk.keys("s 9 s").shows("1 to 8 pins").games(), ["Ana 81", "Ben 9"]);
}

#[test]
fn a_league_is_set_up_inside_the_program_and_can_be_undone() {
    let mut desk = Desk::playing(&["Ana", "Ben", "Cy"]);
    let plain = desk.series().clone();
    desk.keys("o Tuesday Down Right Down Ctrl-u 230 Enter").shows("Tuesday · Game 1 · no-tap");
    desk.keys("e Enter Down Owls Down 133").snapshot("bowler_form");
    desk.keys("Enter Down Enter Down Foxes Down 999 Enter")
        .shows("Average: it must be a whole number from 0 to 300.");
    desk.keys("Ctrl-u 200 Enter Down Enter Down owls Down 150 Up Up Up Right Enter Esc");
    desk.keys("9 t 7").shows("+87").shows("blind").shows("ahead by 275").snapshot("teams");
    desk.keys("o Down Left Enter").shows("rules are fixed").keys("Esc uuuuuuu");
    assert_eq!((&desk.series().title, desk.series().rounds()), (&None, plain.rounds()));
}
