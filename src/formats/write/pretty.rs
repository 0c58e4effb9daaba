//! A small table of marks. Other tools depend on its every byte.

use std::io::{self, Write};

use bowling::Game;

use super::Part;

pub(super) fn write(out: &mut impl Write, part: &Part<'_>) -> io::Result<()> {
    for entry in part.games() {
        let mut marks: Vec<String> = entry.frames().map(|frame| entry.marks(frame)).collect();
        marks.resize(Game::FRAMES, String::new());
        let (mut heading, mut row) = (String::new(), String::new());
        for (number, marks) in (1..).zip(&marks) {
            let width = marks.len().max(2);
            heading += &format!("| {number:<width$} ");
            row += &format!("| {marks:<width$} ");
        }
        heading += "| Total |";
        row += &format!("| {:>5} |", entry.score());
        let rule = "-".repeat(heading.len());
        if let Some(name) = entry.name() {
            writeln!(out, "{name}")?;
        }
        writeln!(out, "{rule}\n{heading}\n{rule}\n{row}\n{rule}")?;
    }
    Ok(())
}
