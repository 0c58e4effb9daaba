//! Tests of a series as a whole, and builders that other modules' tests share.

use bowling::{Game, Roll};

use super::*;
use super::{lineup, substitutes};
use crate::series::{bowling_order, repair, sides, turn};

pub fn person(name: &str) -> Person {
    Person::named(name.parse().unwrap())
}

/// A series for these bowlers, in which each of `balls` went to whoever was up.
pub fn series(names: &[&str], balls: &[u8]) -> Series {
    let mut series = Series::blank();
    for name in names {
        lineup::add_bowler(&mut series, person(name)).unwrap();
    }
    bowl(&mut series, balls);
    series
}

/// One game for Ana, Ben and so on, under the rules of the first.
pub fn round_of(games: &[Game]) -> Round {
    let entries = (1..).zip(["Ana", "Ben", "Cy", "Dev"]).zip(games);
    let entries = entries.map(|((id, name), game)| {
        Entry::new(BowlerId(id), Some(person(name)), Play::Bowled(*game))
    });
    Round::new(games[0].rules(), HandicapRules::default(), entries)
}

/// One game for Ana, Ben and so on, each written in notation.
pub fn written(games: &[&str]) -> Round {
    let game = |text: &&str| if text.is_empty() { Game::new() } else { text.parse().unwrap() };
    round_of(&games.iter().map(game).collect::<Vec<_>>())
}

/// One game, of which only each bowler's score is known.
pub fn scores_only(scores: &[(&str, u16)]) -> Series {
    let entries = (1..).zip(scores).map(|(id, &(name, score))| {
        Entry::new(BowlerId(id), Some(person(name)), Play::ScoreOnly(pins(score)))
    });
    Series::of_round(Round::new(Rules::Standard, HandicapRules::default(), entries))
}

/// One bowler's games, of which only the scores are known.
pub fn nights_scores(name: &str, scores: &[u16]) -> Series {
    Series::of_rounds(scores.iter().map(|&score| scores_only(&[(name, score)]).current().clone()))
        .unwrap()
}

pub fn bowl(series: &mut Series, balls: &[u8]) {
    for &pins in balls {
        series.current_mut().roll(Roll::new(pins).unwrap()).unwrap();
    }
}

/// Changes one row of a game, with no regard to the order of its balls.
pub fn alter(round: &mut Round, bowler: u32, change: impl FnOnce(Entry) -> Entry) {
    let entry = round.entry_mut(BowlerId(bowler)).unwrap();
    *entry = change(entry.clone());
}

pub fn edit(
    series: &mut Series,
    bowler: u32,
    change: impl FnOnce(&mut Profile),
) -> Result<(), Refusal> {
    let mut profile = series.current().entry(BowlerId(bowler)).unwrap().profile();
    change(&mut profile);
    lineup::set_profile(series, series.last_index(), BowlerId(bowler), &profile)
}

fn pins(count: u16) -> Score {
    count.try_into().unwrap()
}

fn up(series: &Series) -> &str {
    turn::up(series.current()).map_or("nobody", Entry::label)
}

fn games(series: &Series) -> Vec<String> {
    series.current().entries().filter_map(Entry::game).map(Game::to_string).collect()
}

/// The balls in order, each as its bowler's initial and its mark.
fn order(series: &Series) -> String {
    let round = series.current();
    let balls = round
        .balls()
        .map(|(id, ball)| format!("{}{}", &round.entry(id).unwrap().label()[..1], ball.mark()));
    balls.collect::<Vec<_>>().join(" ")
}

fn at(bowler: u32, frame: usize) -> FrameRef {
    FrameRef { bowler: BowlerId(bowler), frame }
}

fn rolls(pins: &[u8]) -> Vec<Roll> {
    pins.iter().map(|&pins| Roll::new(pins).unwrap()).collect()
}

