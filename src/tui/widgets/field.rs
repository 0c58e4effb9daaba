use ratatui::text::Line;
use tui_input::Input;
use unicode_segmentation::UnicodeSegmentation;

use crate::card::Role;
use crate::series::printable;
use crate::text;
use crate::tui::theme::Theme;

/// Text being typed after a prompt, scrolled to keep the cursor within `width`.
pub fn field(prompt: &str, input: &Input, width: u16, theme: Theme) -> Line<'static> {
    let value = input.value();
    let (mut before, after) =
        value.split_at(value.char_indices().nth(input.cursor()).map_or(value.len(), |(at, _)| at));
    let room = usize::from(width).saturating_sub(text::width(prompt) + 2);
    while text::width(before) > room {
        before = &before[before.graphemes(true).next().map_or(before.len(), str::len)..];
    }
    let mut after = after.graphemes(true);
    let cursor = after.next().unwrap_or("_");
    let parts = [
        (prompt, Role::Strong),
        (before, Role::Plain),
        (cursor, Role::Pointer),
        (after.as_str(), Role::Plain),
    ];
    let shown = |part: &str| printable(&text::displayable(part));
    parts.into_iter().map(|(part, role)| theme.span(shown(part), role)).collect()
}
