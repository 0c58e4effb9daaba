//! What a column of a spreadsheet can hold, and telling that from its heading.

use std::str::FromStr;

use crate::formats::read::vocabulary::{self, means, rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    Ball {
        frame: usize,
        ball: usize,
    },
    Frame(usize),
    /// The score of the game with this number, where a row has several.
    Game(usize),
    /// Whether that game was a blind.
    BlindIn(usize),
    /// This ball of the row's frame.
    BallOfFrame(usize),
    /// The running total, or the score, of this frame.
    FrameScore(usize),
    /// The score of the bowler whose name heads the column in this place.
    ScoreOfNamed(usize),
    Bowler,
    GivenName,
    Surname,
    Date,
    Day,
    Month,
    Year,
    Score,
    /// Which may be a game's, a ball's or a league's points.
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
}

/// Each column, with its meanings in the table of headings, best first. `--column` calls it by the
/// last of them.
pub(super) const NAMED: [(Meaning, &[&str]); 31] = [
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
];

/// `--column bowler=Who`.
#[derive(Clone, Debug)]
pub struct ColumnChoice {
    pub(super) column: Meaning,
    /// `None` to do without the column.
    pub(super) heading: Option<String>,
}

impl FromStr for ColumnChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, heading) = text
            .split_once('=')
            .ok_or("write what the column holds, = and its heading, such as bowler=Who")?;
        let name = vocabulary::key(name);
        let column = NAMED.iter().find(|(_, meanings)| {
            meanings.iter().any(|meaning| *meaning == name || means(&name, meaning))
        });
        let names = NAMED.iter().take(16).filter_map(|(_, meanings)| meanings.last().copied());
        let &(column, _) = column.ok_or_else(|| {
            format!("a column holds one of: {}", names.collect::<Vec<_>>().join(", "))
        })?;
        Ok(Self { column, heading: (heading != "none").then(|| heading.to_owned()) })
    }
}

#[derive(Clone)]
pub(super) struct Heading {
    pub text: String,
    words: Vec<String>,
    /// All of it, and then what comes before any bracket.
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

    /// If it has this meaning, how good a heading it is for that; lower is better.
    pub fn rank(&self, meaning: &str) -> Option<(bool, usize)> {
        if let Some(rank) = rank(&self.keys[0], meaning) {
            return Some((false, rank));
        }
        // What is in the bracket may make it something else, as in `Score (high)`.
        if meaning != "date" && self.has_other_word() {
            return None;
        }
        rank(&self.keys[1], meaning).map(|rank| (true, rank))
    }

    /// For a heading such as `My score`, though not `High score`.
    pub fn mentions(&self, meaning: &str) -> bool {
        let has_number = self.words.iter().any(|word| word.starts_with(char::is_numeric));
        self.words.len() <= 3
            && !has_number
            && !self.has_other_word()
            && self.words.iter().any(|word| word.len() > 3 && means(word, meaning))
    }

    /// Whether it is none of the headings that are known, and so may be somebody's name.
    pub fn may_be_name(&self) -> bool {
        let has_number = self.words.iter().any(|word| word.starts_with(char::is_numeric));
        let is_known = vocabulary::is_heading(&self.keys[0])
            || (self.words.len() > 1 && self.has_other_word());
        !self.words.is_empty() && !has_number && !is_known
    }

    pub fn means(&self, meaning: &str) -> bool {
        self.rank(meaning).is_some()
    }

    fn has_other_word(&self) -> bool {
        self.words.iter().any(|word| means(word, "other"))
    }

    pub fn is_bare_number(&self) -> bool {
        matches!(&self.words[..], [word] if word.starts_with(char::is_numeric))
    }

    pub fn is_scratch(&self) -> bool {
        self.words.iter().any(|word| means(word, "scratch"))
    }

    /// The column that a heading with a number in it is, such as `F3`, `Gm 2` or `1st ball`.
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

/// Two words run together, as in `ScratchGame1`.
fn is_game_score(word: &str) -> bool {
    let is_score = |word| means(word, "score") || means(word, "scratch");
    word.char_indices().map(|(at, _)| word.split_at(at)).any(|(left, right)| {
        (means(left, "game") && is_score(right)) || (is_score(left) && means(right, "game"))
    })
}
