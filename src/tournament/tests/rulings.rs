//! Tests of ties, withdrawals and corrections.

use super::*;

#[test]
fn a_tie_on_the_cut_for_a_seed_or_in_a_match_waits_for_the_directors_word() {
    let mut day = Day::new("qualifying 1, stepladder 3", 5);
    day.bowl(0, &[200, 200, 180, 180, 150].map(|pins| vec![pins]));
    assert_eq!(day.stakes(), [(Stake::Seed(1), vec![0, 1]), (Stake::Cut, vec![2, 3])]);
    for winner in [1, 3] {
        assert_eq!(day.progress().open_stage(), 0);
        day.tournament = day.progress().ruling_for(winner).unwrap();
    }
    assert_eq!(day.progress().divisions[0].stages[1].field, [1, 0, 3]);

    day.bowl(1, &[vec![170], vec![], vec![], vec![170]]);
    assert_eq!(day.stakes(), [(Stake::Match(1), vec![0, 3])]);
    day.tournament = day.progress().ruling_for(3).unwrap();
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
    day.tournament = day.progress().with_withdrawal(0, true);
    day.bowl(0, &[250, 150, 160, 170, 100, 110].map(|pins| vec![pins]));
    let fields: Vec<_> =
        day.progress().divisions.iter().map(|one| one.stages[1].field.clone()).collect();
    assert_eq!(fields, [[3, 2], [5, 4]]);
}
