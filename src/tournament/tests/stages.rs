//! Tests of each kind of stage, with 2 to 33 entrants, against results worked out independently.

use std::cmp::Reverse;

use fastrand::Rng;

use super::*;
use crate::series::Details;

fn sum(games: &[u16]) -> u32 {
    games.iter().copied().map(u32::from).sum()
}

/// Games for each bowler. No two bowlers have the same total.
fn untied_games(bowlers: usize, games: usize, random: &mut Rng) -> Vec<Vec<u16>> {
    let mut all: Vec<Vec<u16>> = Vec::new();
    while all.len() < bowlers {
        let drawn: Vec<u16> = (0..games).map(|_| random.u16(100..=300)).collect();
        if all.iter().all(|other| sum(other) != sum(&drawn)) {
            all.push(drawn);
        }
    }
    all
}

fn for_every_field(check: impl Fn(usize, &mut Rng)) {
    for bowlers in 2..=33 {
        check(bowlers, &mut Rng::with_seed(bowlers as u64));
    }
}

#[test]
fn the_best_qualifiers_bowl_on_with_their_pins_or_afresh() {
    for_every_field(|bowlers, random| {
        let (places, is_afresh) = (bowlers.div_ceil(2), bowlers % 3 == 0);
        let stages =
            format!("qualifying 3, top {places} bowl 2 {}", if is_afresh { "afresh" } else { "" });
        let (first, mut second) =
            (untied_games(bowlers, 3, random), untied_games(bowlers, 2, random));
        let mut order: Vec<usize> = (0..bowlers).collect();
        order.sort_by_key(|&bowler| Reverse(sum(&first[bowler])));
        let mut day = Day::new(&stages, bowlers);
        assert_eq!(day.bowl(0, &first).order(), order);

        let mut totals = vec![0; bowlers];
        for (rank, &bowler) in order.iter().enumerate() {
            if rank < places {
                totals[bowler] =
                    sum(&second[bowler]) + if is_afresh { 0 } else { sum(&first[bowler]) };
            } else {
                second[bowler].clear();
            }
        }
        order.sort_by_key(|&bowler| Reverse(totals[bowler]));
        day.bowl(1, &second);
        assert_eq!((day.totals(1), day.order()), (totals, order), "{stages}");
    });
}

#[test]
fn in_a_round_robin_each_meets_the_others_once_for_a_bonus() {
    for_every_field(|bowlers, random| {
        // A bowler scores the same in every game, so bonuses do not depend on the order of rounds.
        let levels: Vec<u16> = (0..bowlers).map(|_| random.u16(190..200)).collect();
        let games: Vec<Vec<u16>> = levels.iter().map(|&pins| vec![pins; bowlers - 1]).collect();
        let total = |&pins: &u16| {
            let beaten = levels.iter().filter(|&&other| other < pins).count();
            let tied = levels.iter().filter(|&&other| other == pins).count() - 1;
            (usize::from(pins) * (bowlers - 1) + 20 * beaten + 7 * tied) as u32
        };
        let mut day = Day::new(&format!("round-robin {bowlers} bonus 20,7"), bowlers);
        assert_eq!(day.bowl(0, &games).totals(0), levels.iter().map(total).collect::<Vec<_>>());
    });
}

#[test]
fn a_stepladder_is_climbed_from_the_lowest_seed() {
    for_every_field(|bowlers, random| {
        let (mut games, mut order, mut climber) =
            (vec![Vec::new(); bowlers], Vec::new(), bowlers - 1);
        for seed in (0..bowlers - 1).rev() {
            let drawn = untied_games(2, 1, random);
            games[seed].extend(&drawn[0]);
            games[climber].extend(&drawn[1]);
            order.push(if drawn[0] > drawn[1] {
                std::mem::replace(&mut climber, seed)
            } else {
                seed
            });
        }
        order.push(climber);
        order.reverse();
        assert_eq!(
            Day::new(&format!("stepladder {bowlers}"), bowlers).bowl(0, &games).order(),
            order
        );
    });
}

#[test]
fn a_knockout_gives_the_top_seeds_byes_and_ranks_a_rounds_losers_by_their_pins() {
    for_every_field(|bowlers, random| {
        // The best seed meets the worst, and the winner takes over the better seed.
        let mut seeds: Vec<usize> = (0..bowlers).collect();
        let (mut games, mut losers) = (vec![Vec::new(); bowlers], Vec::new());
        while seeds.len() > 1 {
            let (size, drawn) = (seeds.len().next_power_of_two(), untied_games(bowlers, 2, random));
            let mut out = seeds.split_off(size / 2);
            for (lower, higher) in out.iter_mut().zip(seeds.iter_mut().rev()) {
                games[*lower].extend(&drawn[*lower]);
                games[*higher].extend(&drawn[*higher]);
                if sum(&drawn[*lower]) > sum(&drawn[*higher]) {
                    std::mem::swap(lower, higher);
                }
            }
            out.sort_by_key(|&bowler| sum(&drawn[bowler]));
            losers.extend(out);
        }
        seeds.extend(losers.into_iter().rev());
        assert_eq!(
            Day::new(&format!("knockout {bowlers} games 2"), bowlers).bowl(0, &games).order(),
            seeds
        );
    });
}

#[test]
fn a_best_of_match_goes_by_games_won_and_takes_no_more_games_than_it_needs() {
    // B0 loses the final on pins, and wins it two games to one.
    let games = [
        vec![200, 200, 100, 150, 150],
        vec![200, 200, 300, 149, 149],
        vec![100, 100],
        vec![199, 199],
    ];
    assert_eq!(Day::new("knockout 4 best-of 3", 4).bowl(0, &games).order(), [0, 1, 3, 2]);
}

