//! The empty card: its heading, its lines, and the words that are written on them.

use ratatui::layout::{Margin, Rect};
use ratatui::widgets::Borders;

use super::columns::{Column, Extent};
use super::pen::Pen;
use super::{Focus, Scorecard};
use crate::card::Role;
use crate::odds::Odds;
use crate::wording::{chance, summary};

/// How far the words on a rule are from the rule's end.
const LABEL_INSET: u16 = 2;

/// A line across the card: what it is made of, and what it has where other lines meet it.
struct Across {
    left: char,
    fill: char,
    between: char,
    right: char,
}

const TOP: Across = Across { left: '╭', fill: '─', between: '┬', right: '╮' };
const RULE: Across = Across { left: '├', fill: '─', between: '┼', right: '┤' };
const BOTTOM: Across = Across { left: '╰', fill: '─', between: '┴', right: '╯' };
const BLANK: Across = Across { left: '│', fill: ' ', between: '│', right: '│' };

pub fn draw(scorecard: &Scorecard<'_>, pen: &mut Pen<'_>) {
    draw_heading(scorecard, pen);
    draw_lines(scorecard, pen);
    draw_outline(scorecard, pen);
    let lead = scorecard.card.round.lead_so_far();
    for row in &scorecard.rows.in_view {
        let mut team = summary::team_above(&scorecard.card, lead.as_ref(), row.above, row.entry);
        let is_for_team =
            |odds: &&Odds| row.entry.team().is_some_and(|team| team.name().as_str() == odds.name);
        if let Some(odds) = scorecard.chances.iter().find(is_for_team)
            && !team.is_empty()
        {
            team.insert(1, format!("{} win", chance::percent(odds)));
        }
        pen.write(LABEL_INSET, row.y - 1, &label(scorecard, &team), Role::Strong);
    }
    let footnotes = label(scorecard, &footnotes(scorecard));
    pen.write_up_to(
        scorecard.width() - LABEL_INSET,
        scorecard.rows.bottom_edge(),
        &footnotes,
        Role::Muted,
    );
}

fn draw_heading(scorecard: &Scorecard<'_>, pen: &mut Pen<'_>) {
    for (column, extent) in scorecard.columns.all() {
        let (words, role) = match (column, scorecard.outlined) {
            (Column::Name, _) => continue,
            (Column::Frame(number), Some(at)) if at.frame == number => {
                (number.to_string(), Role::Bowler(at.bowler))
            }
            (Column::Frame(number), _) => (number.to_string(), Role::Muted),
            (Column::Total, _) => ("Total".to_owned(), Role::Muted),
            (Column::WithHandicap, _) => ("+hcp".to_owned(), Role::Muted),
        };
        let end = match column {
            Column::Frame(_) => extent.x + extent.width / 2 + 1,
            _ => extent.right() - u16::from(usize::from(extent.width) > words.len()),
        };
        pen.write_up_to(end, 0, &words, role);
    }
}

fn draw_lines(scorecard: &Scorecard<'_>, pen: &mut Pen<'_>) {
    let has_boxes = scorecard.rows.density.has_boxes();
    let line = |across: &Across, divider: char| {
        let mut line = line_of(scorecard, across);
        if has_boxes {
            for (_, extent) in small_boxes(scorecard) {
                line[usize::from(extent.x - 1)] = divider;
            }
        }
        String::from_iter(line)
    };
    let (top, rule) = (line(&TOP, '┬'), line(&RULE, '┬'));
    let (marks, blank) = (line(&BLANK, '│'), line(&BLANK, ' '));
    let under_marks = if has_boxes { floors_of_boxes(scorecard) } else { blank.clone() };
    for row in &scorecard.rows.in_view {
        if row.has_rule_above {
            pen.write(0, row.y - 1, if row.above.is_some() { &rule } else { &top }, Role::Border);
        }
        let lines = [&marks, &under_marks].into_iter().chain(std::iter::repeat(&blank));
        for (y, line) in (row.y..row.bottom()).zip(lines) {
            pen.write(0, y, line, Role::Border);
        }
    }
    pen.write(0, scorecard.rows.bottom_edge(), &line(&BOTTOM, '─'), Role::Border);
}

fn line_of(scorecard: &Scorecard<'_>, across: &Across) -> Vec<char> {
    let mut line = vec![across.left];
    for (_, extent) in scorecard.columns.all() {
        line.extend(std::iter::repeat_n(across.fill, extent.width.into()));
        line.push(across.between);
    }
    line.pop();
    line.push(across.right);
    line
}

fn floors_of_boxes(scorecard: &Scorecard<'_>) -> String {
    let mut line = line_of(scorecard, &BLANK);
    for (slot, extent) in small_boxes(scorecard) {
        let (left, right) = (usize::from(extent.x), usize::from(extent.right()));
        line[left - 1] = if slot == 1 { '╰' } else { '┴' };
        line[left..right].fill('─');
        line[right] = '┤';
    }
    String::from_iter(line)
}

/// Each ball's box with its index in the frame. A frame's first box is left out, because it has no
/// lines of its own.
fn small_boxes(scorecard: &Scorecard<'_>) -> impl Iterator<Item = (usize, Extent)> {
    let gauge = scorecard.columns.gauge;
    scorecard
        .frames()
        .flat_map(move |(frame, extent)| gauge.boxes(frame, extent.x).enumerate().skip(1))
}

fn draw_outline(scorecard: &Scorecard<'_>, pen: &mut Pen<'_>) {
    let (bowler, column) = match (scorecard.focus, scorecard.outlined) {
        (Focus::Name(bowler, _), _) => (bowler, Column::Name),
        (_, Some(at)) => (at.bowler, Column::Frame(at.frame)),
        (_, None) => return,
    };
    let (Some(row), Some(extent)) = (scorecard.rows.of(bowler), scorecard.columns.find(column))
    else {
        return;
    };
    let cell = Rect::new(extent.x, row.y, extent.width, row.bottom() - row.y);
    let role = if scorecard.is_refused { Role::Error } else { Role::Bowler(bowler) };
    if scorecard.rows.density.has_rules() {
        pen.outline(cell.outer(Margin::new(1, 1)), Borders::ALL, role);
    } else {
        pen.outline(cell.outer(Margin::new(1, 0)), Borders::LEFT | Borders::RIGHT, role);
    }
}

/// Joins as many of the parts as fit on a rule.
fn label(scorecard: &Scorecard<'_>, parts: &[String]) -> String {
    if parts.is_empty() {
        return String::new();
    }
    let room = scorecard.width().saturating_sub(2 * (LABEL_INSET + 1));
    format!(" {} ", summary::as_many_as_fit(parts, room.into()))
}

/// What is out of view, and what the less familiar signs mean.
fn footnotes(scorecard: &Scorecard<'_>) -> Vec<String> {
    let (round, in_view) = (scorecard.card.round, &scorecard.rows.in_view);
    let above = in_view[0].position;
    let below = round.entries().len() - above - in_view.len();
    let mut balls = in_view.iter().flat_map(|row| row.entry.balls());
    let split = balls.find(|ball| ball.roll().is_split());
    let notes = [
        (above > 0).then(|| format!("▲ {above} more")),
        (below > 0).then(|| format!("▼ {below} more")),
        scorecard.footnote.clone(),
        (scorecard.next_for_teams.len() > 1).then(|| "▷ next for their team".to_owned()),
        split.map(|_| format!("{} is a split", scorecard.split_sign().name())),
    ];
    notes.into_iter().flatten().chain(summary::unbowled_marks(round)).collect()
}
