//! The options of `bowling league` and `bowling standings`.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand, ValueEnum};

use super::ReadArgs;
use super::reading::answer;
use crate::formats::read::Day;
use crate::formats::read::question::Answer;
use crate::league::{
    BakerPoints, Count, GameCount, GameRange, LeagueRules, Member, Parts, PointRules, Setting,
    Span, TeamSize, Unopposed,
};
use crate::series::{HandicapRules, Lanes, Name, Percent, Score, UpTo};

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct LeagueArgs {
    #[command(subcommand)]
    pub command: Option<LeagueCommand>,
    /// The league to open. When the output is piped, it is printed, or else all are listed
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
    /// Take a team out. Its results stand, and its opponents have byes
    WithdrawTeam {
        name: Name,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Add a team, which takes the place of the bye
    AddTeam {
        name: Name,
        /// Each bowler, with any entering average, such as Ana=150
        #[arg(value_name = "BOWLER", required = true, value_parser = Member::from_typed)]
        bowlers: Vec<Member>,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Change a rule from a week on, such as: set percent 80
    Set {
        setting: Setting,
        value: String,
        /// The first week under the new rule; 1 changes the whole season [default: the next week]
        #[arg(long, value_name = "N")]
        from_week: Option<Count<255>>,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Give a team points, or take some away, with a reason for the weekly sheet
    #[command(allow_negative_numbers = true)]
    Adjust {
        team: Name,
        points: f64,
        reason: String,
        /// The week that they count in [default: the latest]
        #[arg(long, value_name = "N")]
        week: Option<Count<255>>,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Make the next season's league, with the same rosters and the final averages
    NewSeason {
        name: Name,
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
    /// A spreadsheet with the headings Team, Bowler and Average, and perhaps Games, Pins and Division
    pub roster: Option<PathBuf>,
    /// The roster's encoding, if it is not UTF-8
    #[arg(long, value_name = "NAME", value_parser = answer("encoding"))]
    pub encoding: Option<Answer>,
    /// To take over in mid-season: the standings, with the headings Team, Won, Lost and Pins
    #[arg(long, value_name = "FILE", requires = "weeks_bowled")]
    pub so_far: Option<PathBuf>,
    /// How many weeks those standings and the roster's Games and Pins cover
    #[arg(long, value_name = "N")]
    pub weeks_bowled: Option<u8>,
    /// The last week of the first half, such as 14, or of each third, such as 9,18
    #[arg(long, value_name = "WEEKS")]
    pub parts_end: Option<Parts>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args, Clone, Copy)]
pub struct RuleArgs {
    /// The games in a night [default: 3 for a new league; all of a sheet's]
    #[arg(long, value_name = "N")]
    pub games: Option<GameCount>,
    /// How many bowl for a team in each game [default: for a new league, the middle size of its rosters; for a sheet, the larger lineup in each match]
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
    /// No handicap is more than this
    #[arg(long, value_name = "PINS")]
    pub cap: Option<Score>,
    /// Only a team's best N scores count in each game
    #[arg(long, value_name = "N")]
    pub counting: Option<NonZero<u8>>,
    /// A blind scores the average less this [default: 10]
    #[arg(long, value_name = "PINS")]
    pub blind_less: Option<Score>,
    /// Use a bowler's entering average until they have bowled this many games [default: 9]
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
    /// The games of a night that are Baker, such as 3-6
    #[arg(long, value_name = "GAMES")]
    baker_games: Option<GameRange>,
    /// Whether each Baker game has points, or only their total: each or total [default: each]
    #[arg(long, value_name = "RULE")]
    baker_points: Option<BakerPoints>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("made").multiple(true).args(["start", "from"]))]
pub struct ScheduleArgs {
    /// Bring in the centre's schedule: a row for each week, with team numbers such as 1-2 3-4
    #[arg(long, value_name = "FILE", conflicts_with_all = ["weeks", "position_round"])]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub league: WhichLeague,
    /// Make the schedule, from this first night. Weeks that have been bowled stay as they are
    #[arg(long, value_name = "DATE")]
    pub start: Option<Day>,
    /// How many weeks are bowled in the whole season
    #[arg(long, value_name = "N", requires = "start")]
    pub weeks: Option<Count<104>>,
    /// The league's lanes, such as 1-8
    #[arg(long, value_name = "LIST", requires = "made")]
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
    /// In place of a league, this tournament
    #[arg(long, value_name = "NAME", conflicts_with_all = ["files", "league", "through", "part", "is_final", "bowler"])]
    pub tournament: Option<Name>,
    /// The tournament's order at the end of this stage, from 1
    #[arg(long, value_name = "N", requires = "tournament")]
    pub stage: Option<NonZero<usize>>,
    /// As they stood after this day
    #[arg(long, value_name = "DATE")]
    pub through: Option<Day>,
    /// In a season of halves or thirds: this part, or all [default: the current one]
    #[arg(long, value_name = "N")]
    pub part: Option<Span>,
    /// In place of the weekly sheet, the final averages, the most improved and the highs
    #[arg(long = "final", conflicts_with_all = ["bowler", "part"])]
    pub is_final: bool,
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
                cap: self.cap.or(others.handicap.cap),
                counting: self.counting.or(others.handicap.counting),
            },
            entering_games: self.entering_games.unwrap_or(others.entering_games),
            points: self.points.unwrap_or(others.points),
            vacancy: self.vacancy.unwrap_or(others.vacancy),
            bye: self.bye.unwrap_or(others.bye),
            forfeit: self.forfeit.unwrap_or(others.forfeit),
            games_for_highs: self.games_for_highs.unwrap_or(others.games_for_highs),
            baker_games: self.baker_games.or(others.baker_games),
            baker_points: self.baker_points.unwrap_or(others.baker_points),
        }
    }
}
