//! Reads a roll log, which has one ball on each line: `NAME PINS`.

use std::collections::HashMap;

use bowling::notation::{self, ParseError};
use bowling::{Game, Rules};

use super::line_text::{content, is_blank, reads_as_rolls};
use super::lines::Lines;
use super::{ReadError, game_list};
use crate::formats::read::question::quote;
use crate::series::{BowlerId, Entry, HandicapRules, Name, Person, Play, Round, Series, fold};

pub(super) fn fits(text: &str) -> bool {
    split(text).is_ok_and(|(_, ball)| is_ball(ball))
}

/// Whether the lines are a roll log written like `Ana,10`. If there is only one such line, or
/// another line has more balls, they are unfinished games instead.
pub(super) fn has_commas<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_one_cell = |ball: &str| {
        !ball.contains([',', ';']) && !ball.parse::<Game>().is_ok_and(|game| game.balls().len() > 1)
    };
    let all_have_two_cells =
        lines.clone().all(|line| split_at_comma(line).is_some_and(|(_, ball)| is_one_cell(ball)));
    all_have_two_cells
        && lines.filter_map(split_at_comma).filter(|(_, ball)| is_ball(ball)).count() > 1
}

fn is_ball(text: &str) -> bool {
    !matches!(notation::parse_ball(&Game::new(), text), Err(ParseError::Syntax(_)))
}

fn split_at_comma(text: &str) -> Option<(&str, &str)> {
    let (name, cells) = game_list::split_name(text, true);
    Some((
        name?.trim_matches('"'),
        cells.strip_prefix([',', ';'])?.trim_matches([' ', '"', ',', ';']),
    ))
}

pub(super) fn read(
    mut lines: Lines,
    rules: Rules,
    has_commas: bool,
    titles: &[(u64, String)],
) -> Result<Series, ReadError> {
    let mut bowlers: Vec<(Name, Game)> = Vec::new();
    let mut indexes: HashMap<String, u32> = HashMap::new();
    let mut order = Vec::new();
    while let Some((line, text)) = lines.next()? {
        let text = content(text);
        if !is_blank(text) {
            let cells = if has_commas { split_at_comma(text) } else { None };
            let (name, ball) =
                cells.map_or_else(|| split(text), Ok).map_err(|why| ReadError::at(line, why))?;
            let name: Name = name.parse().map_err(|error| ReadError::at(line, error))?;
            let index = *indexes.entry(fold(name.as_str())).or_insert_with(|| {
                bowlers.push((name, Game::with_rules(rules)));
                bowlers.len() as u32 - 1
            });
            let (name, game) = &mut bowlers[index as usize];
            *game =
                throw(game, ball).map_err(|why| ReadError::of_bowler(line, Some(&name), why))?;
            order.push(BowlerId(index + 1));
        }
        lines.check_size()?;
    }
    for (line, title) in titles {
        let words: Vec<String> = title.split_whitespace().take(32).map(fold).collect();
        if (1..=words.len()).any(|count| indexes.contains_key(&words[..count].join(" "))) {
            let why = format!(
                "{} starts with a bowler's name, but does not end with a ball.",
                quote(title)
            );
            return Err(ReadError::at(*line, why));
        }
    }
    let entries = (1..).zip(bowlers).map(|(id, (name, game))| {
        Entry::new(BowlerId(id), Some(Person::named(name)), Play::Bowled(game))
    });
    Ok(Series::of_round(Round::with_order(
        rules,
        HandicapRules::default(),
        entries.collect(),
        order,
    )))
}

fn throw(game: &Game, ball: &str) -> Result<Game, String> {
    let Some(next) = game.next_ball() else {
        return Err(
            "This ball comes after the end of frame 10. A roll log holds one game for each bowler."
                .to_owned(),
        );
    };
    notation::parse_ball(game, ball).map_err(|error| match error {
        ParseError::Syntax(error) => {
            format!("Frame {}: {} is not a ball. {error}", next.frame(), quote(ball))
        }
        error => error.to_string(),
    })
}

fn split(text: &str) -> Result<(&str, &str), String> {
    let Some((name, ball)) =
        text.split_once('\t').or_else(|| text.rsplit_once(char::is_whitespace))
    else {
        return Err(format!("{} should be a name and a ball, such as Ana 10.", quote(text)));
    };
    let last_word = name.split_whitespace().next_back().unwrap_or(name);
    if !text.contains('\t') && (reads_as_rolls(last_word) || last_word.parse::<i64>().is_ok()) {
        return Err(format!(
            "{} is ambiguous. For one ball, put a tab after the name; for a whole game, a colon.",
            quote(text)
        ));
    }
    Ok((name.trim().trim_matches('"'), ball.trim()))
}
