//! The list that `?` opens: every command that can be reached from here, found by typing a word.
//!
//! The list is drawn over the open screen, which goes on receiving its events. Read this file
//! first. `search.rs` matches the typed words to commands.

mod search;

use ratatui::prelude::*;
use ratatui::widgets::Clear;
use tui_input::Input;

use super::keys::{Action, Binding, Context, Target};
use super::theme::Theme;
use super::typing;
use super::widgets::{Framed, PagedList, TakeStrips, field};
use crate::card::Role;
use crate::text;
use search::Query;

const WIDEST: u16 = 100;
/// The rows of the box that are not commands: two edges, the search text and the rule under it.
const AROUND_LIST: u16 = Framed::EDGES + 2;
const FEWEST_ROWS: u16 = 8;
const MOST_ROWS: u16 = 14;

pub struct Commands {
    all: Vec<Command>,
    typed: Input,
    /// The commands that match the search, as indices into `all`.
    found: Vec<usize>,
    cursor: usize,
    /// The shell command to show, after the user chose something that only the command line can do.
    shell_line: Option<&'static str>,
}

struct Command {
    binding: &'static Binding,
    /// The command's keys, or "" if they do not work on the screen beneath.
    label: &'static str,
    /// The action that gets from the screen beneath to the screen that has this command.
    way_there: Option<Action>,
    /// Whether the command only leads away from the screen beneath, as opening the history does.
    leads_away: bool,
}

/// What a key did to the list.
pub enum Choice {
    Open,
    /// The list should close and these actions should run. There are none if it was cancelled.
    Made(Vec<Action>),
}

impl Commands {
    pub fn new(context: Context, is_desk: bool) -> Self {
        // The welcome screen and the desk's overview lead to a card, so they list the card's
        // commands too.
        let way_to_card = match context {
            Context::Welcome => Some(Action::Back),
            Context::Desk => Some(Action::Confirm),
            _ => None,
        };
        let of_screen = context.commands().map(|binding| {
            let label = if binding.applies_in(context) { binding.label } else { "" };
            let leads_away = way_to_card.is_none() && !binding.applies_in(context);
            Command { binding, label, way_there: None, leads_away }
        });
        let of_card = Context::Card.commands().filter(|_| way_to_card.is_some());
        let of_card = of_card.map(|binding| Command {
            binding,
            label: "",
            way_there: way_to_card,
            leads_away: false,
        });
        let mut all: Vec<Command> = Vec::new();
        for mut command in of_screen.chain(of_card) {
            match command.binding.action_by_name() {
                Action::Desk if is_desk => continue,
                Action::Quit if is_desk => command.label = "Ctrl-C",
                _ => {}
            }
            match all.iter_mut().find(|other| other.binding.name == command.binding.name) {
                Some(same) if same.label.is_empty() && !command.label.is_empty() => *same = command,
                Some(_) => {}
                None => all.push(command),
            }
        }
        let mut commands =
            Self { all, typed: Input::default(), found: Vec::new(), cursor: 0, shell_line: None };
        commands.search();
        commands
    }

    pub fn is_blank(&self) -> bool {
        self.typed.value().is_empty()
    }

    pub fn update(&mut self, action: Action) -> Choice {
        self.shell_line = None;
        let last = self.found.len().saturating_sub(1);
        match action {
            Action::Back => return Choice::Made(Vec::new()),
            Action::Confirm => return self.choose(self.cursor),
            Action::Click(Target::Item(item)) => return self.choose(item),
            Action::Up => self.cursor = self.cursor.saturating_sub(1),
            Action::Down => self.cursor = last.min(self.cursor + 1),
            Action::EarlierGame => self.cursor = self.cursor.saturating_sub(FEWEST_ROWS.into()),
            Action::LaterGame => self.cursor = last.min(self.cursor + usize::from(FEWEST_ROWS)),
            Action::Edit(request) => {
                typing::TextLimit::Sentence.edit(&mut self.typed, request).ok();
                self.search();
            }
            Action::Unbound => {}
            // Quitting, or going to a lane, works as it does anywhere.
            other => return Choice::Made(vec![other]),
        }
        Choice::Open
    }

    pub fn action_at(&self, area: Rect, position: Position) -> Option<Action> {
        let (whole, _, list) = self.areas(area);
        if !whole.contains(position) {
            return Some(Action::Back);
        }
        list.item_at(position).map(|item| Action::Click(Target::Item(item)))
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (whole, typed, list) = self.areas(area);
        Clear.render(whole, buffer);
        Framed { name: "What do you want to do?", note: list.more() }.render(whole, buffer, theme);
        field("> ", &self.typed, typed.width, theme).render(typed, buffer);
        let rule = format!("├{}┤", "─".repeat(usize::from(whole.width) - 2));
        theme
            .span(rule, Role::Border)
            .render(Rect { y: typed.bottom(), height: 1, ..whole }, buffer);
        let answer = match self.shell_line {
            Some(line) => format!("That is done from the command line. Quit, and run: {line}"),
            None if self.found.is_empty() => "No command has that word. Try another.".to_owned(),
            None => return self.draw_list(list, buffer, theme),
        };
        for (line, row) in text::wrap(&answer, list.area.width.into()).iter().zip(list.area.rows())
        {
            line.as_ref().render(row, buffer);
        }
    }

    fn draw_list(&self, list: PagedList, buffer: &mut Buffer, theme: Theme) {
        let query = Query::new(self.typed.value());
        for (item, row) in list.page().zip(list.area.rows()) {
            let Command { binding, label, .. } = self.all[self.found[item]];
            let room = usize::from(row.width).saturating_sub(text::width(label) + 3);
            let name = text::fit(binding.name, room);
            let words = name.split_inclusive(' ').map(|word| {
                theme.span(word, if query.mentions(word) { Role::Accent } else { Role::Plain })
            });
            let mut line = Line::from(if item == self.cursor { "▶ " } else { "  " });
            line.extend(words.chain([" ".into(), theme.span(label, Role::Strong)]));
            if item == self.cursor {
                line = theme.span(line.to_string(), Role::Pointer).into();
            }
            line.render(row, buffer);
        }
    }

    fn search(&mut self) {
        let bindings: Vec<_> = self.all.iter().map(|command| command.binding).collect();
        self.found = Query::new(self.typed.value()).search(&bindings);
        if self.is_blank() {
            self.found.sort_by_key(|&index| self.all[index].leads_away);
        }
        self.cursor = 0;
    }

    fn choose(&mut self, item: usize) -> Choice {
        let Some(command) = self.found.get(item).map(|&index| &self.all[index]) else {
            return Choice::Open;
        };
        match command.binding.action_by_name() {
            Action::Shell(line) => {
                self.shell_line = Some(line);
                Choice::Open
            }
            action => Choice::Made(command.way_there.into_iter().chain([action]).collect()),
        }
    }

    /// The areas of the box, the search text and the list. The box is at the bottom of the window,
    /// so that the card stays in view.
    fn areas(&self, area: Rect) -> (Rect, Rect, PagedList) {
        let rows = (area.height / 2).saturating_sub(AROUND_LIST).clamp(FEWEST_ROWS, MOST_ROWS);
        let whole =
            area.centered_horizontally(Constraint::Max(WIDEST)).take_bottom(rows + AROUND_LIST);
        let mut inside = Framed::inside(whole);
        let typed = inside.take_top(1);
        inside.take_top(1);
        (whole, typed, PagedList { length: self.found.len(), cursor: self.cursor, area: inside })
    }
}
