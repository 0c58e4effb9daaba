//! The best games that anyone has bowled here.

use std::cmp::Reverse;

use bowling::Rules;
use jiff::civil::{Date, DateTime};

use crate::series::{Name, Series};

const LIST_LENGTH: usize = 10;

/// The high scores of the house, with the best first in each list. Only finished games under the
/// standard rules count, and without handicap.
#[derive(Clone, Debug)]
pub struct HouseRecords {
    day: Date,
    pub today: Vec<HighGame>,
    pub this_month: Vec<HighGame>,
    pub ever: Vec<HighGame>,
    /// The best games that have balls to replay. Each is a series of one round, paired with that
    /// round's best score.
    pub replays: Vec<(u16, Series)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HighGame {
    pub score: u16,
    pub bowler: Option<Name>,
    pub lane: Option<Name>,
    pub date: Option<DateTime>,
}

impl HouseRecords {
    pub fn on(day: Date) -> Self {
        Self {
            day,
            today: Vec::new(),
            this_month: Vec::new(),
            ever: Vec::new(),
            replays: Vec::new(),
        }
    }

    pub fn add(&mut self, series: &Series) {
        let day = series.evening();
        for (_, round) in
            series.begun_rounds().filter(|(_, round)| round.rules() == Rules::Standard)
        {
            let finished = round.entries().filter(|entry| entry.counts_for_bowler());
            for entry in finished.clone() {
                let game = HighGame {
                    score: entry.score(),
                    bowler: entry.name().cloned(),
                    lane: entry.lane().cloned(),
                    date: series.date,
                };
                if day == Some(self.day) {
                    insert_ranked(&mut self.today, game.clone(), HighGame::rank);
                }
                if day.map(Date::first_of_month) == Some(self.day.first_of_month()) {
                    insert_ranked(&mut self.this_month, game.clone(), HighGame::rank);
                }
                insert_ranked(&mut self.ever, game, HighGame::rank);
            }
            if let Some(best) = finished.filter_map(|entry| Some(entry.game()?.score())).max() {
                let mut game = Series::of_round(round.clone());
                game.date = series.date;
                insert_ranked(&mut self.replays, (best, game), |(best, game)| {
                    (Reverse(*best), game.date)
                });
            }
        }
    }
}

impl HighGame {
    /// The sort key for a list of high games. Of two equal scores, the earlier ranks higher.
    fn rank(&self) -> (Reverse<u16>, Option<DateTime>) {
        (Reverse(self.score), self.date)
    }
}

fn insert_ranked<T, K: Ord>(list: &mut Vec<T>, item: T, rank: impl Fn(&T) -> K) {
    list.insert(list.partition_point(|listed| rank(listed) <= rank(&item)), item);
    list.truncate(LIST_LENGTH);
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::series::tests::{scores_only, series};

    #[test]
    fn each_period_has_its_own_best_and_only_finished_games_with_balls_are_replayed() {
        let nights = [
            (date(2025, 3, 24), scores_only(&[("Ana", 279)])),
            (date(2026, 3, 2), series(&["Ben"], &[5; 21])),
            (date(2026, 3, 24), scores_only(&[("Cy", 120), ("Dev", 131)])),
            (date(2026, 3, 24), series(&["Eve"], &[10; 11])),
        ];
        let mut records = HouseRecords::on(date(2026, 3, 24));
        for (day, mut night) in nights {
            night.date = Some(day.into());
            records.add(&night);
        }
        let scores = |games: &[HighGame]| games.iter().map(|game| game.score).collect::<Vec<_>>();
        assert_eq!(scores(&records.today), [131, 120]);
        assert_eq!(scores(&records.this_month), [150, 131, 120]);
        assert_eq!(scores(&records.ever), [279, 150, 131, 120]);
        assert_eq!(records.replays.iter().map(|(best, _)| *best).collect::<Vec<_>>(), [150]);
    }
}
