//! What a league decides before its season.

use std::num::NonZero;
use std::{fmt, str::FromStr};

use crate::series::{
    Average, Blind, BowlerId, Entry, HandicapRules, MOST_BOWLERS, Play, Rotation, Score, Series,
    UpTo, sharing,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeagueRules {
    /// The games in a night. Later games count for nothing. With `None`, every game counts.
    pub games: Option<GameCount>,
    /// The bowlers in a lineup. With `None`, a lineup is as long as the larger team's.
    pub team_size: Option<TeamSize>,
    /// A team forfeits any game in which fewer than this many of its bowlers bowl.
    pub legal_lineup: TeamSize,
    pub handicap: HandicapRules,
    /// An entering average stands until this many games are bowled.
    pub entering_games: UpTo<999>,
    pub points: PointRules,
    /// A vacant position's score, which is also the average that gives its handicap.
    pub vacancy: Score,
    pub bye: Unopposed,
    pub forfeit: Unopposed,
    /// The games that a bowler needs to be among the season's highs.
    pub games_for_highs: UpTo<999>,
    /// The games of a night that each team shares.
    pub baker_games: Option<GameRange>,
    pub baker_points: BakerPoints,
}

/// Some games of a night that follow one another, such as `3-6`. They are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameRange(GameCount, GameCount);

/// What a night's Baker games are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BakerPoints {
    /// Each Baker game is worth a team game's points.
    Each,
    /// The Baker games are added up, and the total is worth one team game's points.
    Total,
}

/// A whole number from 1 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count<const MAX: usize>(usize);

/// The points for each kind of win. Every win is decided with handicap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointRules {
    pub team_game: f64,
    pub team_series: f64,
    pub match_game: f64,
    pub match_series: f64,
}

/// What a team gets when nobody bowls against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unopposed {
    Win,
    /// The team wins by coming within [`Unopposed::ALLOWANCE`] pins of each bowler's average.
    Earn,
    Nothing,
}

impl Default for LeagueRules {
    fn default() -> Self {
        Self {
            games: None,
            team_size: None,
            legal_lineup: Count(1),
            handicap: HandicapRules::default(),
            entering_games: UpTo::at_most(9),
            points: PointRules { team_game: 1.0, team_series: 1.0, ..PointRules::default() },
            vacancy: UpTo::at_most(120),
            bye: Unopposed::Earn,
            forfeit: Unopposed::Win,
            games_for_highs: UpTo::ZERO,
            baker_games: None,
            baker_points: BakerPoints::Each,
        }
    }
}

impl LeagueRules {
    pub const USUAL_GAMES: GameCount = Count(3);

    /// What a new league starts with. The defaults are for score sheets, and for what a league's
    /// file leaves out.
    pub fn for_new_league(team_size: TeamSize) -> Self {
        Self {
            games: Some(Self::USUAL_GAMES),
            team_size: Some(team_size),
            legal_lineup: Count::nearest(team_size.get().div_ceil(2)),
            forfeit: Unopposed::Earn,
            games_for_highs: UpTo::at_most(9),
            ..Self::default()
        }
    }

    /// Refuses rules that contradict each other, such as a legal lineup larger than the team.
    pub fn check(&self) -> Result<(), String> {
        if let Some((GameRange(_, last), games)) = self.baker_games.zip(self.games)
            && last.get() > games.get()
        {
            return Err(format!("Game {last} cannot be Baker in a night of {games} games"));
        }
        match self.team_size {
            Some(size) if size.get() < self.legal_lineup.get() => Err(format!(
                "A legal lineup of {} is more than the team size of {size}",
                self.legal_lineup
            )),
            Some(size)
                if let Some(counting) = self.handicap.counting
                    && usize::from(counting.get()) > size.get() =>
            {
                Err(format!("{counting} scores cannot count in a lineup of {size}"))
            }
            _ => Ok(()),
        }
    }

    /// How the bowlers take turns in the night's game with this number, if they share it.
    pub fn rotation_in(&self, game: usize) -> Option<Rotation> {
        let GameRange(first, last) = self.baker_games?;
        (first.get()..=last.get()).contains(&game).then_some(Rotation::Baker)
    }

