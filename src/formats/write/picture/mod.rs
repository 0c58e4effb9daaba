//! The card as a picture to send: still, as a PNG, or filling ball by ball, as a GIF.

mod canvas;
mod drawing;
mod moving;
mod palette;
mod strip;
mod table;

use std::io;

use crate::card::{Card, result};
use crate::series::{MOST_BOWLERS, Series};
use canvas::Canvas;
pub use moving::gif;

/// Six games for a full card, which is about as tall as a phone will open.
const MOST_ROWS: usize = 6 * MOST_BOWLERS;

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

/// Each night in turn. With `only_game`, it has just that game of each.
pub fn png(nights: &[Series], only_game: Option<usize>) -> Result<Vec<u8>, PictureError> {
    let is_wanted = |card: &Card<'_>| only_game.is_none_or(|game| card.earlier.len() == game);
    let cards = |night| Card::all(night).filter(is_wanted);
    let rows = nights.iter().flat_map(cards).map(|card| drawing::bowlers(card.round).count()).sum();
    if rows > MOST_ROWS {
        return Err(PictureError::TooManyGames(rows));
    }
    let mut strips = Vec::new();
    for night in nights {
        let cards: Vec<Card<'_>> = cards(night).collect();
        if let [card] = &cards[..] {
            strips.push(drawing::header(night, result::of_game(card.round)));
        } else {
            strips.push(drawing::header(night, result::of_night(night)));
            strips.extend(table::of(night));
        }
        for card in &cards {
            let result = if cards.len() > 1 { result::of_game(card.round) } else { None };
            strips.push(drawing::game_heading(card, result));
            strips.extend(drawing::rows(card, card.round));
        }
        strips.push(drawing::margin());
    }
    let mut canvas = Canvas::for_strips(&strips);
    canvas.draw(strips)?;
    Ok(encode(&canvas).map_err(io::Error::other)?)
}

fn encode(canvas: &Canvas) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, strip::WIDTH.into(), canvas.height().into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette());
    // Neighbouring indices have nothing in common, so no filter helps.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels())?;
    writer.finish()?;
    Ok(bytes)
}
