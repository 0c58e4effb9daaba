//! One cell of the card, written on a character at a time.

use super::font::{Lettering, Size};
use super::{Role, Segment};

/// It holds only characters that are one column wide.
pub(super) struct Canvas(Vec<Vec<(char, Role)>>);

impl Canvas {
    pub fn new(width: usize, height: usize, role: Role) -> Self {
        Self(vec![vec![(' ', role); width]; height])
    }

    /// Whatever falls outside is dropped.
    pub fn write(&mut self, x: usize, y: usize, text: &str, role: Role) {
        let cells = self.0.get_mut(y).into_iter().flatten().skip(x);
        cells.zip(text.chars()).for_each(|(cell, character)| *cell = (character, role));
    }

    /// Writes text so that it ends before column `end`, in large type if `size` is given.
    pub fn write_up_to(
        &mut self,
        end: usize,
        y: usize,
        text: &str,
        size: Option<Size>,
        role: Role,
    ) {
        let large = size.and_then(|size| Some(Lettering::of(text)?.lines(size)));
        for (y, line) in (y..).zip(large.unwrap_or_else(|| vec![text.to_owned()])) {
            self.write(end.saturating_sub(line.chars().count()), y, &line, role);
        }
    }

    pub fn restyle(&mut self, role: Role) {
        self.0.iter_mut().flatten().for_each(|cell| cell.1 = role);
    }

    pub fn into_rows(self) -> Vec<Vec<Segment>> {
        let segment = |run: &[(char, Role)]| {
            Segment::new(run.iter().map(|&(character, _)| character).collect::<String>(), run[0].1)
        };
        self.0
            .iter()
            .map(|row| row.chunk_by(|left, right| left.1 == right.1).map(segment).collect())
            .collect()
    }
}
