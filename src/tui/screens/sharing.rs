//! Where a page to print was written, and an offer to open it.

use std::path::PathBuf;

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::{Effect, Event, Screen};
use crate::card::Role;
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Framed, Message, Title};

const WIDEST: u16 = 100;

pub struct Sharing {
    page: PathBuf,
    offer: Notice,
}

impl Sharing {
    pub fn new(page: PathBuf) -> Self {
        Self {
            page,
            offer: Notice::news("Press o or Enter to open it in your browser, or Esc to carry on."),
        }
    }

    fn place(&self) -> Notice {
        Notice::new(self.page.display().to_string(), Role::Strong)
    }

    fn area(&self, area: Rect) -> Rect {
        let mut area = area.centered_horizontally(Constraint::Max(WIDEST));
        let width = area.width - 2;
        let height = |notice: &Notice| Message::height(notice, width, 5);
        area.take_bottom(height(&self.place()) + 1 + height(&self.offer) + Framed::EDGES)
    }
}

impl Screen for Sharing {
    fn context(&self, _: &Model) -> Context {
        Context::Sharing
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        match action {
            Action::Confirm => vec![Effect::Browse(self.page.clone())],
            Action::Back => vec![Effect::Close],
            _ => vec![Effect::Close, Effect::PassKeyOn(|beneath| beneath != Action::Unbound)],
        }
    }

    fn receive(&mut self, event: Event, _: &mut Model) -> Vec<Effect> {
        if let Event::Notice(notice) = event {
            self.offer = notice;
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        Title::default()
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let area = self.area(area);
        Clear.render(area, buffer);
        Framed::named("Wrote a page to print or share").render(area, buffer, theme);
        let (place, mut inside) = (self.place(), area.inner(Margin::new(1, 1)));
        Message::new(&place, theme)
            .render(inside.take_top(Message::height(&place, inside.width, 5) + 1), buffer);
        Message::new(&self.offer, theme).render(inside, buffer);
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        Some(if self.area(area).contains(position) { Action::Confirm } else { Action::Back })
    }

    fn is_popup(&self) -> bool {
        true
    }
}
