//! Half-width kana's voicing marks take a column each, but ratatui gives them two, which pushes
//! the rest of the row along. So a screen is drawn with stand-ins, which are then put right.

use std::borrow::Cow;
use std::num::NonZero;

use ratatui::buffer::{Buffer, CellDiffOption};

/// Each mark, and a character of one column from a private-use plane.
const STAND_INS: [(&str, &str); 2] = [("\u{FF9E}", "\u{10FF9E}"), ("\u{FF9F}", "\u{10FF9F}")];

pub fn disguise(mut text: Cow<'_, str>) -> Cow<'_, str> {
    for (mark, stand_in) in STAND_INS {
        if !text.is_ascii() && text.contains(mark) {
            text = text.replace(mark, stand_in).into();
        }
    }
    text
}

pub fn reveal(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if let Some((mark, _)) = STAND_INS.iter().find(|(_, stand_in)| cell.symbol() == *stand_in) {
            cell.set_symbol(mark).set_diff_option(CellDiffOption::ForcedWidth(NonZero::<u16>::MIN));
        }
    }
}
