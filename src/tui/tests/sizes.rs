//! Tests that the important figures are on the screen in windows of each size.

use super::*;
use crate::card::Role;
use crate::series::tests::edit;
use crate::tui::theme::Theme;

const TWELVE: [&str; 12] =
    ["Ana", "Ben", "Cy", "Dev", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"];

#[test]
fn the_card_gives_up_its_boxes_then_its_rules_and_then_running_totals() {
    let screen_with = |bowlers: usize| {
        Program::playing(&TWELVE[..bowlers]).keys(&"72".repeat(2 * bowlers)).screen()
    };
    let totals = |row: &str| row.matches(" 18 ").count();
    let counts = |screen: String| {
        (
            screen.matches("╰──┴──┤").count(),
            screen.matches('├').count(),
            screen.lines().filter(|line| line.starts_with('│')).map(totals).sum::<usize>(),
        )
    };
    assert_eq!(counts(screen_with(4)), (4, 3, 8));
    assert_eq!(counts(screen_with(6)), (0, 5, 12));
    assert_eq!(counts(screen_with(8)), (0, 0, 16));
    assert_eq!(counts(screen_with(12)), (0, 0, 13));
}

#[test]
fn with_room_totals_are_large_and_names_are_not() {
    let mut program = Program::playing(&["Chloé", "李明"]);
    program.keys("x 72 9/ 81 x").resize((120, 35));
    program.shows("│   Chloé  ").shows("▶ 李明").shows("┗━┓┃ ┃ │").shows("│    20 │    40 │");
}

#[test]
fn a_long_name_narrows_the_frames_before_it_is_cut() {
    Program::playing(&["Bartholomew Cubbins", "Al"]).shows("Bartholomew Cubbins").shows("10");
}

#[test]
fn the_frame_that_takes_the_ball_is_outlined_and_a_refusal_turns_it_red() {
    let mut program = Program::playing(&["Ana"]);
    let corner = program.in_colour().keys("x 7").shows("│  │X ┃ 7│  ┃").find("┲");
    let red = Theme::Full.style(Role::Error).fg;
    assert_ne!(Some(program.buffer()[corner].fg), red);
    assert_eq!(Some(program.keys("5").buffer()[corner].fg), red);
}

#[test]
fn a_very_large_window_has_the_whole_screen_in_its_middle() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.resize((200, 60));
    assert_eq!((program.find("Game 1"), program.find("0-9 pins")), ((21, 8), (21, 52)));
}

#[test]
fn twelve_in_two_teams_with_handicaps_all_show_at_80x24() {
    let mut night = series(&TWELVE, &[]);
    for bowler in 1..=12 {
        edit(&mut night, bowler, |profile| {
            profile.team = if bowler <= 6 { "Owls" } else { "Foxes" }.parse().ok();
            profile.average = "150".parse().ok();
        })
        .unwrap();
    }
    let mut program = Program::with_card(night, false);
    program.keys("x Tab 7").shows("Ben (away)").lacks("more").snapshot("twelve");
}

#[test]
fn a_small_window_scrolls_to_whoever_is_up() {
    let mut program = Program::playing(&TWELVE);
    for name in TWELVE {
        assert!(
            SIZES.iter().all(|&size| program
                .screen_at(size)
                .replace("▶ ", "▶")
                .contains(&format!("▶{name}"))),
            "{name}"
        );
        program.keys("x");
    }
    program.keys("a Max Enter").shows("at most 12 bowlers");
}

#[test]
fn only_pins_that_may_be_standing_are_offered() {
    let mut program = Program::playing(&["Ana"]);
    let boxes = |program: &mut Program| program.screen().matches("╭────╮").count();
    assert_eq!(boxes(&mut program), 0);
    assert_eq!(boxes(program.keys("7 p")), 10);
    assert_eq!(boxes(program.keys("/ 70 Enter")), 2);
}

#[test]
fn a_basic_terminal_gets_sixteen_colours() {
    use ratatui::style::Color;

    assert_eq!(Theme::for_terminal(Some("xterm-256color"), None), Theme::Full);
    let mut program = Program::with_card(series(&TWELVE[..2], &[]), true);
    program.event_loop.theme = Theme::for_terminal(Some("linux"), None);
    let colours: Vec<Color> =
        program.keys("x").buffer().content.iter().flat_map(|cell| [cell.fg, cell.bg]).collect();
    assert!(
        colours.contains(&Color::Yellow)
            && !colours.iter().any(|colour| matches!(colour, Color::Indexed(_)))
    );
}
