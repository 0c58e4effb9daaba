//! The pins that a game has still to gain, worked out exactly over the engine's states.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};
use std::{array, iter};

use bowling::{Game, NextBall, Roll, Rules};

use super::{Skill, Spread};

/// How many levels of skill are told apart.
pub(super) const LEVELS: usize = 22;
pub(super) type ByLevel<T> = [T; LEVELS];

/// The skill at each level, from a small child's to beyond a professional's. The trend flattens at
/// the top, so the steps there are longer.
pub(super) static SKILLS: LazyLock<ByLevel<Skill>> = LazyLock::new(|| {
    array::from_fn(|level| Skill::near((20 + 13 * level + 6 * level.saturating_sub(12)) as f64))
});

/// The part of a game that decides its future. Two games at a fresh rack have the same future if
/// they are at the same ball and have the same most to gain, since that shows which bonuses are
/// owed.
#[derive(PartialEq, Eq, Hash)]
struct State {
    next: Option<NextBall>,
    most_to_gain: u16,
}

impl State {
    fn of(game: &Game) -> Self {
        Self { next: game.next_ball(), most_to_gain: game.max_score() - game.score() }
    }
}

/// The gain from each state between racks.
#[derive(Default)]
struct Futures(HashMap<State, ByLevel<Spread>>);

/// One way for the rack to end.
struct RackEnding {
    game: Game,
    chance: ByLevel<f64>,
}

/// The pins that this game may still gain. `levels` is the chance that its bowler is at each level.
pub(super) fn gain(game: &Game, levels: &ByLevel<f64>) -> Spread {
    let futures = Futures::under(game.rules());
    let now = RackEnding { game: *game, chance: *levels };
    let mut gain = Spread::up_to(Game::PERFECT.into());
    let score = game.score();
    for outcome in now.between_racks() {
        let pins = usize::from(outcome.game.score() - score);
        for (&chance, rest) in iter::zip(&outcome.chance, futures.from(&outcome.game)) {
            gain.add_case(chance, pins, rest);
        }
    }
    gain
}

/// What each level averages under the standard rules.
pub(super) fn averages() -> ByLevel<f64> {
    Futures::under(Rules::Standard).from(&Game::new()).each_ref().map(Spread::mean)
}

impl Futures {
    fn under(rules: Rules) -> &'static Self {
        static ALL: [OnceLock<Futures>; Rules::ALL.len()] =
            [const { OnceLock::new() }; Rules::ALL.len()];
        let index = Rules::ALL.iter().position(|&known| known == rules).unwrap_or(0);
        ALL[index].get_or_init(|| {
            let mut futures = Self::default();
            futures.explore(&Game::with_rules(rules));
            futures
        })
    }

    fn from(&self, game: &Game) -> &ByLevel<Spread> {
        &self.0[&State::of(game)]
    }

    fn explore(&mut self, game: &Game) {
        let state = State::of(game);
        if self.0.contains_key(&state) {
            return;
        }
        let empty = |_| {
            if game.is_complete() {
                Spread::certain(0)
            } else {
                Spread::up_to(state.most_to_gain.into())
            }
        };
        let mut gains: ByLevel<Spread> = array::from_fn(empty);
        let now = RackEnding { game: *game, chance: [1.0; LEVELS] };
        for outcome in now.after_each_ball().flat_map(RackEnding::between_racks) {
            self.explore(&outcome.game);
            let pins = usize::from(outcome.game.score() - game.score());
            for (level, rest) in self.from(&outcome.game).iter().enumerate() {
                gains[level].add_case(outcome.chance[level], pins, rest);
            }
        }
        self.0.insert(state, gains);
    }
}

impl RackEnding {
    /// Each way that a half-bowled rack can end. Between racks, this returns just `self`.
    fn between_racks(self) -> Vec<Self> {
        match self.game.next_ball() {
            Some(next) if !next.rack().is_fresh() => self.after_each_ball().collect(),
            _ => vec![self],
        }
    }

    fn after_each_ball(&self) -> impl Iterator<Item = Self> {
        (0..).map_while(|pins| {
            let rack = self.game.next_ball()?.rack();
            let game = after(&self.game, pins)?;
            let chance =
                array::from_fn(|level| self.chance[level] * SKILLS[level].chance(rack, pins));
            Some(Self { game, chance })
        })
    }
}

/// The game after a ball that knocks down this many pins, if there can be such a ball.
pub(super) fn after(game: &Game, pins: u8) -> Option<Game> {
    let mut game = *game;
    game.roll(Roll::new(pins).ok()?).ok()?;
    Some(game)
}
