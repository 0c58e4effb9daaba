//! The options of `bowling league` and `bowling standings`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

use super::ReadArgs;
use super::reading::answer;
use crate::formats::question::Answer;
use crate::formats::read::Day;
use crate::league::{Count, GameCount, LeagueRules, PointRules, TeamSize, Unopposed};
use crate::series::{HandicapRules, Lanes, Name, Percent, Score, UpTo};

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct LeagueArgs {
    #[command(subcommand)]
    pub command: Option<LeagueCommand>,
    /// The league to show; without one, all are listed
    pub name: Option<Name>,
}

#[derive(Subcommand)]
pub enum LeagueCommand {
    /// Make a league, from a roster or by asking
    New(Box<NewLeagueArgs>),
    /// Give a team another name; it keeps its points
    RenameTeam {
        old: Name,
        new: Name,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Give the place of a bowler who has left to another
    ReplaceBowler {
        old: Name,
        new: Name,
        /// The newcomer's entering average
        #[arg(long)]
        average: Option<Score>,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Move a bowler to another team, or to "substitutes"; they keep their average
    MoveBowler {
        bowler: Name,
        team: Name,
        #[command(flatten)]
        league: WhichLeague,
    },
}

#[derive(Args)]
pub struct WhichLeague {
    /// The league, which may be left out if there is only one
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
}

#[derive(Args)]
pub struct NewLeagueArgs {
    pub name: Name,
    /// A spreadsheet with the headings Team, Bowler and Average
    pub roster: Option<PathBuf>,
    /// The roster's encoding, if it is not UTF-8
    #[arg(long, value_name = "NAME", value_parser = answer("encoding"))]
    pub encoding: Option<Answer>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args, Clone, Copy)]
pub struct RuleArgs {
    /// The games in a night [default: 3 for a new league; all of a sheet's]
    #[arg(long, value_name = "N")]
    pub games: Option<GameCount>,
    /// The bowlers in a lineup [default: as many as the fuller team has]
    #[arg(long, value_name = "N")]
    pub team_size: Option<TeamSize>,
    /// With fewer bowling, a game is forfeited [default: half the team for a new league; 1]
    #[arg(long, value_name = "N")]
    pub legal_lineup: Option<TeamSize>,
    /// A handicap is (basis - average) x percent [default: 220]
    #[arg(long)]
    pub basis: Option<Score>,
    /// See --basis [default: 90]
    #[arg(long)]
    pub percent: Option<Percent>,
    /// A blind scores the average less this [default: 10]
    #[arg(long, value_name = "PINS")]
    pub blind_less: Option<Score>,
    /// An entering average stands for this many games [default: 9]
    #[arg(long, value_name = "N")]
    pub entering_games: Option<UpTo<999>>,
    /// For team-game, team-series, match-game and match-series [default: team-game=1,team-series=1]
    #[arg(long, value_name = "WHAT=N,...")]
    pub points: Option<PointRules>,
    /// The score and average of a vacant place [default: 120]
    #[arg(long, value_name = "PINS")]
    pub vacancy: Option<Score>,
    /// A bye's points: win, earn or none [default: earn]
    #[arg(long, value_name = "RULE")]
    pub bye: Option<Unopposed>,
    /// The same against a team that forfeits [default: earn for a new league; win]
    #[arg(long, value_name = "RULE")]
    pub forfeit: Option<Unopposed>,
    /// The games that a bowler needs for the season's highs [default: 9 for a new league; 0]
    #[arg(long, value_name = "N")]
    pub games_for_highs: Option<UpTo<999>>,
}

#[derive(Args)]
pub struct ScheduleArgs {
    #[command(flatten)]
    pub league: WhichLeague,
    /// Make the schedule, from this first night. Weeks that have been bowled stay as they are
    #[arg(long, value_name = "DATE", requires_all = ["weeks", "lanes"])]
    pub start: Option<Day>,
    /// How many weeks are bowled in the whole season
    #[arg(long, value_name = "N", requires = "start")]
    pub weeks: Option<Count<104>>,
    /// The league's lanes, such as 1-8
    #[arg(long, value_name = "LIST", requires = "start")]
    pub lanes: Option<Lanes>,
    /// A night with no bowling, such as a holiday; it may be repeated
    #[arg(long, value_name = "DATE", requires = "start")]
    pub skip: Vec<Day>,
    /// A week that is paired from the standings; it may be repeated
    #[arg(long, value_name = "WEEK", requires = "start", value_delimiter = ',')]
    pub position_round: Vec<usize>,
    /// The report
    #[arg(long, default_value = "text")]
    pub format: ScheduleFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ScheduleFormat {
    /// A table
    Text,
    /// The same as a web page, to print
    Page,
    /// An object to a line for each match
    Json,
}

#[derive(Args)]
pub struct StandingsArgs {
    /// Score sheets; without them, a league's saved series
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The league, which may be left out if there is only one. With sheets, it gives the rules
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
    /// As they stood after this day
    #[arg(long, value_name = "DATE")]
    pub through: Option<Day>,
    /// In place of the weekly sheet, this bowler's nights
    #[arg(long, value_name = "NAME", conflicts_with = "format")]
    pub bowler: Option<Name>,
    /// The report
    #[arg(long, default_value = "text")]
    pub format: StandingsFormat,
    #[command(flatten)]
    pub league_rules: RuleArgs,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StandingsFormat {
    /// The weekly sheet
    Text,
    /// The same as a web page, to print
    Page,
    /// The same on a screen, week by week
    Screen,
    /// An object to a line for each team
    Json,
    /// A row for each team
    Csv,
}

impl RuleArgs {
    /// Those that are given, and for the rest, `others`.
    pub fn over(self, others: LeagueRules) -> LeagueRules {
        LeagueRules {
            games: self.games.or(others.games),
            team_size: self.team_size.or(others.team_size),
            legal_lineup: self.legal_lineup.unwrap_or(others.legal_lineup),
            handicap: HandicapRules {
                basis: self.basis.unwrap_or(others.handicap.basis),
                percent: self.percent.unwrap_or(others.handicap.percent),
                blind_deduction: self.blind_less.unwrap_or(others.handicap.blind_deduction),
            },
            entering_games: self.entering_games.unwrap_or(others.entering_games),
            points: self.points.unwrap_or(others.points),
            vacancy: self.vacancy.unwrap_or(others.vacancy),
            bye: self.bye.unwrap_or(others.bye),
            forfeit: self.forfeit.unwrap_or(others.forfeit),
            games_for_highs: self.games_for_highs.unwrap_or(others.games_for_highs),
        }
    }
}
