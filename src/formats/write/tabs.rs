//! Tab-separated pinfalls and running totals. Other tools depend on its every byte.

use std::io::{self, Write};

use bowling::{Game, Mark};

use super::Part;
use crate::card::boxes;
use crate::series::Name;

pub(super) fn write(out: &mut impl Write, part: &Part<'_>) -> io::Result<()> {
    if part.is_first {
        let numbers: String = (1..=Game::FRAMES).map(|number| format!("\t\t{number}")).collect();
        writeln!(out, "Frame{numbers}")?;
    }
    for entry in part.games() {
        write!(out, "{}\nPinfalls", entry.name().map_or("", Name::as_str))?;
        for ball in entry.balls() {
            match ball.mark() {
                mark if boxes::are_both_filled_by(*ball) => write!(out, "\t\t{mark}")?,
                Mark::Miss => write!(out, "\t0")?,
                mark => write!(out, "\t{mark}")?,
            }
        }
        write!(out, "\nScore")?;
        for total in entry.frames().map_while(|frame| entry.running_total(frame)) {
            write!(out, "\t\t{total}")?;
        }
        if entry.game().is_none() {
            write!(out, "{}{}", "\t\t".repeat(Game::FRAMES), entry.score())?;
        }
        writeln!(out)?;
    }
    Ok(())
}
