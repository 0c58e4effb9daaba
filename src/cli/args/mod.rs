//! The commands and their options.

mod desk;
mod league;
mod reading;
mod tournament;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use bowling::Rules;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::formats::read::Day;
use crate::formats::write::Format;
use crate::league::GameCount;
use crate::series::{HandicapRules, MOST_BOWLERS, Name, Percent, Score, Tags};
pub use desk::{BoardArgs, DayArgs, DayFormat, DeskArgs, LeaderboardArgs, LeaderboardFormat};
pub use league::{
    LeagueArgs, LeagueCommand, NewLeagueArgs, RuleArgs, ScheduleArgs, ScheduleFormat,
    StandingsArgs, StandingsFormat, WhichLeague,
};
pub use reading::ReadArgs;
pub use tournament::{NewTournamentArgs, TournamentArgs, TournamentCommand, WhichTournament};

/// clap cannot group subcommands, so the program's help lists them itself. A test checks that none
/// is missing. It fits a window of 80 by 24.
const HELP: &str = "\
{about}

Usage: bowling                    Open the card, or carry on with tonight's
       bowling COMMAND [--help]   Run a command below, or see its options
       bowling ROLL|FILE...       Score written games

Bowl          play Ana Ben, replay, history, demo
Run lanes     desk --lanes 1-8, board, day, leaderboard
Compete       league, schedule, standings, tournament
Improve       stats, odds, lineup
Keep scores   score, import, merge, backup, restore
Install       completions, man

Options:
{options}{after-help}";

const EXAMPLES: &str = "\
Examples: bowling X 7/ 9- X    or    bowling games.txt --format total
Games are saved in your data folder, or in BOWLING_DATA_DIR if that is set.
The exit status is 0 when done, 1 for bad input or files, and 2 for bad usage.";

/// A ten-pin scorecard for the terminal
#[derive(Parser)]
#[command(
    name = "bowling",
    version,
    help_template = HELP,
after_help = EXAMPLES,
    override_usage = "bowling [COMMAND]\n       bowling [OPTIONS] <ROLL|FILE>..."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub screen: ScreenArgs,
}

