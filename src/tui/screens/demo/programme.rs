//! What the demo plays next: simulated games and showpieces in turn.

use bowling::{Game, Roll, Rules};

use super::assets;
use super::simulator::Simulator;
use crate::series::{BowlerId, Entry, HandicapRules, Play, Round};

pub struct Programme {
    simulator: Simulator,
    /// Even scenes are simulated, and odd ones are the showpieces in order.
    scene_number: usize,
}

pub struct Scene {
    pub title: &'static str,
    pub round: Round,
    /// In the order of the lineup.
    parts: Vec<Part>,
}

enum Part {
    Skill(f32),
    Script(Box<Game>),
}

impl Programme {
    pub fn new(seed: u64) -> Self {
        let mut simulator = Simulator::new(seed);
        Self { scene_number: 2 * usize::from(simulator.rng.u8(..)), simulator }
    }

    pub fn next_scene(&mut self) -> Scene {
        let number = self.scene_number;
        self.scene_number += 1;
        if number.is_multiple_of(2) {
            let mut bowlers = assets::bowlers();
            self.simulator.rng.shuffle(&mut bowlers);
            bowlers.truncate(3);
            return Scene::new(
                "Open play",
                bowlers.into_iter().map(|bowler| (bowler.name, Part::Skill(bowler.skill))),
            );
        }
        let mut showpieces = assets::showpieces();
        let showpiece = showpieces.swap_remove(number / 2 % showpieces.len());
        Scene::new(
            showpiece.title,
            showpiece.games.into_iter().map(|(name, game)| (name, Part::Script(Box::new(game)))),
        )
    }

    /// The next ball of the bowler who is up.
    pub fn next_roll(&mut self, scene: &Scene) -> Option<Roll> {
        let up = scene.round.up()?;
        let rack = up.next_ball()?.rack();
        match scene.parts.get(scene.round.position(up.id)?)? {
            Part::Skill(skill) => self.simulator.throw(rack, *skill),
            Part::Script(game) => {
                self.simulator.act_out(rack, game.balls().get(up.balls().len())?.roll())
            }
        }
    }
}

impl Scene {
    fn new(title: &'static str, cast: impl Iterator<Item = (&'static str, Part)>) -> Self {
        let (names, parts): (Vec<_>, _) = cast.unzip();
        let entries = (1..)
            .zip(names)
            .map(|(id, name)| Entry::new(BowlerId(id), name.parse().ok(), Play::default()));
        Self { title, round: Round::new(Rules::Standard, HandicapRules::default(), entries), parts }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_scene_is_bowled_to_its_end_and_scores_follow_skill() {
        let mut programme = Programme::new(7);
        let mut scores: HashMap<(&str, String), Vec<u16>> = HashMap::new();
        for _ in 0..400 {
            let mut scene = programme.next_scene();
            while let Some(roll) = programme.next_roll(&scene) {
                scene.round.roll(roll).unwrap();
            }
            assert!(scene.round.is_over(), "{}", scene.title);
            for entry in scene.round.entries() {
                scores
                    .entry((scene.title, entry.label().to_owned()))
                    .or_default()
                    .push(entry.play.score());
            }
        }
        let average = |title, name: &str| {
            let scores = &scores[&(title, name.to_owned())];
            scores.iter().map(|&score| usize::from(score)).sum::<usize>() / scores.len()
        };
        assert_eq!(average("Chasing 300", "Ace"), 300);
        assert!((195..235).contains(&average("Open play", "Ace")));
        assert!((95..135).contains(&average("Open play", "Rookie")));
    }
}
