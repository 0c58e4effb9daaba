//! The overview, with the selected lane's card and messages below it.

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::{Desk, parties};
use crate::card::{Card, Role};
use crate::evening::Visit;
use crate::series::turn;
use crate::text;
use crate::tui::keys::{Action, Hint, Target};
use crate::tui::live_card::{Keypad, LiveCard};
use crate::tui::model::{Model, desk_record};
use crate::tui::notice::Notice;
use crate::tui::screens::live;
use crate::tui::screens::overview::Grid;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Buttons, Focus, Message, Scorecard, TakeStrips, cells};
use crate::wording::{call, evening, result};

/// From this height there is a row of buttons.
const TALL: u16 = 20;

struct Areas<'a> {
    grid: Grid,
    /// The row for the waiting list and the day's total. It is empty if nobody is waiting and no
    /// lane has been closed today.
    evening: Rect,
    card: Option<(Scorecard<'a>, Rect)>,
    messages: [(Notice, Rect); 2],
    buttons: Rect,
}

pub(super) fn render_overview(
    desk: &Desk,
    model: &Model,
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) -> Grid {
    let Areas { grid, evening, card, messages, buttons } = areas(desk, model, area);
    desk.overview(model).render(&grid, buffer, theme);
    if let Some((card, area)) = card {
        card.render(area, buffer, theme);
        render_badge(&model[desk.selected], &card, area, buffer, theme);
    }
    render_evening(model, evening, buffer, theme);
    for (notice, area) in &messages {
        Clear.render(*area, buffer);
        Message::new(notice, theme)
            .naming(model[desk.selected].round().entries())
            .render(*area, buffer);
    }
    Buttons(&Keypad::default().buttons(model[desk.selected].rack())).render(buttons, buffer, theme);
    grid
}

pub(super) fn action_in_overview(
    desk: &Desk,
    model: &Model,
    area: Rect,
    position: Position,
) -> Option<Action> {
    let Areas { grid, card, buttons, .. } = areas(desk, model, area);
    let on_card = card.and_then(|(card, area)| card.target_at(area, position));
    let target = grid.index_at(position).map(Target::Item).or(on_card);
    let all_buttons = Keypad::default().buttons(model[desk.selected].rack());
    target.map(Action::Click).or_else(|| Buttons(&all_buttons).action_at(buttons, position))
}

fn areas<'a>(desk: &Desk, model: &'a Model, mut area: Rect) -> Areas<'a> {
    let (lane, is_tall) = (&model[desk.selected], area.height >= TALL);
    let buttons = area.take_bottom(u16::from(is_tall));
    let [latest, next] = [latest(desk, model), prompt(desk, model)];
    let next_area = area.take_bottom(Message::height(&next, area.width, 2));
    let mut for_tiles = area;
    let is_closed_today = |visit: &Visit| !visit.is_open() && visit.day() == model.clock.day();
    let has_news =
        model.evening.waiting.first().is_some() || model.evening.visits.iter().any(is_closed_today);
    let has_evening = u16::from(has_news && is_tall);
    for_tiles.take_bottom(1 + has_evening);
    let grid = desk.overview(model).grid(for_tiles);
    area.take_top(grid.area.height);
    let evening = area.take_top(has_evening);
    let most_rows = if is_tall { 3 } else { 2 };
    let wanted = Message::height(&latest, area.width, most_rows);
    // A long message covers the last row of tiles, so that the tiles do not move.
    let latest_area = Rect { y: area.bottom() - wanted, height: wanted, ..area };
    area.take_bottom(wanted);
    let fits = Scorecard::least_height(lane.round()) <= area.height;
    let card = (fits && !lane.is_free()).then(|| {
        let card = Card::of(lane.series(), lane.series().last_index());
        let card = Scorecard::new(card, Focus::NextBall, area.as_size());
        let height = card.height();
        (card, area.take_bottom(height))
    });
    let buttons = if desk.question().is_some() { Rect::ZERO } else { buttons };
    Areas { grid, evening, card, messages: [(latest, latest_area), (next, next_area)], buttons }
}

