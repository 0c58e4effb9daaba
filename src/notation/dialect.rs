//! Which way of writing a game a line uses.

use super::lexer::{Gap, Symbol, Token, Tokens, has, one_ball};
use crate::Game;

pub(super) enum Dialect {
    /// A list of balls, such as `10 7 3`.
    Balls,
    /// Balls in a group for each frame, such as `[10] [7, 3]` or `10 | 7 3`.
    GroupedBalls,
    /// Frames of marks, such as `X 7/` or `X|7/`, with the gap that separates them.
    Frames(Gap),
    /// An unbroken run of marks, such as `X7/`.
    Run,
    /// Pairs of digits, such as `12 34`. They are frames if they make a whole game, and otherwise
    /// balls, some of them invalid.
    Numbers,
}

impl Dialect {
    pub fn of(tokens: &Tokens) -> Self {
        if tokens.has_groups() {
            Self::of_groups(tokens)
        } else if is_ball_list(tokens) {
            Self::Balls
        } else if tokens.items().all(is_number) {
            Self::Numbers
        } else if tokens.is_one_item() {
            Self::Run
        } else {
            Self::Frames(Gap::Item)
        }
    }

    fn of_groups(tokens: &Tokens) -> Self {
        let groups = tokens.all().chunk_by(|_, next| next.gap < Gap::Group);
        // Fill balls may be written apart in any dialect, so the tenth frame is no evidence.
        let balls_stand_apart = groups
            .take(Game::FRAMES - 1)
            .any(|group| group[1..].iter().any(|token| token.gap == Gap::Item));
        let bracketed_balls =
            || !tokens.has_pipes && tokens.items().all(|item| one_ball(item).is_some());
        if balls_stand_apart || bracketed_balls() {
            Self::GroupedBalls
        } else {
            Self::Frames(Gap::Group)
        }
    }
}

fn is_ball_list(tokens: &Tokens) -> bool {
    // An unknown item in a list is a mistyped ball. But a line that is one long item is a run of
    // marks with a mistake in it.
    let is_bad_ball =
        |item: &[Token]| has(item, Symbol::Unknown) && (item.len() <= 3 || !tokens.is_one_item());
    tokens.items().all(|item| one_ball(item).is_some() || is_bad_ball(item))
        || has_lone_digit(tokens)
}

/// Whether a digit stands alone where it can be neither a fill ball nor a frame in progress.
fn has_lone_digit(tokens: &Tokens) -> bool {
    let is_digit = |token: &Token| matches!(token.symbol, Symbol::Count(_) | Symbol::Split(_));
    let mut items = tokens.items();
    let found =
        items.by_ref().take(Game::FRAMES).any(|item| matches!(item, [only] if is_digit(only)));
    // The last item of a line may be a frame in progress.
    found && items.next().is_some()
}

fn is_number(item: &[Token]) -> bool {
    let digits = match item {
        [sign, digits @ ..] if sign.symbol == Symbol::Dash && !digits.is_empty() => digits,
        digits => digits,
    };
    digits.iter().all(|token| matches!(token.symbol, Symbol::Count(_)))
}
