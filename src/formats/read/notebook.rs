//! Lines as people jot them down: a date, or a name and some scores.

use bowling::Game;

use super::date_text::DateMeanings;
use super::line_text::reads_as_rolls;
use super::vocabulary::{self, means};
use super::written_score::WrittenScore;

const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '\u{A0}', '\u{3000}'];
/// The most words in a date: a weekday, a day, a month, a year, small words between, and a time.
const LONGEST_DATE: usize = 8;
const LONGEST_LINE: usize = 1000;

/// A notebook's line, split into its parts. Any of the parts may be missing.
pub(super) struct Jotting<'a> {
    pub date: Option<&'a str>,
    pub name: Option<String>,
    pub scores: Vec<String>,
    /// A last number that follows `=`, or that is the scores' sum and too high to be a game.
    pub total: Option<u32>,
}

impl<'a> Jotting<'a> {
    /// Splits a line. Returns `None` if it has numbers that are neither a date nor scores.
    pub fn of(line: &'a str) -> Option<Self> {
        if line.len() > LONGEST_LINE {
            return None;
        }
        let date = find_date(line);
        let rest = date.map_or_else(|| line.to_owned(), |date| line.replacen(date, " ", 1));
        let rest = without_average(&rest);
        let total = rest
            .split_once('=')
            .and_then(|(_, after)| vocabulary::words(after).first()?.parse().ok());
        // A series total or a remark may follow the scores.
        let is_remark = |&(at, _): &(usize, &str)| rest[..at].contains(char::is_numeric);
        let rest =
            rest.match_indices(['=', '(']).find(is_remark).map_or(&*rest, |(at, _)| &rest[..at]);

        let (label, figures) = rest
            .rsplit_once([':', '：'])
            .filter(|(label, _)| label.contains(char::is_alphanumeric))
            .unwrap_or(("", rest));
        let items =
            figures.split(|mark| SEPARATORS.contains(&mark) || matches!(mark, '/' | '|' | ':'));
        let items: Vec<&str> = items
            .map(|item| item.trim_matches('"'))
            .filter(|item| item.contains(char::is_alphanumeric))
            .collect();
        let first_score = items.iter().position(|item| is_score(item)).unwrap_or(items.len());
        let (words, scores) = items.split_at(first_score);
        let is_prose =
            scores.is_empty() && !words.iter().any(|word| word.contains(char::is_numeric));
        if !is_prose
            && (scores.is_empty()
                || !scores.iter().all(|item| is_score(item))
                || !(label.is_empty() || words.is_empty()))
        {
            return None;
        }
        let is_faulty_game = words.iter().all(|word| reads_as_rolls(word))
            && (!words.is_empty() || figures.contains('|'))
            && scores.iter().all(|item| item.len() < 3);
        if is_faulty_game && date.is_none() {
            return None;
        }
        let name = if label.is_empty() {
            words.join(" ")
        } else {
            label.trim_matches(|mark| SEPARATORS.contains(&mark) || "-*•".contains(mark)).to_owned()
        };
        let scores = scores.iter().flat_map(|item| item.split('-')).map(str::to_owned);
        let is_heading = ["score", "game", "games"]
            .iter()
            .any(|meaning| means(&vocabulary::key(&name), meaning));
        let mut jotting = Self {
            date,
            name: (!name.is_empty() && !is_heading).then_some(name),
            scores: scores.collect(),
            total,
        };
        let is_too_high =
            jotting.scores.last().and_then(|last| last.parse::<u16>().ok()) > Some(Game::PERFECT);
        if is_too_high && jotting.ends_with_sum() {
            jotting.total = jotting.scores.pop().and_then(|total| total.parse().ok());
        }
        Some(jotting)
    }

    /// Whether the line's numbers are scores rather than balls or frames. Less evidence is needed
    /// in a file that is already known to be a notebook.
    pub fn has_scores(&self, is_in_notebook: bool) -> bool {
        let numbers: Vec<_> =
            self.scores.iter().filter_map(|score| score.parse::<u16>().ok()).collect();
        let balls = numbers.iter().filter(|&&pins| (1..=10).contains(&pins)).count();
        let could_be_frame = |number: &u16| {
            *number <= 30
                || format!("{number}|")
                    .parse::<Game>()
                    .is_ok_and(|game| game.frames_finished() == 1)
        };
        // A few numbers that cannot be frames may be typing mistakes in a game, so they do not
        // prove that the line is scores.
        let misfits = numbers.iter().filter(|number| !could_be_frame(number)).count();
        let is_beyond_doubt = numbers.len() < self.scores.len()
            || (misfits > 0 && numbers.iter().any(|&number| number >= 100))
            || misfits * 4 > numbers.len();
        balls * 2 < self.scores.len() && (is_in_notebook || is_beyond_doubt)
    }

