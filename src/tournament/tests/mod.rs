//! Tests that bowl whole tournaments, by importing scores into each stage.

mod rulings;
mod stages;

use jiff::civil::date;

use super::*;
use crate::series::tests::person;
use crate::series::{BowlerId, Entry, Play};

/// A tournament whose bowlers are B0, B1 and so on, seeded in that order.
struct Day {
    tournament: Tournament,
    series: Vec<Series>,
}

impl Day {
    fn new(stages: &str, bowlers: usize) -> Self {
        let name: Name = "Open".parse().unwrap();
        let mut tournament =
            Tournament::new(name.clone(), name, stages.parse().unwrap(), Lanes::default());
        for index in 0..bowlers {
            let bowler = Entrant::bowler(person(&format!("B{index}")), None, None);
            tournament.enter(Entrant { seed: Some(index + 1), ..bowler }).unwrap();
        }
        Self { tournament, series: Vec::new() }
    }

    fn progress(&self) -> Progress {
        Progress::of(&self.tournament, &self.series)
    }

    /// Imports each bowler's games into the stage with this index.
    fn bowl(&mut self, stage: usize, games: &[Vec<u16>]) -> &mut Self {
        let score =
            |bowler, pins| SheetScore { entry: score_of(bowler, pins), number: None, day: None };
        let sheet = games
            .iter()
            .enumerate()
            .flat_map(|(bowler, games)| games.iter().map(move |&pins| score(bowler, pins)));
        self.import(stage, sheet.collect())
    }

    fn import(&mut self, stage: usize, sheet: Vec<SheetScore>) -> &mut Self {
        let saved = (&self.tournament, &self.series[..]);
        let placed =
            Placement::of(saved, stage, sheet, WhenDifferent::Replace, date(2026, 5, 2)).unwrap();
        assert_eq!(placed.left_over, []);
        (self.tournament, self.series) = (placed.tournament, placed.series);
        self
    }

    /// Imports one game for each bowler who has a score above 0.
    fn bowl_once<const BOWLERS: usize>(
        &mut self,
        stage: usize,
        scores: [u16; BOWLERS],
    ) -> &mut Self {
        self.bowl(stage, &scores.map(|pins| Vec::from_iter((pins > 0).then_some(pins))))
    }

    /// The first division's result in the stage with this index.
    fn result(&self, stage: usize) -> StageResult {
        self.progress().divisions[0].stages[stage].clone()
    }

    fn withdraw(&mut self, entrant: usize) {
        self.tournament = self.progress().with_withdrawal(entrant, true);
    }

    fn rule_for(&mut self, entrant: usize) {
        self.tournament = self.progress().ruling_for(entrant).unwrap();
    }

    fn order(&self) -> Vec<usize> {
        let division = &self.progress().divisions[0];
        division.order_after(division.open_stage()).iter().map(|row| row.standing.entrant).collect()
    }

    /// Each bowler's total in the stage with this index, with 0 for those who are not in it.
    fn totals(&self, stage: usize) -> Vec<u32> {
        let result = self.result(stage);
        let total = |bowler| result.standing_of(bowler).map_or(0, |standing| standing.total);
        (0..self.tournament.entrants.len()).map(total).collect()
    }

    fn stakes(&self) -> Vec<(Stake, Vec<usize>)> {
        self.progress().ties().map(|tie| (tie.stake, tie.entrants.clone())).collect()
    }
}

fn score_of(bowler: usize, pins: u16) -> Entry {
    let play = Play::ScoreOnly(pins.try_into().unwrap());
    Entry::new(BowlerId(1), Some(person(&format!("B{bowler}"))), play)
}
