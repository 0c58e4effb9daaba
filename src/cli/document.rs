//! The reports of `bowling score` that are written whole: the page, the picture and the moving replay.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use super::args::ScoreArgs;
use super::{Failure, print};
use crate::formats::read;
use crate::formats::write::picture::Balls;
use crate::formats::write::{Format, picture, web_page};
use crate::series::Series;

/// Chooses the report's format, and refuses options that do not suit it or that would overwrite a
/// file that matters.
pub fn format(args: &ScoreArgs, usual: Format) -> Result<Format, Failure> {
    let format = args.format.or(args.output.as_deref().and_then(format_of)).unwrap_or(usual);
    let is_picture = matches!(format, Format::Png | Format::Gif);
    let is_input = |path| {
        args.inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false))
    };
    let why = match &args.output {
        _ if args.game.is_some() && !is_picture => "--game is for --format png or gif.",
        _ if args.highlights && format != Format::Gif => "--highlights is for --format gif.",
        Some(_) if !format.is_whole() => {
            "--output is for --format page, png or gif. For another report, use >."
        }
        Some(path) if is_input(path) => "--output would overwrite the file that is being read.",
        Some(path) if !is_replaceable(path) => {
            "--output would overwrite a file that is not a page or a picture made by this program."
        }
        None if is_picture && io::stdout().is_terminal() => {
            "A picture cannot be shown in a terminal. Give it a file with --output PATH."
        }
        _ => return Ok(format),
    };
    Err(Failure::Usage(why.to_owned()))
}

pub fn write(nights: &[Series], format: Format, args: &ScoreArgs) -> Result<(), Failure> {
    let Some(last) = nights.last() else { return Ok(()) };
    let game = args.game.map(|number| game_numbered(last, number)).transpose()?;
    let last_game = last.begun_rounds().next_back().map_or(0, |(game, _)| game);
    let drawn = match (format, game) {
        (Format::Gif, _) if args.highlights => {
            picture::gif(last, game.unwrap_or(last_game), Balls::Highlights)
        }
        (Format::Gif, _) => picture::gif(last, game.unwrap_or(last_game), Balls::All),
        (Format::Png, None) => picture::png(nights, None),
        (Format::Png, _) => picture::png(std::slice::from_ref(last), game),
        _ => Ok(web_page::of(nights).into_bytes()),
    };
    let bytes = drawn.map_err(Failure::input)?;
    match &args.output {
        Some(path) => fs::write(path, bytes)
            .map_err(|error| Failure::input(format!("{}: {error}", path.display()))),
        None => print(|out| out.write_all(&bytes)),
    }
}

/// Whether nothing would be lost by writing over this path. A picture can always be drawn again.
fn is_replaceable(path: &Path) -> bool {
    let Some(file) = path.is_file().then(|| fs::File::open(path).ok()).flatten() else {
        return true;
    };
    let mut start = Vec::new();
    file.take(1024).read_to_end(&mut start).ok();
    start.is_empty()
        || start.starts_with(b"\x89PNG")
        || start.starts_with(b"GIF8")
        || read::is_own_page(&String::from_utf8_lossy(&start))
}

fn format_of(path: &Path) -> Option<Format> {
    match path.extension().and_then(OsStr::to_str)?.to_lowercase().as_str() {
        "png" => Some(Format::Png),
        "gif" => Some(Format::Gif),
        "html" | "htm" => Some(Format::Page),
        _ => None,
    }
}

fn game_numbered(series: &Series, number: usize) -> Result<usize, Failure> {
    let games: Vec<usize> = series.begun_rounds().map(|(game, _)| game).collect();
    let found = games.iter().copied().find(|&game| series.game_number(game) == number);
    found.ok_or_else(|| {
        let last = games.last().map_or(0, |&game| series.game_number(game));
        Failure::input(format!("There is no game {number}. The last is game {last}."))
    })
}
