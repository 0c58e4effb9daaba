//! Drawing the Scores tab: the grid, its message, the standings so far and what is still to do.

use ratatui::prelude::*;

use super::scores::Scores;
use crate::card::Role;
use crate::league::{Season, Span as SeasonSpan, progress, standings};
use crate::text;
use crate::tui::keys::Action;
use crate::tui::notice::Notice;
use crate::tui::score_grid;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Message, Section, TakeStrips, cells, within_margins};
use crate::wording::{league_notes, points, schedule, weekly};

const MESSAGE_ROWS: u16 = 2;
/// The panels under the grid need this many rows to say anything.
const LEAST_PANELS: u16 = 5;
/// The grid keeps this many rows, and scrolls in them, before the panels get any.
const LEAST_GRID: u16 = 13;
const TEAM_WIDTH: usize = 14;

pub fn render(
    scores: &mut Scores,
    season: &Season,
    notice: Option<&Notice>,
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let [grid, message, panels] = areas(scores, area);
    score_grid::render(&mut scores.grid, &scores.blocks, grid, buffer, theme);
    let words = match notice {
        Some(refusal) if refusal.is_refusal() => refusal.clone(),
        Some(news) => Notice::news(format!("{} {}", news.as_sentence(), prompt(scores, season))),
        None => Notice::news(prompt(scores, season)),
    };
    Message::new(&words, theme).render(message, buffer);
    if panels.height >= LEAST_PANELS && !season.league.teams().is_empty() {
        let [left, right] = panels.layout(&Layout::horizontal([Constraint::Fill(1); 2]).spacing(3));
        render_standings(scores, season, left, buffer, theme);
        let inside = Section::named("Still to do").render(right, buffer, theme);
        let tasks = still_to_do(scores, season);
        let lines = tasks.iter().flat_map(|task| text::wrap(task, inside.width.into()));
        Text::from_iter(lines.map(|line| theme.span(line, Role::Plain))).render(inside, buffer);
    }
}

pub fn action_at(scores: &Scores, area: Rect, position: Position) -> Option<Action> {
    score_grid::action_at(&scores.grid, &scores.blocks, areas(scores, area)[0], position)
}

/// The areas of the grid, the message and the panels.
fn areas(scores: &Scores, mut area: Rect) -> [Rect; 3] {
    area.take_top(u16::from(area.height > LEAST_GRID));
    let teams = cells(scores.matches.len() * 2);
    let spare = area.height.saturating_sub(LEAST_GRID + MESSAGE_ROWS + 1);
    let for_panels = if spare < LEAST_PANELS { 0 } else { spare.min(teams + 2).max(LEAST_PANELS) };
    let room = area.height.saturating_sub(MESSAGE_ROWS + 1 + for_panels);
    let grid = within_margins(area.take_top(
        score_grid::height(&scores.grid, &scores.blocks, within_margins(area).width).min(room),
    ));
    area.take_top(1);
    let message = area.take_top(MESSAGE_ROWS);
    [grid, message, within_margins(area)]
}

fn prompt(scores: &Scores, season: &Season) -> String {
    let game = scores.grid.cursor.game + 1;
    match scores.entry_at_cursor() {
        _ if scores.week.is_none() && season.league.schedule.is_empty() => {
            "There is no schedule. Make one under Schedule, with Tab, or press a to key in a match without it.".to_owned()
        }
        Some(entry) if !entry.balls().is_empty() => format!("{}, game {game}, was scored ball by ball. Enter opens its card.", entry.label()),
        Some(entry) if !entry.has_score() => format!("{}, game {game}. Type the score (Enter if it is under 100), or b for a blind.", entry.label()),
        _ if scores.matches.iter().flat_map(|shown| &shown.sides).all(|side| side.missing_scores() == 0) => {
            "This week is in. P prints its sheet, and PgDn goes to the next week.".to_owned()
        }
        Some(entry) => format!("{}, game {game}. Type over it, or d to delete it.", entry.label()),
        None => String::new(),
    }
}

fn render_standings(
    scores: &Scores,
    season: &Season,
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let week = scores.week().map_or(season.latest_week(), |week| season.week_of(Some(week.date)));
    let span = SeasonSpan::Part(season.league.parts.containing(week));
    let title = format!("{}, with these scores", weekly::title_of(season, span));
    let inside = Section::named(&title).render(area, buffer, theme);
    let before = standings::through(season, week.saturating_sub(1), span);
    let width = TEAM_WIDTH.min(usize::from(inside.width).saturating_sub(27)).max(4);
    let mut lines = vec![Line::from(
        theme.span(format!("    {:width$}   Won  Lost    Pins", "Team"), Role::Muted),
    )];
    for (index, record) in standings::through(season, week, span).into_iter().enumerate() {
        let was =
            before.iter().position(|earlier| earlier.team == record.team && earlier.games > 0);
        let (arrow, role) = match was.filter(|&was| was != index) {
            Some(was) if was > index => (format!(" ▲{}", was - index), Role::Accent),
            Some(was) => (format!(" ▼{}", index - was), Role::Error),
            None => (String::new(), Role::Plain),
        };
        let rest = format!("{:>6}{:>8}", points::number(record.lost), record.totals.scratch);
        lines.push(Line::from_iter([
            theme.span(
                format!("{:>2}{} ", index + 1, if record.is_tied { '=' } else { ' ' }),
                Role::Muted,
            ),
            theme.span(text::fit(record.team.name().as_str(), width), Role::Plain),
            theme.span(format!("{:>6}", points::number(record.won)), Role::Strong),
            theme.span(rest, Role::Plain),
            theme.span(arrow, role),
        ]));
    }
    Text::from(lines).render(inside, buffer);
}

fn still_to_do(scores: &Scores, season: &Season) -> Vec<String> {
    let shown = scores.week().map(|week| week.date);
    let sides = scores
        .matches
        .iter()
        .flat_map(|shown| &shown.sides)
        .filter(|side| side.missing_scores() > 0);
    let scores = sides.map(|side| {
        format!("{}: {}", side.sheet.team, text::count(side.missing_scores(), "score"))
    });
    let owed =
        progress::outstanding(season, |night| Some(night) <= shown.max(season.night())).into_iter();
    let owed = owed.filter(|(week, booking)| Some(week.date) != shown || booking.is_postponed).map(
        |(week, booking)| {
            let which = if Some(week.date) == shown {
                "this week".to_owned()
            } else {
                format!("week {}", week.number)
            };
            format!(
                "{}: {} for {which}",
                schedule::rivals(&booking),
                if booking.is_postponed { "a make-up" } else { "scores" }
            )
        },
    );
    let unfinished = progress::unfinished(season).filter(|fixture| fixture.date != shown);
    let unfinished = unfinished.map(|fixture| {
        format!("{}: a game in week {}", fixture.home.team, season.week_of(fixture.date))
    });
    let mut tasks: Vec<String> =
        scores.chain(owed).chain(unfinished).chain(league_notes::about_files(season)).collect();
    if tasks.is_empty() {
        tasks.push("Nothing.".to_owned());
    }
    tasks
}
