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
    /// The league to open, or to print if the output is piped. With no name, piped output lists all leagues
    pub name: Option<Name>,
}

#[derive(Subcommand)]
pub enum LeagueCommand {
    /// Make a league, from a roster or by answering questions
    New(Box<NewLeagueArgs>),
    /// Give a team another name; it keeps its points
    RenameTeam {
        /// The team's present name
        old: Name,
        /// The team's new name
        new: Name,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Withdraw a team. Its results stand, and its remaining opponents have byes
    WithdrawTeam {
        /// The team that withdraws
        name: Name,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Add a team, which takes the place of any bye
    AddTeam {
        /// The new team's name
        name: Name,
        /// The team's bowlers, each with an optional entering average, such as Ana=150
        #[arg(value_name = "BOWLER", required = true, value_parser = Member::from_typed)]
        bowlers: Vec<Member>,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Change a rule from a given week onwards, such as: set percent 80
    Set {
        /// The rule, named as in the options of `league new`, such as percent or blind-less
        setting: Setting,
        /// The rule's new value
        value: String,
        /// Apply the new rule from this week; 1 changes the whole season [default: the next week]
        #[arg(long, value_name = "N")]
        from_week: Option<Count<255>>,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Give a team points, or take some away, with a reason for the weekly sheet
    #[command(allow_negative_numbers = true)]
    Adjust {
        /// The team whose points change
        team: Name,
        /// The points to give; a negative number takes them away
        points: f64,
        /// The reason that the weekly sheet shows
        reason: String,
        /// Count the points in this week [default: the latest week]
        #[arg(long, value_name = "N")]
        week: Option<Count<255>>,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Make next season's league, with the same rosters and with final averages as entering averages
    NewSeason {
        /// The new league's name
        name: Name,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Replace a bowler who has left with another bowler
    ReplaceBowler {
        /// The bowler who has left
        old: Name,
        /// The bowler who takes their place
        new: Name,
        /// The newcomer's entering average
        #[arg(long)]
        average: Option<Score>,
        #[command(flatten)]
        league: WhichLeague,
    },
    /// Move a bowler to another team, or to "substitutes"; they keep their average
    MoveBowler {
        /// The bowler who moves
        bowler: Name,
        /// Their new team, or "substitutes"
        team: Name,
        #[command(flatten)]
        league: WhichLeague,
    },
}

#[derive(Args)]
pub struct WhichLeague {
    /// Use this league; not needed if there is only one
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
}

#[derive(Args)]
pub struct NewLeagueArgs {
    /// The league's name
    pub name: Name,
    /// A spreadsheet with the headings Team, Bowler and Average, and optionally Games, Pins and Division
    pub roster: Option<PathBuf>,
    /// The roster's encoding, if it is not UTF-8
    #[arg(long, value_name = "NAME", value_parser = answer("encoding"))]
    pub encoding: Option<Answer>,
    /// Take over in mid-season from this sheet of standings, with the headings Team, Won, Lost and Pins
    #[arg(long, value_name = "FILE", requires = "weeks_bowled")]
    pub so_far: Option<PathBuf>,
    /// Say how many weeks are covered by --so-far and by the roster's Games and Pins
    #[arg(long, value_name = "N")]
    pub weeks_bowled: Option<u8>,
    /// Split the season after these weeks, such as 14 for halves or 9,18 for thirds
    #[arg(long, value_name = "WEEKS")]
    pub parts_end: Option<Parts>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args, Clone, Copy)]
pub struct RuleArgs {
    /// Count this many games a night [default: 3 for a new league, every game for a sheet]
    #[arg(long, value_name = "N")]
    pub games: Option<GameCount>,
    /// Set how many bowl for a team in each game [default: the median roster size for a new league, the larger lineup in each match for a sheet]
    #[arg(long, value_name = "N")]
    pub team_size: Option<TeamSize>,
    /// Make a team forfeit a game if it has fewer bowlers than this [default: half the team, rounded up, for a new league; 1 for a sheet]
    #[arg(long, value_name = "N")]
    pub legal_lineup: Option<TeamSize>,
    /// Set the basis in the handicap formula, (basis - average) x percent [default: 220]
    #[arg(long)]
    pub basis: Option<Score>,
    /// Set the percent in the handicap formula, (basis - average) x percent [default: 90]
    #[arg(long)]
    pub percent: Option<Percent>,
    /// Limit each handicap to this many pins
    #[arg(long, value_name = "PINS")]
    pub cap: Option<Score>,
    /// Count only a team's best N scores in each game
    #[arg(long, value_name = "N")]
    pub counting: Option<NonZero<u8>>,
    /// Take this many pins off an absent bowler's average to give their blind score [default: 10]
    #[arg(long, value_name = "PINS")]
    pub blind_less: Option<Score>,
    /// Use a bowler's entering average until they have bowled this many games [default: 9]
    #[arg(long, value_name = "N")]
    pub entering_games: Option<UpTo<999>>,
    /// Set the points for winning a team-game, team-series, match-game or match-series (match means bowler against bowler) [default: team-game=1,team-series=1]
    #[arg(long, value_name = "WHAT=N,...")]
    pub points: Option<PointRules>,
    /// Use this as the score and the average of a vacant place in a lineup [default: 120]
    #[arg(long, value_name = "PINS")]
    pub vacancy: Option<Score>,
    /// Set how a team with a bye gets points: win (outright), earn (against its own averages, less 10 pins each) or none [default: earn]
    #[arg(long, value_name = "RULE")]
    pub bye: Option<Unopposed>,
    /// Set how a team gets points when its opponent forfeits: win (outright), earn (against its own averages, less 10 pins each) or none [default: earn for a new league, win for a sheet]
    #[arg(long, value_name = "RULE")]
    pub forfeit: Option<Unopposed>,
    /// Require this many games of a bowler before listing them in the season's highs [default: 9 for a new league, 0 for a sheet]
    #[arg(long, value_name = "N")]
    pub games_for_highs: Option<UpTo<999>>,
    /// Make these games of each night Baker games, such as 3-6
    #[arg(long, value_name = "GAMES")]
    baker_games: Option<GameRange>,
    /// Award points for each Baker game, or only for their total: each or total [default: each]
    #[arg(long, value_name = "RULE")]
    baker_points: Option<BakerPoints>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("made").multiple(true).args(["start", "from"]))]
pub struct ScheduleArgs {
    /// Import the centre's schedule from this file, which has a row for each week, with team numbers such as 1-2 3-4
    #[arg(long, value_name = "FILE", conflicts_with_all = ["weeks", "position_round"])]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub league: WhichLeague,
    /// Make a schedule whose first night is this date. Weeks already bowled stay as they are
    #[arg(long, value_name = "DATE")]
    pub start: Option<Day>,
    /// Schedule this many weeks of bowling in the whole season
    #[arg(long, value_name = "N", requires = "start")]
    pub weeks: Option<Count<104>>,
    /// Schedule the matches on these lanes, such as 1-8
    #[arg(long, value_name = "LIST", requires = "made")]
    pub lanes: Option<Lanes>,
    /// Skip this night, such as for a holiday; it may be repeated
    #[arg(long, value_name = "DATE", requires = "start")]
    pub skip: Vec<Day>,
    /// Make this week a position round, with teams paired by the standings; it may be repeated
    #[arg(long, value_name = "WEEK", requires = "start", value_delimiter = ',')]
    pub position_round: Vec<usize>,
    /// Choose the output format
    #[arg(long, default_value = "text")]
    pub format: ScheduleFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ScheduleFormat {
    /// The schedule as a table
    Text,
    /// The schedule as a web page, to print
    Page,
    /// One line of JSON for each match
    Json,
}

#[derive(Args)]
pub struct StandingsArgs {
    /// Score sheets to rank; without any, the league's saved series are used
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Show this league's standings; not needed if there is only one. With score sheets, use this league's rules
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
    /// Show this tournament's standings instead of a league's
    #[arg(long, value_name = "NAME", conflicts_with_all = ["files", "league", "through", "part", "is_final", "bowler"])]
    pub tournament: Option<Name>,
    /// Show the tournament's standings at the end of this stage, numbered from 1
    #[arg(long, value_name = "N", requires = "tournament")]
    pub stage: Option<NonZero<usize>>,
    /// Show the standings as they were at the end of this day
    #[arg(long, value_name = "DATE")]
    pub through: Option<Day>,
    /// Show this half or third of a split season, or all for the whole season [default: the current part]
    #[arg(long, value_name = "N")]
    pub part: Option<Span>,
    /// Show the final averages, the most improved and the season's highs instead of the weekly sheet
    #[arg(long = "final", conflicts_with_all = ["bowler", "part"])]
    pub is_final: bool,
    /// Show this bowler's scores night by night instead of the weekly sheet
    #[arg(long, value_name = "NAME", conflicts_with = "format")]
    pub bowler: Option<Name>,
    /// Choose the output format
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
    /// The weekly sheet as a web page, to print
    Page,
    /// The weekly sheet on a screen, to browse week by week
    Screen,
    /// One line of JSON for each team
    Json,
    /// A spreadsheet with a row for each team
    Csv,
}

impl RuleArgs {
    /// Returns the rules given as options, taking any that were not given from `others`.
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