fn two_teams() -> Series {
    let mut series = series(&["Ana", "Ben", "Cy", "Dev"], &[]);
    for (bowler, team) in [(1, "Owls"), (2, "owls"), (3, "Foxes"), (4, "Foxes")] {
        edit(&mut series, bowler, |profile| profile.team = team.parse().ok()).unwrap();
    }
    series
}

#[test]
fn a_late_bowler_waits_for_the_frame_to_end_and_then_catches_up() {
    let mut series = series(&["Ana", "Ben"], &[10, 10, 10, 10, 7]);
    lineup::add_bowler(&mut series, person("Cy")).unwrap();
    bowl(&mut series, &[1, 10, 10, 10, 10]);
    assert_eq!(order(&series), "AX BX AX BX A7 A1 CX CX BX CX");
}

#[test]
fn a_bowler_who_is_away_waits_until_picked_or_until_the_rest_finish() {
    let mut series = series(&["Ana", "Ben", "Cy"], &[]);
    turn::pass_over(series.current_mut()).unwrap();
    bowl(&mut series, &[10, 10]);
    assert_eq!(up(&series), "Ben");

    let mut picked = series.clone();
    turn::go_back(picked.current_mut()).unwrap();
    assert_eq!(up(&picked), "Ana");

    turn::pass_over(series.current_mut()).unwrap();
    bowl(&mut series, &[10; 11]);
    bowl(&mut series, &[10; 4]);
    assert!(order(&series).ends_with("CX AX AX BX AX"), "{}", order(&series));
}

#[test]
fn passing_over_a_late_bowler_returns_to_whoever_was_due() {
    let mut series = series(&["Ana", "Ben"], &[10, 10, 10]);
    lineup::add_bowler(&mut series, person("Cy")).unwrap();
    turn::pass_over(series.current_mut()).unwrap();
    assert_eq!(up(&series), "Ben");
}

#[test]
fn choosing_a_bowler_skips_those_who_have_finished() {
    let perfect = "X X X X X X X X X XXX";
    let (ana, cy) = (BowlerId(1), BowlerId(3));
    let round = written(&["8-", perfect, "7-"]);
    assert_eq!(turn::next_to_choose(&round, ana, Direction::Down), Ok(cy));
    assert_eq!(turn::next_to_choose(&round, cy, Direction::Up), Ok(ana));

    let alone = written(&["8-", perfect]);
    assert_eq!(turn::next_to_choose(&alone, ana, Direction::Down), Err(Refusal::NobodyElse));
}

#[test]
fn each_team_keeps_its_own_turn() {
    let mut series = two_teams();
    bowl(&mut series, &[10, 7]);
    turn::switch_team(series.current_mut()).unwrap();
    bowl(&mut series, &[10, 10, 10]);
    turn::switch_team(series.current_mut()).unwrap();
    bowl(&mut series, &[3]);
    assert_eq!(order(&series), "AX B7 CX DX CX B/");
}

#[test]
fn a_corrected_frame_keeps_its_place_in_the_order() {
    let mut series = series(&["Ana", "Ben"], &[10, 7, 2, 5, 5]);
    repair::correct(series.current_mut(), at(1, 1), rolls(&[8, 1])).unwrap();
    repair::correct(series.current_mut(), at(2, 1), rolls(&[10])).unwrap();
    assert_eq!(order(&series), "A8 A1 BX A5 A/");
}

#[test]
fn only_a_bowlers_last_frame_may_be_left_unfinished() {
    let mut series = series(&["Ana"], &[10, 10]);
    assert!(repair::correct(series.clone().current_mut(), at(1, 1), rolls(&[7])).is_err());
    repair::correct(series.current_mut(), at(1, 2), rolls(&[7])).unwrap();
    assert_eq!(games(&series), ["X|7"]);
}

#[test]
fn finishing_a_frame_by_correction_passes_the_turn() {
    let mut series = series(&["Ana", "Ben"], &[1]);
    repair::correct(series.current_mut(), at(1, 1), rolls(&[10])).unwrap();
    assert_eq!(up(&series), "Ben");
}

