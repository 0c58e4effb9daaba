//! Finding commands by the words that people use for them.

use std::cmp::Reverse;

use crate::series::fold;
use crate::tui::keys::Binding;

/// Words this short are ignored in a phrase such as "how do I undo".
const LONGEST_FILLER: usize = 2;

pub struct Query(Vec<String>);

impl Query {
    pub fn new(typed: &str) -> Self {
        let mut words = words_of(typed);
        let is_telling = |word: &String| word.len() > LONGEST_FILLER && word != "the";
        if words.iter().any(is_telling) {
            words.retain(is_telling);
        }
        Self(words)
    }

    /// The indices of the commands that match the most typed words, likeliest first.
    pub fn search(&self, commands: &[&Binding]) -> Vec<usize> {
        let found =
            |command: &Binding| self.count_in(&format!("{} {}", command.name, command.synonyms));
        let most = commands.iter().map(|command| found(command)).max().unwrap_or(0);
        if most == 0 && !self.0.is_empty() {
            return Vec::new();
        }
        let mut best: Vec<usize> =
            (0..commands.len()).filter(|&index| found(commands[index]) == most).collect();
        best.sort_by_key(|&index| {
            let command = commands[index];
            (Reverse(self.count_in(command.name)), command.family_rank.unwrap_or(u8::MAX))
        });
        best
    }

    /// Whether this word of a command's name matches a typed word.
    pub fn mentions(&self, word: &str) -> bool {
        self.count_in(word) > 0
    }

    fn count_in(&self, text: &str) -> usize {
        let words = words_of(text);
        self.0.iter().filter(|typed| words.iter().any(|word| is_match(typed, word))).count()
    }
}

/// Whether `typed` is the start of `word`, or is `word` with an ending such as -s or -ed.
fn is_match(typed: &str, word: &str) -> bool {
    word.starts_with(typed)
        || typed.strip_prefix(word).is_some_and(|ending| ["s", "d", "ed", "ing"].contains(&ending))
}

fn words_of(text: &str) -> Vec<String> {
    let folded = fold(text);
    folded
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}
