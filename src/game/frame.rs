use super::Ball;

/// A view of one frame that has been begun.
///
/// ```
/// let game: bowling::Game = "X 7/".parse()?;
/// let totals: Vec<_> = game.frames().map(|frame| (frame.marks(), frame.total())).collect();
/// assert_eq!(totals, [("X".into(), Some(20)), ("7/".into(), None)]);
/// # Ok::<(), bowling::notation::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'game> {
    pub(super) number: usize,
    pub(super) balls: &'game [Ball],
    pub(super) total: Option<u16>,
    pub(super) finished: bool,
}

impl<'game> Frame<'game> {
    /// Its number, from 1 to 10.
    pub fn number(self) -> usize {
        self.number
    }

    /// Its own balls, with any fill balls.
    pub fn balls(self) -> &'game [Ball] {
        self.balls
    }

    /// Its balls, a rack at a time. Only the tenth can have more than one.
    pub fn racks(self) -> impl Iterator<Item = &'game [Ball]> {
        self.balls.chunk_by(|_, next| !next.fresh)
    }

    /// Its marks side by side, such as `7/`.
    pub fn marks(self) -> String {
        self.balls.iter().map(|ball| ball.mark().to_string()).collect()
    }

    /// The running total, once the frame's own and bonus balls are all thrown.
    pub fn total(self) -> Option<u16> {
        self.total
    }

    /// Whether its own balls are all thrown.
    pub fn is_finished(self) -> bool {
        self.finished
    }

    /// Whether it ended with neither a strike nor a spare.
    pub fn is_open(self) -> bool {
        self.finished && !self.balls.iter().any(|ball| ball.cleared)
    }

    /// Whether one of its balls left a split.
    pub fn has_split(self) -> bool {
        self.balls.iter().any(|ball| ball.roll.is_split())
    }
}
