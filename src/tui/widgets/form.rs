use ratatui::text::Line;
use tui_input::Input;

use super::field;
use crate::card::Role;
use crate::text;
use crate::tui::theme::Theme;

const LABEL_WIDTH: usize = 10;

pub struct FormRow<'a> {
    pub label: &'a str,
    pub value: FormValue<'a>,
}

pub enum FormValue<'a> {
    Text(&'a Input),
    Choice(&'static str),
}

/// A line for each row, with the pointer at the row `cursor`.
pub fn form_lines(
    rows: &[FormRow<'_>],
    cursor: usize,
    width: u16,
    theme: Theme,
) -> Vec<Line<'static>> {
    let label_width = rows.iter().map(|row| text::width(row.label)).fold(LABEL_WIDTH, usize::max);
    let line = |(index, row): (usize, &FormRow<'_>)| {
        let prompt = format!(
            "{}{} ",
            if index == cursor { '▶' } else { ' ' },
            text::fit(row.label, label_width)
        );
        let (value, role) = match row.value {
            FormValue::Text(input) if index == cursor => {
                return field(&prompt, input, width, theme);
            }
            FormValue::Text(input) => (text::clip(input.value(), width.into()), Role::Plain),
            FormValue::Choice(word) if index == cursor => (format!("← {word} →"), Role::Pointer),
            FormValue::Choice(word) => (word.to_owned(), Role::Plain),
        };
        Line::from(vec![
            theme.span(prompt, if index == cursor { Role::Strong } else { Role::Muted }),
            theme.span(value, role),
        ])
    };
    rows.iter().enumerate().map(line).collect()
}
