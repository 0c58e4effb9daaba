//! The picture and the moving replay.

use std::fs;

use crate::Home;

const GAME: &str = "Ana: X X X 72 8/ F9 X 7/ 9- XX8\nBen: 9- 8/ S81 X 63 X X 7/ 9- 81\n";

/// Draws the games as a PNG. Returns the picture's width, its height, and each pixel's index into
/// its palette.
fn png(home: &Home, games: &str, options: &str) -> (u32, u32, Vec<u8>) {
    home.pipe(games, &format!("- --output card.png {options}")).ok();
    let bytes = std::io::Cursor::new(fs::read(home.path("card.png")).unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels)
}

#[test]
fn a_picture_has_each_game_and_shows_any_one_ball() {
    let home = Home::new();
    let (width, one_game, pixels) = png(&home, GAME, "");
    assert!(width >= 1000);
    assert_ne!(png(&home, &GAME.replace("63", "54"), "").2, pixels);
    assert!(png(&home, &GAME.repeat(3), "").1 > 2 * one_game);
    assert!(fs::metadata(home.path("card.png")).unwrap().len() < 500_000);
    assert_eq!(png(&home, &GAME.repeat(3), "--game 2").1, one_game);
}

#[test]
fn a_name_is_drawn_as_text_whatever_is_in_it() {
    let home = Home::new();
    let named = |name: &str| png(&home, &format!("Bowler,Score\n{name},100"), "").2;
    // The two names in each pair would be drawn alike if the first were read as markup.
    for (name, as_markup) in [("A<!-- -->", "A"), ("A&amp;B", "A&B"), ("A<tspan>B</tspan>", "AB")] {
        assert!(named(name) != named(as_markup), "{name} was read as markup");
    }
    assert!(named("A\u{ffff}B") == named("AB"), "a character that XML forbids is left out");
}

#[test]
fn a_long_series_is_laid_out_in_columns() {
    let (width, height, _) = png(&Home::new(), &GAME.repeat(20), "");
    assert!(height < 2 * width && width < 2 * height, "{width} by {height}");
}

#[test]
fn a_moving_replay_rests_on_each_ball_and_longest_on_the_result() {
    let home = Home::new();
    // Returns how long the GIF rests on each still frame, in hundredths of a second. The brief
    // frames that show motion are left out.
    let rests = |options: &str| -> Vec<u16> {
        let game = "Ana: 72 X X X 81\n";
        home.pipe(game, &format!("- --output game.gif {options}")).ok();
        let file = fs::File::open(home.path("game.gif")).unwrap();
        let frames = gif::DecodeOptions::new().read_info(file).unwrap().into_iter();
        frames.map(|frame| frame.unwrap().delay).filter(|&delay| delay >= 50).collect()
    };
    let whole = rests("");
    assert_eq!(whole.len(), 1 + 7 + 1, "the preview, each ball and the result");
    assert_eq!(whole.last(), whole.iter().max());
    assert!((3..whole.len()).contains(&rests("--highlights").len()));
}

#[test]
fn what_cannot_be_drawn_is_refused_and_no_file_is_touched() {
    let home = Home::new();
    home.write("games.txt", GAME);
    home.pipe(GAME.repeat(37), "- --output a.png").fails(1, "at most 72");
    home.pipe("Ana: 150, 160", "- --output a.gif").fails(1, "no balls");
    home.run("games.txt --game 2 --output a.gif").fails(1, "The last is game 1");
    home.run("games.txt --format png --output games.txt").fails(2, "would overwrite");
    assert!(!home.path("a.png").exists() && !home.path("a.gif").exists());
    #[cfg(unix)]
    assert_eq!(home.open("games.txt --format png").wait_for("--output PATH").finish(), 2);
}
