//! The card as a picture to send: a still PNG, or a GIF that fills in ball by ball.
//!
//! Start with `png` in this file. `drawing` lays the card out as strips of SVG, `canvas` turns the
//! strips into pixels, and `moving` makes the GIF.

mod canvas;
mod drawing;
mod moving;
mod palette;
mod strip;
mod table;

use std::io;

use crate::card::Card;
use crate::series::{Entry, MOST_BOWLERS, Series};
use crate::wording::result;
use crate::wording::slip::Slip;
use canvas::Canvas;
pub use moving::{Balls, gif};
use palette::Palette;
use strip::{Strip, WIDTH};

/// This is six games of a full card, which is about the tallest picture that a phone will open.
const MOST_ROWS: usize = 6 * MOST_BOWLERS;

/// Chats shrink a picture that is taller than this until it cannot be read.
const TALLEST_COLUMN: usize = 2600;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(
        "A picture holds at most {MOST_ROWS} bowlers' games, and this has {0}. Choose a game with --game, or use --format page."
    )]
    TooManyGames(usize),
    #[error("A moving replay holds at most {MOST_BOWLERS} bowlers, and this game has {0}.")]
    TooManyBowlers(usize),
    #[error("This game has only scores, and no balls to replay.")]
    NoBalls,
    #[error("The picture could not be drawn: {0}")]
    Drawing(#[from] io::Error),
}

/// Draws each night in turn. `only_game` is the index of a single game to draw from each.
pub fn png(nights: &[Series], only_game: Option<usize>) -> Result<Vec<u8>, PictureError> {
    draw(games_of(nights, only_game)?)
}

/// Draws a party's ranking, and then its games on each lane if they fit in one picture.
pub fn of_party(slip: &Slip) -> Result<Vec<u8>, PictureError> {
    let Some(board) = &slip.leaderboard else { return png(&slip.series, None) };
    let day = slip.series.first().and_then(Series::evening);
    let ranking =
        [vec![drawing::heading(slip.title(), day, None)], table::of_party(board)].concat();
    let game = |card: Card<'_>| {
        let lane = card.round.entries().find_map(Entry::lane).map(|lane| format!("lane {lane}"));
        [vec![drawing::game_heading(&card, lane)], drawing::rows(&card, card.round)].concat()
    };
    let fits = slip.series.iter().flat_map(Series::scored_entries).count() <= MOST_ROWS;
    let games = slip.series.iter().filter(|_| fits).flat_map(Card::all).map(game);
    draw([ranking].into_iter().chain(games).collect())
}

/// The strips of each game. A night's heading is with its first game.
fn games_of(nights: &[Series], only_game: Option<usize>) -> Result<Vec<Vec<Strip>>, PictureError> {
    let is_wanted = |card: &Card<'_>| only_game.is_none_or(|game| card.earlier.len() == game);
    let cards = |night| Card::all(night).filter(is_wanted);
    let rows = nights.iter().flat_map(cards).map(|card| drawing::bowlers(card.round).count()).sum();
    if rows > MOST_ROWS {
        return Err(PictureError::TooManyGames(rows));
    }
    let mut games: Vec<Vec<Strip>> = Vec::new();
    for night in nights {
        let cards: Vec<Card<'_>> = cards(night).collect();
        let mut strips = match &cards[..] {
            [card] => vec![drawing::header(night, result::of_game(card.round))],
            _ => [vec![drawing::header(night, result::of_night(night))], table::of(night)].concat(),
        };
        for card in &cards {
            let result = if cards.len() > 1 { result::of_game(card.round) } else { None };
            strips.push(drawing::game_heading(card, result));
            strips.extend(drawing::rows(card, card.round));
            games.push(std::mem::take(&mut strips));
        }
        games.extend((!strips.is_empty()).then_some(strips));
    }
    Ok(games)
}

/// Draws the games in columns as a PNG. A game is never split between columns.
fn draw(games: Vec<Vec<Strip>>) -> Result<Vec<u8>, PictureError> {
    let mut columns = Vec::new();
    for mut strips in in_columns(games) {
        strips.push(drawing::margin());
        let mut canvas = Canvas::for_strips(&strips);
        canvas.draw(strips)?;
        columns.push(canvas);
    }
    Ok(encode(&columns).map_err(io::Error::other)?)
}

/// Shares the games among as many columns as make the picture about square.
fn in_columns(games: Vec<Vec<Strip>>) -> Vec<Vec<Strip>> {
    let height =
        |strips: &[Strip]| strips.iter().map(|strip| usize::from(strip.height)).sum::<usize>();
    let total: usize = games.iter().map(|game| height(game)).sum();
    let count = if total > TALLEST_COLUMN { (total / usize::from(WIDTH)).isqrt() + 1 } else { 1 };
    let (mut columns, mut above) = (vec![Vec::new(); count], 0);
    for game in games {
        let column = (above + height(&game) / 2) * count / total.max(1);
        above += height(&game);
        columns[column.min(count - 1)].extend(game);
    }
    columns.retain(|strips| !strips.is_empty());
    columns
}

fn encode(columns: &[Canvas]) -> Result<Vec<u8>, png::EncodingError> {
    let (width, height) =
        (usize::from(WIDTH), columns.iter().map(Canvas::height).max().unwrap_or(0));
    let paper = vec![0; width];
    let mut pixels = Vec::new();
    for row in 0..usize::from(height) {
        for column in columns {
            pixels.extend(column.pixels().get(row * width..(row + 1) * width).unwrap_or(&paper));
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, (width * columns.len()) as u32, height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Palette::new().bytes());
    // PNG's filters need neighbouring values to be similar colours, and palette indexes are not.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}
