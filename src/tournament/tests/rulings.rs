//! Tests of ties, withdrawals and corrections.

use super::*;

#[test]
fn a_tie_on_the_cut_for_a_seed_or_in_a_match_waits_for_the_directors_word() {
    let mut day = Day::new("qualifying 1, stepladder 3", 5);
    day.bowl_once(0, [200, 200, 180, 180, 150]);
    assert_eq!(day.stakes(), [(Stake::Seed(1), vec![0, 1]), (Stake::Cut, vec![2, 3])]);
    for winner in [1, 3] {
        assert_eq!(day.progress().open_stage(), 0);
        day.rule_for(winner);
    }
    assert_eq!(day.result(1).field, [1, 0, 3]);

    day.bowl(1, &[vec![170], vec![], vec![], vec![170]]);
    assert_eq!(day.stakes(), [(Stake::Match(1), vec![0, 3])]);
    day.rule_for(3);
    day.bowl(1, &[vec![], vec![190], vec![], vec![170, 210]]);
    assert_eq!((day.order(), day.stakes()), (vec![3, 1, 0, 2, 4], vec![]));
}

#[test]
fn a_correction_changes_who_goes_through_until_they_bowl_and_after_that_only_says_so() {
    let mut day = Day::new("qualifying 1, stepladder 2", 3);
    day.bowl(0, &[vec![200], vec![190], vec![180]]).bowl(0, &[vec![], vec![170]]);
    assert_eq!((day.order(), day.progress().notes), (vec![0, 2, 1], vec![]));

    day.bowl(1, &[vec![150], vec![], vec![160]]).bowl(0, &[vec![], vec![195]]);
    assert_eq!(day.order(), [2, 0, 1]);
    let notes = day.progress().notes;
    assert!(notes.len() == 1 && notes[0].contains("B1") && notes[0].contains("B2"), "{notes:?}");
}

#[test]
fn someone_who_withdraws_gives_up_their_place_and_each_division_has_its_own_cut() {
    let mut day = Day::new("qualifying 1, stepladder 2", 6);
    for entrant in &mut day.tournament.entrants[4..] {
        entrant.division = "Juniors".parse().ok();
    }
    day.withdraw(0);
    day.bowl_once(0, [250, 150, 160, 170, 100, 110]);
    let fields: Vec<_> =
        day.progress().divisions.iter().map(|one| one.stages[1].field.clone()).collect();
    assert_eq!(fields, [[3, 2], [5, 4]]);
}

#[test]
fn the_director_can_give_a_level_match_to_either_side() {
    for winner in [0, 1] {
        let mut day = Day::new("stepladder 2", 2);
        assert_eq!(day.bowl_once(0, [170, 170]).progress().divisions[0].champion(), None);
        day.rule_for(winner);
        assert_eq!(day.progress().divisions[0].champion(), Some(winner));
    }
}

#[test]
fn a_tie_for_first_in_pins_has_no_champion_until_it_is_settled() {
    let mut day = Day::new("qualifying 1", 3);
    assert_eq!(day.bowl_once(0, [150, 200, 0]).progress().divisions[0].champion(), None);
    assert_eq!(day.bowl_once(0, [0, 0, 200]).stakes(), [(Stake::FirstPlace, vec![1, 2])]);
    let division = &day.progress().divisions[0];
    let ranks: Vec<usize> = division.order_after(0).iter().map(|row| row.rank).collect();
    assert_eq!(division.stages[0].standings[0].rank, 1);
    assert_eq!((division.champion(), ranks), (None, vec![1, 1, 3]));
    day.rule_for(2);
    assert_eq!(day.progress().divisions[0].champion(), Some(2));
}

#[test]
fn a_tie_matters_only_where_it_decides_a_place_or_a_matchs_seed() {
    let scores = [200, 190, 190, 180, 170, 170];
    for (stages, stakes) in [
        ("qualifying 1, top 3 bowl 1", vec![]),
        ("qualifying 1, top 4 bowl 1", vec![]),
        ("qualifying 1, top 2 bowl 1", vec![(Stake::Cut, vec![1, 2])]),
        ("qualifying 1, stepladder 4", vec![(Stake::Seed(2), vec![1, 2])]),
    ] {
        assert_eq!(Day::new(stages, 6).bowl_once(0, scores).stakes(), stakes, "{stages}");
    }
}

#[test]
fn a_ruling_separates_only_those_it_names_and_only_in_its_stage() {
    let mut day = Day::new("qualifying 1, top 3 bowl 1 afresh", 4);
    day.bowl_once(0, [200, 200, 200, 200]).rule_for(3);
    assert_eq!(day.stakes(), [(Stake::Cut, vec![0, 1, 2])]);
    day.rule_for(2);
    day.rule_for(1);
    assert_eq!(day.result(1).field, [3, 2, 1]);
    day.bowl_once(1, [0, 100, 150, 150]);
    assert_eq!(day.stakes(), [(Stake::FirstPlace, vec![3, 2])]);
}

#[test]
fn a_tie_between_a_rounds_losers_for_the_next_stage_can_be_settled() {
    let mut day = Day::new("knockout 4, stepladder 3", 4);
    day.bowl(0, &[vec![200, 200], vec![200, 190], vec![150], vec![150]]);
    assert_eq!(day.stakes(), [(Stake::Cut, vec![2, 3])]);
    day.rule_for(3);
    assert_eq!((day.stakes(), day.result(1).field), (vec![], vec![0, 1, 3]));
}