    /// Whether the line is a total, such as `Total: 423`.
    pub fn is_sum(&self) -> bool {
        self.name.as_ref().is_some_and(|name| means(&vocabulary::key(name), "sum"))
    }

    /// The sum of the scores and the total that is written, if they differ.
    pub fn wrong_total(&self) -> Option<(u32, u32)> {
        let sum = self.scores.iter().map(|score| score.parse::<u32>().ok()).sum::<Option<u32>>();
        sum.zip(self.total).filter(|(sum, total)| sum != total)
    }

    /// Whether the last number is the sum of two or more before it.
    pub fn ends_with_sum(&self) -> bool {
        let numbers: Vec<u32> = self.scores.iter().filter_map(|score| score.parse().ok()).collect();
        matches!(&numbers[..], [games @ .., last] if games.len() > 1 && *last > 0 && games.iter().sum::<u32>() == *last)
    }
}

/// Takes the bracket out of `Ana (147) 151 139`.
fn without_average(line: &str) -> String {
    let bracket = line.split_once('(').and_then(|(name, rest)| Some((name, rest.split_once(')')?)));
    match bracket {
        Some((name, (average, scores)))
            if !name.contains(char::is_numeric)
                && average.parse().is_ok_and(|pins: f32| pins >= 30.0) =>
        {
            format!("{name}{scores}")
        }
        _ => line.to_owned(),
    }
}

/// Whether the text is scores joined by hyphens, such as `141-152-130`, which could also be read as
/// balls and misses.
pub(super) fn is_run_of_scores(text: &str) -> bool {
    // The range goes past 300 because the last number may be the total of a series.
    let is_likely = |item: &str| item.parse().is_ok_and(|score: u16| (50..1000).contains(&score));
    text.contains('-') && text.trim().split('-').all(is_likely)
}

/// Whether the item is written like a score. A number such as 352 counts, so that it is later
/// refused for being too high.
fn is_score(item: &str) -> bool {
    let is_number = |digits: &str| {
        (1..=4).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    item.split('-').all(is_number)
        || matches!(WrittenScore::read(item), Ok(WrittenScore::Blind(Some(_))))
}

/// The first run of words that is a date, with any time after it.
fn find_date(line: &str) -> Option<&str> {
    let offset = |word: &str| word.as_ptr() as usize - line.as_ptr() as usize;
    let words = line
        .split(SEPARATORS)
        .map(|word| word.trim_matches(['"', ':', '(', ')', '[', ']', '#', '*']));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let whole_date = (0..words.len()).find_map(|first| {
        let runs = (first..words.len().min(first + LONGEST_DATE))
            .map(|last| &line[offset(words[first])..offset(words[last]) + words[last].len()]);
        let mut dates = runs
            .filter(|run| looks_like_date(run, words[first]) && DateMeanings::of(run).is_date());
        let date = dates.next()?;
        Some(
            dates
                .find(|longer| {
                    longer[date.len()..].contains(':')
                        && longer[date.len()..].trim_start().starts_with(char::is_numeric)
                })
                .unwrap_or(date),
        )
    });
    // A diary may start its lines with a month and a day, and leave the year out.
    whole_date.or_else(|| {
        let [first, second, ..] = words[..] else { return None };
        let start = &line[offset(first)..offset(second) + second.len()];
        let is_month = |word: &str| vocabulary::month(&vocabulary::key(word)).is_some();
        let is_dated = (is_month(first) || is_month(second)) && !start.contains([':', ',']);
        (is_dated
            && DateMeanings::lacks_only_year(start)
            && second.parse::<u8>().map_or(true, |day| day > 10 || words.len() > 2))
        .then_some(start)
    })
}

/// Numbers with only spaces between them are scores, whatever date they would make.
fn looks_like_date(run: &str, first_word: &str) -> bool {
    let parts = vocabulary::words(first_word);
    let is_month = |word: &String| vocabulary::month(word).is_some();
    let numbers = parts.iter().filter(|part| part.starts_with(char::is_numeric)).count();
    let starts_date = numbers > 0 || parts.first().is_some_and(is_month);
    let has_marks =
        first_word.contains(['/', '-', '.', '年']) && !first_word.contains(['X', 'x', '|']);
    // "June 98 87" is a bowler and her scores, so a month in words needs a year in full.
    let is_spelled_out = || {
        let words = vocabulary::words(run);
        words.iter().any(is_month)
            && (numbers == 2
                || words.iter().any(|word| word.len() == 4 && word.starts_with(char::is_numeric)))
    };
    (numbers >= 3
        && has_marks
        && first_word.starts_with(char::is_numeric)
        && !first_word.ends_with(['/', '-']))
        || (starts_date && is_spelled_out())
}
