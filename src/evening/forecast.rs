//! When each lane should be free, and so how long each waiting party is likely to wait.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bowling::Game;

use super::{Booking, Left, Visit, WaitingParty};
use crate::clock::Moment;
use crate::series::{Entry, Series};

/// One bowler's game usually takes about ten minutes.
const USUAL_MINUTES_A_FRAME: f64 = 1.0;
/// A lane's measured pace is blended with this many frames at the usual pace, so that its first few
/// balls do not skew the forecast.
const WEIGHT_OF_USUAL_PACE: f64 = 3.0;
/// The number of bowlers assumed for a waiting party that gave no size.
const USUAL_PARTY: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The party's booking should end in this many minutes.
    Booking(u32),
    /// The party has no booking. Its game should end in this many minutes, and it may bowl another.
    Game(u32),
}

impl Finish {
    /// Forecasts when a visit will finish. `series` is the one on the visit's card.
    pub fn of(visit: &Visit, series: &Series, now: Moment) -> Self {
        let round = series.current();
        let frames_left = |entry: &Entry| {
            entry.game_in_play().map_or(0, |game| Game::FRAMES - game.frames_finished())
        };
        let in_this_game: usize = round.entries().map(frames_left).sum();
        let minutes = |frames: usize| (frames as f64 * pace(visit, series)).round() as u32;
        match visit.booking.map(|booking| booking.left(visit, round, now)) {
            None | Some(Left::GamesUsedUp) if !round.is_over() => Self::Game(minutes(in_this_game)),
            None => Self::Game(0),
            Some(Left::GamesUsedUp | Left::TimeUp) => Self::Booking(0),
            Some(Left::Minutes(minutes)) => Self::Booking(minutes),
            Some(Left::Games(games)) => {
                let bowlers =
                    round.entries().filter(|entry| !entry.is_blind() && !entry.can_return());
                let later_games = games - usize::from(!round.is_over());
                Self::Booking(minutes(in_this_game + later_games * bowlers.count() * Game::FRAMES))
            }
        }
    }

    pub fn minutes(self) -> u32 {
        let (Self::Booking(minutes) | Self::Game(minutes)) = self;
        minutes
    }
}

/// The minutes that this lane takes over one bowler's frame, with its pauses.
fn pace(visit: &Visit, series: &Series) -> f64 {
    let unfinished = visit.cards.last().into_iter().flat_map(|card| card.entries(series));
    let unbowled: usize =
        unfinished.filter_map(Entry::game).map(|game| Game::FRAMES - game.frames_finished()).sum();
    let frames = (visit.games() * Game::FRAMES).saturating_sub(unbowled) as f64;
    let minutes = visit.balls.map_or(0, |balls| balls.last.minutes_since(balls.first));
    (f64::from(minutes) + WEIGHT_OF_USUAL_PACE * USUAL_MINUTES_A_FRAME)
        / (frames + WEIGHT_OF_USUAL_PACE)
}

/// The minutes until each waiting party has a lane, given the minutes until each working lane is
/// free. The `stranded` parties, whose lanes broke down, go first for the minutes that they still
/// need. The answer is empty if no lane works.
pub fn likely_waits(free_in: &[u32], stranded: &[u32], waiting: &[WaitingParty]) -> Vec<u32> {
    let mut lanes: BinaryHeap<_> = free_in.iter().copied().map(Reverse).collect();
    let mut take_lane_for = |minutes: u32| {
        let Reverse(start) = lanes.pop()?;
        lanes.push(Reverse(start + minutes));
        Some(start)
    };
    for &minutes in stranded {
        take_lane_for(minutes);
    }
    let wait = |party: &WaitingParty| {
        let lanes = party.request.lanes_needed();
        let bowlers =
            party.request.size.map_or(USUAL_PARTY, |size| size.get().div_ceil(lanes).into());
        let a_game = ((bowlers * Game::FRAMES) as f64 * USUAL_MINUTES_A_FRAME) as u32;
        let stay = match party.request.booking {
            Some(Booking::Minutes(minutes)) => minutes.get().into(),
            Some(Booking::Games(games)) => a_game * u32::from(games.get()),
            None => a_game,
        };
        (0..lanes).filter_map(|_| take_lane_for(stay)).min()
    };
    waiting.iter().map_while(wait).collect()
}

#[cfg(test)]
mod tests {
    use bowling::Roll;
    use fastrand::Rng;
    use jiff::Timestamp;
    use jiff::tz::TimeZone;

    use super::*;
    use crate::evening::{Activity, Evening};
    use crate::series::tests::series;
    use crate::series::turn;

    /// Bowls a party's booked games, and forecasts the finish half-way through. Returns the
    /// forecast's error in minutes.
    fn error_of_forecast(random: &mut Rng) -> u32 {
        let (bowlers, games) = (random.usize(2..=6), random.u8(1..=3));
        let mut night = series(&["A", "B", "C", "D", "E", "F"][..bowlers], &[]);
        let (lane, mut evening) = ("1".parse().unwrap(), Evening::default());
        let at = |second| Moment::in_zone(Timestamp::from_second(second).unwrap(), &TimeZone::UTC);
        evening.put_on(lane, &night, at(0));
        evening.visits[0].booking = Some(Booking::Games(games.try_into().unwrap()));
        let (usual_ball, mut second) = (random.i64(15..=50), random.i64(0..300));
        let (mut frames, mut foretold) = (0, None);
        for game in 1..=games {
            while let Some(up) = turn::up(night.current()) {
                let (bowler, frame) = (up.id(), up.next_ball().unwrap().frame());
                let standing = up.next_ball().unwrap().rack().standing();
                night.current_mut().roll(Roll::new(random.u8(..=standing)).unwrap()).unwrap();
                let pause = if random.u8(..50) == 0 { random.i64(60..240) } else { 0 };
                second += random.i64(usual_ball / 2..=usual_ball * 3 / 2) + pause;
                evening.follow(lane, &night, Activity::BallBowled, at(second));
                evening.count_games(&night);
                let game = night.current().entry(bowler).unwrap().game().unwrap();
                frames += usize::from(game.frames_finished() == frame);
                if frames == bowlers * usize::from(games) * Game::FRAMES / 2 {
                    let finish = Finish::of(&evening.visits[0], &night, at(second));
                    foretold.get_or_insert(at(second).plus_minutes(finish.minutes()));
                }
            }
            if game < games {
                night.start_next_game();
                second += random.i64(30..240);
            }
        }
        let (foretold, finish) = (foretold.unwrap(), at(second));
        foretold.minutes_since(finish).max(finish.minutes_since(foretold))
    }

    #[test]
    fn four_in_five_finishes_foretold_at_half_way_are_right_within_ten_minutes() {
        let mut random = Rng::with_seed(33);
        let close = (0..500).filter(|_| error_of_forecast(&mut random) <= 10).count();
        println!("{close} of 500");
        assert!(close >= 400, "only {close} of 500");
    }

    #[test]
    fn each_party_waits_for_those_before_it_and_a_stranded_party_goes_first() {
        let party = |text: &str| WaitingParty::new(text.parse().unwrap(), Moment::default());
        let waiting = ["Berg 2 2 games", "Acme 12 30 min", "Lee 3"].map(party);
        assert_eq!(likely_waits(&[5, 20], &[], &waiting), [5, 20, 50]);
        assert_eq!(likely_waits(&[5, 20], &[25], &waiting), [20, 30, 60]);
        assert!(likely_waits(&[], &[], &waiting).is_empty());
    }
}
