//! A spreadsheet's header row: which column holds what.

use std::collections::BTreeMap;

use bowling::Game;

use super::record::Record;
use crate::formats::csv_cell::ball_column;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Ball { frame: usize, ball: usize },
    Frame(usize),
    Bowler,
    Date,
    Score,
    Game,
    Rules,
    Kind,
    Team,
    Pacer,
    Left,
    Average,
    Handicap,
    Leaves,
}

/// The headings that each column goes by, best first, in lower case without spaces or punctuation.
const HEADINGS: [(Column, &[&str]); 12] = [
    (
        Column::Bowler,
        &["bowler", "bowlername", "player", "playername", "name", "bowlers", "players"],
    ),
    (Column::Date, &["date", "datetime", "gamedate", "datebowled", "timestamp"]),
    (
        Column::Score,
        &["score", "scratch", "scratchscore", "total", "totalscore", "finalscore", "gamescore"],
    ),
    (Column::Game, &["game", "gamenumber", "gameno"]),
    (Column::Rules, &["rules"]),
    (Column::Kind, &["kind"]),
    (Column::Team, &["team"]),
    (Column::Pacer, &["pacer"]),
    (Column::Left, &["leftearly"]),
    (Column::Average, &["average"]),
    (Column::Handicap, &["handicap"]),
    (Column::Leaves, &["leaves"]),
];

pub(super) struct Header {
    pub delimiter: u8,
    pub by_ball: bool,
    places: BTreeMap<Column, usize>,
}

impl Header {
    /// `Ok(None)` if the line is no header, and an error if it is one that cannot be used.
    pub fn read(line: &str) -> Result<Option<Self>, String> {
        [b',', b';', b'\t']
            .into_iter()
            .filter(|&delimiter| line.as_bytes().contains(&delimiter))
            .find_map(|delimiter| Self::with_delimiter(line, delimiter).transpose())
            .transpose()
    }

    pub fn place(&self, column: Column) -> Option<usize> {
        self.places.get(&column).copied()
    }

    pub fn has_columns_of(&self, other: &Self) -> bool {
        self.places == other.places
    }

    fn with_delimiter(line: &str, delimiter: u8) -> Result<Option<Self>, String> {
        let mut record = Record::new(delimiter);
        record.push_line(line);
        let headings: Vec<Vec<String>> = record.cells().map(words).collect();
        let numbered: Vec<(Column, usize)> = headings
            .iter()
            .zip(0..)
            .filter_map(|(words, place)| Some((numbered_column(words)?, place)))
            .collect();
        let has = |wanted: Column| numbered.iter().any(|&(column, _)| column == wanted);
        let by_ball =
            numbered.iter().filter(|(column, _)| matches!(column, Column::Ball { .. })).count() > 1;
        let counts_to_ten = numbered.windows(Game::FRAMES).any(|run| {
            run.iter().map(|&(column, _)| column).eq((1..=Game::FRAMES).map(Column::Frame))
        });
        if !by_ball && !counts_to_ten {
            return Ok(None);
        }

        let mut places = BTreeMap::new();
        for &(column, place) in &numbered {
            let frame = match column {
                Column::Ball { frame, .. } if by_ball => frame,
                Column::Frame(frame) if !by_ball => frame,
                _ => continue,
            };
            if frame > Game::FRAMES {
                return Err(format!(
                    "The header has a column for frame {frame}, but a game has ten. \
                     Name a column for each ball like f1_t1, f1_t2, f2_t1."
                ));
            }
            if places.insert(column, place).is_some() {
                return Err(format!("The header has two columns called {}.", record.cell(place)));
            }
        }
        let mut needed = Game::boxes().filter(|&(_, ball)| by_ball && ball < 3);
        if let Some((frame, ball)) =
            needed.find(|&(frame, ball)| !has(Column::Ball { frame, ball }))
        {
            return Err(format!(
                "The header has no column {}, for frame {frame}, ball {ball}.",
                ball_column(frame, ball)
            ));
        }
        for (column, names) in HEADINGS {
            let place = names
                .iter()
                .find_map(|name| headings.iter().position(|words| words.concat() == *name));
            places.extend(place.map(|place| (column, place)));
        }
        Ok(Some(Self { delimiter, by_ball, places }))
    }
}

/// The runs of letters and the runs of digits in a heading, in lower case.
fn words(heading: &str) -> Vec<String> {
    let characters: Vec<char> = heading.to_lowercase().chars().collect();
    let runs = characters.chunk_by(|left, right| {
        (left.is_alphabetic() && right.is_alphabetic())
            || (left.is_ascii_digit() && right.is_ascii_digit())
    });
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

fn numbered_column(words: &[String]) -> Option<Column> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let positive = |digits: &str| digits.parse().ok().filter(|&number| number > 0);
    match words[..] {
        [frame] | ["f" | "fr" | "frame", frame] => positive(frame).map(Column::Frame),
        [
            "f" | "fr" | "frame",
            frame,
            "t" | "b" | "r" | "ball" | "roll" | "throw" | "shot",
            ball,
        ]
        | ["f" | "fr" | "frame", frame, ball] => Some(Column::Ball {
            frame: positive(frame)?,
            ball: positive(ball).filter(|&ball| ball <= 3)?,
        }),
        _ => None,
    }
}
