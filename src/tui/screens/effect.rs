//! What a screen asks of the event loop, and what it hears back.

use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use super::Screen;
use crate::evening::DaySheet;
use crate::league::{League, LeagueFacts};
use crate::series::{Match, Name, Person, Series};
use crate::stats::{HouseRecords, Records};
use crate::store::{
    DayGames, Document, Listed, Listing, Revision, SavedLeague, SavedTournament, Sight,
};
use crate::tournament::{Chances, Progress, Tournament};
use crate::tui::keys::Action;
use crate::tui::model::CardId;
use crate::tui::notice::Notice;

pub enum Effect {
    Open(Box<dyn Screen>),
    /// Close the screen that asks.
    Close,
    /// Give the key just pressed to the screen now on top, if its action there passes this test.
    PassKeyOn(fn(Action) -> bool),
    Browse(PathBuf),
    /// Ask the terminal to put this on the clipboard.
    Copy(String),
    Job(Job),
    Quit,
    Suspend,
    Repaint,
    File(FileWork),
}

/// Slow work, which is done in the background and answered by an [`Event`].
pub enum Job {
    List,
    GamesOn(Date),
    Export(Document),
    /// Read the records from every series except the one on this card.
    RecordsFor(CardId),
    /// Read the records from the series that were bowled before this one.
    RecordsBefore(Series),
    /// Like `RecordsBefore`, for the board's card that shows this series.
    RecordsBeforeWatched(CardId, Series),
    /// Read the house's high games as of this day.
    HouseRecords(Date),
    /// Read the league of the series that a board's card shows, as of this day.
    League(CardId, Series, Date),
    /// Read the records from every series outside the tournament with this id.
    RecordsOutside(Name),
    /// Read the tournament with this id again. Here and in `CutChances`, the number is a version
    /// that comes back with the answer.
    Tournament(Name, u64),
    CutChances(Box<Progress>, Arc<Records>, u64),
}

/// Work on files that is done at once, before the next key. If it fails, the answer is an
/// [`Event::Notice`].
pub enum FileWork {
    List,
    ListNewest,
    Start(CardId, Series),
    StartMatch(CardId, Match),
    /// Put each of tonight's matches of this league on its lanes.
    StartTonight(Name),
    Resume(CardId, PathBuf),
    /// Put the card away, and bring back the desk as it was left.
    OpenDesk,
    /// Free a desk's lane.
    CloseLane(CardId),
    ReopenLane(CardId),
    CloseHouse,
    Delete(PathBuf),
    Restore(PathBuf),
    ListLeagues,
    /// Read the league with this id.
    ReadLeague(Name),
    ListTournaments,
    /// Read the tournament with this id.
    ReadTournament(Name),
    Revise(Vec<Revision>),
    /// Describe what merging the first person into the second would do.
    PreviewMerge(Person, Person),
    Merge(Person, Person),
    UndoMerge,
    /// Whether cards show the chance of winning from now on.
    RememberChances(bool),
    RememberChancesInReplays(bool),
}

pub enum Event {
    Opened,
    TimePassed,
    Pasted(String),
    Notice(Notice),
    Listed(Vec<Listed>),
    ListedNewest(Listing),
    /// The history as read in the background. It may be older than the last [`Self::Listed`].
    ListedAll(Vec<Listed>),
    Deleted {
        trashed: PathBuf,
    },
    Restored,
    Exported(Result<PathBuf, Notice>),
    Records(Records),
    RecordsFor(CardId, Records),
    LeagueFor(CardId, Box<Result<LeagueFacts, String>>),
    /// Each league, or what is wrong with its file.
    Leagues(Vec<Result<League, String>>),
    League(Box<SavedLeague>),
    /// Each tournament, or what is wrong with its file.
    Tournaments(Vec<Result<Tournament, String>>),
    Tournament(Box<SavedTournament>),
    TournamentReadAgain(u64, Box<Result<SavedTournament, Notice>>),
    CutChances(u64, Chances),
    /// The revisions that were asked for are saved.
    Revised,
    MergePreview(String),
    /// The history as it now stands, after a merge or its undoing.
    PeopleMerged(Notice, Vec<Listed>),
    /// The latest keys turned out to be a word, so the screen should drop whatever they started.
    TakenBack,
    /// The screen above has closed.
    Uncovered,
    HouseRecords(HouseRecords),
    /// A series is now on this card. The app shows the card, whichever screen asked.
    Seated(CardId, Seating),
    /// A league's matches are now on these cards. The app shows the first.
    NightStarted {
        card_ids: Vec<CardId>,
        week: usize,
        refusals: Vec<String>,
    },
    LaneClosed(CardId),
    HouseClosed(DaySheet),
    DayGames(DayGames),
    /// The desk is open, perhaps with a notice for the user.
    DeskOpened(Option<Notice>),
    /// The files that the board follows have changed.
    Seen(Sight),
    /// The board's folder has stopped answering. The next [`Self::Seen`] means that it is back.
    Stale,
}

/// How a series came to be on a card.
#[derive(Clone, Copy)]
pub enum Seating {
    New,
    NewMatch,
    Resumed,
    /// The user asked to start a match that already has scores.
    ResumedMatch,
    Reopened,
    AlreadyThere,
}

impl Job {
    /// Whether this job's answer makes the earlier one's needless. Each card needs an answer of
    /// its own, and every document that is asked for must be written.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        discriminant(self) == discriminant(earlier)
            && self.card_id() == earlier.card_id()
            && !matches!(self, Self::Export(_))
    }

    fn card_id(&self) -> Option<CardId> {
        match self {
            Self::RecordsFor(card_id)
            | Self::RecordsBeforeWatched(card_id, _)
            | Self::League(card_id, ..) => Some(*card_id),
            _ => None,
        }
    }
}

impl Effect {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

impl From<FileWork> for Effect {
    fn from(work: FileWork) -> Self {
        Self::File(work)
    }
}
