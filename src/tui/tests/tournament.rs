//! The tournament screen, as a director uses it.

use std::fs;

use super::*;
use crate::store::{SavedTournament, Store};
use crate::tui::{TournamentBoard, TournamentScreen};

fn with_file(program: &Program, stages: &str, names: &[&str]) {
    let entry = |(seed, name): (usize, &&str)| format!("{{ name = '{name}', seed = {seed} }}");
    let entries = (1..).zip(names).map(entry).collect::<Vec<_>>().join(", ");
    let folder = program.folder.path().join("tournaments");
    fs::create_dir_all(&folder).unwrap();
    let text = format!(
        "# Prizes at six.\nname = 'Open'\nstages = '{stages}'\nlanes = '1-2'\nentries = [{entries}]\n"
    );
    fs::write(folder.join("open.toml"), text).unwrap();
}

pub fn three_bowlers(stages: &str) -> Program {
    let program = Program::playing(&[]);
    with_file(&program, stages, &["Ana", "Ben", "Cy"]);
    program.tournament_screen()
}

impl Program {
    /// Opens the tournament screen on this program's data folder, as if the program had been
    /// killed.
    fn tournament_screen(&self) -> Self {
        self.showing_beside(TournamentScreen::of(None))
    }

    fn tournament(&self) -> SavedTournament {
        SavedTournament::read(&Store::at(self.folder.path()), &"open".parse().unwrap()).unwrap()
    }
}

#[test]
fn a_tournament_is_made_from_two_forms() {
    let mut screen = Program::showing(TournamentScreen::of(None));
    screen.shows("A new tournament").keys("Open Enter").shows("Entries");
    screen.paste("Ana 150, Ben, Cy").keys("Enter").shows("Entered 3 bowlers");
    let tournament = screen.tournament().tournament;
    assert_eq!(tournament.stages.to_string(), "qualifying 4, stepladder 5");
    assert_eq!([0, 1, 2].map(|entrant| tournament.name_of(entrant)), ["Ana", "Ben", "Cy"]);
}

#[test]
fn scores_a_tie_and_a_ladder_lead_to_a_champion_and_each_step_is_saved() {
    let mut screen = three_bowlers("qualifying 2, stepladder 2");
    screen
        .keys("= 200 210 180 190 170 Esc Down Down")
        .shows("It will probably take")
        .snapshot("tournament");
    let mut screen = screen.tournament_screen();
    screen.keys("= 200 Esc").shows("Press t to settle it").keys("Tab =").shows("no game to type");
    screen.keys("t").paste("Cy").keys("Enter").shows("Cy wins the tie");
    screen.keys("u").shows("Press t to settle it").keys("r").lacks("Press t");
    let mut screen = screen.tournament_screen();
    screen.keys("= 180 215 Esc").shows("Cy is the champion").snapshot("tournament_ladder");
    let file = fs::read_to_string(screen.folder.path().join("tournaments/open.toml")).unwrap();
    assert!(file.starts_with("# Prizes at six.\n"), "{file}");
}

#[test]
fn a_correction_starts_at_the_chosen_bowler() {
    let mut screen = three_bowlers("qualifying 1, stepladder 2");
    screen.keys("= 150 271 200 Esc Down Up Up =").shows("The cursor is on Ben, game 1");
    screen.keys("171").shows("Ben, game 1: 171, in place of 271");
}

#[test]
fn a_match_is_scored_on_a_card_that_resumes_and_leads_back() {
    let mut screen = three_bowlers("stepladder 2");
    screen.keys("Enter x 9 0").shows("Ben");
    let mut card = screen.resumed();
    card.keys(&"x 9 0 ".repeat(8)).keys("x x x 9 0 Ctrl-t").shows("Ana is the champion");
}

#[test]
fn a_roll_off_on_a_card_settles_the_cut_and_adds_no_pins() {
    let mut screen = three_bowlers("qualifying 1, stepladder 2");
    screen
        .keys("= 200 180 180 Esc t")
        .paste("Roll off one")
        .keys("Enter 7 9 Ctrl-t")
        .lacks("Press t");
    let progress = screen.tournament().progress();
    let stages = &progress.divisions[0].stages;
    assert_eq!((&stages[1].field, stages[0].standings[1].total), (&vec![0, 2], 180));
}

#[test]
fn a_board_follows_the_balls_of_a_desks_lane_and_then_draws_the_ladder() {
    let mut desk = Program::desk("1-2");
    with_file(&desk, "qualifying 1, stepladder 2", &["Ana", "Ben", "Cy"]);
    let mut board = desk.showing_beside(TournamentBoard::new(desk.tournament(), false));
    desk.keys("?tournament Enter").shows("Open").keys("Enter 4 3");
    board.wait(2.0);
    board.shows("the first 2 go on").shows("7 /2");
    board.wait(12.0);
    board.shows("Champion");
}

#[test]
fn the_list_of_commands_starts_with_the_tournaments_own() {
    let mut screen = three_bowlers("qualifying 2");
    screen.keys("?").shows("▶ Settle a tie").keys("history").shows("▶ Open the history");
}
