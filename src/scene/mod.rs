//! One ball on a lane, as a picture. Read `shot.rs` first: a [`Shot`] is the ball that was bowled.
//!
//! [`Shot::at`] is a pure function from a time to a [`Scene`], and a [`View`] paints the scene in
//! pixels. The terminal shows the pixels as half blocks, and a GIF shows them as they are.
//!
//! Across the lane, the unit is a column of pins: 0 is the 7 pin's, and 6 is the 10 pin's. Down the
//! lane, the unit is a row of pins, and the head pin is at 0.

mod brush;
mod front;
mod line;
mod look;
mod overhead;
mod pins;
mod shot;
#[cfg(test)]
mod tests;

use resvg::tiny_skia::Pixmap;

use brush::Brush;
pub use look::{Look, Rgb};
pub use shot::{Scene, Shot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The whole lane from above, with the bowler off to the left.
    Overhead,
    /// The pins as the bowler sees them.
    Front,
}

impl View {
    /// Paints the scene, or returns `None` if the width or the height is zero.
    pub fn paint(self, scene: &Scene, look: &Look, (width, height): (u32, u32)) -> Option<Pixmap> {
        let mut brush = Brush::new(Pixmap::new(width, height)?, look);
        match self {
            Self::Overhead => overhead::paint(scene, &mut brush),
            Self::Front => front::paint(scene, &mut brush),
        }
        Some(brush.pixmap)
    }
}
