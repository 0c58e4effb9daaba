//! What a column of a spreadsheet can hold, and telling that from its heading.

use std::fmt;
use std::str::FromStr;

use crate::formats::read::question::column_number;
use crate::formats::read::vocabulary::{self, means, rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Ball {
        frame: usize,
        ball: usize,
    },
    Frame(usize),
    /// The score of the game with this number, where a row has several.
    Game(usize),
    /// Whether the game with this number was a blind.
    BlindIn(usize),
    /// This ball of the row's frame.
    BallOfFrame(usize),
    /// The running total, or the score, of this frame.
    FrameScore(usize),
    /// A score in this column, whose heading is its bowler's name or its date.
    Headed(usize),
    /// The sum of the row's games, which checks them.
    Sum,
    SumWithHandicap,
    /// The mean of the row's games. It is not an entering average, so no handicap comes from it.
    Mean,
    /// One more game, numbered after the rest. Only a [`ColumnChoice`] has this meaning.
    AnotherGame,
    /// The column is left out. Only a [`ColumnChoice`] has this meaning.
    Unused,
    Bowler,
    GivenName,
    Surname,
    Date,
    Day,
    Month,
    Year,
    Score,
    /// A column headed "Pins", which may hold a game's score, a ball's count or a league's points.
    Pins,
    GameNumber,
    GameCount,
    FrameNumber,
    Team,
    Opponent,
    Lane,
    Place,
    Average,
    Handicap,
    Blind,
    Present,
    Rules,
    Kind,
    Pacer,
    Left,
    Leaves,
    /// The ball that was used.
    Equipment,
    Pattern,
    Tags,
    Note,
    BegunBy,
    Bumpers,
    /// Who threw each ball of a shared game.
    BowledBy,
    /// The total beside a row's frame.
    RunningTotal,
}

/// Each meaning, with its names in `assets/headings.tsv`, best first. `--column` uses the last
/// name.
pub(super) const NAMED: [(Meaning, &[&str]); 32] = [
    (Meaning::Bowler, &["bowler"]),
    (Meaning::Score, &["scratch", "score"]),
    (Meaning::Date, &["date"]),
    (Meaning::GameNumber, &["game"]),
    (Meaning::Team, &["team"]),
    (Meaning::Opponent, &["opponent"]),
    (Meaning::Lane, &["lane"]),
    (Meaning::Place, &["place"]),
    (Meaning::Average, &["average"]),
    (Meaning::Handicap, &["handicap"]),
    (Meaning::Blind, &["blind"]),
    (Meaning::Equipment, &["equipment"]),
    (Meaning::Pattern, &["pattern"]),
    (Meaning::Tags, &["tags"]),
    (Meaning::Present, &["present"]),
    (Meaning::FrameNumber, &["frame"]),
    (Meaning::Pins, &["pins"]),
    (Meaning::GameCount, &["games"]),
    (Meaning::Day, &["day"]),
    (Meaning::Month, &["month"]),
    (Meaning::Year, &["year"]),
    (Meaning::Rules, &["rules"]),
    (Meaning::Kind, &["kind"]),
    (Meaning::Pacer, &["pacer"]),
    (Meaning::Left, &["left"]),
    (Meaning::Leaves, &["leaves"]),
    (Meaning::GivenName, &["given name"]),
    (Meaning::Surname, &["surname"]),
    (Meaning::Note, &["note"]),
    (Meaning::BegunBy, &["begun by"]),
    (Meaning::Bumpers, &["bumpers"]),
    (Meaning::BowledBy, &["bowled by"]),
];

/// The meanings that no heading gives by itself.
const UNNAMED: [(Meaning, &[&str]); 6] = [
    (Meaning::AnotherGame, &["another-game"]),
    (Meaning::Sum, &["sum"]),
    (Meaning::SumWithHandicap, &["handicap-sum"]),
    (Meaning::Mean, &["mean"]),
    (Meaning::Unused, &["unused"]),
    (Meaning::RunningTotal, &["running-total"]),
];

