//! The overview, with the selected lane's card and messages below it.

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::Desk;
use crate::card::{Card, Role, call, result};
use crate::tui::keys::{Action, Hint, Target};
use crate::tui::lane::{Keypad, Lane};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::screens::live;
use crate::tui::screens::overview::Grid;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Buttons, Carve, Focus, Message, Scorecard};

/// From this height there is a row of buttons.
const TALL: u16 = 20;

struct Areas<'a> {
    grid: Grid,
    card: Option<(Scorecard<'a>, Rect)>,
    messages: [(Notice, Rect); 2],
    buttons: Rect,
}

impl Desk {
    pub(super) fn render_overview(
        &self,
        model: &Model,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) -> Grid {
        let Areas { grid, card, messages, buttons } = self.areas(model, area);
        self.overview(model).render(&grid, buffer, theme);
        if let Some((card, area)) = card {
            card.render(area, buffer, theme);
        }
        for (notice, area) in &messages {
            Clear.render(*area, buffer);
            Message::new(notice, theme).render(*area, buffer);
        }
        Buttons(&Keypad::default().buttons(model[self.selected].rack()))
            .render(buttons, buffer, theme);
        grid
    }

    pub(super) fn action_in_overview(
        &self,
        model: &Model,
        area: Rect,
        position: Position,
    ) -> Option<Action> {
        let Areas { grid, card, buttons, .. } = self.areas(model, area);
        let on_card = card.and_then(|(card, area)| card.target_at(area, position));
        let target = grid.place_at(position).map(Target::Item).or(on_card);
        let all_buttons = Keypad::default().buttons(model[self.selected].rack());
        target.map(Action::Click).or_else(|| Buttons(&all_buttons).action_at(buttons, position))
    }

    fn areas<'a>(&self, model: &'a Model, mut area: Rect) -> Areas<'a> {
        let (lane, is_tall) = (&model[self.selected], area.height >= TALL);
        let buttons = area.take_bottom(u16::from(is_tall));
        let [latest, next] = [latest(lane), self.prompt(lane)];
        let next_area = area.take_bottom(Message::height(&next, area.width, 2));
        let mut for_tiles = area;
        for_tiles.take_bottom(1);
        let grid = self.overview(model).grid(for_tiles);
        area.take_top(grid.area.height);
        let most_rows = if is_tall { 3 } else { 2 };
        let wanted = Message::height(&latest, area.width, most_rows);
        // A long message covers the last row of tiles rather than move them all.
        let latest_area = Rect { y: area.bottom() - wanted, height: wanted, ..area };
        area.take_bottom(wanted);
        let fits = Scorecard::least_height(lane.round()) <= area.height;
        let card = (fits && !lane.is_free()).then(|| {
            let card = Card::of(lane.series(), lane.series().last_index());
            let card = Scorecard::new(card, Focus::NextBall, area.as_size());
            let height = card.height();
            (card, area.take_bottom(height))
        });
        let buttons = if self.question.is_some() { Rect::ZERO } else { buttons };
        Areas { grid, card, messages: [(latest, latest_area), (next, next_area)], buttons }
    }

    /// What the next key is for.
    fn prompt(&self, lane: &Lane) -> Notice {
        let Some(number) = lane.number() else { return Notice::news("") };
        if let Some(question) = &self.question {
            return Notice::alert(question.words(number));
        }
        let round = lane.series().current();
        let words = match round.up().and_then(|up| Some((up, up.next_ball()?))) {
            _ if lane.is_free() => format!("Lane {number} is free. Type a name, or key a ball."),
            Some((up, next)) => format!(
                "Lane {number}: {} · frame {} · ball {}",
                up.label(),
                next.frame(),
                next.ball()
            ),
            None => format!("Lane {number}: {}", result::of_last_game(lane.series())),
        };
        Notice::new(words, Role::Strong)
    }
}

/// What the last key on this lane did.
fn latest(lane: &Lane) -> Notice {
    let refusal = lane.notice.clone().filter(Notice::is_refusal);
    let call = || call::latest_ball(lane.series().current()).map(Notice::news);
    refusal
        .or(live::warning(lane))
        .or(lane.notice.clone())
        .or_else(call)
        .unwrap_or_else(|| Notice::news(""))
}

pub fn ball_hint(hint: Hint, lane: &Lane) -> Option<Hint> {
    Keypad::default().hint(hint, lane.rack()?)
}
