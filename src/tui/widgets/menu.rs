use ratatui::prelude::*;

use super::cells;
use crate::card::Role;
use crate::text;
use crate::tui::keys::{Action, Context};
use crate::tui::theme::Theme;

/// A context's keys with their descriptions, a line at a time.
pub struct Menu(Vec<Row>);

struct Row {
    /// The keys. This is blank on the later lines of a wrapped description.
    label: String,
    help: String,
    action: Action,
}

impl Menu {
    /// Lists the keys whose actions pass `is_wanted`, with descriptions wrapped to `width`.
    pub fn new(context: Context, width: u16, is_wanted: impl Fn(Action) -> bool) -> Self {
        let described = || {
            context
                .bindings()
                .filter(|binding| !binding.name.is_empty() && is_wanted(binding.action()))
        };
        let column = described().map(|binding| text::width(binding.label)).max().unwrap_or(0);
        let mut rows = Vec::new();
        for binding in described() {
            for (index, help) in
                text::wrap(binding.name, usize::from(width).saturating_sub(column + 2))
                    .iter()
                    .enumerate()
            {
                let label = text::fit(if index == 0 { binding.label } else { "" }, column + 2);
                rows.push(Row { label, help: help.to_string(), action: binding.action() });
            }
        }
        Self(rows)
    }

    /// Whether an action belongs in a menu, as opposed to the footer's arrows and ways out.
    pub fn is_choice(action: Action) -> bool {
        !matches!(action, Action::Up | Action::Undo | Action::Redo | Action::Quit)
    }

    pub fn height(&self) -> u16 {
        cells(self.0.len())
    }

    pub fn action_at(&self, area: Rect, position: Position) -> Option<Action> {
        let (row, _) = self.0.iter().zip(area.rows()).find(|(_, line)| line.contains(position))?;
        Some(row.action)
    }

    pub fn lines(self, theme: Theme) -> Vec<Line<'static>> {
        let line =
            |row: Row| Line::from(vec![theme.span(row.label, Role::Strong), row.help.into()]);
        self.0.into_iter().map(line).collect()
    }
}