impl Meaning {
    /// Whether such a column only checks the games.
    pub fn is_check(self) -> bool {
        matches!(self, Self::Sum | Self::SumWithHandicap | Self::Mean)
    }

    /// The name that the review screen and the questions use for this meaning.
    pub fn label(self) -> String {
        match self {
            Self::Ball { frame, ball } => format!("f{frame} b{ball}"),
            Self::Frame(frame) | Self::FrameScore(frame) => format!("frame {frame}"),
            Self::Game(game) => format!("game {game}"),
            Self::BlindIn(game) => format!("blind {game}"),
            Self::BallOfFrame(ball) => format!("ball {ball}"),
            Self::Headed(_) => "scores".to_owned(),
            Self::Sum => "their sum".to_owned(),
            Self::SumWithHandicap => "sum + hdcp".to_owned(),
            Self::Mean => "their mean".to_owned(),
            Self::AnotherGame => "a game".to_owned(),
            Self::GameNumber => "game no.".to_owned(),
            Self::Unused => "not used".to_owned(),
            _ => self.name().to_owned(),
        }
    }

    /// The name that `--column` uses for this meaning.
    pub fn name(self) -> &'static str {
        let mut all = NAMED.iter().chain(&UNNAMED);
        all.find(|(meaning, _)| *meaning == self).map_or("", |(_, names)| names[names.len() - 1])
    }
}

/// The person's choice of what a column holds, as in `--column bowler=Who`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnChoice {
    pub meaning: Meaning,
    /// The column's heading, or its letter as in `D:D`. `None` means that no column has this
    /// meaning.
    pub column: Option<String>,
}

impl ColumnChoice {
    /// The column's number, if it is given by its letter.
    pub(super) fn lettered(&self) -> Option<usize> {
        let (first, last) = self.column.as_ref()?.split_once(':')?;
        column_number(first).filter(|_| first == last)
    }
}

impl FromStr for ColumnChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, heading) = text
            .split_once('=')
            .ok_or("write what the column holds, = and its heading, such as bowler=Who")?;
        let name = vocabulary::key(name);
        let all = || UNNAMED.iter().chain(&NAMED);
        let found = all()
            .find(|(_, names)| names.iter().any(|known| vocabulary::key(known) == name))
            .or_else(|| {
                NAMED.iter().find(|(_, names)| names.iter().any(|known| means(&name, known)))
            });
        let names: Vec<&str> = all().take(22).map(|(meaning, _)| meaning.name()).collect();
        let &(meaning, _) = found.ok_or(format!("a column holds one of: {}", names.join(", ")))?;
        Ok(Self { meaning, column: (heading != "none").then(|| heading.to_owned()) })
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.meaning.name(), self.column.as_deref().unwrap_or("none"))
    }
}

#[derive(Clone)]
pub(super) struct Heading {
    pub text: String,
    words: Vec<String>,
    /// The lookup keys for the whole heading, and for the part before any bracket.
    keys: [String; 2],
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let before_bracket = text.split(['(', '[']).next().unwrap_or(text);
        Self {
            text: text.to_owned(),
            words: vocabulary::words(text),
            keys: [text, before_bracket].map(vocabulary::key),
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text || (!self.keys[0].is_empty() && self.keys[0] == vocabulary::key(text))
    }

    /// How well the heading fits this meaning, if it fits at all. A lower rank is better.
    pub fn rank(&self, meaning: &str) -> Option<(bool, usize)> {
        if let Some(rank) = rank(&self.keys[0], meaning) {
            return Some((false, rank));
        }
        // A word in brackets may change a heading's meaning, as in `Score (high)`.
        if meaning != "date" && self.has_other_word() {
            return None;
        }
        rank(&self.keys[1], meaning).map(|rank| (true, rank))
    }

    /// Whether one word of a short heading has this meaning. `My score` mentions a score, but `High
    /// score` does not count.
    pub fn mentions(&self, meaning: &str) -> bool {
        let has_number = self.words.iter().any(|word| word.starts_with(char::is_numeric));
        self.words.len() <= 3
            && !has_number
            && !self.has_other_word()
            && self.words.iter().any(|word| word.len() > 3 && means(word, meaning))
    }

