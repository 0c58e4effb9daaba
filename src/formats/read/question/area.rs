//! A rectangle of cells, as a spreadsheet names it.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::series::fold;

/// A range of cells, written as `G8`, `A5:E9` or `5:9`, perhaps after a sheet's name and `!`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// Without a name, the area is on every sheet.
    pub sheet: Option<String>,
    pub lines: RangeInclusive<u64>,
    /// The columns, counted from 0. `None` means whole rows.
    pub columns: Option<RangeInclusive<usize>>,
}

impl Area {
    pub fn is_on(&self, sheet: Option<&str>) -> bool {
        self.sheet.as_deref().is_none_or(|name| Some(fold(name)) == sheet.map(fold))
    }

    pub fn has(&self, line: u64, column: usize) -> bool {
        self.lines.contains(&line)
            && self.columns.as_ref().is_none_or(|columns| columns.contains(&column))
    }
}

impl FromStr for Area {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (sheet, cells) = text.rsplit_once('!').unwrap_or(("", text));
        let (first, last) = cells.split_once(':').unwrap_or((cells, cells));
        let corner = |cell: &str| {
            let (letters, digits) = cell.split_at(cell.find(|mark: char| mark.is_ascii_digit())?);
            let column = if letters.is_empty() { None } else { Some(column_number(letters)?) };
            Some((digits.parse::<u64>().ok().filter(|&line| line > 0)?, column))
        };
        let ((top, left), (bottom, right)) = corner(first)
            .zip(corner(last))
            .ok_or("write cells like G8 or A5:E9, or rows like 5:9")?;
        Ok(Self {
            sheet: (!sheet.is_empty()).then(|| sheet.to_owned()),
            lines: top..=bottom,
            columns: left.zip(right).map(|(left, right)| left..=right),
        })
    }
}

impl Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sheet) = &self.sheet {
            write!(f, "{sheet}!")?;
        }
        let [left, right] = self.columns.as_ref().map_or_else(Default::default, |columns| {
            [*columns.start(), *columns.end()].map(column_name)
        });
        let (first, last) =
            (format!("{left}{}", self.lines.start()), format!("{right}{}", self.lines.end()));
        if first == last { write!(f, "{first}") } else { write!(f, "{first}:{last}") }
    }
}

/// A column's letters in a spreadsheet: "A" for 0, and "AA" for 26.
pub fn column_name(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        higher => format!("{}{last}", column_name(higher - 1)),
    }
}

/// The reverse of [`column_name`], for up to two letters.
pub fn column_number(letters: &str) -> Option<usize> {
    (0..26 * 27).find(|&column| column_name(column).eq_ignore_ascii_case(letters))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_area_reads_back_as_it_is_written() {
        for text in ["G8", "A5:AB9", "5:9", "7", "Week 1!B2:C3", "Go!!A1"] {
            assert_eq!(text.parse::<Area>().unwrap().to_string(), text);
        }
        for text in ["", "Week 1", "A0", "Prizes", "A:B"] {
            assert!(text.parse::<Area>().is_err(), "{text}");
        }
    }
}