#[test]
fn stages_read_back_as_they_are_written_and_a_mistake_is_named() {
    let written = "qualifying 8, top 32 bowl 6 afresh, round-robin 16 bonus 30,15, knockout 12 games 2,2,1,1 baker, stepladder 4 best-of 3";
    assert_eq!(written.parse::<Stages>().unwrap().to_string(), written);
    for (stages, mistake) in [
        ("qualifying 4, stepladder 5, knockout 8", "more places"),
        ("knockout 12 games 2,1", "there are 4 rounds"),
        ("stepladder 1", "from 2 to"),
        ("finals", "a stage is"),
    ] {
        assert!(stages.parse::<Stages>().unwrap_err().contains(mistake), "{stages}");
    }
}

#[test]
fn a_small_field_does_without_the_first_rounds_and_bowls_the_final_as_planned() {
    for (bowlers, games) in [(8, &[3, 3, 3, 3, 2, 2, 1][..]), (4, &[2, 2, 1]), (2, &[1])] {
        let bouts = Day::new("knockout 8 games 3,2,1", bowlers).result(0).bouts;
        assert_eq!(bouts.iter().map(|bout| bout.contest.games()).collect::<Vec<_>>(), games);
    }
}

#[test]
fn a_stage_that_has_begun_keeps_its_field_when_the_plan_is_made_smaller() {
    let mut day = Day::new("stepladder 4", 4);
    day.bowl_once(0, [0, 0, 150, 160]).tournament.stages = "stepladder 2".parse().unwrap();
    assert_eq!(day.result(0).bouts.len(), 3);
}

#[test]
fn those_still_in_a_bracket_rank_by_seed_above_those_who_are_out() {
    let mut day = Day::new("knockout 4", 4);
    assert_eq!(day.bowl_once(0, [100, 0, 0, 200]).order(), [1, 2, 3, 0]);
}

#[test]
fn a_round_robins_sheet_may_say_who_met_whom() {
    let mut day = Day::new("round-robin 4 bonus 30,15", 4);
    let drawn = day.result(0).opponent_of(0, 0).unwrap();
    let [stated, third] = [drawn % 3 + 1, (drawn + 1) % 3 + 1];
    let score = |(bowler, opponent, pins): (usize, usize, u16)| {
        let opponent = format!("B{opponent}").parse().ok();
        let entry = score_of(bowler, pins).with_details(Details { opponent, ..Details::default() });
        SheetScore { entry, number: None, day: None }
    };
    let sheet = [
        (0, stated, 200),
        (stated, 0, 190),
        (drawn, third, 300),
        (third, drawn, 100),
        (third, 0, 120),
        (0, third, 120),
    ];
    day.import(0, sheet.map(score).into());
    assert_eq!([0, 1].map(|game| day.result(0).opponent_of(0, game)), [Some(stated), Some(third)]);
    assert_eq!([0, stated, drawn, third].map(|bowler| day.totals(0)[bowler]), [365, 190, 330, 235]);
}

#[test]
fn the_whole_order_counts_each_bowlers_games_and_pins_without_their_matches() {
    let mut day = Day::new("qualifying 2, top 2 bowl 1, stepladder 2", 3);
    day.bowl(0, &[vec![100, 110], vec![200, 210], vec![150, 160]]);
    let qualifying = day.result(0);
    assert_eq!(qualifying.last_above_cut().map(|standing| standing.entrant), Some(2));
    assert_eq!([0, 1, 2].map(|bowler| day.result(1).seed_of(bowler)), [None, Some(1), Some(2)]);

    day.bowl_once(1, [0, 120, 130]).bowl_once(2, [0, 170, 180]);
    assert!(day.result(1).last_above_cut().is_none());
    let division = &day.progress().divisions[0];
    let rows = division.order_after(2);
    let rows = rows.iter().map(|row| (row.rank, row.standing.entrant, row.games, row.pins));
    assert_eq!(rows.collect::<Vec<_>>(), [(1, 2, 3, 440), (2, 1, 3, 530), (3, 0, 2, 210)]);
}

#[test]
fn a_total_is_its_scratch_pins_handicaps_bonus_and_carried_pins() {
    let mut day = Day::new("qualifying 1, round-robin 2 bonus 30,15", 2);
    day.tournament.entrants[0].bowlers[0].handicap = 25.try_into().ok();
    day.bowl_once(0, [150, 160]).bowl_once(1, [170, 180]);
    let result = day.result(1);
    let standing = result.standing_of(0).unwrap();
    let parts = [standing.scratch(), standing.handicap(), standing.bonus, standing.carried];
    assert_eq!((parts, standing.total), ([170, 25, 30, 175], 400));
}

#[test]
fn a_matchs_pins_are_not_carried_into_the_next_stage() {
    let mut day = Day::new("stepladder 2, top 2 bowl 1", 2);
    assert_eq!(day.bowl_once(0, [200, 190]).bowl_once(1, [150, 160]).totals(1), [150, 160]);
}

#[test]
fn an_entrants_next_game_is_their_first_unfinished_one_until_they_withdraw() {
    let mut day = Day::new("qualifying 3", 4);
    day.bowl(0, &[vec![], vec![100, 100], vec![100, 100, 100], vec![100]]).withdraw(3);
    let result = day.result(0);
    let next_games = [0, 1, 2, 3].map(|bowler| result.standing_of(bowler).unwrap().next_game());
    assert_eq!(next_games, [Some(0), Some(2), None, None]);
}
