//! The parties that are waiting for a lane.

use ratatui::prelude::*;

use crate::card::Role;
use crate::evening::{Request, WaitingParty};
use crate::text;
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::{Model, WaitingDraft, desk_record};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::{Effect, Event, PAGE, Screen};
use crate::tui::theme::Theme;
use crate::tui::typing::TextLimit;
use crate::tui::widgets::{Message, PagedList, Section, Title, field, within_margins};
use crate::wording::evening;

const NAME_WIDTH: usize = 15;

#[derive(Default)]
pub struct WaitingList {
    cursor: usize,
    /// The party that was last taken off the list, and the index to restore it to.
    gone: Option<(usize, WaitingParty)>,
    notice: Option<Notice>,
}

impl WaitingList {
    fn act(&mut self, action: Action, model: &mut Model) -> Outcome {
        let (waiting, draft) = (&mut model.evening.waiting.0, &mut model.waiting_draft);
        match action {
            Action::Confirm => {
                let request: Request = draft.typed.value().parse().map_err(Notice::refusal)?;
                match waiting.iter_mut().find(|party| Some(party.id) == draft.replaces) {
                    Some(party) => party.request = request,
                    None => waiting.push(WaitingParty::new(request, model.clock)),
                }
                *draft = WaitingDraft::default();
            }
            Action::Edit(request) => TextLimit::Sentence.edit(&mut draft.typed, request)?,
            Action::Up => self.cursor = self.cursor.saturating_sub(1),
            Action::Down => self.cursor += 1,
            Action::Click(Target::Item(item)) => self.cursor = item,
            Action::Restore if let Some((index, party)) = self.gone.take() => {
                waiting.insert(index.min(waiting.len()), party);
            }
            _ if waiting.is_empty() => {}
            Action::Change if draft.is_blank() => {
                let WaitingParty { id, request, .. } = &waiting[self.cursor];
                *draft = WaitingDraft { typed: request.to_string().into(), replaces: Some(*id) };
            }
            Action::Change => {
                return Err(Notice::refusal("First press Enter for what you have typed."));
            }
            Action::Raise => waiting[..=std::mem::take(&mut self.cursor)].rotate_right(1),
            Action::Delete => self.gone = Some((self.cursor, waiting.remove(self.cursor))),
            _ => {}
        }
        self.cursor = self.cursor.min(waiting.len().saturating_sub(1));
        Ok(())
    }

    /// The areas of the text field, of the list with its heading, and of the message.
    fn areas(area: Rect) -> [Rect; 3] {
        let rows = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(2)];
        let [typed, list, message] = area.layout(&Layout::vertical(rows));
        [typed, within_margins(list), message]
    }

    fn list(&self, model: &Model, section: Rect) -> PagedList {
        PagedList {
            length: model.evening.waiting.0.len(),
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
        if action == Action::Back || (action == Action::Confirm && model.waiting_draft.is_blank()) {
            // Esc drops what was typed. The draft is kept only if the clerk jumps to a lane.
            model.waiting_draft = WaitingDraft::default();
            return vec![Effect::Close];
        }
        self.notice = self.act(action, model).err();
        Vec::new()
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        if let Event::Pasted(text) = event {
            self.notice = TextLimit::Sentence.paste(&mut model.waiting_draft.typed, &text).err();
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
        let draft = &model.waiting_draft;
        let prompt =
            if draft.replaces.is_some() { "  Change it to: " } else { "  Name, and how many: " };
        field(prompt, &draft.typed, typed.width, theme).render(typed, buffer);
        let list = self.list(model, section);
        Section { name: "Waiting", note: list.more() }.render(section, buffer, theme);
        let waits = desk_record::likely_waits(model);
        let row = |item: usize| {
            let WaitingParty { request, since, .. } = &model.evening.waiting.0[item];
            let parts = [
                Some(format!("waited {}", text::minutes(model.clock.minutes_since(*since)))),
                waits.get(item).copied().map(evening::likely_wait),
                request.booking.map(|booking| booking.to_string()),
                request.phone.as_ref().map(|phone| format!("call {phone}")),
            ];
            let parts: Vec<String> = parts.into_iter().flatten().collect();
            let party = text::fit(&evening::party(request), NAME_WIDTH);
            theme.span(format!("{party} {}", parts.join(text::SEPARATOR)), Role::Plain)
        };
        list.render(row, buffer, theme);
        let advice = Notice::news(
            "Type one as Okafor 5, or Lee 4 2 games 555-1234. On a free lane, Tab seats the first.",
        );
        Message::new(self.notice.as_ref().unwrap_or(&advice), theme).render(message, buffer);
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        let [_, section, _] = Self::areas(area);
        self.list(model, section).item_at(position).map(|item| Action::Click(Target::Item(item)))
    }

    fn hint(&self, mut hint: Hint, model: &Model) -> Option<Hint> {
        match hint.action {
            Action::Confirm if model.waiting_draft.is_blank() => hint.text = "done".to_owned(),
            Action::Confirm if model.waiting_draft.replaces.is_some() => {
                hint.text = "change".to_owned();
            }
            Action::Restore if self.gone.is_none() => return None,
            Action::Up | Action::Change | Action::Raise | Action::Delete
                if model.evening.waiting.0.is_empty() =>
            {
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
