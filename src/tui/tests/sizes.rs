//! What a glance takes in, in windows of each size.

use super::*;
use crate::card::font::{Lettering, Size};
use crate::series::tests::edit;

const TWELVE: [&str; 12] =
    ["Ana", "Ben", "Cy", "Dev", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"];

/// Whether the screen has this text in large type, of any size.
fn is_large(screen: &str, text: &str) -> bool {
    let rows: Vec<&str> = screen.lines().filter(|row| row.starts_with('│')).collect();
    Size::ALL.into_iter().any(|size| {
        let lines = Lettering::of(text).unwrap().lines(size);
        rows.windows(lines.len())
            .any(|rows| rows.iter().zip(&lines).all(|(row, line)| row.contains(line.as_str())))
    })
}

#[test]
fn names_totals_and_running_totals_are_large_in_a_large_window() {
    for (size, bowlers) in
        [((120, 35), 1), ((120, 35), 4), ((120, 35), 6), ((200, 60), 4), ((200, 60), 12)]
    {
        let mut program = Program::playing(&TWELVE[..bowlers]);
        let screen = program.keys(&"72".repeat(2 * bowlers)).keys("5").screen_at(size);
        for text in [TWELVE[bowlers - 1], "18", "23"] {
            assert!(is_large(&screen, text), "{text} in\n{screen}");
        }
    }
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
            SIZES.iter().all(|&size| program.screen_at(size).contains(&format!("▶{name}"))),
            "{name}"
        );
        program.keys("x");
    }
    program.keys("a Max Enter").shows("at most 12 bowlers");
}

#[test]
fn pins_are_drawn_only_where_they_are_known() {
    let mut program = Program::playing(&TWELVE[..5]);
    assert_eq!(program.screen().matches('●').count(), 10);
    assert_eq!(program.keys("7").screen().matches('●').count(), 0);
    assert_eq!(
        program.keys("/ p 70 Enter Esc").shows("Standing: 7-10").screen().matches('●').count(),
        2
    );
}

#[test]
fn a_basic_terminal_gets_sixteen_colours() {
    use ratatui::style::Color;

    use crate::tui::theme::Theme;

    assert_eq!(Theme::for_terminal(Some("xterm-256color"), false), Theme::Full);
    let mut program = Program::with_card(series(&TWELVE[..2], &[]), true);
    program.event_loop.theme = Theme::for_terminal(Some("linux"), false);
    let colours: Vec<Color> =
        program.keys("x").buffer().content.iter().flat_map(|cell| [cell.fg, cell.bg]).collect();
    assert!(
        colours.contains(&Color::Yellow)
            && !colours.iter().any(|colour| matches!(colour, Color::Indexed(_)))
    );
}

#[test]
fn whoever_is_up_is_written_large_for_a_party_of_seven() {
    let screen = Program::playing(&TWELVE[..7]).keys("x").screen();
    assert!(
        Lettering::of("Ben")
            .unwrap()
            .lines(Size::SQUARE)
            .iter()
            .all(|line| screen.contains(line.trim_end())),
        "{screen}"
    );
}
