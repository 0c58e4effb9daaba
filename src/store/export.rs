//! Pages and pictures to print or share.

use std::io::ErrorKind::AlreadyExists;
use std::path::{Path, PathBuf};
use std::slice;

use super::paths::{resolve, stem, variants};
use super::{Lock, Store, StoreError, atomic};
use crate::formats::write::picture::Balls;
use crate::formats::write::picture::{self, PictureError};
use crate::formats::write::{standings, tables, web_page};
use crate::league::Season;
use crate::series::Series;
use crate::wording::chat;
use crate::wording::slip::Slip;
use crate::wording::table::Tables;

pub enum Document {
    Page(Series),
    Picture(Series),
    ChatText(Series),
    MovingReplay {
        series: Series,
        game: usize,
        balls: Balls,
    },
    /// An empty score sheet for a match that is yet to be bowled.
    BlankSheet {
        series: Series,
        games: usize,
    },
    /// The weekly sheet for a wall, and a blank sheet for each of next week's matches. Each match
    /// comes with its number of games.
    WeeklySheets(Box<Season>, Vec<(Series, usize)>),
    Slip(Slip),
    PartyPicture(Slip),
    /// A page of tables. `name` goes into the name of its file.
    Tables {
        name: String,
        tables: Tables,
    },
}

impl Document {
    fn file_name(&self) -> String {
        match self {
            Self::Page(series) => format!("bowling-{}.html", stem(series, "%F")),
            Self::Slip(slip) => format!("bowling-{}-slip.html", stem_of_party(slip)),
            Self::PartyPicture(slip) => format!("bowling-{}.png", stem_of_party(slip)),
            Self::Tables { name, .. } => format!("bowling-{name}.html"),
            Self::ChatText(series) => format!("bowling-{}.txt", stem(series, "%F")),
            Self::Picture(series) => format!("bowling-{}.png", stem(series, "%F")),
            Self::MovingReplay { series, game, balls } => {
                let kind = if *balls == Balls::Highlights { "-highlights" } else { "" };
                format!(
                    "bowling-{}-game-{}{kind}.gif",
                    stem(series, "%F"),
                    series.game_number(*game)
                )
            }
            Self::BlankSheet { .. } => "bowling-score-sheet.html".to_owned(),
            Self::WeeklySheets(season, _) => {
                format!("bowling-standings-week-{}.html", season.latest_week())
            }
        }
    }

    fn bytes(&self) -> Result<Vec<u8>, PictureError> {
        Ok(match self {
            Self::Page(series) => web_page::of(slice::from_ref(series)).into(),
            Self::Slip(slip) => web_page::slip(slip).into(),
            Self::PartyPicture(slip) => picture::of_party(slip)?,
            Self::Tables { tables, .. } => tables::page(tables).into(),
            Self::ChatText(series) => (chat::lines(series).join("\n") + "\n").into(),
            Self::Picture(series) => picture::png(slice::from_ref(series), None)?,
            Self::MovingReplay { series, game, balls } => picture::gif(series, *game, *balls)?,
            Self::BlankSheet { series, games } => web_page::blank_sheet(series, *games).into(),
            Self::WeeklySheets(season, matches) => standings::page_for_wall(season, matches).into(),
        })
    }
}

/// Writes a new file in `folder`, or else in the data folder, and returns its path.
pub fn write(store: &Store, document: &Document, folder: &Path) -> Result<PathBuf, StoreError> {
    let (name, bytes) = (document.file_name(), document.bytes()?);
    create_near(&resolve(folder).join(&name), &bytes)
        .or_else(|error| create_near(&store.folder.join(name), &bytes).or(Err(error)))
}

fn stem_of_party(slip: &Slip) -> String {
    slip.series.first().map(|series| stem(series, "%F")).unwrap_or_default()
}

fn create_near(wanted: &Path, bytes: &[u8]) -> Result<PathBuf, StoreError> {
    for path in variants(wanted).filter(|path| !path.exists()) {
        let lock = match Lock::try_once(&path) {
            Err(StoreError::InUse(_)) => continue,
            outcome => outcome?,
        };
        match atomic::create(&lock, bytes) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == AlreadyExists => {}
            Err(error) => return Err(StoreError::at(&path)(error)),
        }
    }
    Err(StoreError::InUse(wanted.to_owned()))
}
