//! The parties that are waiting for a lane.

use ratatui::prelude::*;
use tui_input::Input;

use crate::card::{Role, evening, text};
use crate::evening::{WaitingParty, minutes_between};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::Model;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::{Effect, Event, PAGE, Screen};
use crate::tui::theme::Theme;
use crate::tui::typing;
use crate::tui::widgets::{Message, PagedList, Section, Title, field, within_margins};

const NAME_WIDTH: usize = 24;

#[derive(Default)]
pub struct WaitingList {
    typed: Input,
    cursor: usize,
    /// The last to be taken off, with its place.
    gone: Option<(usize, WaitingParty)>,
    notice: Option<Notice>,
}

impl WaitingList {
    fn act(&mut self, action: Action, model: &mut Model) -> Outcome {
        let waiting = &mut model.evening.waiting;
        match action {
            Action::Confirm => {
                let party = self.typed.value().parse().map_err(Notice::refusal)?;
                waiting.push(WaitingParty { party, since: model.date });
                self.typed.reset();
            }
            Action::Edit(request) => typing::edit(&mut self.typed, request)?,
            Action::Up => self.cursor = self.cursor.saturating_sub(1),
            Action::Down => self.cursor += 1,
            Action::Click(Target::Item(item)) => self.cursor = item,
            Action::Restore if let Some((place, party)) = self.gone.take() => {
                waiting.insert(place.min(waiting.len()), party);
            }
            _ if waiting.is_empty() => {}
            Action::Raise => waiting[..=std::mem::take(&mut self.cursor)].rotate_right(1),
            Action::Delete => self.gone = Some((self.cursor, waiting.remove(self.cursor))),
            _ => {}
        }
        self.cursor = self.cursor.min(waiting.len().saturating_sub(1));
        Ok(())
    }

    /// The field, the list with its heading, and the message.
    fn areas(area: Rect) -> [Rect; 3] {
        let rows = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(2)];
        let [typed, list, message] = area.layout(&Layout::vertical(rows));
        [typed, within_margins(list), message]
    }

    fn list(&self, model: &Model, section: Rect) -> PagedList {
        PagedList {
            length: model.evening.waiting.len(),
            cursor: self.cursor,
            area: Section::inside(section),
        }
    }
}

impl Screen for WaitingList {
    fn context(&self, _: &Model) -> Context {
        Context::WaitingList
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        if action == Action::Back
            || (action == Action::Confirm && self.typed.value().trim().is_empty())
        {
            return vec![Effect::Close];
        }
        self.notice = self.act(action, model).err();
        Vec::new()
    }

    fn receive(&mut self, event: Event, _: &mut Model) -> Vec<Effect> {
        if let Event::Pasted(text) = event {
            self.notice = typing::paste(&mut self.typed, &text).err();
        }
        Vec::new()
    }

    fn title(&self, model: &Model) -> Title {
        Title::new(
            "Waiting list",
            if model.desk_failure.is_some() { "NOT SAVED" } else { "" },
            Role::Error,
        )
    }

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let [typed, section, message] = Self::areas(area);
        field("  Name, and how many: ", &self.typed, typed.width, theme).render(typed, buffer);
        let list = self.list(model, section);
        Section { name: "Waiting", note: list.more() }.render(section, buffer, theme);
        let row = |item: usize| {
            let WaitingParty { party, since } = &model.evening.waiting[item];
            let wait = text::minutes(minutes_between(*since, model.date));
            theme.span(
                format!("{} {wait:>7}", text::fit(&evening::party(party), NAME_WIDTH)),
                Role::Plain,
            )
        };
        list.render(row, buffer, theme);
        let advice = Notice::news("Type one as Okafor 5. On a free lane, Tab seats the first.");
        Message::new(self.notice.as_ref().unwrap_or(&advice), theme).render(message, buffer);
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        let [_, section, _] = Self::areas(area);
        self.list(model, section).item_at(position).map(|item| Action::Click(Target::Item(item)))
    }

    fn hint(&self, mut hint: Hint, model: &Model) -> Option<Hint> {
        match hint.action {
            Action::Confirm if self.typed.value().trim().is_empty() => {
                hint.text = "done".to_owned();
            }
            Action::Restore if self.gone.is_none() => return None,
            Action::Up | Action::Raise | Action::Delete if model.evening.waiting.is_empty() => {
                return None;
            }
            _ => {}
        }
        Some(hint)
    }

    fn wake_at(&self, model: &Model) -> Option<std::time::Duration> {
        Some(model.next_minute())
    }
}