    /// Makes each game that has not begun Baker or ordinary, if the rules have Baker games.
    pub(super) fn arrange_games(&self, series: &mut Series) {
        for game in (0..series.rounds().len()).filter(|_| self.baker_games.is_some()) {
            // `set_rotation` refuses a game that has begun, which then stays as it was bowled.
            sharing::set_rotation(series, game, self.rotation_in(series.game_number(game))).ok();
        }
    }

    pub(super) fn vacancy_entry(&self) -> Entry {
        let vacant = Entry::new(BowlerId(0), None, Play::Blind(Blind::Vacancy(self.vacancy)));
        vacant.with_average(Some(Average::Given(self.vacancy)))
    }
}

pub type GameCount = Count<12>;
/// Two teams must fit on one card.
pub type TeamSize = Count<{ MOST_BOWLERS / 2 }>;

impl<const MAX: usize> Count<MAX> {
    pub fn nearest(count: usize) -> Self {
        Self(count.clamp(1, MAX))
    }

    pub fn get(self) -> usize {
        self.0
    }
}

impl<const MAX: usize> FromStr for Count<MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = text.trim().parse().ok().filter(|count| (1..=MAX).contains(count));
        count.map(Self).ok_or_else(|| format!("it must be a whole number from 1 to {MAX}"))
    }
}

impl<const MAX: usize> fmt::Display for Count<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<GameCount> for NonZero<u8> {
    fn from(games: GameCount) -> Self {
        Self::new(games.0 as u8).unwrap_or(Self::MIN)
    }
}

impl FromStr for GameRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let range = Self(first.parse()?, last.parse()?);
        let is_in_order = range.0.get() <= range.1.get();
        is_in_order.then_some(range).ok_or("write the first game first, as in 3-6".to_owned())
    }
}

impl fmt::Display for GameRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == self.1 { self.0.fmt(f) } else { write!(f, "{}-{}", self.0, self.1) }
    }
}

impl FromStr for BakerPoints {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::Each, Self::Total].into_iter();
        all.find(|rule| rule.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or("it must be each or total")
    }
}

impl fmt::Display for BakerPoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Each { "each" } else { "total" })
    }
}

impl PointRules {
    fn named(&mut self) -> [(&'static str, &mut f64); 4] {
        [
            ("team-game", &mut self.team_game),
            ("team-series", &mut self.team_series),
            ("match-game", &mut self.match_game),
            ("match-series", &mut self.match_series),
        ]
    }
}

/// Reads text such as `team-game=2,team-series=1`. A kind of win that is left out is worth nothing.
impl FromStr for PointRules {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut rules = Self::default();
        for item in text.split(',').map(str::trim) {
            let (name, worth) = item.split_once('=').unwrap_or((item, ""));
            let (_, points) = rules.named().into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
                format!("points are for team-game, team-series, match-game and match-series, not {name:?}")
            })?;
            *points = worth
                .trim()
                .parse()
                .ok()
                .filter(|worth| (0.0..=1000.0).contains(worth))
                .ok_or_else(|| {
                    format!("give {name} a number of points from 0 to 1000, as in {name}=1")
                })?;
        }
        Ok(rules)
    }
}

impl fmt::Display for PointRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rules = *self;
        let named =
            rules.named().into_iter().filter(|(name, worth)| **worth > 0.0 || *name == "team-game");
        f.write_str(
            &named.map(|(name, worth)| format!("{name}={worth}")).collect::<Vec<_>>().join(","),
        )
    }
}

impl Unopposed {
    pub const ALLOWANCE: u32 = 10;

    fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Earn => "earn",
            Self::Nothing => "none",
        }
    }
}

impl FromStr for Unopposed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::Win, Self::Earn, Self::Nothing].into_iter();
        all.find(|rule| rule.name().eq_ignore_ascii_case(text.trim()))
            .ok_or("it must be win, earn or none")
    }
}

impl fmt::Display for Unopposed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
