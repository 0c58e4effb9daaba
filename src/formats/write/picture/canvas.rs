//! Turning the drawing into pixels. Only the strips that have changed are drawn again.

use std::io;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

use super::palette::{Colour, Palette};
use super::strip::{MARGIN, RIGHT, Strip, WIDTH, is_built_in};
use crate::scene::{Scene, View};

/// The width of the front view of the pins, and the gap between that view and the lane.
const FRONT: u16 = 380;
const GAP: u16 = 12;

pub struct Canvas {
    /// Each pixel is an index into the palette.
    pixels: Vec<u8>,
    drawn: Vec<Strip>,
    palette: Palette,
    fonts: FontdbResolver,
}

impl Canvas {
    /// Makes a canvas with the size and fonts that these strips need. Any strips drawn on it must
    /// have the same heights, and use no other scripts.
    pub fn for_strips(strips: &[Strip]) -> Self {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        if !strips.iter().flat_map(|strip| strip.svg.chars()).all(is_built_in) {
            fonts.load_system_fonts();
            // The renderer draws colour emoji fonts as blanks, so they are removed. An emoji then
            // comes from a plain font, or shows as a box.
            let in_colour =
                fonts.faces().filter(|face| face.post_script_name.contains("ColorEmoji"));
            for id in in_colour.map(|face| face.id).collect::<Vec<_>>() {
                fonts.remove_face(id);
            }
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
        for (index, strip) in strips.iter().enumerate() {
            if self.drawn.get(index) != Some(strip) {
                let picture = self.render(strip)?;
                let mut row = &mut self.pixels[start..];
                for run in picture.data().as_chunks::<4>().0.chunk_by(|pixel, next| pixel == next) {
                    let [red, green, blue, _] = run[0];
                    let (run_pixels, rest) = row.split_at_mut(run.len());
                    run_pixels.fill(self.palette.index_of(Colour([red, green, blue])));
                    row = rest;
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
        if let Some((scene, ball)) = &strip.scene {
            paint_lane(scene, *ball, &mut picture);
        }
        resvg::render(&tree, Transform::identity(), &mut picture.as_mut());
        Ok(picture)
    }
}

fn paint_lane(scene: &Scene, ball: Colour, picture: &mut Pixmap) {
    let views = [
        (View::Overhead, MARGIN, RIGHT - MARGIN - FRONT - GAP),
        (View::Front, RIGHT - FRONT, FRONT),
    ];
    for (view, left, width) in views {
        let Some(painted) =
            view.paint(scene, &Palette::look(ball), (width.into(), picture.height()))
        else {
            continue;
        };
        let rows = picture.pixels_mut().chunks_mut(WIDTH.into());
        for (row, pixels) in rows.zip(painted.pixels().chunks(width.into())) {
            row[usize::from(left)..][..pixels.len()].copy_from_slice(pixels);
        }
    }
}
