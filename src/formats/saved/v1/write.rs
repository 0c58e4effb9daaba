//! From a series to version 1.

use serde::ser::Error;

use super::{Bowler, Entry, File, Game, Presence, RULES, Roll};
use crate::formats::saved::FORMAT;
use crate::series::{self, Name, Play, Round, Score, Series};

impl<G> File<G> {
    pub fn of(series: &Series, version: u64, games: Vec<G>) -> Self {
        let bowler = |entry: &series::Entry| Bowler {
            id: entry.id().0,
            name: entry.name().map(Name::to_string),
        };
        Self {
            format: FORMAT.to_owned(),
            version,
            title: series.title.as_ref().map(Name::to_string),
            date: series.date,
            bowlers: series.bowlers().into_iter().map(bowler).collect(),
            games,
        }
    }
}

impl Game {
    pub fn of(round: &Round) -> serde_json::Result<Self> {
        let (rules, _) = RULES
            .iter()
            .find(|(_, rules)| *rules == round.rules())
            .ok_or_else(|| Error::custom("this version has no name for the rules"))?;
        let handicap_rules = round.handicap_rules();
        Ok(Self {
            rules: (*rules).to_owned(),
            basis: handicap_rules.basis.get(),
            percent: handicap_rules.percent.get(),
            blind_deduction: handicap_rules.blind_deduction.get(),
            lane: round.last_chosen.map(|id| id.0),
            lineup: round.entries().map(|entry| Entry::of(entry, round)).collect(),
            order: order_of(round).collect(),
        })
    }
}

pub(super) fn order_of(round: &Round) -> impl Iterator<Item = (u32, u8)> {
    round.balls().map(|(id, ball)| (id.0, ball.frame() as u8))
}

impl Entry {
    fn of(entry: &series::Entry, round: &Round) -> Self {
        let mut saved = Self {
            bowler: entry.id().0,
            team: entry.team().map(ToString::to_string),
            average: entry.average().map(Score::get),
            handicap: entry.given_handicap().map(Score::get),
            pacer: entry.is_pacer(),
            presence: match entry.presence() {
                series::Presence::Here => None,
                series::Presence::Away => Some(Presence::Away),
                series::Presence::Left => Some(Presence::Left),
            },
            holds_turn: round.holds_turn(entry.id()),
            frames: None,
            blind: None,
            score: None,
        };
        let rolls = |frame: bowling::Frame<'_>| {
            frame.balls().iter().map(|ball| Roll::of(ball.roll())).collect()
        };
        match entry.play() {
            Play::Bowled(game) => saved.frames = Some(game.frames().map(rolls).collect()),
            Play::Blind(blind) => saved.blind = Some(blind.score().get()),
            Play::ScoreOnly(score) => saved.score = Some(score.get()),
        }
        saved
    }
}

impl Roll {
    fn of(roll: bowling::Roll) -> Self {
        match roll.leave() {
            Some(leave) => Self::Leave(roll.pins(), leave.iter().collect()),
            None if roll.is_foul() => Self::Foul,
            None if roll.is_split() => Self::Split(roll.pins()),
            None => Self::Count(roll.pins()),
        }
    }
}
