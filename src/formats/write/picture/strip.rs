//! A strip of SVG across a picture, and the kinds of type that are written on it.

use maud::{Markup, html};
use unicode_segmentation::UnicodeSegmentation;

use super::palette::{Colour, FAINT, INK};
use crate::scene::Scene;
use crate::series::printable;
use crate::text;

pub const WIDTH: u16 = 1080;
pub const MARGIN: u16 = 36;
pub const RIGHT: u16 = WIDTH - MARGIN;
/// The usual width of a bold letter, as a fraction of the font size.
pub const LETTER_WIDTH: f64 = 0.66;

#[derive(Clone, PartialEq)]
pub struct Strip {
    pub height: u16,
    pub svg: String,
    /// A lane to paint behind the SVG, and the colour of its ball.
    pub scene: Option<(Scene, Colour)>,
}

#[derive(Clone, Copy)]
pub struct Type {
    pub size: u16,
    pub colour: Colour,
    pub is_bold: bool,
    pub anchor: &'static str,
}

pub const TITLE: Type = Type { size: 56, colour: INK, is_bold: true, anchor: "start" };
pub const NAME: Type = Type { size: 38, ..TITLE };
pub const PLAIN: Type = Type { is_bold: false, ..NAME };
pub const NOTE: Type = Type { size: 28, colour: FAINT, ..PLAIN };
pub const TOTAL: Type = Type { size: 50, anchor: "end", ..TITLE };
pub const FIGURE: Type = Type { size: 34, anchor: "middle", ..PLAIN };

impl Strip {
    pub fn new(height: u16, body: &Markup) -> Self {
        let svg = html! { svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) { (body) } };
        Self { height, svg: svg.into_string(), scene: None }
    }
}

impl Type {
    pub fn write(self, words: impl ToString, x: u16, y: u16) -> Markup {
        let words = printable(&words.to_string()).replace(['\u{fffe}', '\u{ffff}'], "");
        let weight = if self.is_bold { "bold" } else { "normal" };
        html! {
            text x=(x) y=(y) font-size=(self.size) font-weight=(weight) fill=(self.colour) text-anchor=(self.anchor) {
                // The renderer uses one font for each chunk of text. Giving a `tspan` a `y` starts
                // a new chunk, so each script gets a font that has its letters.
                @if self.anchor == "start" { @for run in runs_of_one_script(&words) { tspan y=(y) { (run) } } }
                @else { (words) }
            }
        }
    }

    /// Writes text within `room` pixels. Long text is made smaller, and then cut short with an
    /// ellipsis.
    pub fn fit(self, words: &str, x: u16, y: u16, room: u16) -> Markup {
        let size = ((f64::from(room) / width_in_ems(words).max(1.0)) as u16)
            .clamp(self.size * 2 / 3, self.size);
        let fits = |clipped: &String| width_in_ems(clipped) * f64::from(size) <= f64::from(room);
        let longest =
            (1..=text::width(words)).rev().map(|columns| text::clip(words, columns)).find(fits);
        html! { svg x=(x) width=(room) height="100%" { (Self { size, ..self }.write(longest.unwrap_or_default(), 0, y)) } }
    }
}

/// A generous estimate of bold text's width, in multiples of the font size.
fn width_in_ems(words: &str) -> f64 {
    let width = |letter: &str| match letter.chars().next().unwrap_or(' ') {
        'W' | 'M' | 'w' | 'm' | '@' | '%' | '…' | 'Æ' | 'Œ' | 'Ш' | 'Щ' | 'Ж' | 'Ю' | 'ш' | 'щ'
        | 'ж' | 'ю' => 1.12,
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' | ':' => 0.4,
        first if first.is_uppercase() => 0.84,
        first if is_built_in(first) => 0.7,
        _ => 1.1,
    };
    words.graphemes(true).map(width).sum()
}

/// Whether the font that is built into the program has this letter: Latin, Greek, Cyrillic or
/// punctuation.
pub fn is_built_in(letter: char) -> bool {
    letter < '\u{530}' || ('\u{2000}'..'\u{2070}').contains(&letter)
}

/// Splits text wherever its script changes. Unicode gives most scripts a block of 128 or 256
/// letters, so a change of block is taken as a change of script. A space goes with the run before
/// it, which keeps Arabic or Hebrew words in order.
fn runs_of_one_script(words: &str) -> Vec<String> {
    let block = |letter: char| match u32::from(letter) {
        _ if is_built_in(letter) => 0,
        code @ 0x900..0xF00 => code >> 7,
        code => (code >> 8) << 1,
    };
    let mut runs: Vec<(u32, String)> = Vec::new();
    for letter in words.graphemes(true) {
        let letter_script = letter.chars().next().map_or(0, block);
        match runs.last_mut() {
            Some((script, run)) if *script == letter_script || letter == " " => {
                run.push_str(letter);
            }
            _ => runs.push((letter_script, letter.to_owned())),
        }
    }
    runs.into_iter().map(|(_, run)| run).collect()
}
