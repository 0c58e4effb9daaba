//! Block letters, drawn from the pixels in `assets/font.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const PIXELS_HIGH: usize = 5;
/// A terminal cell shows two pixels, one above the other.
const ROWS: usize = PIXELS_HIGH.div_ceil(2);

/// A glyph's columns of pixels, from left to right.
type Glyph = Vec<[bool; PIXELS_HIGH]>;

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/font.txt").lines();
    let lines: Vec<Vec<&str>> = lines
        .filter(|line| !line.is_empty() && !line.starts_with(';'))
        .map(|line| line.split_whitespace().collect())
        .collect();
    let mut glyphs = HashMap::from([(' ', vec![[false; PIXELS_HIGH]; 2])]);
    for band in lines.chunks_exact(1 + PIXELS_HIGH) {
        for (index, name) in band[0].iter().enumerate() {
            let column =
                |x: usize| std::array::from_fn(|y| band[1 + y][index].as_bytes()[x] == b'#');
            let glyph = (0..band[1][index].len()).map(column).collect();
            glyphs.extend(name.chars().next().map(|character| (character, glyph)));
        }
    }
    glyphs
});

/// Draws the text in capitals and without accents, top line first. Returns `None` if the font lacks
/// one of its characters.
pub fn lines(text: &str) -> Option<[String; ROWS]> {
    let letters = text.nfd().filter(|&mark| !is_combining_mark(mark)).flat_map(char::to_uppercase);
    let mut columns = Glyph::new();
    for letter in letters {
        columns.extend(GLYPHS.get(&letter)?);
        columns.push([false; PIXELS_HIGH]);
    }
    columns.pop();
    Some(std::array::from_fn(|row| columns.iter().map(|column| cell(column, row)).collect()))
}

fn cell(column: &[bool; PIXELS_HIGH], row: usize) -> char {
    match column[2 * row..] {
        [true, true, ..] => '█',
        [true, ..] => '▀',
        [false, true, ..] => '▄',
        _ => ' ',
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
        assert_eq!(lines("10").unwrap(), ["▄█  ▄▀▄", " █  █ █", "▀▀▀  ▀ "]);
        assert_eq!(lines("Zoë"), lines("ZOE"));
        assert_eq!(lines("李明"), None);
    }
}
