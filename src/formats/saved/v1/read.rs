//! From version 1 to a series. Every roll goes through the engine, and errors say what is wrong.

use std::collections::{BTreeMap, BTreeSet};

use bowling::{FrameError, PinSet, RollError, Rules};

use super::write::order_of;
use super::{Bowler, Entry, File, Frame, Game, Presence, RULES, Roll};
use crate::series::{
    self, Average, Blind, BowlerId, HandicapRules, Name, Play, Round, Series, Team, UpTo,
};

pub type Names = BTreeMap<u32, Option<Name>>;

/// A game of this version, or of a later one that has the same file around it.
pub trait SavedGame {
    fn into_round(self, names: &Names) -> Result<Round, String>;
}

impl<G: SavedGame> File<G> {
    pub fn into_series(self) -> Result<Series, String> {
        let mut names = Names::new();
        for Bowler { id, name } in self.bowlers {
            if names.insert(id, read_name(name)?).is_some() {
                return Err(format!("bowler {id} is listed twice"));
            }
        }
        let rounds = (1..).zip(self.games).map(|(number, game): (usize, _)| {
            game.into_round(&names).map_err(|why| format!("in game {number}, {why}"))
        });
        let mut series =
            Series::of_rounds(rounds.collect::<Result<Vec<_>, _>>()?).ok_or("it has no games")?;
        series.title = read_name(self.title)?;
        series.date = self.date;
        Ok(series)
    }
}

impl SavedGame for Game {
    fn into_round(self, names: &Names) -> Result<Round, String> {
        let &(_, rules) = RULES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&self.rules))
            .ok_or_else(|| format!("there are no rules called {:?}", self.rules))?;
        let handicap_rules = HandicapRules {
            basis: in_range("basis", self.basis)?,
            percent: in_range("percent", self.percent)?,
            blind_deduction: in_range("blind_deduction", self.blind_deduction)?,
        };
        let holders = self.lineup.iter().filter(|entry| entry.holds_turn);
        let holders: Vec<BowlerId> = holders.map(|entry| BowlerId(entry.bowler)).collect();
        let entries =
            self.lineup.into_iter().map(|entry| entry.into_entry(names, rules, handicap_rules));
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        let bowlers: BTreeSet<_> = entries.iter().map(|entry| entry.id()).collect();
        if entries.is_empty() || bowlers.len() < entries.len() {
            return Err("the lineup is empty or has a bowler twice".to_owned());
        }
        let mismatch = || "the order does not match the frames".to_owned();
        if self.order.len() != entries.iter().map(|entry| entry.balls().len()).sum::<usize>() {
            return Err(mismatch());
        }
        let order = self.order.iter().map(|&(id, _)| BowlerId(id)).collect();
        let mut round = Round::with_order(rules, handicap_rules, entries, order);
        for id in holders {
            round.set_holds_turn(id, true);
        }
        round.last_chosen = self.lane.map(BowlerId);
        if order_of(&round).eq(self.order) { Ok(round) } else { Err(mismatch()) }
    }
}

impl Entry {
    fn into_entry(
        self,
        names: &Names,
        rules: Rules,
        handicap_rules: HandicapRules,
    ) -> Result<series::Entry, String> {
        let name = names
            .get(&self.bowler)
            .ok_or_else(|| format!("bowler {} is not listed", self.bowler))?;
        let label = series::label(name.as_ref());
        let average = self.average.map(|pins| in_range("average", pins)).transpose()?;
        let play = match (self.frames, self.blind, self.score) {
            (Some(frames), None, None) => {
                Play::Bowled(replay(&frames, rules).map_err(|error| format!("{label}: {error}"))?)
            }
            (None, Some(score), None) => {
                // This version does not say where a blind came from.
                let score = in_range("blind", score)?;
                let fits = average.is_some_and(|average| handicap_rules.blind(average) == score);
                Play::Blind(if fits { Blind::FromAverage(score) } else { Blind::Stated(score) })
            }
            (None, None, Some(score)) => Play::ScoreOnly(in_range("score", score)?),
            _ => return Err(format!("{label} must have exactly one of frames, blind and score")),
        };
        let presence = match self.presence {
            None | Some(Presence::Here) => series::Presence::Here,
            Some(Presence::Away) => series::Presence::Away,
            Some(Presence::Left) => series::Presence::Left,
        };
        Ok(series::Entry::new(BowlerId(self.bowler), name.clone(), play)
            .with_team(read_name(self.team)?.map(Team::from))
            .with_average(average.map(Average::Given))
            .with_handicap(self.handicap.map(|pins| in_range("handicap", pins)).transpose()?)
            .with_pacer(self.pacer)
            .with_presence(presence))
    }
}

pub fn read_name(text: Option<String>) -> Result<Option<Name>, String> {
    text.map(|text| text.parse::<Name>()).transpose().map_err(|error| error.to_string())
}

pub fn in_range<const MAX: u16>(field: &str, number: u16) -> Result<UpTo<MAX>, String> {
    number.try_into().map_err(|error| format!("{field} is {number}, but {error}"))
}

fn replay(frames: &[Frame], rules: Rules) -> Result<bowling::Game, FrameError> {
    let mut game = bowling::Game::with_rules(rules);
    for (number, rolls) in (1..).zip(frames) {
        if game.frames_finished() < number - 1 {
            return Err(FrameError::Short(number - 1));
        }
        if rolls.is_empty() {
            return Err(FrameError::Empty(number));
        }
        for roll in rolls {
            roll.throw(&mut game).map_err(|error| FrameError::Refused(number, error))?;
        }
        if game.frames_begun() != number {
            return Err(FrameError::Long(number));
        }
    }
    Ok(game)
}

impl Roll {
    fn throw(&self, game: &mut bowling::Game) -> Result<(), RollError> {
        game.roll(match *self {
            Self::Count(pins) => bowling::Roll::new(pins)?,
            Self::Foul => bowling::Roll::FOUL,
            Self::Split(pins) => bowling::Roll::new(pins)?.with_split(true)?,
            Self::Leave(pins, ref leave) => {
                let leave = PinSet::of(leave.iter().copied()).ok_or(RollError::ImpossibleLeave)?;
                let roll = game.next_ball().ok_or(RollError::GameOver)?.rack().leaving(leave)?;
                if roll.pins() != pins {
                    return Err(RollError::ImpossibleLeave);
                }
                roll
            }
        })
    }
}
