use std::fmt;

use crate::{Game, Mark};

/// Writes the frames separated by `|`. The text reads back as the same rolls, except that it does
/// not say which pins were left standing.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for frame in self.frames() {
            if frame.number() > 1 {
                f.write_str("|")?;
            }
            for ball in frame.balls() {
                match (ball.mark(), ball.roll().pins()) {
                    (mark, _) if ball.roll().is_split() => write!(f, "({mark})")?,
                    (Mark::Strike, no_tap @ ..10) => write!(f, "{no_tap}")?,
                    (mark, _) => write!(f, "{mark}")?,
                }
            }
        }
        // Alone, `72` would be a number rather than a frame.
        if self.frames_begun() == 1 { f.write_str("|") } else { Ok(()) }
    }
}
