//! What the demo plays next: simulated games and showpieces in turn.

use bowling::{Game, Rules};

use super::assets;
use super::simulator::Simulator;
use crate::odds::Skill;
use crate::series::{BowlerId, Entry, HandicapRules, Person, Play, Round, Score, Series};

const TRIES_FOR_A_CLOSE_GAME: usize = 12;

pub struct Programme {
    simulator: Simulator,
    /// Even scenes are simulated, and odd ones are the showpieces in order.
    scene_number: usize,
}

pub struct Scene {
    pub title: &'static str,
    pub series: Series,
    /// The bowlers' averages, from which their chances of winning are worked out.
    pub averages: Vec<(BowlerId, Score)>,
}

impl Programme {
    pub fn new(seed: u64) -> Self {
        let mut simulator = Simulator::new(seed);
        Self { scene_number: 2 * usize::from(simulator.rng.u8(..)), simulator }
    }

    pub fn next_scene(&mut self) -> Scene {
        let (number, simulator) = (self.scene_number, &mut self.simulator);
        self.scene_number += 1;
        if number.is_multiple_of(2) {
            let scenes = (0..TRIES_FOR_A_CLOSE_GAME).map(|_| open_play(simulator));
            let margin = |scene: &Scene| scene.series.current().lead().and_then(|lead| lead.margin);
            return scenes.min_by_key(margin).unwrap_or_else(|| open_play(simulator));
        }
        let mut showpieces = assets::showpieces();
        let showpiece = showpieces.swap_remove(number / 2 % showpieces.len());
        let games = showpiece.games.into_iter();
        Scene::new(
            showpiece.title,
            games.map(|(name, game)| (name, simulator.act_out(&game, true))),
        )
    }
}

/// Simulates a game between two neighbours in the table of bowlers, whose averages are close.
fn open_play(simulator: &mut Simulator) -> Scene {
    let bowlers = assets::bowlers();
    let first = simulator.rng.usize(..bowlers.len() - 1);
    let mut cast = [bowlers[first], bowlers[first + 1]];
    simulator.rng.shuffle(&mut cast);
    let bowl = |bowler: assets::Bowler| {
        (bowler.name, simulator.bowl(&Skill::near(bowler.average.get().into())))
    };
    Scene::new("Open play", cast.into_iter().map(bowl))
}

impl Scene {
    fn new(title: &'static str, cast: impl Iterator<Item = (&'static str, Option<Game>)>) -> Self {
        let entries = (1..).zip(cast).map(|(id, (name, game))| {
            Entry::new(
                BowlerId(id),
                name.parse().ok().map(Person::named),
                Play::Bowled(game.unwrap_or_default()),
            )
        });
        let round = Round::new(Rules::Standard, HandicapRules::default(), entries);
        let average = |entry: &Entry| {
            let bowler =
                assets::bowlers().into_iter().find(|bowler| bowler.name == entry.label())?;
            Some((entry.id(), bowler.average))
        };
        Self {
            title,
            averages: round.entries().filter_map(average).collect(),
            series: Series::of_round(round),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_scene_is_bowled_to_its_end_and_scores_follow_averages() {
        let mut programme = Programme::new(7);
        let mut scores: HashMap<(&str, String), Vec<u16>> = HashMap::new();
        for _ in 0..200 {
            let scene = programme.next_scene();
            assert!(scene.series.current().is_over(), "{}", scene.title);
            let margin = scene.series.current().lead().and_then(|lead| lead.margin);
            assert!(scene.title != "Open play" || margin < Some(30), "{margin:?}");
            for entry in scene.series.entries() {
                let bowler = (scene.title, entry.label().to_owned());
                scores.entry(bowler).or_default().push(entry.score());
            }
        }
        let average = |title, name: &str| {
            let scores = &scores[&(title, name.to_owned())];
            scores.iter().map(|&score| usize::from(score)).sum::<usize>() / scores.len()
        };
        assert_eq!(average("Chasing 300", "Ace"), 300);
        assert!((180..220).contains(&average("Open play", "Ace")));
        assert!((95..135).contains(&average("Open play", "Rookie")));
    }
}
