//! The page's colours, and their shades for smooth edges. A fixed palette keeps a picture small,
//! and a moving one steady.

use std::collections::HashMap;
use std::fmt;

use crate::scene::Look;
use crate::series::{BowlerId, MOST_BOWLERS};

const SHADES: u16 = 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

pub const PAPER: Colour = Colour::of(0xffffff);
pub const INK: Colour = Colour::of(0x1c2128);
pub const FAINT: Colour = Colour::of(0x656d76);
pub const LINE: Colour = Colour::of(0xc9ced6);
pub const BAND: Colour = Colour::of(0xf1f3f6);
pub const FOUL: Colour = Colour::of(0xd70000);
/// The bowlers' colours. `assets/page.css` has the same twelve.
const BOWLERS: [u32; MOST_BOWLERS] = [
    0x0087ff, 0xd75f00, 0x00af5f, 0xd75fd7, 0xaf8700, 0x00afaf, 0xd75f87, 0x875fff, 0x5f8700,
    0x5f87af, 0xaf5f00, 0x875f87,
];

pub struct Palette {
    colours: Vec<Colour>,
    nearest: HashMap<Colour, u8>,
}

impl Colour {
    const fn of(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    pub fn of_bowler(id: BowlerId) -> Self {
        Self::of(BOWLERS[id.colour()])
    }

    /// Blends this colour with the white paper. `strength` runs from 1, the faintest, to `SHADES`.
    fn shade(self, strength: u16) -> Self {
        Self(self.0.map(|part| u8::MAX - (u16::from(u8::MAX - part) * strength / SHADES) as u8))
    }

    fn distance(self, other: Self) -> u32 {
        self.0
            .into_iter()
            .zip(other.0)
            .map(|(part, other)| u32::from(part.abs_diff(other)).pow(2))
            .sum()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Palette {
    /// No colour has this index, so a GIF can use it for a pixel that has not changed.
    pub const UNCHANGED: u8 = u8::MAX;

    pub fn new() -> Self {
        let inks = [INK, FAINT, LINE, FOUL].into_iter().chain(BOWLERS.map(Colour::of));
        let shades = inks.flat_map(|ink| (1..=SHADES).map(move |strength| ink.shade(strength)));
        let lane = Self::look(INK).colours().into_iter().map(Colour);
        Self {
            colours: [PAPER, BAND].into_iter().chain(shades).chain(lane).collect(),
            nearest: HashMap::new(),
        }
    }

    /// The lane's colours, which are all in the palette.
    pub fn look(ball: Colour) -> Look {
        Look::true_colour(ball.0).unblended()
    }

    pub fn index_of(&mut self, colour: Colour) -> u8 {
        if colour == PAPER {
            return 0;
        }
        *self.nearest.entry(colour).or_insert_with(|| {
            let indexed = (0..).zip(&self.colours);
            indexed.min_by_key(|(_, known)| known.distance(colour)).map_or(0, |(index, _)| index)
        })
    }

    /// The palette as red, green and blue bytes for each of its 256 indexes.
    pub fn bytes(&self) -> Vec<u8> {
        let colours = self.colours.iter().chain(std::iter::repeat(&PAPER));
        colours.take(256).flat_map(|colour| colour.0).collect()
    }
}
