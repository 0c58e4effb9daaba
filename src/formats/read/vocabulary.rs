//! The words that bowlers use in their files, from the tables in `assets`.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    crate::table::lines(table).map(|line| line.split('\t').collect())
}

/// Each word's meanings, with the rank of each, which is how far down the table it is.
static MEANINGS: LazyLock<HashMap<String, Vec<(&str, usize)>>> = LazyLock::new(|| {
    let mut meanings: HashMap<_, Vec<_>> = HashMap::new();
    let entries = rows(include_str!("../../../assets/headings.tsv"))
        .flat_map(|row| row[2].split(',').map(move |word| (row[0], word)));
    for (rank, (meaning, word)) in entries.enumerate() {
        meanings.entry(key(word)).or_default().push((meaning, rank));
    }
    meanings
});

static MONTHS: LazyLock<Vec<(i8, String)>> = LazyLock::new(|| {
    rows(include_str!("../../../assets/months.tsv"))
        .flat_map(|row| (1..).zip(words(row[1])))
        .collect()
});

/// The runs of letters and the runs of digits, in lower case and without accents.
pub fn words(text: &str) -> Vec<String> {
    let plain = text.nfkd().filter(|&mark| !is_combining_mark(mark)).flat_map(char::to_lowercase);
    let characters: Vec<char> = plain.collect();
    let runs = characters.chunk_by(|left, right| {
        (left.is_alphabetic() && right.is_alphabetic())
            || (left.is_ascii_digit() && right.is_ascii_digit())
    });
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// The form in which headings are compared.
pub fn key(text: &str) -> String {
    if text.is_ascii() {
        text.chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|letter| letter.to_ascii_lowercase())
            .collect()
    } else {
        words(text).concat()
    }
}

/// If the key has this meaning, how far down the table it is.
pub fn rank(key: &str, meaning: &str) -> Option<usize> {
    MEANINGS.get(key)?.iter().find(|(known, _)| *known == meaning).map(|&(_, rank)| rank)
}

pub fn means(key: &str, meaning: &str) -> bool {
    rank(key, meaning).is_some()
}

/// Whether the key is enough to say what a column holds. A word such as "Max" is not, because it
/// may also be somebody's name.
pub fn is_heading(key: &str) -> bool {
    let is_of_column = |(meaning, _): &(&str, usize)| {
        !["other", "ordinal", "yes", "no"].contains(meaning) && !meaning.starts_with("league ")
    };
    MEANINGS.get(key).is_some_and(|meanings| meanings.iter().any(is_of_column))
}

/// Whether any word of the text, or any two together, have this meaning.
pub fn mentions(text: &str, meaning: &str) -> bool {
    let words = words(text);
    words.iter().any(|word| means(word, meaning))
        || words.windows(2).any(|pair| means(&pair.concat(), meaning))
}

/// A number in digits, or a small one in words.
pub fn number(word: &str) -> Option<usize> {
    let spelled = || {
        MEANINGS
            .get(word)?
            .iter()
            .find_map(|(meaning, _)| meaning.strip_prefix("number ")?.parse().ok())
    };
    word.parse().ok().or_else(spelled)
}

pub fn month(word: &str) -> Option<i8> {
    let mut fitting = MONTHS.iter().filter(|(_, name)| word.len() >= 3 && name.starts_with(word));
    let &(month, _) = fitting.next()?;
    fitting.all(|&(other, _)| other == month).then_some(month)
}

/// The lane or the pair in a label such as "Owls - Lane 3" or "Lanes 3-4".
pub fn lanes_in(label: &str) -> Option<String> {
    let words = words(label);
    let after = &words[words.iter().position(|word| means(word, "lane"))? + 1..];
    let numbers = after.iter().map_while(|word| word.parse::<u16>().ok());
    match numbers.take(2).collect::<Vec<_>>()[..] {
        [left, right] if left.checked_add(1) == Some(right) => Some(format!("{left}-{right}")),
        [lane, ..] => Some(lane.to_string()),
        [] => None,
    }
}
