//! Who meets whom. Teams are numbers from 0 here.

use fastrand::Rng;

/// How many seasons are drawn at random, to find one that follows on from weeks already bowled.
const TRIES: u64 = 200;

/// The two seats that meet. A seat is a team's number or, with an odd number of teams, the bye,
/// which comes after the last team.
pub type Meeting = [usize; 2];

/// How often each seat has met each other.
#[derive(Clone)]
pub struct Meetings(Vec<Vec<usize>>);

impl Meetings {
    pub fn among(teams: usize) -> Self {
        let seats = teams.next_multiple_of(2);
        Self(vec![vec![0; seats]; seats])
    }

    pub fn add(&mut self, [home, away]: Meeting) {
        self.0[home][away] += 1;
        self.0[away][home] += 1;
    }

    /// Draws the meetings of the next `weeks` weeks, putting off rematches for as long as it can.
    pub fn draw(&self, weeks: usize) -> Vec<Vec<Meeting>> {
        let circle = circle(self.0.len());
        let by_circle = self.season(weeks, |met| {
            circle.iter().min_by_key(|round| met.repeats(round)).cloned().unwrap_or_default()
        });
        let is_new_season = self.0.iter().flatten().all(|&times| times == 0);
        let tries = if is_new_season { 0 } else { TRIES };
        let at_random = (0..tries).map(|seed| {
            let mut random = Rng::with_seed(seed);
            self.season(weeks, |met| met.random_round(&mut random))
        });
        let seasons = [by_circle].into_iter().chain(at_random);
        seasons.min_by(|season, other| season.0.cmp(&other.0)).unwrap_or_default().1
    }

    /// Draws a season with `next_round`. Returns the number of repeats in each week, and the
    /// meetings.
    fn season(
        &self,
        weeks: usize,
        mut next_round: impl FnMut(&Self) -> Vec<Meeting>,
    ) -> (Vec<usize>, Vec<Vec<Meeting>>) {
        let mut met = self.clone();
        let week = |_| {
            let round = next_round(&met);
            let repeats = met.repeats(&round);
            for &meeting in &round {
                met.add(meeting);
            }
            (repeats, round)
        };
        (0..weeks).map(week).unzip()
    }

    fn random_round(&self, random: &mut Rng) -> Vec<Meeting> {
        let mut seats: Vec<usize> = (0..self.0.len()).collect();
        random.shuffle(&mut seats);
        improve_by_swaps(&mut seats, |seats, index| self.0[seats[index]][seats[index ^ 1]]);
        seats.as_chunks().0.to_vec()
    }

    fn repeats(&self, round: &[Meeting]) -> usize {
        round.iter().map(|&[home, away]| self.0[home][away]).sum()
    }
}

/// Every seat meets every other once: the last stays where it is, and the rest go round.
fn circle(seats: usize) -> Vec<Vec<Meeting>> {
    let last = seats - 1;
    let round = |turn: usize| {
        let others = (1..seats / 2).map(|step| [(turn + step) % last, (turn + last - step) % last]);
        [[turn, last]].into_iter().chain(others).collect()
    };
    (0..last).map(round).collect()
}

/// Keeps swapping two items for as long as a swap lowers the cost at their two indexes.
fn improve_by_swaps<T>(items: &mut [T], cost: impl Fn(&[T], usize) -> usize) {
    let mut has_improved = true;
    while std::mem::take(&mut has_improved) {
        for first in 0..items.len() {
            for second in 0..first {
                let before = cost(items, first) + cost(items, second);
                items.swap(first, second);
                if cost(items, first) + cost(items, second) < before {
                    has_improved = true;
                } else {
                    items.swap(first, second);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(mut met: Meetings, weeks: usize) -> Meetings {
        for meeting in met.draw(weeks).concat() {
            met.add(meeting);
        }
        met
    }

    fn all_have_met(met: &Meetings, times: usize) -> bool {
        (0..met.0.len()).all(|one| (0..one).all(|other| met.0[one][other] == times))
    }

    #[test]
    fn each_team_meets_every_other_before_any_repeat() {
        for teams in 2..=24_usize {
            let cycle = teams.next_multiple_of(2) - 1;
            assert!(all_have_met(&after(Meetings::among(teams), cycle), 1), "{teams}");
            assert!(all_have_met(&after(Meetings::among(teams), 2 * cycle), 2), "{teams}");
        }
    }

    #[test]
    fn so_it_does_after_weeks_that_were_paired_by_hand() {
        let mut met = Meetings::among(8);
        for meeting in [[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [1, 3], [4, 6], [5, 7]] {
            met.add(meeting);
        }
        assert!(all_have_met(&after(met, 5), 1));
    }
}
