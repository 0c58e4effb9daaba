//! Blinds: a score for a bowler who is absent, or a tenth of it for each frame that they miss.
//!
//! In the bowler's game a blind frame is two misses, so it adds nothing to the bonus of a mark
//! before it. Its pins are added outside the engine.

use bowling::{Frame, Game, Roll};

use super::{BowlerId, Entry, HandicapRules, Play, Presence, Refusal, Round, Score};

/// What stands for a blind frame's marks.
pub const BLIND_MARK: &str = "B";

/// The score of a place in which nobody bowled, and where that came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blind {
    /// Written in a sheet or typed in, and never worked out again.
    Stated(Score),
    /// It follows the bowler's average. This is what that last gave.
    FromAverage(Score),
    /// From a league's night of release 1.1.0, which did not record which of those two it was. It
    /// follows the average if the bowler has one, and otherwise stands.
    Presumed(Score),
    /// The team has nobody for this place.
    Vacancy(Score),
}

impl Blind {
    /// One that follows an average which is yet to be looked up.
    pub const PENDING: Self = Self::FromAverage(Score::ZERO);

    pub fn score(self) -> Score {
        let (Self::Stated(score)
        | Self::FromAverage(score)
        | Self::Presumed(score)
        | Self::Vacancy(score)) = self;
        score
    }

    /// As it is for a bowler whose average gives this score.
    pub fn following(self, score: Score) -> Self {
        match self {
            Self::FromAverage(_) => Self::FromAverage(score),
            Self::Presumed(_) => Self::Presumed(score),
            Self::Stated(_) | Self::Vacancy(_) => self,
        }
    }
}

/// One frame or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlindFrames {
    /// A bit for each, by its number.
    frames: u16,
    /// For a whole game.
    pub blind: Score,
}

impl BlindFrames {
    pub fn of(numbers: impl IntoIterator<Item = usize>, blind: Score) -> Option<Self> {
        let numbers = numbers.into_iter().filter(|number| (1..=Game::FRAMES).contains(number));
        let frames = numbers.fold(0, |frames, number| frames | 1 << number);
        (frames != 0).then_some(Self { frames, blind })
    }

    pub fn contains(self, frame: usize) -> bool {
        self.numbers().any(|number| number == frame)
    }

    pub fn numbers(self) -> impl Iterator<Item = usize> {
        (1..=Game::FRAMES).filter(move |number| self.frames & 1 << number != 0)
    }
}

impl Entry {
    pub fn blind(&self) -> Option<Blind> {
        if let Play::Blind(blind) = self.play { Some(blind) } else { None }
    }

    pub fn is_vacancy(&self) -> bool {
        matches!(self.play, Play::Blind(Blind::Vacancy(_)))
    }

    /// Works out afresh whatever part of the score follows from the average.
    pub fn with_blinds_by(mut self, rules: HandicapRules) -> Self {
        let Some(score) = self.average().map(|average| rules.blind(average)) else { return self };
        if let Play::Blind(blind) = &mut self.play {
            *blind = blind.following(score);
        }
        if let Some(frames) = &mut self.blind_frames {
            frames.blind = score;
        }
        self
    }

    pub fn is_blind_in(&self, frame: usize) -> bool {
        self.blind_frames.is_some_and(|blind| blind.contains(frame))
    }

    pub fn marks(&self, frame: Frame<'_>) -> String {
        if self.is_blind_in(frame.number()) { BLIND_MARK.to_owned() } else { frame.marks() }
    }

    /// What blind frames add, up to and including this frame. The fraction is dropped once.
    pub fn blind_pins(&self, frame: usize) -> u16 {
        let (Some(BlindFrames { blind, .. }), Some(game)) = (self.blind_frames, self.game()) else {
            return 0;
        };
        tenths(
            blind,
            self.blind_numbers()
                .filter(|&number| number <= frame.min(game.frames_finished()))
                .count(),
        )
    }

