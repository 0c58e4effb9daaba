//! Which pair of lanes each match is on. Teams and pairs are numbers from 0 here.
//!
//! Each team should get each pair about equally, and should not stay on one pair from week to week.
//! Choosing a week at a time cannot do both: of six teams, one never reaches the middle pair. So
//! the whole season is improved together, by swapping matches at random.

use fastrand::Rng;

use super::round_robin::Meeting;

/// A fair share of each pair matters more than a change of pair each week.
const WEIGHT_OF_FAIRNESS: i64 = 2;
const COST_OF_STAYING: i64 = 3;
const SWAPS_FOR_EACH_MATCH: usize = 1500;

/// What is on each pair of lanes in one week.
pub struct WeekPlan {
    pub on_pairs: Vec<Option<Meeting>>,
    /// A week that has been bowled is fixed, and its matches are not moved.
    pub is_fixed: bool,
}

struct Search {
    teams: usize,
    /// How often each team is on each pair.
    times: Vec<Vec<i64>>,
    /// Each team's pair in each week.
    pair_of: Vec<Vec<Option<usize>>>,
}

/// Moves the matches of the weeks that are not fixed. The same weeks always give the same plan.
pub fn balance(weeks: &mut [WeekPlan], teams: usize) {
    let pairs = weeks.first().map_or(0, |week| week.on_pairs.len());
    let mut search = Search {
        teams,
        times: vec![vec![0; pairs]; teams],
        pair_of: vec![vec![None; teams]; weeks.len()],
    };
    for (week, plan) in weeks.iter().enumerate() {
        for (pair, &meeting) in plan.on_pairs.iter().enumerate() {
            search.put(meeting, week, pair);
        }
    }
    // The first week is left as it is, because no team has been on any pair before it.
    let open: Vec<usize> = (1..weeks.len()).filter(|&week| !weeks[week].is_fixed).collect();
    let (mut random, swaps) = (Rng::with_seed(0), SWAPS_FOR_EACH_MATCH * open.len() * pairs);
    for step in 0..swaps {
        let (week, first, second) =
            (open[random.usize(..open.len())], random.usize(..pairs), random.usize(..pairs));
        let on_pairs = &mut weeks[week].on_pairs;
        // Early on, a swap may make things a little worse, which lets the search out of dead ends.
        let allowance = 8.0 * random.f64() * (1.0 - step as f64 / swaps as f64);
        if first != second && search.swap(on_pairs, week, [first, second]) as f64 > allowance {
            search.swap(on_pairs, week, [first, second]);
        }
    }
    share_first_lanes(weeks, teams);
}

/// Each team gets the first lane of its pair about as often as the second.
fn share_first_lanes(weeks: &mut [WeekPlan], teams: usize) {
    let mut times_first = vec![0; teams + 1];
    for week in weeks {
        for meeting in week.on_pairs.iter_mut().flatten() {
            if !week.is_fixed {
                meeting.sort_by_key(|&team| times_first[team]);
            }
            times_first[meeting[0]] += 1;
        }
    }
}

impl Search {
    /// Returns how much worse the swap makes the plan.
    fn swap(&mut self, on_pairs: &mut [Option<Meeting>], week: usize, pairs: [usize; 2]) -> i64 {
        let saved: i64 = pairs.iter().map(|&pair| self.take(on_pairs[pair], week, pair)).sum();
        on_pairs.swap(pairs[0], pairs[1]);
        pairs.iter().map(|&pair| self.put(on_pairs[pair], week, pair)).sum::<i64>() - saved
    }

    /// Puts a meeting on a pair, and returns how much that adds to the cost of the plan.
    fn put(&mut self, meeting: Option<Meeting>, week: usize, pair: usize) -> i64 {
        let mut cost = 0;
        for team in self.teams_of(meeting) {
            cost += self.cost(team, week, pair);
            self.times[team][pair] += 1;
            self.pair_of[week][team] = Some(pair);
        }
        cost
    }

    /// Takes a meeting off a pair, and returns how much that lowers the cost of the plan.
    fn take(&mut self, meeting: Option<Meeting>, week: usize, pair: usize) -> i64 {
        let mut saved = 0;
        for team in self.teams_of(meeting) {
            self.times[team][pair] -= 1;
            saved += self.cost(team, week, pair);
        }
        saved
    }

    /// The cost of giving a team one more night on a pair. Fairness costs the square of the team's
    /// nights there, so one more adds `2n + 1`. Having the same pair in a neighbouring week costs
    /// extra.
    fn cost(&self, team: usize, week: usize, pair: usize) -> i64 {
        let neighbours =
            [week.wrapping_sub(1), week + 1].into_iter().filter_map(|week| self.pair_of.get(week));
        let stays = neighbours.filter(|pairs| pairs[team] == Some(pair)).count() as i64;
        WEIGHT_OF_FAIRNESS * (2 * self.times[team][pair] + 1) + COST_OF_STAYING * stays
    }

    /// The teams in a meeting. The seat after the last team's stands for the bye, and is left out.
    fn teams_of(&self, meeting: Option<Meeting>) -> impl Iterator<Item = usize> + use<> {
        let teams = self.teams;
        meeting.into_iter().flatten().filter(move |&seat| seat < teams)
    }
}

#[cfg(test)]
mod tests {
    use super::super::round_robin::Meetings;
    use super::*;

    #[test]
    fn every_team_gets_each_pair_about_equally() {
        for (teams, weeks) in
            [(4, 12), (6, 15), (6, 30), (7, 28), (8, 28), (10, 27), (16, 30), (50, 10)]
        {
            let plan = |round: Vec<Meeting>| WeekPlan {
                on_pairs: round.into_iter().map(Some).collect(),
                is_fixed: false,
            };
            let mut season: Vec<WeekPlan> =
                Meetings::among(teams).draw(weeks).into_iter().map(plan).collect();
            balance(&mut season, teams);
            for team in 0..teams {
                let is_on =
                    |week: &WeekPlan, pair: usize| week.on_pairs[pair].unwrap().contains(&team);
                let times = (0..teams.div_ceil(2))
                    .map(|pair| season.iter().filter(|week| is_on(week, pair)).count());
                let times: Vec<usize> = times.collect();
                let spread = times.iter().max().unwrap() - times.iter().min().unwrap();
                assert!(spread <= 2, "team {team} of {teams} in {weeks} weeks: {times:?}");
            }
        }
    }
}
