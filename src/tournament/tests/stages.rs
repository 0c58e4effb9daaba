//! Tests of each kind of stage, with 2 to 33 entrants, against results worked out independently.

use std::cmp::Reverse;

use fastrand::Rng;

use super::*;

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
