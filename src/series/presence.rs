//! Whether a bowler is at the lanes, and how they joined the game.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Here,
    /// The bowler's turn was skipped, and the game waits for them before it ends.
    Away,
    /// The bowler has gone, and the game can end without them.
    Left,
    /// The game was finished early, before this bowler's last ball.
    Stopped,
}

/// How a latecomer fits into a game, if not by bowling every missed frame at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The latecomer bowls two frames to everyone else's one, starting in this frame.
    CatchingUpSince(usize),
    /// The latecomer began at this frame. The earlier frames are kept as blind frames that are
    /// worth nothing.
    JoinedAt(usize),
}
