//! Version 1 of the saved format, field by field. Unknown fields are refused, because saving the
//! series again would drop them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

use bowling::{FrameError, Rules};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::rolls::SavedRoll;
use crate::series::{self, BowlerId, Name, Percent, Pins, Play, Presence, Round, Series, Terms};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub format: String,
    pub version: u64,
    title: Option<Name>,
    date: Option<DateTime>,
    bowlers: Vec<Bowler>,
    games: Vec<Game>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bowler {
    id: BowlerId,
    name: Option<Name>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game {
    rules: String,
    basis: Pins,
    percent: Percent,
    blind_deduction: Pins,
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<BowlerId>,
    lineup: Vec<Entry>,
    order: Vec<(BowlerId, u8)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    bowler: BowlerId,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    average: Option<Pins>,
    #[serde(skip_serializing_if = "Option::is_none")]
    handicap: Option<Pins>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pacer: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    presence: Option<Presence>,
    #[serde(default, skip_serializing_if = "Not::not")]
    holds_turn: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Frame>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blind: Option<Pins>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Pins>,
}

/// Inline, because the history reads a million of these.
type Frame = SmallVec<[SavedRoll; 3]>;
type Names = BTreeMap<BowlerId, Option<Name>>;

impl File {
    pub fn without_games(series: &Series) -> Self {
        let bowlers = series
            .bowlers()
            .into_iter()
            .map(|entry| Bowler { id: entry.id, name: entry.name.clone() });
        Self {
            format: super::FORMAT.to_owned(),
            version: super::VERSION,
            title: series.title.clone(),
            date: series.date,
            bowlers: bowlers.collect(),
            games: Vec::new(),
        }
    }

    pub fn into_series(self) -> Result<Series, String> {
        let mut names = Names::new();
        for Bowler { id, name } in self.bowlers {
            if names.insert(id, name).is_some() {
                return Err(format!("bowler {} is listed twice", id.0));
            }
        }
        let rounds = (1..).zip(self.games).map(|(number, game): (usize, _)| {
            game.into_round(&names)
                .map_err(|why| format!("in game {number}, {}", why.trim_end_matches('.')))
        });
        let mut series =
            Series::of_rounds(rounds.collect::<Result<Vec<_>, _>>()?).ok_or("it has no games")?;
        (series.title, series.date) = (self.title, self.date);
        Ok(series)
    }
}

impl Game {
    pub fn of(round: &Round) -> Self {
        let Terms { basis, percent, blind_deduction } = round.terms();
        Self {
            rules: round.rules().name().to_owned(),
            basis,
            percent,
            blind_deduction,
            lane: round.lane,
            lineup: round.entries().map(Entry::of).collect(),
            order: order_of(round).collect(),
        }
    }

    fn into_round(self, names: &Names) -> Result<Round, String> {
        let rules = self.rules.parse::<Rules>().map_err(|error| error.to_string())?;
        let entries = self.lineup.into_iter().map(|entry| entry.into_entry(names, rules));
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        if entries.is_empty()
            || entries.iter().map(|entry| entry.id).collect::<BTreeSet<_>>().len() < entries.len()
        {
            return Err("the lineup is empty or has a bowler twice".to_owned());
        }
        let mismatch = || "the order does not match the frames".to_owned();
        if self.order.len() != entries.iter().map(|entry| entry.balls().len()).sum::<usize>() {
            return Err(mismatch());
        }
        let terms = Terms {
            basis: self.basis,
            percent: self.percent,
            blind_deduction: self.blind_deduction,
        };
        let mut round = Round::with_order(
            rules,
            terms,
            entries,
            self.order.iter().map(|&(id, _)| id).collect(),
        );
        round.lane = self.lane;
        order_of(&round).eq(self.order).then_some(round).ok_or_else(mismatch)
    }
}

fn order_of(round: &Round) -> impl Iterator<Item = (BowlerId, u8)> {
    round.balls().map(|(id, ball)| (id, ball.frame() as u8))
}

impl Entry {
    fn of(entry: &series::Entry) -> Self {
        let saved = |frame: bowling::Frame<'_>| {
            frame.balls().iter().map(|ball| SavedRoll::of(ball.roll())).collect()
        };
        let (frames, blind, score) = match entry.play {
            Play::Bowled(game) => (Some(game.frames().map(saved).collect()), None, None),
            Play::Blind(score) => (None, Some(score), None),
            Play::ScoreOnly(score) => (None, None, Some(score)),
        };
        Self {
            bowler: entry.id,
            team: entry.team.clone(),
            average: entry.average,
            handicap: entry.handicap,
            pacer: entry.pacer,
            presence: Some(entry.presence).filter(|&presence| presence != Presence::Here),
            holds_turn: entry.holds_turn,
            frames,
            blind,
            score,
        }
    }

    fn into_entry(self, names: &Names, rules: Rules) -> Result<series::Entry, String> {
        let name = names
            .get(&self.bowler)
            .ok_or_else(|| format!("bowler {} is not listed", self.bowler.0))?;
        let label = series::label(name.as_ref());
        let play = match (self.frames, self.blind, self.score) {
            (Some(frames), None, None) => {
                Play::Bowled(replay(&frames, rules).map_err(|error| format!("{label}: {error}"))?)
            }
            (None, Some(score), None) => Play::Blind(score),
            (None, None, Some(score)) => Play::ScoreOnly(score),
            _ => return Err(format!("{label} must have exactly one of frames, blind and score")),
        };
        Ok(series::Entry {
            id: self.bowler,
            name: name.clone(),
            play,
            team: self.team,
            average: self.average,
            handicap: self.handicap,
            pacer: self.pacer,
            presence: self.presence.unwrap_or_default(),
            holds_turn: self.holds_turn,
        })
    }
}

fn replay(frames: &[Frame], rules: Rules) -> Result<bowling::Game, FrameError> {
    let mut game = bowling::Game::with_rules(rules);
    for (number, rolls) in (1..).zip(frames) {
        if game.frames_finished() < number - 1 {
            return Err(FrameError::Short(number - 1));
        }
        for roll in rolls {
            roll.throw(&mut game).map_err(|error| FrameError::Refused(number, error))?;
        }
        if game.frames_begun() != number {
            return Err(if rolls.is_empty() {
                FrameError::Empty(number)
            } else {
                FrameError::Long(number)
            });
        }
    }
    Ok(game)
}
