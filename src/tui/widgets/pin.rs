//! A bowling pin in pixels, in four sizes.

use super::pixels::Pixels;
use crate::tui::theme::Paint;

/// `#` is white, `:` is shade and `=` is the stripe.
#[rustfmt::skip]
const SPRITES: [&[&str]; 3] = [
    &[
        " # ",
        " = ",
        " # ",
        "##:",
        "##:",
        "##:",
        " # ",
    ],
    &[
        "  #  ",
        " ##: ",
        " ##: ",
        "  =  ",
        "  #  ",
        " ##: ",
        "####:",
        "####:",
        "####:",
        " ##: ",
        " ##: ",
    ],
    &[
        "  ##:  ",
        " ####: ",
        " ####: ",
        "  ##:  ",
        "  ===  ",
        "  ##:  ",
        "  ===  ",
        " ####: ",
        " ####: ",
        "######:",
        "######:",
        "######:",
        "######:",
        "######:",
        " ####: ",
        " ####: ",
        "  ##:  ",
    ],
];

#[derive(Clone, Copy)]
pub struct Pin(&'static [&'static str]);

impl Pin {
    /// For a lane that shares its rows with other panels.
    pub const TINY: Self = Self(&["# ", "= ", "#:", "#:"]);

    /// The largest that is no taller than `height` pixels, or else the smallest.
    pub fn at_most(height: f32) -> Self {
        SPRITES
            .map(Self)
            .into_iter()
            .rfind(|pin| pin.height() <= height)
            .unwrap_or(Self(SPRITES[0]))
    }

    pub fn height(self) -> f32 {
        self.0.len() as f32
    }

    pub fn width(self) -> f32 {
        self.0[0].len() as f32
    }

    /// Draws it with its foot at a point, turned about its middle by `tilt` radians.
    pub fn draw(self, picture: &mut Pixels, (x, y): (f32, f32), tilt: f32) {
        let (sin, cos) = tilt.sin_cos();
        let (half_width, half_height) = ((self.width() - 1.0) / 2.0, (self.height() - 1.0) / 2.0);
        picture.shape((x, y - half_height), half_height + 1.0, |dx, dy| {
            let index = |offset: f32| usize::try_from(offset.round() as isize).ok();
            let row = self.0.get(index(half_height + dy * cos - dx * sin)?)?;
            match row.as_bytes().get(index(half_width + dx * cos + dy * sin)?)? {
                b'#' => Some(Paint::Pin),
                b':' => Some(Paint::PinShade),
                b'=' => Some(Paint::Stripe),
                _ => None,
            }
        });
    }
}
