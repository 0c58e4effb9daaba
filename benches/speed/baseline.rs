//! The simplest programs that do each job, for the real program to be compared with. The benchmark
//! runs its own executable to start them.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;

use ratatui::layout::Constraint;
use ratatui::widgets::{Block, Row, Table};

pub fn program() -> String {
    std::env::current_exe().unwrap().to_str().unwrap().to_owned()
}

/// A bare table that changes one cell and makes one durable save for each key.
pub fn table() -> io::Result<()> {
    let folder = PathBuf::from(std::env::var_os("BOWLING_DATA_DIR").unwrap());
    let mut cells = vec![String::new(); 6 * 12];
    ratatui::run(|terminal| {
        for key in 0.. {
            let rows =
                cells.chunks(12).map(|row| Row::new(row.iter().map(String::as_str)).height(2));
            let table = Table::new(rows, [Constraint::Length(5); 12]).block(Block::bordered());
            terminal.draw(|frame| frame.render_widget(table, frame.area()))?;
            crossterm::event::read()?;
            cells[key % (6 * 12)] = key.to_string();
            let mut file = File::create(folder.join("table.tmp"))?;
            file.write_all(cells.join(",").as_bytes())?;
            file.sync_all()?;
            fs::rename(folder.join("table.tmp"), folder.join("table"))?;
            File::open(&folder)?.sync_all()?;
        }
        Ok(())
    })
}

/// Scores a file of whole games without checking any character.
pub fn score(path: &str) -> io::Result<()> {
    let (mut input, mut out) =
        (BufReader::new(File::open(path)?), BufWriter::new(io::stdout().lock()));
    let mut line = Vec::new();
    while input.read_until(b'\n', &mut line)? > 0 {
        let (mut rolls, mut count) = ([0u16; 23], 0);
        for &byte in &line {
            rolls[count] = match byte {
                b'X' => 10,
                b'/' => 10 - rolls[count - 1],
                b'-' => 0,
                b'1'..=b'9' => u16::from(byte - b'0'),
                _ => continue,
            };
            count += 1;
        }
        let (mut total, mut ball) = (0, 0);
        for _ in 0..10 {
            let two = rolls[ball] + rolls[ball + 1];
            total += if two >= 10 { two + rolls[ball + 2] } else { two };
            ball += if rolls[ball] == 10 { 1 } else { 2 };
        }
        writeln!(out, "{total}")?;
        line.clear();
    }
    out.flush()
}
