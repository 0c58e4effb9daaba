//! Games as people write them: `10 7 3 9 0`, `X 7/ 9-`, `X|7/|9-` or `X7/9-`.
//!
//! Text that could mean two different games is refused, never guessed at.
//!
//! To follow the code, start at [`parse_onto`] in this file. `lexer.rs` splits the text into
//! symbols, `dialect.rs` decides how they are written, and `reader.rs` makes them a game.
//!
//! ```
//! use bowling::Game;
//!
//! let game: Game = "x 7/ 90".parse()?;
//! assert_eq!(game.score(), 48);
//! assert_eq!(game.to_string(), "X|7/|9-");
//! # Ok::<(), bowling::notation::ParseError>(())
//! ```

mod dialect;
mod error;
mod lexer;
mod reader;
mod words;
mod writer;

use std::str::FromStr;

pub use error::{ParseError, SyntaxError, Unfinished};

use crate::{Game, Rules};
use dialect::Dialect;
use lexer::{Gap, Tokens};

/// Reads a whole or unfinished game.
///
/// # Errors
/// If the text is not rolls, is ambiguous, or breaks the rules.
pub fn parse(text: &str, rules: Rules) -> Result<Game, ParseError> {
    parse_onto(&Game::with_rules(rules), text)
}

/// Reads more rolls of a game, and returns the longer game.
///
/// # Errors
/// As for [`parse`].
pub fn parse_onto(game: &Game, text: &str) -> Result<Game, ParseError> {
    let tokens = Tokens::of(text)?;
    match Dialect::of(&tokens) {
        Dialect::Balls => reader::balls(game, &tokens, None),
        Dialect::GroupedBalls => reader::balls(game, &tokens, Some(Gap::Group)),
        Dialect::Frames(separator) => reader::marks(game, &tokens, Some(separator)),
        Dialect::Run => reader::run(game, &tokens),
        Dialect::Numbers => {
            let separator = (!tokens.is_one_item()).then_some(Gap::Item);
            match reader::marks(game, &tokens, separator) {
                Ok(whole) if whole.is_complete() => Ok(whole),
                _ => reader::balls(game, &tokens, None),
            }
        }
    }
}

/// Reads exactly one more ball, such as `7`, `10`, `X`, `/` or `F`, and returns the longer game.
///
/// # Errors
/// If the text is not one ball, or the rules refuse it.
pub fn parse_ball(game: &Game, text: &str) -> Result<Game, ParseError> {
    let symbol = Tokens::of(text).ok().and_then(|tokens| lexer::one_ball(tokens.all()));
    let symbol = symbol.ok_or(SyntaxError::NotOneBall)?;
    let mut game = *game;
    reader::throw(&mut game, symbol)?;
    Ok(game)
}

/// Checks that a game has all of its balls.
///
/// # Errors
/// If the game is unfinished. The message says what is missing.
pub fn require_complete(game: &Game) -> Result<(), Unfinished> {
    game.next_ball().map_or(Ok(()), |next| Err(Unfinished(next)))
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text, Rules::Standard)
    }
}
