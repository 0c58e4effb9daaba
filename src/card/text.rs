//! Fitting text of any script into terminal columns.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Terminals disagree on how wide this selector makes an emoji, which would shift the row.
const EMOJI_STYLE: char = '\u{FE0F}';

pub fn displayable(text: &str) -> Cow<'_, str> {
    if text.contains(EMOJI_STYLE) { text.replace(EMOJI_STYLE, "").into() } else { text.into() }
}

/// Measured a grapheme at a time, as the screen is drawn.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        displayable(text).graphemes(true).map(str::width).sum()
    }
}

/// Breaks lines at spaces only, so that `0-2` stays whole.
pub fn wrap(text: &str, columns: usize) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(columns.max(1));
    textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// The text, cut short with an ellipsis if it is wider than `columns`.
pub fn clip(text: &str, columns: usize) -> String {
    let text = displayable(text);
    if width(&text) <= columns {
        return text.into_owned();
    }
    let mut used = 0;
    let kept = text.graphemes(true).take_while(|grapheme| {
        used += grapheme.width();
        used < columns
    });
    kept.chain((columns > 0).then_some("…")).collect()
}

/// The text in exactly `columns` columns.
pub fn fit(text: &str, columns: usize) -> String {
    let mut text = clip(text, columns);
    text.extend(std::iter::repeat_n(' ', columns.saturating_sub(width(&text))));
    text
}

/// "1 pin" or "3 pins".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// "24 min" or "1 h 05".
pub fn minutes(minutes: u32) -> String {
    match minutes / 60 {
        0 => format!("{minutes} min"),
        hours => format!("{hours} h {:02}", minutes % 60),
    }
}

/// "Ana", "Ana and Ben" or "Ana, Ben and Cy".
pub fn list(items: &[&str]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        only => only.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_fits_any_width_exactly() {
        for name in ["李明李明", "Zoe\u{308}", "👨‍👩‍👧 family", "❤\u{fe0f} Ana", "لا"]
        {
            for columns in 0..12 {
                assert_eq!(width(&fit(name, columns)), columns, "{name} in {columns}");
            }
        }
        assert_eq!(fit("李明李明", 6), "李明… ");
        assert_eq!(fit("ﾀﾞｲｽｹ", 6), "ﾀﾞｲｽｹ ");
    }
}
