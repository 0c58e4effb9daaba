//! Random games for the benchmark. They are seeded, so every run measures the same games.

use std::fs;
use std::path::Path;
use std::process::Command;

use bowling::{Game, Roll};
use fastrand::Rng;

use crate::PROGRAM;

/// Bowls a game in which two balls in five clear the rack. The other balls knock down a random
/// smaller number.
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
    let mut names =
        fs::read_dir(data).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.find(|name| name.ends_with(".json")).unwrap()
}

/// Fills a data folder with series of three games for four bowlers.
pub fn save_history(data: &Path, series: usize) {
    let name = save_series(data, &["Ana", "Ben", "Cy", "Dev"], 3);
    let (text, id) =
        (fs::read_to_string(data.join(&name)).unwrap(), name.split('.').nth(1).unwrap());
    for number in 1..series {
        let new_id = format!("{number:016x}");
        fs::write(data.join(name.replace(id, &new_id)), text.replace(id, &new_id)).unwrap();
    }
    assert!(Command::new("sync").status().unwrap().success());
}
