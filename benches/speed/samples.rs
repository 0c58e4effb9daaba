//! Seeded games to measure with.

use std::fs;
use std::path::Path;
use std::process::Command;

use bowling::{Game, Roll};
use fastrand::Rng;

use crate::PROGRAM;

/// Two balls in five clear the rack, and the rest knock down any smaller number.
pub fn game(random: &mut Rng) -> Game {
    let mut game = Game::new();
    while let Some(next) = game.next_ball() {
        let standing = next.rack().standing();
        let pins = if random.u8(..5) < 2 { standing } else { random.u8(..standing) };
        game.roll(Roll::new(pins).unwrap()).unwrap();
    }
    game
}

pub fn notation(game: &Game) -> String {
    game.to_string().replace('|', " ")
}

/// Saves one series through the program, and returns its file's name.
fn save_series(data: &Path, bowlers: &[&str], games: usize) -> String {
    let mut random = Rng::with_seed(1);
    let names = bowlers.iter().cycle().take(bowlers.len() * games);
    let list: String = names.map(|name| format!("{name}: {}\n", game(&mut random))).collect();
    fs::write(data.join("list.txt"), list).unwrap();
    let import = Command::new(PROGRAM)
        .arg("import")
        .arg(data.join("list.txt"))
        .env("BOWLING_DATA_DIR", data)
        .output();
    assert!(import.unwrap().status.success());
    "undated.json".to_owned()
}

/// Fills a data folder with series of three games for four bowlers.
pub fn save_history(data: &Path, series: usize) {
    let bytes = fs::read(data.join(save_series(data, &["Ana", "Ben", "Cy", "Dev"], 3))).unwrap();
    for number in 1..series {
        fs::write(data.join(format!("copy-{number}.json")), &bytes).unwrap();
    }
    assert!(Command::new("sync").status().unwrap().success());
}
