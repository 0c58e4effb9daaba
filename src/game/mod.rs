//! The rules of ten-pin bowling. Nothing outside this module knows what a strike is worth or when a
//! frame ends.
//!
//! Read `state.rs` first: it has [`Game`], which takes one ball at a time and adds them up.

mod ball;
mod error;
mod frame;
mod pin_set;
mod rack;
mod roll;
mod rules;
mod state;

pub use ball::{Ball, Mark};
pub use error::{FrameError, RollError};
pub use frame::Frame;
pub use pin_set::PinSet;
pub use rack::Rack;
pub use roll::Roll;
pub use rules::{Rules, UnknownRules};
pub use state::{Game, NextBall};

const PINS: u8 = 10;
