//! The options of the desk, its board and its reports.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::ReadArgs;
use crate::formats::read::Day;
use crate::series::{Lanes, Name};
use crate::stats::Selection;

#[derive(Args)]
pub struct DeskArgs {
    /// Run these lanes, such as 1-8 or 1,3,5-7. They are remembered for next time
    #[arg(long, value_name = "LIST", value_parser = Lanes::for_a_desk)]
    pub lanes: Option<Lanes>,
    /// Close every lane, clear the waiting list, and print the day's sheet
    #[arg(long, conflicts_with = "lanes")]
    pub close: bool,
}

#[derive(Args)]
#[command(mut_group("SelectionArgs", |selection| selection.requires("leaderboard")))]
pub struct BoardArgs {
    /// The file of a saved series to follow; without one, the board follows whatever is being scored now
    #[arg(group = "followed")]
    pub file: Option<PathBuf>,
    /// Follow a lane of the desk, or a pair such as 3,4
    #[arg(long, value_name = "N", group = "followed")]
    pub lane: Option<Lanes>,
    /// Show every lane of the desk, and the day's leaders
    #[arg(long, group = "followed")]
    pub all: bool,
    /// Show today's leaderboard, as it changes
    #[arg(long, group = "followed")]
    pub leaderboard: bool,
    /// Show this tournament's standings, and its ladder or bracket, a page at a time
    #[arg(long, value_name = "NAME", group = "followed")]
    pub tournament: Option<Name>,
    #[command(flatten)]
    pub selection: SelectionArgs,
    /// Show each ball rolling down a lane under the card
    #[arg(long, conflicts_with_all = ["all", "leaderboard"])]
    pub ball: bool,
    /// Start the demo after this many seconds without a ball
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    pub demo_after: u32,
    /// Stop visitors from quitting. To leave, hold Ctrl and press K, then Q
    #[arg(long)]
    pub kiosk: bool,
}

#[derive(Args)]
pub struct SelectionArgs {
    /// Rank only these lanes, such as 1-4 or 1,3
    #[arg(long, value_name = "LIST")]
    lanes: Option<Lanes>,
    /// Rank only the party of this name
    #[arg(long, value_name = "NAME")]
    party: Option<Name>,
}

impl SelectionArgs {
    pub fn wanted(&self) -> Selection {
        Selection { party: self.party.clone(), lanes: self.lanes.clone() }
    }
}

#[derive(Args)]
pub struct DayArgs {
    /// Print the sheet for this day instead of today. A day runs until five the next morning
    #[arg(long)]
    pub date: Option<Day>,
    /// Choose the output format
    #[arg(long, default_value = "text")]
    pub format: DayFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DayFormat {
    Text,
    Csv,
    Page,
}

#[derive(Args)]
pub struct LeaderboardArgs {
    /// Files of games to rank; without any, today's saved series are used
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Rank only this day's games
    #[arg(long)]
    pub date: Option<Day>,
    #[command(flatten)]
    pub selection: SelectionArgs,
    /// Choose the output format
    #[arg(long, default_value = "text")]
    pub format: LeaderboardFormat,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LeaderboardFormat {
    Text,
    Json,
    Csv,
    Page,
}
