//! Seasons in which equal scores, substitutes, blinds and vacancies are all common.

use std::fmt::Write;
use std::ops::Range;

use fastrand::Rng;

use crate::Home;

pub const WEEKS: usize = 3;
pub const GAMES: usize = 3;

pub struct Season {
    pub random: Rng,
    /// Whether the league has a schedule. The nights are drawn at random without regard to it, so
    /// the teams that meet are often not the ones that were scheduled to.
    pub has_schedule: bool,
    teams: usize,
    size: usize,
    layout: Layout,
    pub sides: Vec<Side>,
}

#[derive(Clone, Copy)]
struct Layout {
    has_lanes: bool,
    has_game_to_a_row: bool,
}

/// One team's rows on one night.
#[derive(Clone)]
pub struct Side {
    pub week: usize,
    pub team: usize,
    /// The team's lane, counted from 1. Lanes 1 and 2 meet, then 3 and 4, and so on. With an odd
    /// number of teams, the team on the last lane has a bye.
    pub lane: usize,
    rows: Vec<(String, [String; GAMES])>,
}

pub fn date(week: usize) -> String {
    format!("2026-01-{:02}", 6 + 7 * week)
}

impl Season {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let layout = Layout { has_lanes: random.bool(), has_game_to_a_row: random.bool() };
        let (teams, size) = (random.usize(3..=6), random.usize(2..=3));
        let mut season =
            Self { random, has_schedule: seed % 2 == 1, teams, size, layout, sides: Vec::new() };
        for week in 0..WEEKS {
            let night = season.night(week);
            season.sides.extend(night);
        }
        season
    }

    /// Makes up a night for this week, with new random lanes and scores for every team.
    pub fn night(&mut self, week: usize) -> Vec<Side> {
        let mut teams: Vec<usize> = (0..self.teams).collect();
        self.random.shuffle(&mut teams);
        (1..)
            .zip(teams)
            .map(|(lane, team)| Side { week, team, lane, rows: self.rows(team) })
            .collect()
    }

    pub fn with_new_rows(&mut self, side: &Side) -> Side {
        Side { rows: self.rows(side.team), ..side.clone() }
    }

    /// Sets up a home with two identical leagues of this season's teams, called L and M. No scores
    /// are imported.
    pub fn home(&self) -> Home {
        let home = Home::new();
        let mut roster = "Team,Bowler,Average\nSubstitutes,Sam,140\n".to_owned();
        for (team, place) in
            (0..self.teams).flat_map(|team| (0..self.size).map(move |place| (team, place)))
        {
            let average = if place == 1 { "" } else { "150" };
            writeln!(roster, "T{team},B{team}-{place},{average}").unwrap();
        }
        home.write("roster.csv", roster);
        for name in ["L", "M"] {
            let points = "team-game=2,team-series=1,match-game=1";
            home.run(&format!("league new {name} roster.csv --entering-games 3 --points {points}"))
                .ok();
            if self.has_schedule {
                let outline = format!("--start {} --weeks {} --lanes 1-6", date(0), WEEKS + 1);
                home.run(&format!("schedule --league {name} {outline}")).ok();
            }
        }
        home
    }

    pub fn sheet(&self, sides: &[Side]) -> String {
        self.sheet_of_games(sides, 0..GAMES)
    }

    pub fn sheet_of_games(&self, sides: &[Side], games: Range<usize>) -> String {
        let mut sheet = format!(
            "Date,{},Team,Bowler,",
            if self.layout.has_lanes { "Lane" } else { "Opponent" }
        );
        let across: Vec<String> = games.clone().map(|game| format!("Game {}", game + 1)).collect();
        let has_game_to_a_row = self.layout.has_game_to_a_row || games.len() == 1;
        sheet += &if has_game_to_a_row { "Game,Score".to_owned() } else { across.join(",") };
        for side in sides {
            for (bowler, scores) in &side.rows {
                let start = format!(
                    "\n{},{},T{},{bowler}",
                    date(side.week),
                    self.place(side, sides),
                    side.team
                );
                if has_game_to_a_row {
                    games.clone().for_each(|game| {
                        write!(sheet, "{start},{},{}", game + 1, scores[game]).unwrap();
                    });
                } else {
                    write!(sheet, "{start},{}", scores[games.clone()].join(",")).unwrap();
                }
            }
        }
        sheet
    }

    /// Returns the cell that tells the program whom a side met: the side's lane or, if the layout
    /// has no lanes, its opponent. The opponent is looked for in `sides` first, because a mended
    /// sheet may pair the teams differently from the season.
    fn place(&self, side: &Side, sides: &[Side]) -> String {
        if self.layout.has_lanes {
            return side.lane.to_string();
        }
        let is_opponent = |other: &&Side| {
            other.week == side.week
                && other.lane != side.lane
                && other.lane.div_ceil(2) == side.lane.div_ceil(2)
        };
        let opponent = sides.iter().chain(&self.sides).find(is_opponent);
        opponent.map_or_else(|| "Bye".to_owned(), |other| format!("T{}", other.team))
    }

    fn rows(&mut self, team: usize) -> Vec<(String, [String; GAMES])> {
        let mut rows = Vec::new();
        for place in 0..self.size {
            let mut scores = [(); GAMES].map(|()| (150 + 5 * self.random.u8(..4)).to_string());
            let mut bowler = format!("B{team}-{place}");
            match self.random.u8(..16) {
                0 if place > 0 => {
                    (bowler, scores) =
                        ("Vacant".to_owned(), [(); GAMES].map(|()| "120".to_owned()));
                }
                1 if place == 1 => bowler = "Sam".to_owned(),
                2 if place > 0 => scores[self.random.usize(..GAMES)].clear(),
                3 => scores[self.random.usize(..GAMES)] = "blind".to_owned(),
                4 => scores = [(); GAMES].map(|()| "blind".to_owned()),
                5 => scores = [(); GAMES].map(|()| "b143".to_owned()),
                _ => {}
            }
            rows.push((bowler, scores));
        }
        rows
    }
}