#[test]
fn a_frame_is_swapped_or_moved() {
    let mut series = series(&["Ana", "Ben", "Cy"], &[10, 7, 2]);
    assert_eq!(
        repair::transfer(series.current_mut(), at(1, 1), BowlerId(2)),
        Ok(Transfer::Swapped)
    );
    assert_eq!(order(&series), "BX A7 A2");
    assert_eq!(
        repair::transfer(series.current_mut(), at(1, 1), BowlerId(3)),
        Ok(Transfer::Moved(1))
    );
    assert_eq!((order(&series).as_str(), up(&series)), ("BX C7 C2", "Ana"));
}

#[test]
fn moving_the_frame_in_progress_moves_the_turn_with_it() {
    let mut series = series(&["Ana", "Ben"], &[7]);
    repair::transfer(series.current_mut(), at(1, 1), BowlerId(2)).unwrap();
    bowl(&mut series, &[3]);
    assert_eq!((order(&series).as_str(), up(&series)), ("B7 B/", "Ana"));
}

#[test]
fn handicaps_drop_the_fraction_and_never_go_below_zero() {
    let handicap_rules = |basis, percent: u16| HandicapRules {
        basis: pins(basis),
        percent: percent.try_into().unwrap(),
        ..HandicapRules::default()
    };
    assert_eq!(handicap_rules(230, 90).handicap(pins(133)), 87);
    assert_eq!(handicap_rules(200, 70).handicap(pins(110)), 63);
    assert_eq!(handicap_rules(200, 70).handicap(pins(215)), 0);
}

#[test]
fn a_blind_counts_for_the_team_and_a_pacer_does_not() {
    let mut series = two_teams();
    assert!(edit(&mut series.clone(), 2, |profile| profile.status = Status::Blind).is_err());
    edit(&mut series, 2, |profile| {
        (profile.average, profile.status) = (Some(pins(150)), Status::Blind);
    })
    .unwrap();
    edit(&mut series, 4, |profile| profile.pacer = true).unwrap();
    bowl(&mut series, &[10; 36]);
    let round = series.current();
    assert!(round.is_over());
    assert_eq!(
        Tally::of([round]).team(&"Owls".parse().unwrap()),
        Totals { scratch: 440, with_handicap: 503 }
    );
    let lead = round.lead().unwrap();
    assert_eq!((lead.leaders, lead.margin), (vec!["Owls"], Some(203)));
}

#[test]
fn a_bowler_who_leaves_does_not_hold_up_the_game() {
    let mut series = series(&["Ana", "Ben"], &[10, 4]);
    edit(&mut series, 2, |profile| profile.status = Status::Left).unwrap();
    bowl(&mut series, &[10; 11]);
    assert!(series.current().is_over());
    assert_eq!(games(&series)[1], "4|");
}

#[test]
fn names_match_without_case_and_hold_no_control_characters() {
    let mut series = series(&["Zoë"], &[]);
    assert!(lineup::add_bowler(&mut series, person("ZOE\u{308}")).is_err());
    assert!(lineup::add_bowler(&mut series, person("ｚｏë")).is_err());
    assert_eq!("A\u{1b}[2J\tB".parse::<Name>().unwrap().as_str(), "A\u{fffd}[2J B");
    assert_eq!("a".repeat(65).parse::<Name>(), Err(NameError::TooLong(65)));
}

#[test]
fn after_a_resume_undo_takes_back_balls_across_games() {
    let mut series = series(&["Ana", "Ben"], &[10, 7]);
    series.start_next_game();
    bowl(&mut series, &[3]);
    let mut undoable = UndoableSeries::new(series.clone());
    let undone: Vec<String> = std::iter::from_fn(|| undoable.undo()).collect();
    assert_eq!(undone, ["Ana, frame 1: 3", "Game 2", "Ben, frame 1: 7", "Ana, frame 1: X"]);
    while undoable.redo().is_some() {}
    assert_eq!(undoable.series(), &series);
}

