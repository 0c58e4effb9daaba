//! The options of `bowling tournament`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::reading::answer;
use crate::formats::read::question::Answer;
use crate::series::{Lanes, Name, Percent, Score};
use crate::tournament::Stages;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct TournamentArgs {
    #[command(subcommand)]
    pub command: Option<TournamentCommand>,
    /// The tournament to open, or to print if the output is piped. With no name, piped output lists all tournaments
    pub name: Option<Name>,
}

#[derive(Subcommand)]
pub enum TournamentCommand {
    /// Make a tournament, from a sheet of entries, from a league, or by answering questions
    #[command(after_help = STAGES)]
    New(NewTournamentArgs),
    /// Enter a bowler
    Add {
        /// The bowler's name
        name: Name,
        /// The bowler's average, which gives their handicap unless the tournament is scratch
        #[arg(long)]
        average: Option<Score>,
        /// Give the bowler this handicap outright
        #[arg(long, value_name = "PINS")]
        handicap: Option<Score>,
        /// Enter the bowler in this division
        #[arg(long, value_name = "NAME")]
        division: Option<Name>,
        /// Put the bowler in this qualifying squad
        #[arg(long, value_name = "NAME")]
        squad: Option<Name>,
        #[command(flatten)]
        tournament: WhichTournament,
    },
    /// Withdraw a bowler or a team. Their scores stand, and they go no further
    Withdraw {
        /// The bowler or team that withdraws
        name: Name,
        #[command(flatten)]
        tournament: WhichTournament,
    },
    /// Settle a tie by naming its winner. If several are tied, name them in finishing order
    Settle {
        /// The tied bowlers or teams, winner first
        #[arg(value_name = "NAME", required = true)]
        names: Vec<Name>,
        #[command(flatten)]
        tournament: WhichTournament,
    },
}

const STAGES: &str = "\
Stages, with commas between them:
  qualifying 8                Everyone bowls 8 games
  top 32 bowl 6               The best 32 bowl 6 more. Add afresh, and their pins start again
  round-robin 8 bonus 30,15   The best 8 each meet the others, with pins for a win and a tie
  stepladder 4                The two lowest seeds play, and the winner meets the next
  knockout 12 games 2,2,1,1   1 meets 12 and so on, by total pins; or best-of 3
Add baker to any stage that teams bowl as Baker games.";

#[derive(Args)]
pub struct NewTournamentArgs {
    /// The tournament's name
    pub name: Name,
    /// A spreadsheet of entries with the heading Bowler, and optionally Team, Average, Handicap, Division, Squad, Lane and Seed
    pub entries: Option<PathBuf>,
    /// List the stages in order, such as "qualifying 4, stepladder 5"
    #[arg(long, value_name = "LIST")]
    pub stages: Option<Stages>,
    /// Give handicaps of (basis - average) x this percent [default: scratch, or 90 if --basis is given; with --league, the league's percent]
    #[arg(long)]
    pub percent: Option<Percent>,
    /// Give handicaps of (this basis - average) x percent [default: 220; with --league, the league's basis]
    #[arg(long)]
    pub basis: Option<Score>,
    /// Spread the entries over these lanes [default: two entries to a lane, from lane 1]
    #[arg(long, value_name = "LIST")]
    pub lanes: Option<Lanes>,
    /// Make a play-off for this league's teams, seeded from its standings and using its handicaps
    #[arg(long, value_name = "NAME", conflicts_with = "entries")]
    pub league: Option<Name>,
    /// Enter only the teams that won the league's halves or thirds
    #[arg(long, requires = "league")]
    pub winners: bool,
    /// Read the entries in this encoding if they are not UTF-8, such as windows-1250
    #[arg(long, value_name = "NAME", value_parser = answer("encoding"))]
    pub encoding: Option<Answer>,
}

#[derive(Args)]
pub struct WhichTournament {
    /// Use this tournament; not needed if there is only one
    #[arg(long, value_name = "NAME")]
    pub tournament: Option<Name>,
}
