//! Keeps columns aligned when a name is in a script other than Latin.
//!
//! Some combining marks take one column in a terminal, but ratatui gives them none or two. So a
//! screen is drawn with one-column stand-ins, which are then swapped for the real marks. Terminals
//! also disagree about widths, so the cursor is moved to the right column after each letter whose
//! width is in doubt.

use std::borrow::Cow;
use std::num::NonZero;

use ratatui::buffer::{Buffer, CellDiffOption, CellWidth};

use crate::text::takes_own_column;

/// Adding this to a mark's code point gives its stand-in, which is in a private-use plane.
const TO_STAND_IN: u32 = 0x10_0000;

pub fn disguise(text: Cow<'_, str>) -> Cow<'_, str> {
    let stand_in = |mark: char| {
        char::from_u32(u32::from(mark) + TO_STAND_IN).filter(|_| takes_own_column(mark))
    };
    if text.is_ascii() || !text.contains(takes_own_column) {
        return text;
    }
    text.chars().map(|letter| stand_in(letter).unwrap_or(letter)).collect()
}

pub fn reveal(buffer: &mut Buffer) {
    let mark_for = |stand_in: char| {
        let mark = char::from_u32(u32::from(stand_in).checked_sub(TO_STAND_IN)?);
        mark.filter(|&mark| takes_own_column(mark))
    };
    for cell in &mut buffer.content {
        if cell.symbol().starts_with(|first| mark_for(first).is_some()) {
            let symbol = cell.symbol().chars().map(|letter| mark_for(letter).unwrap_or(letter));
            cell.set_symbol(&symbol.collect::<String>())
                .set_diff_option(CellDiffOption::ForcedWidth(NonZero::<u16>::MIN));
        }
    }
}

/// Follows each letter whose width is in doubt with the code that moves to the next cell's column.
pub fn pin_columns(buffer: &mut Buffer) {
    let is_in_doubt = |letter| matches!(letter, '\u{300}'..'\u{1E00}' | '\u{2C00}'..);
    let columns = (0..buffer.area.width).cycle();
    for (cell, column) in buffer.content.iter_mut().zip(columns) {
        if cell.symbol().contains(is_in_doubt)
            && let Some(width) = NonZero::new(cell.cell_width())
        {
            // Erase the cell first. A terminal that gives the mark no width would keep the old
            // text.
            let erase = if cell.symbol().starts_with(takes_own_column) { "\x1b[X" } else { "" };
            let pinned = format!("{erase}{}\x1b[{}G", cell.symbol(), column + width.get() + 1);
            cell.set_symbol(&pinned).set_diff_option(CellDiffOption::ForcedWidth(width));
        }
    }
}
