//! From the chance of winning one game to the chance of winning its match.

use super::{Spread, chances};
use crate::series::{Contest, MatchScore, Outlook, Side};

/// What each of the two sides may score in one game.
pub(super) struct GameForecast<'a> {
    pub sides: &'a [Side<'a>],
    pub totals: &'a [Spread],
}

/// Each side's chance and outlook for the match. `before` is how it stood when the `current` game
/// began, and `later` stands for each game after that.
pub(super) fn forecast(
    before: &MatchScore,
    current: &GameForecast<'_>,
    later: &GameForecast<'_>,
) -> (Vec<f64>, Vec<Outlook>) {
    match before.contest {
        Contest::BestOf { .. } => by_games(before, current, later),
        Contest::TotalOf(_) => by_pins(before, current, later),
    }
}

fn by_pins(
    before: &MatchScore,
    current: &GameForecast<'_>,
    later: &GameForecast<'_>,
) -> (Vec<f64>, Vec<Outlook>) {
    let later_games = before.games_left() - 1;
    let total = |side: usize| {
        let so_far = Spread::certain(before.sides[side].pins() as usize);
        (0..later_games)
            .fold(so_far.plus(&current.totals[side]), |sum, _| sum.plus(&later.totals[side]))
    };
    let reach = |side: usize| {
        let over_match = |pins: fn(&Side<'_>) -> u32| {
            before.sides[side].pins()
                + pins(&current.sides[side])
                + later_games as u32 * pins(&later.sides[side])
        };
        let reach = over_match(|side| side.least())..=over_match(|side| side.most());
        Side { reach, ..current.sides[side].clone() }
    };
    (chances::of_winning(&[0, 1].map(total)), Outlook::of_each(&[0, 1].map(reach)))
}

/// The forecast for a match that is decided by games won. A win counts as two half wins and a tie
/// as one. Only the first side's are followed, since the other side has the rest.
fn by_games(
    before: &MatchScore,
    current: &GameForecast<'_>,
    later: &GameForecast<'_>,
) -> (Vec<f64>, Vec<Outlook>) {
    let (level, later_games) = (before.contest.games(), before.games_left() - 1);
    let so_far = Spread::certain(before.sides[0].half_wins).plus(&half_wins(current));
    let one_game = half_wins(later);
    let at_end = (0..later_games).fold(so_far, |sum, _| sum.plus(&one_game));
    let chance = 1.0 - at_end.fewer_than(level) - at_end.exactly(level) / 2.0;

    let (first, second) = (&current.sides[0], &current.sides[1]);
    let earned = |ours: u32, theirs: u32| usize::from(ours >= theirs) + usize::from(ours > theirs);
    let least = before.sides[0].half_wins + earned(first.least(), second.most());
    let most = before.sides[0].half_wins + earned(first.most(), second.least()) + 2 * later_games;
    let outlooks = if least > level {
        [Outlook::Won, Outlook::Lost]
    } else if most < level {
        [Outlook::Lost, Outlook::Won]
    } else {
        [Outlook::Open; 2]
    };
    (vec![chance, 1.0 - chance], outlooks.into())
}

/// The first side's chance of a loss, a tie and a win, as 0, 1 and 2 half wins.
fn half_wins(game: &GameForecast<'_>) -> Spread {
    let (first, second) = (&game.totals[0], &game.totals[1]);
    let tie: f64 =
        (first.least()..=first.most()).map(|pins| first.exactly(pins) * second.exactly(pins)).sum();
    let win = chances::of_winning(game.totals)[0] - tie / 2.0;
    let mut outcomes = Spread::default();
    for (half_wins, chance) in [1.0 - win - tie, tie, win].into_iter().enumerate() {
        outcomes.add_case(chance.max(0.0), half_wins, &Spread::certain(0));
    }
    outcomes
}
