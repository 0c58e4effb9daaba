//! Turning the drawing into pixels. Only the strips that have changed are drawn again.

use std::io;
use std::ops::Range;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

use super::palette::{Colour, Palette};
use super::strip::{Strip, WIDTH};

/// The built-in font has Latin, Greek and Cyrillic, which all come before this.
const FIRST_OF_OTHER_SCRIPTS: char = '\u{530}';
/// It has these too.
const PUNCTUATION: Range<char> = '\u{2000}'..'\u{2070}';

pub struct Canvas {
    /// An index into the palette for each.
    pixels: Vec<u8>,
    drawn: Vec<Strip>,
    palette: Palette,
    fonts: FontdbResolver,
}

impl Canvas {
    /// Later strips must have the same heights as these, and no other scripts.
    pub fn for_strips(strips: &[Strip]) -> Self {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        let is_built_in =
            |letter: char| letter < FIRST_OF_OTHER_SCRIPTS || PUNCTUATION.contains(&letter);
        if !strips.iter().flat_map(|strip| strip.svg.chars()).all(is_built_in) {
            fonts.load_system_fonts();
        }
        let height: usize = strips.iter().map(|strip| usize::from(strip.height)).sum();
        let pixels = vec![0; height * usize::from(WIDTH)];
        Self {
            pixels,
            drawn: Vec::new(),
            palette: Palette::new(),
            fonts: FontdbResolver::new(|| fonts),
        }
    }

    pub fn height(&self) -> u16 {
        (self.pixels.len() / usize::from(WIDTH)) as u16
    }

    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub fn palette(&self) -> Vec<u8> {
        self.palette.bytes()
    }

    pub fn draw(&mut self, strips: Vec<Strip>) -> io::Result<()> {
        let mut start = 0;
        for (place, strip) in strips.iter().enumerate() {
            if self.drawn.get(place) != Some(strip) {
                let picture = self.render(strip)?;
                for (index, pixel) in self.pixels[start..].iter_mut().zip(picture.pixels()) {
                    *index =
                        self.palette.index_of(Colour([pixel.red(), pixel.green(), pixel.blue()]));
                }
            }
            start += usize::from(strip.height) * usize::from(WIDTH);
        }
        self.drawn = strips;
        Ok(())
    }

    fn render(&self, strip: &Strip) -> io::Result<Pixmap> {
        let options = Options { font_family: "DejaVu Sans".to_owned(), ..Options::default() };
        let resolvers = Resolvers { font: &self.fonts, ..Resolvers::default() };
        let tree = Tree::from_str(&strip.svg, &options, &resolvers).map_err(io::Error::other)?;
        let mut picture =
            Pixmap::new(WIDTH.into(), strip.height.into()).ok_or(io::ErrorKind::InvalidInput)?;
        picture.fill(Color::WHITE);
        resvg::render(&tree, Transform::identity(), &mut picture.as_mut());
        Ok(picture)
    }
}
