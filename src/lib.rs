//! Ten-pin bowling: a [`Game`] that scores ball by ball, and the [`notation`] people write it in.
//!
//! ```
//! use bowling::{Game, Roll};
//!
//! let mut game = Game::new();
//! for pins in [10, 7, 3, 9] {
//!     game.roll(Roll::new(pins)?)?;
//! }
//! assert_eq!(game.score(), 48);
//! assert!(game.roll(Roll::new(2)?).is_err(), "only one pin is standing");
//! assert_eq!(game, "X 7/ 9".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(missing_docs)]
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod game;
pub mod notation;

pub use game::{
    Ball, Frame, FrameError, Game, Mark, NextBall, PinSet, Rack, Roll, RollError, Rules,
    UnknownRules,
};
