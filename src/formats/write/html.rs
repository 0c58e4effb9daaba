//! A `<table>` fragment for each game, unstyled so that it takes the look of its page.

use std::io::{self, Write};

use bowling::{Ball, Game, Rules};

use super::Part;
use crate::card::Card;
use crate::series::{Entry, Tally, Totals};
use crate::wording::{result, summary};

pub(super) fn write(out: &mut impl Write, part: &Part<'_>) -> io::Result<()> {
    let (card, round) = (&part.card, part.card.round);
    let named = round.entries().any(|entry| entry.name().is_some());
    writeln!(out, "<table>")?;
    if part.title.is_some()
        || part.date.is_some()
        || part.game > 1
        || round.rules() != Rules::Standard
    {
        writeln!(out, "  <caption>{}</caption>", escape(&part.heading()))?;
    }

    let mut headings: Vec<String> = named.then(|| "Name".to_owned()).into_iter().collect();
    headings.extend((1..=Game::FRAMES).map(|number| number.to_string()));
    headings.extend(
        total_cells(card, |_| Totals::default()).into_iter().map(|(heading, _)| heading.to_owned()),
    );
    row(out, "th", headings)?;

    for entry in round.entries() {
        let frames = entry.frames().map(|frame| {
            if entry.is_blind_in(frame.number()) {
                entry.marks(frame)
            } else {
                frame.balls().iter().copied().map(mark).collect()
            }
        });
        let frames = frames.chain(std::iter::repeat(String::new())).take(Game::FRAMES);
        let totals = total_cells(card, |tally| tally.bowler(entry.id()));
        let name = named.then(|| name(entry));
        row(
            out,
            "td",
            name.into_iter()
                .chain(frames)
                .chain(totals.into_iter().map(|(_, total)| total.to_string())),
        )?;
    }

    let leading_columns = Game::FRAMES + usize::from(named);
    for team in round.teams() {
        let totals = total_cells(card, |tally| tally.team(team));
        let cells: String =
            totals.into_iter().map(|(_, total)| format!("<td>{total}</td>")).collect();
        writeln!(
            out,
            "  <tr><th colspan=\"{leading_columns}\">{}</th>{cells}</tr>",
            escape(team.name().as_str())
        )?;
    }
    if round.teams().len() > 1
        && let Some(result) = result::of_game(round)
    {
        let columns = leading_columns + total_cells(card, |_| Totals::default()).len();
        writeln!(out, "  <tr><td colspan=\"{columns}\">{}</td></tr>", escape(&result))?;
    }
    writeln!(out, "</table>")
}

/// The columns of totals that this card has, with their headings.
fn total_cells(card: &Card<'_>, totals_in: impl Fn(&Tally) -> Totals) -> Vec<(&'static str, u32)> {
    let (game, series) = (totals_in(&card.game_totals), totals_in(&card.series_totals));
    let (handicaps, is_later) = (card.has_handicaps, !card.earlier.is_empty());
    let cells = [
        (true, "Total", game.scratch),
        (handicaps, "Handicap", game.with_handicap - game.scratch),
        (handicaps, "With handicap", game.with_handicap),
        (is_later, "Series", series.scratch),
        (is_later && handicaps, "Series with handicap", series.with_handicap),
    ];
    cells
        .into_iter()
        .filter_map(|(shown, heading, total)| shown.then_some((heading, total)))
        .collect()
}

fn row(out: &mut impl Write, tag: &str, cells: impl IntoIterator<Item = String>) -> io::Result<()> {
    let cells: String = cells.into_iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect();
    writeln!(out, "  <tr>{cells}</tr>")
}

fn name(entry: &Entry) -> String {
    let notes: Vec<&str> = entry
        .team()
        .iter()
        .map(|team| team.name().as_str())
        .chain(summary::status(entry))
        .collect();
    escape(&if notes.is_empty() {
        entry.label().to_owned()
    } else {
        format!("{} ({})", entry.label(), notes.join(", "))
    })
}

fn mark(ball: Ball) -> String {
    let title = ball.leave().map(|leave| format!(" title=\"left {leave}\""));
    match (ball.roll().is_split(), title) {
        (true, title) => {
            format!("<span class=\"split\"{}>({})</span>", title.unwrap_or_default(), ball.mark())
        }
        (false, Some(title)) => format!("<span{title}>{}</span>", ball.mark()),
        (false, None) => ball.mark().to_string(),
    }
}

/// A fragment cannot declare its encoding, so anything beyond ASCII is escaped too.
fn escape(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\'' | '\u{80}'.. => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    });
    escaped.collect()
}
