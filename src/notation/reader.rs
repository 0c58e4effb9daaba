//! Turns tokens into a game. [`Game`] checks each ball, and this file checks that the text divides
//! the frames where the rules do.

use super::lexer::{Gap, Symbol, Token, Tokens, has, one_ball, starts_with_ten};
use super::{ParseError, SyntaxError};
use crate::{FrameError, Game, NextBall, Rack, Roll, RollError};

/// Reads each separated item as one ball, so `10` is a strike.
pub(super) fn balls(
    game: &Game,
    tokens: &Tokens,
    separator: Option<Gap>,
) -> Result<Game, ParseError> {
    let as_ball = |item: &[Token]| Token {
        symbol: one_ball(item).unwrap_or(Symbol::Unknown),
        gap: item[0].gap,
    };
    let balls: Vec<Token> = tokens.items().map(as_ball).collect();
    refuse_unknown(tokens, &balls, SyntaxError::InvalidRolls)?;
    feed(game, &balls, separator, false)
}

/// Reads each token as one ball, so `72` is a 7 and then a 2.
pub(super) fn marks(
    game: &Game,
    tokens: &Tokens,
    separator: Option<Gap>,
) -> Result<Game, ParseError> {
    refuse_unknown(tokens, tokens.all(), SyntaxError::InvalidMarks)?;
    feed(game, tokens.all(), separator, !writes_misses_as_zero(tokens.all()))
}

/// Reads marks with nothing between the frames.
pub(super) fn run(game: &Game, tokens: &Tokens) -> Result<Game, ParseError> {
    if reads_as_hyphenated_frames(game, tokens.all()) {
        return Err(SyntaxError::AmbiguousHyphens.into());
    }
    marks(game, tokens, None)
}

pub(super) fn throw(game: &mut Game, symbol: Symbol) -> Result<(), ParseError> {
    let outcome = match game.next_ball().map(|next| roll_for(symbol, next.rack())) {
        Some(Ok(roll)) => game.roll(roll),
        Some(Err(reason)) => Err(reason),
        None => Err(RollError::GameOver),
    };
    outcome.map_err(|reason| refusal(game, reason))
}

fn refusal(game: &Game, reason: RollError) -> ParseError {
    let frame = game.next_ball().map_or(Game::FRAMES, NextBall::frame);
    ParseError::Refused { frame, roll: game.balls().len() + 1, reason }
}

fn roll_for(symbol: Symbol, rack: Rack) -> Result<Roll, RollError> {
    match symbol {
        Symbol::Count(pins) => Roll::new(pins),
        Symbol::Split(pins) => Roll::new(pins)?.with_split(true),
        Symbol::Strike => rack.strike(),
        Symbol::Spare => rack.spare(),
        Symbol::Foul => Ok(Roll::FOUL),
        // Unknown symbols are refused before any ball is thrown.
        Symbol::Dash | Symbol::Gutter | Symbol::Unknown => Ok(Roll::MISS),
    }
}

fn refuse_unknown(
    tokens: &Tokens,
    balls: &[Token],
    invalid: fn(Vec<usize>) -> SyntaxError,
) -> Result<(), SyntaxError> {
    if !has(balls, Symbol::Unknown) {
        return Ok(());
    }
    let unknown = tokens.all().iter().filter(|token| token.symbol == Symbol::Unknown).count();
    let is_prose = unknown > 2 && unknown * 2 > tokens.all().len();
    if is_prose && tokens.items().all(|item| has(item, Symbol::Unknown)) {
        return Err(SyntaxError::NotRolls);
    }
    let positions = (1..).zip(balls).filter(|(_, ball)| ball.symbol == Symbol::Unknown);
    Err(invalid(positions.map(|(position, _)| position).collect()))
}

fn feed(
    start: &Game,
    balls: &[Token],
    separator: Option<Gap>,
    doubts_ten: bool,
) -> Result<Game, ParseError> {
    let mut game = *start;
    for (index, ball) in balls.iter().enumerate() {
        let Some(next) = game.next_ball() else {
            return Err(surplus(&game, &balls[index..], separator));
        };
        if let Some(separator) = separator
            && (index > 0 || ball.gap == Gap::EmptyGroup)
        {
            check_division(next, ball.gap, separator)?;
        }
        let could_be_strike = || next.ball() == 1 || ball.gap != Gap::Joined;
        if doubts_ten && could_be_strike() && starts_with_ten(&balls[index..]) {
            return Err(SyntaxError::AmbiguousTen { frame: next.frame() }.into());
        }
        throw(&mut game, ball.symbol)?;
    }
    Ok(game)
}

/// Checks that the text divides frames where the rules do. Fill balls may be joined or apart.
fn check_division(next: NextBall, gap: Gap, separator: Gap) -> Result<(), FrameError> {
    let (divided, opens_frame) = (gap >= separator, next.ball() == 1);
    if next.is_fill() || (divided == opens_frame && gap != Gap::EmptyGroup) {
        Ok(())
    } else if !divided {
        Err(FrameError::Long(next.frame() - 1))
    } else if opens_frame {
        Err(FrameError::Empty(next.frame()))
    } else {
        Err(FrameError::Short(next.frame()))
    }
}

/// Whether `10` can only be a 1 and a miss: strikes are `X`, and the other misses are `0`.
fn writes_misses_as_zero(balls: &[Token]) -> bool {
    let zeros = || balls.iter().filter(|ball| ball.symbol == Symbol::Count(0)).count();
    let tens = || balls.windows(2).filter(|pair| starts_with_ten(pair)).count();
    has(balls, Symbol::Strike) && !has(balls, Symbol::Dash) && zeros() > tens()
}

fn reads_as_hyphenated_frames(game: &Game, run: &[Token]) -> bool {
    let is_dash = |token: &Token| token.symbol == Symbol::Dash;
    let run = run.split_last().filter(|(last, _)| is_dash(last)).map_or(run, |(_, rest)| rest);
    if !has(run, Symbol::Dash)
        || has(run, Symbol::Unknown)
        || run.split(is_dash).any(<[_]>::is_empty)
    {
        return false;
    }
    let mut frames = Vec::with_capacity(run.len());
    for frame in run.split(is_dash) {
        frames.push(Token { gap: Gap::Group, ..frame[0] });
        frames.extend(&frame[1..]);
    }
    feed(game, &frames, Some(Gap::Group), false).is_ok()
}

fn surplus(game: &Game, extra: &[Token], separator: Option<Gap>) -> ParseError {
    let mut frames = Game::FRAMES;
    let mut frame = Game::with_rules(game.rules());
    for ball in extra {
        if frame.frames_finished() > 0 || separator.is_some_and(|separator| ball.gap >= separator) {
            frame = Game::with_rules(game.rules());
        }
        frames += usize::from(frame.balls().is_empty());
        // Only the count matters here, so a ball that the rules refuse stands as a miss.
        if throw(&mut frame, ball.symbol).is_err() {
            throw(&mut frame, Symbol::Dash).ok();
        }
    }
    let open_tenth = game.frame(Game::FRAMES).is_some_and(|tenth| tenth.is_open());
    ParseError::TooManyFrames { frames, unearned_fill: open_tenth && extra.len() == 1 }
}
