//! A table of words and figures, for a screen, a text report and a page alike.

use crate::text;

const WIDEST_NAME: usize = 60;

/// Tables under one heading, with any notes below them.
#[derive(Clone)]
pub struct Tables {
    pub heading: String,
    pub tables: Vec<Table>,
    pub notes: Vec<String>,
}

#[derive(Clone)]
pub struct Table {
    pub title: String,
    pub columns: Vec<(String, Align)>,
    /// An empty row is a gap between groups, and a row of one cell is a heading for those below.
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

impl Table {
    /// Columns whose headings are listed in `words` are aligned left. The rest hold numbers, and
    /// are aligned right.
    pub fn new(
        title: impl Into<String>,
        headings: &[&str],
        words: &[&str],
        rows: Vec<Vec<String>>,
    ) -> Self {
        let column = |&heading: &&str| {
            (heading.to_owned(), if words.contains(&heading) { Align::Left } else { Align::Right })
        };
        Self { title: title.into(), columns: headings.iter().map(column).collect(), rows }
    }

    pub fn without(mut self, heading: &str) -> Self {
        if let Some(column) = self.columns.iter().position(|(name, _)| name == heading) {
            self.columns.remove(column);
            for row in self.rows.iter_mut().filter(|row| row.len() > 1) {
                drop(row.remove(column));
            }
        }
        self
    }

    /// The table as text, with the headings first. Names are cut short to fit `width`, but never
    /// below eight columns, so a line may still be wider.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let headings: Vec<String> =
            self.columns.iter().map(|(heading, _)| heading.clone()).collect();
        let all = || [&headings].into_iter().chain(&self.rows);
        let widest = |column: usize| {
            all()
                .filter(|row| row.len() > 1)
                .map(|row| &row[column])
                .map(|cell| text::width(cell))
                .max()
                .unwrap_or(0)
        };
        let widths = |longest_name: usize| -> Vec<usize> {
            let width = |(column, (_, align)): (usize, &(String, Align))| match align {
                Align::Left => widest(column).min(longest_name),
                Align::Right => widest(column),
            };
            self.columns.iter().enumerate().map(width).collect()
        };
        let fits =
            |widths: &Vec<usize>| widths.iter().map(|width| width + 2).sum::<usize>() <= width + 2;
        let widths =
            (8..=WIDEST_NAME).rev().step_by(2).map(widths).find(fits).unwrap_or_else(|| widths(8));
        let line = |row: &Vec<String>| {
            if let [heading] = &row[..] {
                return text::clip(heading, width);
            }
            let cell =
                |((cell, &width), (_, align)): ((&String, &usize), &(String, Align))| match align {
                    Align::Left => text::fit(cell, width),
                    Align::Right => format!("{cell:>width$}"),
                };
            row.iter()
                .zip(&widths)
                .zip(&self.columns)
                .map(cell)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
                .to_owned()
        };
        all().map(line).collect()
    }
}
