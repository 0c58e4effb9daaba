//! Tests that a name typed by mistake on a card, where letters are commands, changes no score.

use proptest::prelude::*;

use super::monkey::seeded;
use super::*;
use crate::tui::model::desk_record;

const NAMES: &str = include_str!("../../../tests/cases/names.txt");

/// Returns the keys for four games: one in play, one with a ball to redo, one that is over, and one
/// that a single undo would end.
fn games() -> [String; 4] {
    let named = "Anouk Enter Boris Enter Enter";
    [
        format!("{named} 72 x 5"),
        format!("{named} 72 x 54 Backspace Backspace"),
        format!("{named} {}", "9-".repeat(20)),
        "7".to_owned(),
    ]
}

fn in_every_case(name: &str) -> [String; 3] {
    [name.to_owned(), name.to_lowercase(), name.to_uppercase()]
}

fn busy_desk(game: &str) -> Program {
    let mut desk = Program::desk("1-2");
    desk.resize((40, 12)).keys(game).wait(60.0);
    desk
}

#[test]
fn no_name_changes_a_busy_lane_or_stops_the_desk() {
    for game in games() {
        let mut desk = busy_desk(&game);
        let before = desk.saved();
        for name in NAMES.split_whitespace().flat_map(in_every_case) {
            desk.keys(&format!("{name} Enter Esc Esc"));
            assert_eq!(std::slice::from_ref(desk.series()), before, "{name} after {game}");
        }
        assert_eq!(desk.saved(), before);
    }
}

#[test]
fn no_name_changes_a_score_on_a_card() {
    let scores = |card: &Program| -> Vec<_> {
        card.series().scored_entries().map(|entry| (entry.id(), entry.play())).collect()
    };
    for game in games() {
        let mut card = Program::welcoming(&[]);
        card.resize((40, 12)).keys(&game).wait(60.0);
        let (before, bowlers) = (scores(&card), card.series().current().entries().len());
        let names = NAMES.split_whitespace().filter(|name| !name.starts_with('Q'));
        for name in names.flat_map(in_every_case) {
            card.keys(&format!("{name} Enter Esc Esc Esc"));
            assert_eq!(scores(&card), before, "{name} after {game}");
            // Two harmless changes are undone here. After an `a`, the rest of a name adds a bowler.
            // A name made only of `n` and `g` starts the next game.
            if card.games().len() > bowlers || card.series().last_index() > 0 {
                card.keys("u Esc");
            }
        }
    }
}

#[test]
fn a_slow_typist_loses_nothing_though_each_letter_was_saved() {
    for name in ["Xavier", "ruth", "Fred", "cy", "uma", "Paul", "quinn"] {
        let mut desk = busy_desk("7");
        let (before, since) =
            (desk.saved(), desk_record::day_sheet(&desk.event_loop.app.model).lanes.len());
        for letter in name.chars() {
            desk.keys(&letter.to_string()).wait(3.0);
        }
        desk.keys("Enter").resize((80, 24)).shows(&format!("\"{name}\" looks like a name"));
        let mut desk = desk.restarted(None);
        assert_eq!(desk.saved(), before, "{name}");
        assert_eq!(
            desk_record::day_sheet(&desk.shows("1 of 2 lanes").event_loop.app.model).lanes.len(),
            since
        );
    }
}

#[test]
fn a_name_on_a_card_is_offered_as_a_latecomer() {
    let mut card = Program::playing(&["Ana"]);
    card.keys("72 Freda Backspace")
        .shows("\"Fred\" looks like a name")
        .shows("Enter add this bowler");
    assert_eq!(card.keys("Enter Enter Enter").games(), ["Ana 72", "Fred"]);
}

#[test]
fn the_balls_around_a_name_count() {
    let after = |keys| Program::desk("1").keys("72").keys(keys).games().concat();
    assert_eq!(after("x Ben 7 2"), "Bowler 72|X|72");
    assert_eq!(after("X Ben Enter x"), "Bowler 72|X|X");
    assert_eq!(after("x xavier Enter"), "Bowler 72|X");
    assert_eq!(after("Team Space 2 Enter"), "Bowler 72");
}

#[test]
fn quick_commands_and_slips_are_not_taken_for_a_name() {
    let after = |keys| Program::playing(&["Ana"]).keys(keys).games().concat();
    assert_eq!(after("x z x 7"), "Ana X|X|7");
    assert_eq!(after("x i 7"), "Ana X|7");
    assert_eq!(after("7 Enter u x Enter"), "Ana X");
    assert_eq!(after("f u x Enter"), "Ana X");
    assert_eq!(after("x x u -"), "Ana X|-");
    assert_eq!(after("7 Enter a hugo Enter Enter"), "Ana 7hugo");
}

#[test]
fn a_pause_parts_a_strike_from_a_name() {
    let mut card = Program::playing(&["Ana"]);
    card.keys("x").wait(5.0);
    assert_eq!(card.keys("ruth Enter Esc").games(), ["Ana X"]);
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn no_word_changes_a_busy_lane(
        game in prop::sample::select(games().to_vec()),
        words in prop::collection::vec("[A-Za-z][a-wyz]?[aeiou][a-z]{0,5}[a-eg-wyz]", 250),
    ) {
        let mut desk = busy_desk(&game);
        let before = desk.series().clone();
        for word in words {
            desk.keys(&format!("{word} Enter Esc Esc"));
            prop_assert_eq!(desk.series(), &before, "{}", word);
        }
    }
}