/// The line that says what the next key is for.
fn prompt(desk: &Desk, model: &Model) -> Notice {
    let lane = &model[desk.selected];
    let Some(number) = lane.number() else { return Notice::news("") };
    if let Some(question) = desk.question() {
        return Notice::alert(question.words(desk.selected, number, model));
    }
    let round = lane.series().current();
    let words = match turn::up(round).and_then(|up| Some((up, up.next_ball()?))) {
        _ if lane.is_free() => match parties::next_for(desk.selected, model) {
            _ if model.is_out_of_order(desk.selected) => {
                format!("Lane {number} is out of order. Press Ctrl-X once it is mended.")
            }
            Some(next) => format!("Lane {number} is free. Tab gives it to {}.", next.words()),
            None => format!("Lane {number} is free. Type a name, or key a ball."),
        },
        Some((up, next)) => {
            format!("Lane {number}: {} · frame {} · ball {}", up.label(), next.frame(), next.ball())
        }
        None => format!("Lane {number}: {}", result::of_last_game(lane.series())),
    };
    Notice::new(words, Role::Strong)
}

/// The line that says what the last key on this lane did, or warns that something is wrong.
fn latest(desk: &Desk, model: &Model) -> Notice {
    let lane = &model[desk.selected];
    let refusal = lane.notice.clone().filter(Notice::is_refusal);
    let not_saved = || {
        Some(Notice::refusal(format!("The desk is not saved. {}", model.desk_failure.as_ref()?)))
    };
    let call = || call::latest_ball(lane.series().current()).map(Notice::news);
    let latest = refusal.or(live::warning(lane)).or_else(not_saved).or(lane.notice.clone());
    latest.or_else(call).unwrap_or_else(|| Notice::news(""))
}

/// Draws the lane's badge above the bowlers' names, to show which tile the card belongs to.
fn render_badge(
    lane: &LiveCard,
    card: &Scorecard<'_>,
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let badge = format!(" {} ", lane.badge().unwrap_or_default());
    let heading = card.columns(area).inner(Margin::new(1, 0));
    theme.span(badge, Role::Pointer).render(heading, buffer);
}

/// Draws the waiting list, as in "Waiting  Okafor, 5 · 6 min, lane in ~10 min", and the day's total
/// if there is room for it.
fn render_evening(model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let area = area.inner(Margin::new(1, 0));
    let mut line = Line::default();
    let waits = desk_record::likely_waits(model);
    for (index, waiting) in model.evening.waiting.0.iter().enumerate() {
        if line.spans.is_empty() {
            line.push_span(theme.span("Waiting", Role::Muted));
        }
        let party = format!("  {}", text::displayable(&evening::party(&waiting.request)));
        let waited = text::minutes(model.clock.minutes_since(waiting.since));
        let likely =
            waits.get(index).map(|&minutes| format!(", {}", evening::likely_wait(minutes)));
        let wait = format!(" · {waited}{}  ", likely.unwrap_or_default());
        let more = format!("  {} more", model.evening.waiting.0.len() - index);
        if index > 0
            && cells(line.width() + text::width(&party) + text::width(&wait) + more.len())
                > area.width
        {
            line.push_span(theme.span(more, Role::Muted));
            break;
        }
        line.extend([theme.span(party, Role::Plain), theme.span(wait, Role::Muted)]);
    }
    let today = format!("Today: {}", evening::in_short(&desk_record::day_sheet(model).in_all));
    if cells(line.width() + today.len() + 2) <= area.width {
        theme.span(today, Role::Muted).into_right_aligned_line().render(area, buffer);
    }
    line.render(area, buffer);
}

pub fn ball_hint(hint: Hint, card: &LiveCard) -> Option<Hint> {
    Keypad::default().hint(hint, card.rack()?)
}