    /// Whether the heading is not a known one, and so may be somebody's name.
    pub fn may_be_name(&self) -> bool {
        let has_number = self.words.iter().any(|word| word.starts_with(char::is_numeric));
        let is_known = vocabulary::is_heading(&self.keys[0])
            || (self.words.len() > 1 && self.has_other_word());
        !self.words.is_empty() && !has_number && !is_known
    }

    pub fn means(&self, meaning: &str) -> bool {
        self.rank(meaning).is_some()
    }

    /// Whether this heading, beside several games, would mean their sum.
    pub fn is_of_total(&self) -> bool {
        ["total", "series", "scratch", "score", "pins"].iter().any(|word| self.means(word))
    }

    /// Whether the heading says that its figures are not games, as `High game` and `Prize` do.
    pub fn explains_figures(&self) -> bool {
        self.has_other_word() || vocabulary::mentions(&self.text, "aside")
    }

    fn has_other_word(&self) -> bool {
        self.words.iter().any(|word| means(word, "other"))
    }

    pub fn is_bare_number(&self) -> bool {
        match &self.words[..] {
            [number] => number.starts_with(char::is_numeric),
            [number, ending] => number.starts_with(char::is_numeric) && means(ending, "ordinal"),
            _ => false,
        }
    }

    pub fn is_scratch(&self) -> bool {
        self.words.iter().any(|word| means(word, "scratch"))
    }

    /// The meaning of a heading with a number in it, such as `F3`, `Gm 2` or `1st ball`.
    pub fn numbered(&self) -> Option<Meaning> {
        let numbers: Vec<usize> =
            self.words.iter().filter_map(|word| vocabulary::number(word)).collect();
        let is_filler =
            |word: &&String| vocabulary::number(word).is_some() || means(word, "ordinal");
        let words: Vec<&str> = self
            .words
            .iter()
            .filter(|word| !is_filler(word))
            .map(|word| word.trim_end_matches('目'))
            .collect();
        let are = |meanings: &[&str]| {
            !words.is_empty()
                && words.iter().all(|word| meanings.iter().any(|meaning| means(word, meaning)))
        };
        let has = |meaning| words.iter().any(|word| means(word, meaning));
        match numbers[..] {
            _ if numbers.contains(&0) => None,
            [frame] if self.is_bare_number() || are(&["frame"]) => Some(Meaning::Frame(frame)),
            [frame, ball @ ..=3] if has("frame") && are(&["frame", "ball"]) => {
                Some(Meaning::Ball { frame, ball })
            }
            [ball @ ..=3] if has("ball") && are(&["ball", "pins", "score"]) => {
                Some(Meaning::BallOfFrame(ball))
            }
            [frame] if has("frame") && are(&["frame", "score", "total"]) => {
                Some(Meaning::FrameScore(frame))
            }
            [game @ 100..1000] if has("game") && are(&["game", "scratch", "score"]) => {
                Some(Meaning::Game(game))
            }
            [game @ ..100] if has("blind") && are(&["game", "blind"]) => {
                Some(Meaning::BlindIn(game))
            }
            [game @ ..100]
                if are(&["game", "scratch", "score"])
                    || (has("game") && are(&["game", "pins", "total"])) =>
            {
                Some(Meaning::Game(game))
            }
            [game @ ..100] if matches!(words[..], [word] if is_game_score(word)) => {
                Some(Meaning::Game(game))
            }
            _ => None,
        }
    }
}

/// Whether the word is "game" and "score" or "scratch" run together, as in `ScratchGame1`.
fn is_game_score(word: &str) -> bool {
    let is_score = |word| means(word, "score") || means(word, "scratch");
    word.char_indices().map(|(at, _)| word.split_at(at)).any(|(left, right)| {
        (means(left, "game") && is_score(right)) || (is_score(left) && means(right, "game"))
    })
}
