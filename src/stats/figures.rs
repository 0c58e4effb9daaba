use std::{cmp::Reverse, collections::BTreeMap};

use bowling::{Ball, Frame, Game, Mark, PinSet, Roll, Rules};
use jiff::civil::Date;

use super::{Played, Tagged};
use crate::series::{Entry, Person, Rotation};

const GAMES_IN_A_SERIES: usize = 3;
const LEAVES_RANKED: usize = 5;

/// One bowler's statistics. Their frames in shared games count in the rates, but not in scores or
/// averages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// The bowler, or `None` for the figures that pool every bowler who had no name.
    pub person: Option<Person>,
    /// The bowler's name, with whatever tells them apart from others of that name.
    pub label: String,
    pub rules: Rules,
    /// The score of each game, oldest first.
    pub scores: Vec<u16>,
    /// The day of each score.
    pub days: Vec<Option<Date>>,
    pub high_series: Option<u16>,
    pub high_series_day: Option<Date>,
    pub tags: Vec<Tagged>,
    /// How many games had a leave recorded.
    pub games_with_leaves: usize,
    pub strikes: Rate,
    pub spares: Rate,
    pub open_frames: Rate,
    pub splits: Rate,
    pub single_pins: Rate,
    /// How many of the bowler's Baker frames were a strike or a spare.
    pub baker_frames: Rate,
    pub in_matches: Period,
    pub in_practice: Period,
    /// The totals for each year and month. Games with no date are left out.
    pub months: BTreeMap<(i16, i8), Period>,
    first_ball_pins: u64,
    leaves: BTreeMap<PinSet, Leave>,
    /// The index of the latest series, and the index in `scores` of its first game. A high series
    /// must be three games of one outing.
    outing: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    pub made: u64,
    pub chances: u64,
}

/// Pins that first balls left, and how often they were picked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leave {
    pub pins: PinSet,
    pub times: u64,
    pub spares: Rate,
    /// The pins that the bowler would have gained by making this spare every time.
    pub cost: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    pub games: u64,
    pub pins: u64,
    pub high_game: u16,
}

impl Period {
    pub fn average(self) -> u64 {
        self.pins / self.games.max(1)
    }

    /// The average with the fraction dropped, or `None` if there are no games.
    pub fn mean(self) -> Option<u64> {
        self.pins.checked_div(self.games)
    }

    fn include(&mut self, other: Self) {
        self.games += other.games;
        self.pins += other.pins;
        self.high_game = self.high_game.max(other.high_game);
    }
}

impl Rate {
    /// The share of chances that were made, from 0 to 1, or `None` if there were no chances.
    pub fn share(self) -> Option<f64> {
        (self.chances > 0).then(|| self.made as f64 / self.chances as f64)
    }

    fn count(&mut self, made: bool) {
        self.made += u64::from(made);
        self.chances += 1;
    }
}

impl Figures {
    pub(super) fn new(person: Option<Person>, label: String, rules: Rules) -> Self {
        Self { person, label, rules, ..Self::default() }
    }

    pub fn pins(&self) -> u64 {
        self.scores.iter().copied().map(u64::from).sum()
    }

    /// The bowler's average, with the fraction dropped as leagues do.
    pub fn average(&self) -> u64 {
        self.pins() / self.scores.len().max(1) as u64
    }

    pub fn average_of_last(&self, games: usize) -> Option<u64> {
        let latest = &self.scores[self.scores.len().saturating_sub(games)..];
        latest.iter().copied().map(u64::from).sum::<u64>().checked_div(latest.len() as u64)
    }

    pub fn high_game(&self) -> u16 {
        self.scores.iter().copied().max().unwrap_or(0)
    }

    /// The day on which the high game was first bowled.
    pub fn high_game_day(&self) -> Option<Date> {
        let high_game = self.high_game();
        self.days[self.scores.iter().position(|&score| score == high_game)?]
    }

    pub fn leaves(&self) -> impl Iterator<Item = Leave> {
        self.leaves.values().copied()
    }

    pub fn years(&self) -> BTreeMap<i16, Period> {
        let mut years: BTreeMap<i16, Period> = BTreeMap::new();
        for (&(year, _), &month) in &self.months {
            years.entry(year).or_default().include(month);
        }
        years
    }

    pub fn has_balls(&self) -> bool {
        self.strikes.chances > 0
    }

    pub fn first_ball_average(&self) -> Option<f64> {
        Rate { made: self.first_ball_pins, chances: self.strikes.chances }.share()
    }

    pub fn commonest_leaves(&self) -> Vec<Leave> {
        self.leaves_with_most(|leave| leave.times)
    }

    pub fn costliest_leaves(&self) -> Vec<Leave> {
        self.leaves_with_most(|leave| (leave.cost, leave.times))
    }

    /// Each leave that was missed, and how often, from the most missed.
    pub fn missed_leaves(&self) -> Vec<(PinSet, u64)> {
        let misses = |leave: &Leave| leave.spares.chances - leave.spares.made;
        let most_missed = self.leaves_with_most(misses).into_iter();
        most_missed
            .map(|leave| (leave.pins, misses(&leave)))
            .filter(|&(_, times)| times > 0)
            .collect()
    }

