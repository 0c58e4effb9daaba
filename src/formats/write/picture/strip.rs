//! A strip of SVG across a picture, and the kinds of type that are written on it.

use maud::{Markup, html};

use super::palette::{Colour, FAINT, INK};
use crate::card::text;
use crate::series::printable;

pub const WIDTH: u16 = 1080;
pub const MARGIN: u16 = 36;
pub const RIGHT: u16 = WIDTH - MARGIN;
/// The usual width of a bold letter, for its size.
pub const LETTER_WIDTH: f64 = 0.66;

#[derive(PartialEq, Eq)]
pub struct Strip {
    pub height: u16,
    pub svg: String,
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
        Self { height, svg: svg.into_string() }
    }
}

impl Type {
    pub fn write(self, words: impl ToString, x: u16, y: u16) -> Markup {
        let words = printable(&words.to_string()).replace(['\u{fffe}', '\u{ffff}'], "");
        let weight = if self.is_bold { "bold" } else { "normal" };
        html! {
            text x=(x) y=(y) font-size=(self.size) font-weight=(weight) fill=(self.colour) text-anchor=(self.anchor) { (words) }
        }
    }

    /// A long line is made smaller, and then cut short. The inner picture clips very wide letters.
    pub fn fit(self, words: &str, x: u16, y: u16, room: u16) -> Markup {
        let letters = f64::from(room) / LETTER_WIDTH;
        let size = ((letters / text::width(words).max(1) as f64) as u16)
            .clamp(self.size * 2 / 3, self.size);
        let words = text::clip(words, (letters / f64::from(size)) as usize);
        html! { svg x=(x) width=(room) height="100%" { (Self { size, ..self }.write(words, 0, y)) } }
    }
}