#[derive(Args, Clone, Copy, Default)]
pub struct ScreenArgs {
    /// Keep the screen still: no celebrations or rolling ball
    #[arg(long, global = true)]
    pub no_animation: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, global = true)]
    pub no_mouse: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a series on the live card
    Play(PlayArgs),
    /// Score rolls or files; the word "score" may be left out
    #[command(
        after_help = "Examples:\n  bowling score 10 7 3 9 0\n  bowling score 'X|7/|9-' html\n  bowling score - < games.txt"
    )]
    Score(ScoreArgs),
    /// Play a saved or written game back, ball by ball
    Replay(ReplayArgs),
    /// Show each side's chance of winning a file's last game
    Odds(OddsArgs),
    /// Browse the saved series, or list them when piped
    History {
        /// Only the series that have a game with this tag
        #[arg(long, value_name = "TEXT")]
        tag: Option<Name>,
    },
    /// Score several lanes on one keyboard
    Desk(DeskArgs),
    /// Print the desk's parties, games and minutes for a day
    Day(DayArgs),
    /// Rank today's bowlers across all lanes, or those in files
    Leaderboard(LeaderboardArgs),
    /// Show what is being scored, for a screen above the lanes
    Board(BoardArgs),
    /// Play by itself, for a lane desk
    Demo(DemoArgs),
    /// Show each bowler's figures
    Stats(StatsArgs),
    /// Advise which bowlers, in which order, should score most in a Baker game
    Lineup {
        /// The squad, in the order that you would use. The first five bowl. Their saved games are the evidence, so import any files first
        #[arg(value_name = "NAME", required = true, num_args = 2..=MOST_BOWLERS)]
        names: Vec<Name>,
    },
    /// Add the games in files to the saved series
    Import(ImportArgs),
    /// Run a league: its scores, standings, schedule, teams and rules
    League(LeagueArgs),
    /// Run a tournament or a play-off: qualifying, a cut, a stepladder or a knockout
    Tournament(TournamentArgs),
    /// Make a league's schedule, or print it
    Schedule(ScheduleArgs),
    /// Print the weekly sheet of a league, or of score sheets
    Standings(StandingsArgs),
    /// Count two bowlers as one person, or change a bowler's name
    Merge(MergeArgs),
    /// Write everything that is saved to one zip file
    Backup {
        /// The zip file to write
        file: PathBuf,
    },
    /// Add what a backup has to what is saved here
    Restore(RestoreArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct PlayArgs {
    /// The bowlers, in order; with --league, two teams, or one that bowls alone
    #[arg(value_name = "NAME")]
    pub names: Vec<Name>,
    /// A night of this league, with its lineups, averages and handicaps
    #[arg(long, value_name = "NAME", conflicts_with_all = ["team", "basis", "percent", "blind_less"])]
    pub league: Option<Name>,
    /// A make-up or a pre-bowl, which counts for this week of the league whatever the day
    #[arg(long, value_name = "N", requires = "league")]
    pub week: Option<usize>,
    /// The day that the games were bowled, if it is not today
    #[arg(long)]
    pub date: Option<Day>,
    /// Save here, and resume what is here already
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// A title, such as the lane or the league
    #[arg(long, value_name = "TEXT")]
    pub title: Option<Name>,
    /// Tag the games, with a ball or an oil pattern, say; it may be repeated
    #[arg(long, value_name = "TEXT")]
    pub tag: Vec<Tags>,
    /// How to score
    #[arg(long, value_parser = rules(), default_value_t)]
    pub rules: Rules,
    /// A bowler's handicap, given outright
    #[arg(long, value_name = "NAME=PINS", value_parser = pins_for_name)]
    pub handicap: Vec<(Name, Score)>,
    /// A bowler's average, which sets their handicap
    #[arg(long, value_name = "NAME=AVERAGE", value_parser = pins_for_name)]
    pub average: Vec<(Name, Score)>,
    /// A handicap is (basis - average) x percent
    #[arg(long, default_value_t = HandicapRules::default().basis)]
    pub basis: Score,
    /// See --basis
    #[arg(long, default_value_t = HandicapRules::default().percent)]
    pub percent: Percent,
    /// A team and its bowlers, who need not be named again
    #[arg(long, value_name = "TEAM=NAME,NAME", value_parser = team)]
    pub team: Vec<(Name, Vec<Name>)>,
    /// Each team shares one game, a frame each. A team needs no names, as in --team Foxes
    #[arg(long)]
    pub baker: bool,
    /// Scotch doubles: partners share one game, a ball each
    #[arg(long, conflicts_with = "baker")]
    pub scotch: bool,
    /// A match that goes to whichever of two sides wins most of this many games
    #[arg(long, value_name = "N", conflicts_with = "league")]
    pub best_of: Option<GameCount>,
    /// A match that goes by total pins over this many games
    #[arg(long, value_name = "N", conflicts_with_all = ["league", "best_of"])]
    pub total_of: Option<GameCount>,
    /// An absent bowler, who needs an --average
    #[arg(long, value_name = "NAME")]
    pub blind: Vec<Name>,
    /// A blind scores the average less this
    #[arg(long, value_name = "PINS", default_value_t = HandicapRules::default().blind_deduction)]
    pub blind_less: Score,
    /// A bowler who counts for no team
    #[arg(long, value_name = "NAME")]
    pub pacer: Vec<Name>,
}

#[derive(Args)]
pub struct ScoreArgs {
    /// Rolls such as 10 7 3 or X 7/, or files; a lone - is standard input
    #[arg(value_name = "ROLL|FILE")]
    pub inputs: Vec<OsString>,
    /// The report [default: pretty for rolls, sheet for files]
    #[arg(long)]
    pub format: Option<Format>,
    /// Write a page, png or gif to this file, whose ending may stand for --format
    #[arg(long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The game for a png or a gif [default: all for a png, the last for a gif]
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
    /// For a gif: only the best balls
    #[arg(long)]
    pub highlights: bool,
    /// Refuse unfinished games
    #[arg(long)]
    pub complete: bool,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// Any file that score reads; without one, pick from the history
    pub file: Option<PathBuf>,
    /// Wait at the first ball
    #[arg(long)]
    pub paused: bool,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
pub struct OddsArgs {
    /// Any file that score reads
    pub file: PathBuf,
    /// A bowler's average, for the model only: it gives no handicap
    #[arg(long, value_name = "NAME=AVERAGE", value_parser = pins_for_name)]
    pub expect: Vec<(Name, Score)>,
    /// The report
    #[arg(long, default_value = "text")]
    pub format: TextOrJson,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
pub struct DemoArgs {
    /// Show the house's records, and replay its best games, from the saved series
    #[arg(long)]
    pub records: bool,
    /// Keep visitors from the shell. To leave, hold Ctrl and press K, then Q
    #[arg(long)]
    pub kiosk: bool,
    /// Repeat a run
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many times faster to play, from 0.1 to 100
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = speed)]
    pub speed: f64,
}

#[derive(Args)]
pub struct StatsArgs {
    /// Any files that score reads; without them, the saved series
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The report
    #[arg(long, default_value = "text")]
    pub format: StatsFormat,
    /// Only games with this tag, whatever its case; it may be repeated
    #[arg(long, value_name = "TEXT")]
    pub tag: Vec<Tags>,
    /// Only this bowler; it may be repeated
    #[arg(long, value_name = "NAME")]
    pub bowler: Vec<Name>,
    /// The games that one bowler, named first, bowled with this one: won, lost and tied
    #[arg(long, value_name = "NAME", conflicts_with = "format")]
    pub versus: Option<Name>,
    /// Only this league's games
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
    /// Only each bowler's latest games
    #[arg(long, value_name = "N")]
    pub last: Option<NonZero<usize>>,
    /// Only games from this day on
    #[arg(long, value_name = "DATE")]
    pub from: Option<Day>,
    /// Only games up to and including this day
    #[arg(long, value_name = "DATE")]
    pub through: Option<Day>,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StatsFormat {
    /// Each bowler's figures
    Text,
    /// An object to a line for each bowler
    Json,
    /// A web page with a chart, to print or share
    Page,
    /// The squad's table, with a row for each bowler
    Csv,
}

#[derive(Args)]
pub struct RestoreArgs {
    /// A file that bowling backup wrote
    #[arg(required_unless_present = "undo")]
    pub file: Option<PathBuf>,
    /// Make the backup's copy of this file count, where the two sides differ; it may be repeated
    #[arg(long, value_name = "NAME")]
    pub take: Vec<String>,
    /// Put back what the last restore or import changed, and take out what it added
    #[arg(long, conflicts_with_all = ["file", "take"])]
    pub undo: bool,
    /// Say what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct MergeArgs {
    /// The spelling to do away with; without it, the merges so far are listed
    pub from: Option<Name>,
    /// The spelling to keep
    #[arg(conflicts_with = "undo")]
    pub into: Option<Name>,
    /// Merge without asking
    #[arg(long)]
    pub yes: bool,
    /// Undo the latest merge, or that of FROM
    #[arg(long)]
    pub undo: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Args)]
pub struct ImportArgs {
    /// Any files that score reads
    #[arg(value_name = "FILE", required_unless_present = "undo")]
    pub files: Vec<PathBuf>,
    /// Put back what the last import changed, and take out what it added
    #[arg(long, conflicts_with_all = ["files", "league", "replace"])]
    pub undo: bool,
    /// They are nights of this league
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
    /// A make-up or a pre-bowl, which counts for this week of the league whatever the day
    #[arg(long, value_name = "N", requires = "league")]
    pub week: Option<usize>,
    /// They are scores for this tournament
    #[arg(long, value_name = "NAME", conflicts_with_all = ["league", "keep_saved", "review", "undo"])]
    pub tournament: Option<Name>,
    /// The tournament's stage that they are for, from 1 [default: the one that is open]
    #[arg(long, value_name = "N", requires = "tournament")]
    pub stage: Option<NonZero<usize>>,
    /// Make the saved games that the files cover as the files have them
    #[arg(long)]
    pub replace: bool,
    /// Keep the saved games, skip those of the files that match one, and add the rest
    #[arg(long, conflicts_with_all = ["replace", "league"])]
    pub keep_saved: bool,
    /// The files are other sessions than the saved ones, even where a score comes again
    #[arg(long, conflicts_with_all = ["replace", "league", "keep_saved"])]
    pub all_new: bool,
    /// Show how each file is read, and ask before saving it, even if nothing is in doubt
    #[arg(long, conflicts_with = "undo")]
    pub review: bool,
    /// Say what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub reading: ReadArgs,
}

fn rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(Rules::ALL.iter().map(|rules| rules.name()))
        .try_map(|name| name.parse::<Rules>())
}

type Problem = Box<dyn std::error::Error + Send + Sync>;

fn pins_for_name(text: &str) -> Result<(Name, Score), Problem> {
    let (name, pins) =
        text.rsplit_once('=').ok_or("write a name, = and a number, such as Ana=150")?;
    Ok((name.parse()?, pins.parse()?))
}

fn team(text: &str) -> Result<(Name, Vec<Name>), Problem> {
    let (team, names) = text.split_once('=').unwrap_or((text, ""));
    let names = names.split(',').filter(|_| !names.is_empty());
    Ok((team.parse()?, names.map(str::parse).collect::<Result<_, _>>()?))
}

fn speed(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|speed| (0.1..=100.0).contains(speed))
        .ok_or("it must be a number from 0.1 to 100")
}