    fn leaves_with_most<K: Ord>(&self, measure: impl Fn(&Leave) -> K) -> Vec<Leave> {
        let mut leaves: Vec<_> = self.leaves().collect();
        leaves.sort_by_key(|leave| Reverse(measure(leave)));
        leaves.truncate(LEAVES_RANKED);
        leaves
    }

    /// The scores, averaged in runs so that there are at most `points` of them.
    pub fn trend(&self, points: usize) -> Vec<f64> {
        let runs = self.scores.chunks(self.scores.len().div_ceil(points.max(1)).max(1));
        runs.map(|run| run.iter().copied().map(f64::from).sum::<f64>() / run.len() as f64).collect()
    }

    pub(super) fn add(&mut self, played: &Played<'_>) {
        let Played { series: outing, date, entry, is_match } = *played;
        let game = Period { games: 1, pins: entry.score().into(), high_game: entry.score() };
        let kind = if is_match { &mut self.in_matches } else { &mut self.in_practice };
        kind.include(game);
        if let Some(date) = date {
            self.months.entry((date.year(), date.month())).or_default().include(game);
        }
        let first = self
            .outing
            .filter(|(latest, _)| *latest == outing)
            .map_or(self.scores.len(), |(_, first)| first);
        self.outing = Some((outing, first));
        self.scores.push(entry.score());
        let day = date.map(|date| date.date());
        self.days.push(day);
        let three_games =
            self.scores[first..].last_chunk::<GAMES_IN_A_SERIES>().map(|games| games.iter().sum());
        if three_games > self.high_series {
            (self.high_series, self.high_series_day) = (three_games, day);
        }
        self.games_with_leaves +=
            usize::from(entry.balls().iter().any(|ball| ball.is_first() && ball.leave().is_some()));
        for frame in entry.frames() {
            self.add_frame(frame, |_| true);
        }
        let Some(game) = entry.game() else { return };
        for (index, pair) in game.balls().windows(2).enumerate() {
            if pair[0].is_first()
                && !pair[1].is_first()
                && let Some(pins) = pair[0].leave()
            {
                self.leave(pins).cost += u64::from(gain_from_spare(game, index + 1).unwrap_or(0));
            }
        }
    }

    /// Adds the balls that this person threw in a shared game.
    pub(super) fn add_share_of(&mut self, entry: &Entry, person: &Person) {
        let is_baker = entry.crew().is_some_and(|crew| crew.rotation == Rotation::Baker);
        let mut throwers = entry.throwers().map(|(_, thrower)| thrower.id() == person.id());
        for frame in entry.frames() {
            let is_theirs: Vec<bool> = throwers.by_ref().take(frame.balls().len()).collect();
            self.add_frame(frame, |ball| is_theirs[ball]);
            let is_finished =
                entry.game().is_some_and(|game| game.frames_finished() >= frame.number());
            if is_baker && is_theirs[0] && is_finished {
                self.baker_frames.count(!frame.is_open());
            }
        }
    }

    /// Counts a frame in the rates. `is_theirs` takes the index of a ball in the frame, and says
    /// whether this bowler threw it.
    pub(super) fn add_frame(&mut self, frame: Frame<'_>, is_theirs: impl Fn(usize) -> bool) {
        if is_theirs(0) {
            self.open_frames.count(frame.is_open());
        }
        let mut index = 0;
        for rack in frame.racks() {
            let first = rack[0];
            if is_theirs(index) {
                self.strikes.count(first.mark() == Mark::Strike);
                self.first_ball_pins += u64::from(first.roll().pins());
                if let Some(pins) = first.leave() {
                    self.leave(pins).times += 1;
                }
            }
            if let Some(second) = rack.get(1).filter(|_| is_theirs(index + 1)) {
                self.add_spare_chance(first, second.mark() == Mark::Spare);
            }
            index += rack.len();
        }
    }

    fn add_spare_chance(&mut self, first: Ball, made: bool) {
        self.spares.count(made);
        if first.roll().is_split() {
            self.splits.count(made);
        }
        if first.left_single_pin() {
            self.single_pins.count(made);
        }
        if let Some(pins) = first.leave() {
            self.leave(pins).spares.count(made);
        }
    }

    fn leave(&mut self, pins: PinSet) -> &mut Leave {
        self.leaves.entry(pins).or_insert(Leave { pins, ..Leave::default() })
    }
}

/// The pins that the game would gain if the ball at this index were a spare, and the other balls
/// stayed the same. If the spare earns a fill ball, that ball is taken to knock down the game's
/// first-ball average.
fn gain_from_spare(game: &Game, index: usize) -> Option<u16> {
    let mut mended = game.rewound(index);
    mended.roll(mended.next_ball()?.rack().spare().ok()?).ok()?;
    game.balls()[index + 1..].iter().try_for_each(|ball| mended.roll(ball.roll())).ok()?;
    if !mended.is_complete() {
        let firsts: Vec<usize> = game
            .balls()
            .iter()
            .filter(|ball| ball.is_first())
            .map(|ball| ball.roll().pins().into())
            .collect();
        mended.roll(Roll::new((firsts.iter().sum::<usize>() / firsts.len()) as u8).ok()?).ok()?;
    }
    mended.score().checked_sub(game.score())
}
