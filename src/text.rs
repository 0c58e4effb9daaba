//! Fitting text of any script into terminal columns.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub const SEPARATOR: &str = " · ";
/// What a table shows where it has no figure.
pub const NO_DATA: &str = "–";

/// Terminals disagree on how wide this selector makes an emoji, which would shift the row.
const EMOJI_STYLE: char = '\u{FE0F}';

pub fn displayable(text: &str) -> Cow<'_, str> {
    if text.contains(EMOJI_STYLE) { text.replace(EMOJI_STYLE, "").into() } else { text.into() }
}

/// The marks that stand beside their letter, but that Unicode counts as part of it: some vowel signs
/// of Bengali, Odia, Tamil, Kannada, Malayalam and Sinhala, and half-width kana's voicing marks.
const MARKS_WITH_A_COLUMN: &str = "\u{9BE}\u{9D7}\u{B3E}\u{B57}\u{BBE}\u{BD7}\u{CC0}\u{CC2}\u{CC7}\u{CC8}\
    \u{CCA}\u{CCB}\u{CD5}\u{CD6}\u{D3E}\u{D57}\u{DCF}\u{DDF}\u{FF9E}\u{FF9F}";

pub fn takes_own_column(character: char) -> bool {
    MARKS_WITH_A_COLUMN.contains(character)
}

fn width_of_grapheme(grapheme: &str) -> usize {
    let letters: usize = grapheme.split(takes_own_column).map(str::width).sum();
    letters + grapheme.matches(takes_own_column).count()
}

/// The text's width in terminal columns. It is measured a grapheme at a time, because that is how
/// the screen draws it.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        displayable(text).graphemes(true).map(width_of_grapheme).sum()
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
        used += width_of_grapheme(grapheme);
        used < columns
    });
    kept.chain((columns > 0).then_some("…")).collect()
}

/// Cuts or pads the text to exactly `columns` columns.
pub fn fit(text: &str, columns: usize) -> String {
    let mut text = clip(text, columns);
    text.extend(std::iter::repeat_n(' ', columns.saturating_sub(width(&text))));
    text
}

/// A number with its noun: "1 pin" or "3 pins".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// A length of time: "24 min" or "1 h 05".
pub fn minutes(minutes: u32) -> String {
    match minutes / 60 {
        0 => format!("{minutes} min"),
        hours => format!("{hours} h {:02}", minutes % 60),
    }
}

/// Joins items as a sentence would: "Ana", "Ana and Ben" or "Ana, Ben and Cy".
pub fn list(items: &[&str]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        only => only.concat(),
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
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
        assert_eq!(["ராமா", "রাহুল"].map(width), [4, 4]);
    }
}
