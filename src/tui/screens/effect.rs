//! What a screen asks of the event loop, and what it hears back.

use std::path::PathBuf;

use super::Screen;
use crate::series::Series;
use crate::stats::Records;
use crate::store::Listed;
use crate::tui::keys::Action;
use crate::tui::model::LaneId;
use crate::tui::notice::Notice;

pub enum Effect {
    Open(Box<dyn Screen>),
    /// Close the screen that asks.
    Close,
    /// Give the key just pressed to the screen now on top, if what it does there passes this test.
    PassKeyOn(fn(Action) -> bool),
    Browse(PathBuf),
    /// Read the history, in the background.
    Recall(Recall),
    Quit,
    Suspend,
    Repaint,
    File(FileWork),
}

/// What the history is wanted for.
pub enum Recall {
    /// Every series but this lane's own.
    ForLane(LaneId),
    Before(Series),
}

/// Any of these may be answered by a refusal, as an [`Event::Notice`].
pub enum FileWork {
    List,
    Start(LaneId, Series),
    Resume(LaneId, PathBuf),
    Delete(PathBuf),
    Restore(PathBuf),
    Export(Series),
    /// The series as it is once saved, which is what gives it its date.
    ExportLane(LaneId),
    /// Whether cards show the chance of winning from now on.
    RememberChances(bool),
}

pub enum Event {
    Opened,
    TimePassed,
    Pasted(String),
    Notice(Notice),
    Listed(Vec<Listed>),
    Deleted { trashed: PathBuf },
    Restored,
    Exported(PathBuf),
    Recalled(Records),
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