#[test]
fn someone_who_withdraws_from_a_match_loses_it() {
    for (withdrawn, other) in [(1, 2), (2, 1)] {
        let mut day = Day::new("qualifying 1, knockout 4", 4);
        day.bowl_once(0, [200, 190, 180, 170]).bowl_once(1, [200, 0, 0, 100]).withdraw(withdrawn);
        assert_eq!(day.progress().open_stage(), 1);
        assert!(!day.result(0).standing_of(withdrawn).unwrap().has_withdrawn);
        let result = day.result(1);
        assert_eq!(result.bouts[2].entrants(), Some([0, other]));
        assert!(result.standing_of(withdrawn).unwrap().has_withdrawn);
    }
}

#[test]
fn someone_who_withdraws_from_qualifying_keeps_their_pins_and_ranks_last() {
    let mut day = Day::new("qualifying 2", 2);
    day.bowl(0, &[vec![300], vec![100, 100]]).withdraw(0);
    assert_eq!((day.order(), day.totals(0)), (vec![1, 0], vec![300, 200]));
    assert_eq!(day.progress().divisions[0].champion(), Some(1));
}

#[test]
fn a_match_stands_when_a_correction_changes_who_should_have_bowled_it() {
    let mut day = Day::new("stepladder 3", 3);
    day.bowl(0, &[vec![150], vec![200, 210], vec![190]]);
    assert_eq!((day.order(), day.progress().notes), (vec![1, 0, 2], vec![]));

    let slot = Slot { stage: 0, entrant: 2, bout: Some(0), game: 0, row: 0 };
    let corrected = |row: Entry| row.with_play(Play::ScoreOnly(290.try_into().unwrap()));
    let edited =
        cards::edit(&day.progress(), &day.series, slot, date(2026, 5, 2), corrected).unwrap();
    day.series[edited.source.unwrap()] = edited.series;
    let note = "On the scores as they now stand, B2 would have bowled match 2 in place of B1. That match stands.";
    assert_eq!((day.order(), day.progress().notes), (vec![1, 0, 2], vec![note.to_owned()]));
}

#[test]
fn a_late_correction_says_what_it_would_have_changed() {
    for (next_stage, corrected, change) in [
        ("stepladder 2", [0, 210, 0], Some("the seeds would have been different")),
        ("top 2 bowl 1", [0, 210, 0], None),
        ("stepladder 2", [0, 0, 190], Some("a tie would have had to be settled first")),
        ("stepladder 2", [0, 0, 195], Some("B2 would have gone through in place of B1")),
    ] {
        let mut day = Day::new(&format!("qualifying 1, {next_stage}"), 3);
        day.bowl_once(0, [200, 190, 180]).bowl_once(1, [150, 160, 0]).bowl_once(0, corrected);
        let notes = day.progress().notes;
        assert_eq!(notes.len(), change.iter().len(), "{notes:?}");
        assert!(change.is_none_or(|change| notes[0].contains(change)), "{notes:?}");
        assert_eq!(day.result(1).field, [0, 1]);
    }
}

#[test]
fn each_division_keeps_its_own_field_once_it_has_bowled() {
    let mut day = Day::new("qualifying 1, stepladder 2", 6);
    for entrant in &mut day.tournament.entrants[3..] {
        entrant.division = "Juniors".parse().ok();
    }
    day.bowl_once(0, [200, 190, 180, 130, 120, 110]);
    day.bowl_once(1, [150, 160, 0, 0, 0, 0]).bowl_once(1, [0, 0, 0, 100, 90, 0]);
    day.bowl_once(0, [0, 0, 300, 0, 0, 300]);
    let champions: Vec<_> = day.progress().divisions.iter().map(Division::champion).collect();
    assert_eq!(champions, [Some(1), Some(3)]);
}

#[test]
fn recording_a_stages_field_leaves_those_of_earlier_stages() {
    let mut day = Day::new("qualifying 1, top 3 bowl 1, stepladder 2", 4);
    day.bowl_once(0, [200, 190, 180, 170])
        .bowl_once(1, [100, 100, 100, 0])
        .bowl_once(2, [150, 160, 0, 0]);
    assert_eq!(day.bowl_once(0, [0, 0, 0, 300]).result(1).field, [0, 1, 2]);
}

#[test]
fn a_match_with_scores_counts_though_an_empty_card_was_opened_for_it() {
    let mut day = Day::new("stepladder 2", 2);
    let Ok(CardToOpen::New(empty)) = cards::for_match(&day.progress(), 0, &day.result(0).bouts[0])
    else {
        panic!("the match has no card yet")
    };
    day.bowl_once(0, [150, 160]).series.insert(0, empty);
    assert_eq!(day.progress().divisions[0].champion(), Some(1));
}

#[test]
fn an_entry_that_comes_after_a_short_field_has_begun_is_only_noted() {
    let mut day = Day::new("qualifying 1, stepladder 3", 2);
    day.bowl_once(0, [200, 190]).bowl_once(1, [150, 160]);
    day.tournament.enter(Entrant::bowler(person("B2"), None, None)).unwrap();
    let notes = day.bowl_once(0, [0, 0, 180]).progress().notes;
    assert!(notes[0].contains("B2 would have gone through too"), "{notes:?}");
}
