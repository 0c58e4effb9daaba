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
    /// The frame's number, from 1 to 10.
    pub fn number(self) -> usize {
        self.number
    }

    /// The balls thrown in this frame, including the tenth frame's fill balls.
    pub fn balls(self) -> &'game [Ball] {
        self.balls
    }

    /// The frame's balls, grouped by the rack they were thrown at. Only the tenth frame can have
    /// more than one rack.
    pub fn racks(self) -> impl Iterator<Item = &'game [Ball]> {
        self.balls.chunk_by(|_, next| !next.fresh)
    }

    /// The frame's marks side by side, such as `7/`.
    pub fn marks(self) -> String {
        self.balls.iter().map(|ball| ball.mark().to_string()).collect()
    }

    /// The running total, once the frame's own and bonus balls are all thrown.
    pub fn total(self) -> Option<u16> {
        self.total
    }

    /// Whether the frame has ended. Its bonus balls may still be to come.
    pub fn is_finished(self) -> bool {
        self.finished
    }

    /// Whether the frame ended with neither a strike nor a spare.
    pub fn is_open(self) -> bool {
        self.finished && !self.balls.iter().any(|ball| ball.cleared)
    }

    /// Whether a ball in this frame left a split.
    pub fn has_split(self) -> bool {
        self.balls.iter().any(|ball| ball.roll.is_split())
    }
}
