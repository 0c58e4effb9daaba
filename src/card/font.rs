//! Large type, drawn with block characters from the pixels in `assets/font.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const PIXELS_HIGH: usize = 5;
/// Each quarter of a cell is a bit: 1 and 2 across the top, 4 and 8 across the bottom.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// A glyph's pixels, from left to right.
type Glyph = Vec<[bool; PIXELS_HIGH]>;

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/font.txt").lines();
    let lines: Vec<Vec<&str>> = lines
        .filter(|line| !line.is_empty() && !line.starts_with(';'))
        .map(|line| line.split_whitespace().collect())
        .collect();
    let mut glyphs = HashMap::from([(' ', vec![[false; PIXELS_HIGH]; 2])]);
    for band in lines.chunks_exact(1 + PIXELS_HIGH) {
        for (place, name) in band[0].iter().enumerate() {
            let column =
                |x: usize| std::array::from_fn(|y| band[1 + y][place].as_bytes()[x] == b'#');
            let glyph = (0..band[1][place].len()).map(column).collect();
            glyphs.extend(name.chars().next().map(|character| (character, glyph)));
        }
    }
    glyphs
});

/// How large a pixel is, in half columns and half rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    across: usize,
    down: usize,
}

impl Size {
    pub const NARROW: Self = Self { across: 1, down: 1 };
    pub const SQUARE: Self = Self { across: 2, down: 1 };
    pub const TALL: Self = Self { across: 3, down: 2 };
    /// Largest first.
    pub const ALL: [Self; 7] = [
        Self { across: 12, down: 6 },
        Self { across: 8, down: 4 },
        Self { across: 6, down: 3 },
        Self { across: 4, down: 2 },
        Self::TALL,
        Self::SQUARE,
        Self::NARROW,
    ];

    pub fn rows(self) -> usize {
        (PIXELS_HIGH * self.down).div_ceil(2)
    }

    /// This size and the smaller ones, largest first.
    pub fn and_smaller(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().skip_while(move |&size| size != self)
    }
}

/// A line of text that the font can show: in capitals, and without accents.
pub struct Lettering(Glyph);

impl Lettering {
    /// `None` if the font lacks one of the characters.
    pub fn of(text: &str) -> Option<Self> {
        let letters =
            text.nfd().filter(|&mark| !is_combining_mark(mark)).flat_map(char::to_uppercase);
        let mut pixels = Glyph::new();
        for letter in letters {
            pixels.extend(GLYPHS.get(&letter)?);
            pixels.push([false; PIXELS_HIGH]);
        }
        pixels.pop();
        Some(Self(pixels))
    }

    pub fn width(&self, size: Size) -> usize {
        (self.0.len() * size.across).div_ceil(2)
    }

    /// From the top. A spare half row goes below the letters.
    pub fn lines(&self, size: Size) -> Vec<String> {
        let is_lit = |x: usize, y: usize| {
            self.0.get(x / size.across).and_then(|column| column.get(y / size.down)) == Some(&true)
        };
        let cell = |column: usize, row: usize| {
            let lit =
                (0..4).filter(|quarter| is_lit(column * 2 + quarter % 2, row * 2 + quarter / 2));
            QUARTERS[lit.map(|quarter| 1 << quarter).sum::<usize>()]
        };
        (0..size.rows())
            .map(|row| (0..self.width(size)).map(|column| cell(column, row)).collect())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_digit_is_a_pixel_away_from_another_and_zero_is_far_from_eight() {
        let distance = |a: char, b: char| {
            let pairs = GLYPHS[&a].as_flattened().iter().zip(GLYPHS[&b].as_flattened());
            pairs.filter(|(left, right)| left != right).count()
        };
        for (a, b) in ('0'..='9').flat_map(|a| ('0'..a).map(move |b| (a, b))) {
            assert!(distance(a, b) >= 2, "{a} and {b}");
        }
        assert_eq!(distance('0', '8'), 5);
    }

    #[test]
    fn text_is_drawn_in_capitals_without_accents_or_not_at_all() {
        let lines = |text| Lettering::of(text).map(|lettering| lettering.lines(Size::SQUARE));
        assert_eq!(lines("10").unwrap(), ["▄█  ▄▀▄", " █  █ █", "▀▀▀  ▀ "]);
        assert_eq!(lines("Zoë"), lines("ZOE"));
        assert_eq!(lines("李明"), None);
    }
}