#[test]
fn a_blind_and_a_leaver_keep_their_status_and_only_a_leaver_sits_out() {
    let mut night = series(&["Ana", "Ben", "Cy"], &[]);
    edit(&mut night, 2, |ben| (ben.average, ben.status) = (Some(pins(150)), Status::Blind))
        .unwrap();
    edit(&mut night, 3, |cy| cy.status = Status::Left).unwrap();
    let facts = |entry: &Entry| (entry.profile().status, entry.play.kind(), entry.sat_out());
    assert_eq!(
        night.entries().map(facts).collect::<Vec<_>>(),
        [
            (Status::Bowling, "bowled", false),
            (Status::Blind, "blind", false),
            (Status::Left, "bowled", true)
        ]
    );
    lineup::set_handicap_rules(
        &mut night,
        0,
        HandicapRules { blind_deduction: pins(25), ..HandicapRules::default() },
    );
    assert_eq!(
        night.current().entry(BowlerId(2)).unwrap().play,
        Play::Blind(Blind::FromAverage(pins(125)))
    );
}

#[test]
fn a_bowler_who_comes_back_starts_afresh_and_a_newcomer_joins_the_team_being_scored() {
    let mut night = series(&["Ana", "Ben"], &[10, 7]);
    edit(&mut night, 1, |ana| ana.team = "Owls".parse().ok()).unwrap();
    night.start_next_game();
    night.round_mut(0).entry_mut(BowlerId(2)).unwrap().presence = Presence::Left;
    bowling_order::remove_bowler(night.current_mut(), BowlerId(2)).unwrap();
    bowl(&mut night, &[3]);
    let ids = ["ben", "Cy"].map(|name| lineup::add_bowler(&mut night, person(name)).unwrap());
    let [ben, cy] = ids.map(|id| night.current().entry(id).unwrap());
    assert_eq!(
        (ben.id, ben.play, ben.presence, turn::holds_turn(night.current(), ben.id)),
        (BowlerId(2), Play::default(), Presence::Here, false)
    );
    assert_eq!(cy.team, "Owls".parse().ok());
}

#[test]
fn editing_a_bowler_who_is_away_or_mid_frame_leaves_them_so() {
    let mut night = series(&["Ana", "Ben"], &[]);
    turn::pass_over(night.current_mut()).unwrap();
    bowl(&mut night, &[7]);
    for bowler in [1, 2] {
        edit(&mut night, bowler, |profile| profile.average = Some(pins(150))).unwrap();
    }
    let states: Vec<_> = night
        .entries()
        .map(|entry| (entry.presence, turn::holds_turn(night.current(), entry.id)))
        .collect();
    assert_eq!(states, [(Presence::Away, false), (Presence::Here, true)]);
}

#[test]
fn the_lead_changes_only_when_everyone_has_finished_the_frame() {
    let round = written(&["9- 5- 9- 1-", "8- 7- 8- X"]);
    let changes: Vec<_> = (1..=15)
        .filter_map(|balls| Some((balls, sides::new_leader(&round.cut(balls))?.0)))
        .collect();
    assert_eq!(changes, [(8, 2), (15, 2)]);
}

#[test]
fn a_substitute_who_takes_over_brings_their_own_handicap_for_their_frames() {
    let mut night = series(&["Ana"], &[10, 10, 10, 7]);
    edit(&mut night, 1, |profile| profile.average = "150".parse().ok()).unwrap();
    let sam =
        substitutes::put_in(&mut night, BowlerId(1), person("Sam"), Stint::RestOfNight).unwrap();
    let (round, entry) = (night.current(), night.current().entry(sam).unwrap());
    assert_eq!(entry.handicap_pins(round.handicap_rules()), 63);
    let average = "200".parse().ok().map(Average::Derived);
    let with_average =
        entry.clone().with_relief(entry.relief().map(|relief| Relief { average, ..relief }));
    // Three tenths of 63 and seven tenths of 18, each with its fraction dropped.
    assert_eq!(with_average.handicap_pins(round.handicap_rules()), 18 + 12);
}