    /// Whether each blind frame is the two misses that stand for one.
    pub fn has_sound_blind_frames(&self) -> bool {
        let is_empty =
            |frame: Frame<'_>| frame.balls().iter().map(|ball| ball.roll()).eq([Roll::MISS; 2]);
        self.blind_numbers()
            .all(|number| self.game().and_then(|game| game.frame(number)).is_some_and(is_empty))
    }

    pub(super) fn forget_blind_frame(&mut self, frame: usize) {
        let others = self.blind_numbers().filter(|&number| number != frame);
        self.blind_frames =
            self.blind_frames.and_then(|frames| BlindFrames::of(others, frames.blind));
    }

    fn blind_numbers(&self) -> impl Iterator<Item = usize> + use<> {
        self.blind_frames.into_iter().flat_map(BlindFrames::numbers)
    }
}

impl Round {
    /// The bowler's next frames are blind, up to and including this one.
    pub fn give_blind_frames(&mut self, id: BowlerId, last: usize) -> Result<(), Refusal> {
        let blind = self.blind_for(id)?;
        let rules = self.rules();
        let entry = self.entry_mut(id)?;
        if entry.is_mid_frame() {
            return Err(Refusal::MidFrame(entry.label().to_owned()));
        }
        if entry.is_blind() {
            entry.play = Play::Bowled(Game::with_rules(rules));
        }
        entry.presence = Presence::Here;
        let first =
            entry.next_ball().ok_or_else(|| Refusal::Finished(entry.label().to_owned()))?.frame();
        entry.blind_frames = BlindFrames::of(entry.blind_numbers().chain(first..=last), blind);
        (first..=last).flat_map(|_| [Roll::MISS; 2]).try_for_each(|roll| self.roll_for(id, roll))
    }

    /// A blind for what is left of this game. The games after it are blind too.
    pub fn give_blind(&mut self, id: BowlerId) -> Result<(), Refusal> {
        let blind = self.blind_for(id)?;
        let entry = self.entry_mut(id)?;
        if entry.has_bowled() {
            return self.give_blind_frames(id, Game::FRAMES);
        }
        entry.play = Play::Blind(Blind::FromAverage(blind));
        entry.presence = Presence::Here;
        self.set_holds_turn(id, false);
        Ok(())
    }

    /// The frames that this bowler has missed if they join in now: those that all of their
    /// teammates have finished.
    pub fn frames_missed(&self, id: BowlerId) -> usize {
        let Some(bowler) = self.entry(id) else { return 0 };
        let mates = self.entries().filter(|entry| entry.id != id && entry.is_teammate_of(bowler));
        let here = mates.filter(|entry| entry.presence == Presence::Here);
        here.filter_map(|entry| Some(entry.game()?.frames_finished())).min().unwrap_or(0)
    }

    /// A league gives its own to a bowler who has no average yet.
    pub(super) fn blind_for(&self, id: BowlerId) -> Result<Score, Refusal> {
        let entry = self.entry(id).ok_or(Refusal::NoSuchBowler)?;
        let blind = entry.average().map(|average| self.handicap_rules.blind(average));
        let blind = blind.or(self.occasion.league().and(Some(Score::ZERO)));
        blind.ok_or_else(|| Refusal::BlindWithoutAverage(entry.label().to_owned()))
    }
}

/// Each total in a team's lineup, with handicap. A blind counts only for the frames that have come
/// round to it, as if it bowled in its turn.
pub fn totals_so_far(lineup: &[&Entry], rules: HandicapRules) -> Vec<u32> {
    let frames = |entry: &&Entry| entry.game_in_play().map(Game::frames_finished);
    let slowest = lineup.iter().filter_map(frames).min().unwrap_or(Game::FRAMES);
    let total = |(place, entry): (usize, &&Entry)| {
        let whole = entry.totals(rules).with_handicap;
        let Play::Blind(blind) = entry.play else { return whole };
        let due = lineup[..place].iter().rev().find_map(frames).unwrap_or(slowest);
        whole - u32::from(blind.score().get() - tenths(blind.score(), due))
    };
    lineup.iter().enumerate().map(total).collect()
}

fn tenths(blind: Score, frames: usize) -> u16 {
    (usize::from(blind.get()) * frames / Game::FRAMES) as u16
}
