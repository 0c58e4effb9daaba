//! The best thing that can be said of a bowler's game, or of their night.

use std::fmt;

use bowling::{Ball, Game, Mark};

use super::Records;
use crate::series::{Entry, Series};

/// The variants are listed from the most notable to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Perfect,
    BestGame { was: u16 },
    BestSeries { pins: u16, was: u16 },
    BestThisYear,
    StrikesInARow(usize),
    SplitMade,
    Clean,
    Strikes(usize),
    Spares(usize),
    BestBall(u8),
}

impl Highlight {
    /// The highlight of all of a bowler's games in the series. `records` must come from other
    /// nights only.
    pub fn of_night(bowler: &Entry, series: &Series, records: &Records) -> Option<Self> {
        let entries = || series.entries().filter(|entry| entry.id() == bowler.id());
        if entries().any(|entry| entry.has_bowled() && entry.score() == Game::PERFECT) {
            return Some(Self::Perfect);
        }
        let games: Vec<&Game> = entries().filter_map(Entry::game).collect();
        Self::personal_best(bowler, series, records).or_else(|| Self::of_games(&games))
    }

    /// The highlight of one game, judged by its balls alone and not against the bowler's records.
    pub fn of_game(game: &Game) -> Option<Self> {
        Self::of_games(&[game])
    }

    fn personal_best(bowler: &Entry, series: &Series, records: &Records) -> Option<Self> {
        let rules = series.current().rules();
        let bests = records.bests(bowler.person()?, rules)?;
        let tonight = super::gather([series]).into_iter().find(|figures| {
            figures.rules == rules
                && figures.person.as_ref().is_some_and(|person| bowler.is_for(person))
        })?;
        let &high_game = tonight.scores.iter().max()?;
        let this_year = series.date.and_then(|date| bests.game_by_year.get(&date.year()));
        if high_game > bests.game {
            Some(Self::BestGame { was: bests.game })
        } else if let Some(was) = bests.series
            && let Some(pins) = tonight.high_series
            && pins > was
        {
            Some(Self::BestSeries { pins, was })
        } else {
            this_year.is_some_and(|&best| high_game > best).then_some(Self::BestThisYear)
        }
    }

    fn of_games(games: &[&Game]) -> Option<Self> {
        let balls = || games.iter().flat_map(|game| game.balls());
        let count = |mark| balls().filter(|ball| ball.mark() == mark).count();
        let runs =
            games.iter().flat_map(|game| game.balls().split(|ball| ball.mark() != Mark::Strike));
        let in_a_row = runs.map(<[Ball]>::len).max().unwrap_or(0);
        let made_split = |pair: &[Ball]| pair[0].roll().is_split() && pair[1].mark() == Mark::Spare;
        let is_clean =
            |game: &&Game| game.is_complete() && !game.frames().any(|frame| frame.is_open());
        Some(if in_a_row >= 3 {
            Self::StrikesInARow(in_a_row)
        } else if games.iter().flat_map(|game| game.balls().windows(2)).any(made_split) {
            Self::SplitMade
        } else if games.iter().any(is_clean) {
            Self::Clean
        } else if count(Mark::Strike) > 0 {
            Self::Strikes(count(Mark::Strike))
        } else if count(Mark::Spare) > 0 {
            Self::Spares(count(Mark::Spare))
        } else {
            Self::BestBall(balls().map(|ball| ball.roll().pins()).max().filter(|&pins| pins > 1)?)
        })
    }
}

impl fmt::Display for Highlight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Perfect => write!(f, "a perfect game"),
            Self::BestGame { was } => write!(f, "personal best, was {was}"),
            Self::BestSeries { pins, was } => write!(f, "best three games: {pins}, was {was}"),
            Self::BestThisYear => write!(f, "best game this year"),
            Self::StrikesInARow(strikes) => write!(f, "{strikes} strikes in a row"),
            Self::SplitMade => write!(f, "picked up a split"),
            Self::Clean => write!(f, "a game with no open frame"),
            Self::Strikes(1) => write!(f, "a strike"),
            Self::Strikes(strikes) => write!(f, "{strikes} strikes"),
            Self::Spares(1) => write!(f, "a spare"),
            Self::Spares(spares) => write!(f, "{spares} spares"),
            Self::BestBall(pins) => write!(f, "{pins} pins with one ball"),
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::series::tests::nights_scores;

    #[test]
    fn a_game_is_known_by_its_best_moment() {
        let said =
            |marks: &str| Highlight::of_game(&marks.parse().unwrap()).map(|best| best.to_string());
        let cases = [
            ("X X X X 9- S8/", "4 strikes in a row"),
            ("X X 9- S8/", "picked up a split"),
            ("X X 9/ 9/ 9/ 9/ 9/ 9/ 9/ 9/9", "a game with no open frame"),
            ("X X S81 9/", "2 strikes"),
            ("9/ 9-", "a spare"),
            ("3- -6", "6 pins with one ball"),
        ];
        for (marks, highlight) in cases {
            assert_eq!(said(marks).as_deref(), Some(highlight), "{marks}");
        }
        assert_eq!(said("-- --"), None);
    }

    #[test]
    fn a_personal_best_must_beat_other_nights_in_any_of_tonights_games() {
        let night = |year, scores: &[u16]| {
            let mut series = nights_scores("Ana", scores);
            series.date = Some(date(year, 3, 14).into());
            series
        };
        let mut records = Records::default();
        records.add(&night(2025, &[200, 150, 150]));
        records.add(&night(2026, &[160]));
        let cases = [
            (&[201][..], Some(Highlight::BestGame { was: 200 })),
            (&[210, 220], Some(Highlight::BestGame { was: 200 })),
            (&[220, 110], Some(Highlight::BestGame { was: 200 })),
            (&[190, 190, 121], Some(Highlight::BestSeries { pins: 501, was: 500 })),
            (&[160, 160, 160], None),
            (&[200], Some(Highlight::BestThisYear)),
            (&[160], None),
        ];
        for (scores, highlight) in cases {
            let tonight = night(2026, scores);
            let entry = tonight.current().entries().next().unwrap();
            assert_eq!(Highlight::of_night(entry, &tonight, &records), highlight, "{scores:?}");
        }
    }
}
