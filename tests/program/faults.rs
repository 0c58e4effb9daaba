use std::fs;
use std::time::Duration;

use rustix::process::Signal;

use crate::Home;
use crate::pty::Pty;

fn saved_rolls(home: &Home) -> Vec<u64> {
    let games = home.saved_games();
    games
        .iter()
        .flat_map(|game| game["rolls"].as_array().unwrap())
        .map(|pins| pins.as_u64().unwrap())
        .collect()
}

#[test]
fn kill_at_any_moment_loses_no_ball_that_was_drawn() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..25 {
        let home = Home::new();
        let mut terminal = home.open("play Ana");
        terminal.wait_for("is up").send("1").wait_for("Second ball");
        for _ in 0..random.usize(1..18) {
            terminal.send("1");
            // This picks the moment of the kill; nothing is asserted about time.
            std::thread::sleep(Duration::from_micros(random.u64(..4000)));
        }
        terminal.signal(Signal::KILL).finish();
        let drawn = terminal
            .screen()
            .lines()
            .nth(4)
            .unwrap()
            .rsplit(['│', '┤', '┨'])
            .nth(1)
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        assert!(saved_rolls(&home).len() >= drawn, "{}", terminal.screen());
        home.open("").wait_for("Resumed").send("q").finish();
        let files = fs::read_dir(home.path("data")).unwrap().map(|file| file.unwrap().file_name());
        let litter: Vec<_> = files.filter(|name| name.to_str().unwrap().starts_with('.')).collect();
        assert_eq!(litter, [""; 0]);
    }
}

#[test]
fn five_thousand_keys_in_a_burst_are_taken_in_order() {
    let mut random = fastrand::Rng::with_seed(5);
    let games: Vec<String> =
        (0..239).map(|_| (0..20).map(|_| random.char('0'..='4')).collect()).collect();
    let burst = games.join("n");
    assert!(burst.len() >= 5000);
    let home = Home::new();
    assert_eq!(home.open("play Ana").wait_for("Ana").send(&burst).send("q").finish(), 0);
    assert_eq!(saved_rolls(&home).iter().map(u64::to_string).collect::<String>(), games.concat());
}

#[test]
fn when_nothing_can_be_written_scoring_goes_on_and_quitting_prints_the_card() {
    let home = Home::new();
    let mut terminal = home.in_shell("ulimit -f 0; exec \"$0\" play Ana");
    terminal.wait_for("Ana").send("x").wait_for("NOT SAVED").send("72q");
    assert_eq!(terminal.finish(), 1);
    assert!(
        ["│  19 │  28 │", "Not everything is saved"]
            .iter()
            .all(|text| terminal.screen().contains(text)),
        "{}",
        terminal.screen()
    );
    assert_eq!(fs::read_dir(home.path("data")).unwrap().count(), 0);
}

#[test]
fn a_vanished_data_folder_loses_nothing() {
    let home = Home::new();
    let mut terminal = home.open("play Ana");
    terminal.wait_for("Ana").send("7").wait_for("Second ball");
    fs::remove_dir_all(home.path("data")).unwrap();
    terminal.send("2").wait_for("frame 2").signal(Signal::KILL).finish();
    home.open("").wait_for("Resumed").wait_for("frame 2");
}

#[test]
fn nor_does_one_that_vanishes_after_the_last_ball() {
    let home = Home::new();
    let mut terminal = home.open("play Ana");
    terminal.wait_for("Ana").send("72").wait_for("frame 2");
    fs::remove_dir_all(home.path("data")).unwrap();
    assert_eq!(terminal.send("q").finish(), 0);
    assert_eq!(saved_rolls(&home), [7, 2]);
}

#[test]
fn a_second_program_keeps_off_an_open_series() {
    let home = Home::new();
    let mut first = home.open("play Ana --file night.json");
    first.wait_for("Ana").send("7").wait_for("Second ball");
    assert_eq!(home.open("play --file night.json").wait_for("open in another").finish(), 1);
    home.open("").wait_for("This is a new series").send("3").wait_for("Second ball");
    first.send("2").wait_for("frame 2");
    assert_eq!(
        (home.run("night.json --format total").ok().as_str(), saved_rolls(&home)),
        ("9\n", vec![3])
    );
}

#[test]
fn programs_racing_to_start_each_keep_their_balls() {
    let home = Home::new();
    let mut terminals: Vec<Pty> = (0..6).map(|_| home.open("play Ana")).collect();
    for terminal in &mut terminals {
        drop(terminal.wait_for("Ana").screen());
    }
    for (terminal, pins) in terminals.iter_mut().zip(1..) {
        terminal.send(&format!("{pins}q"));
    }
    assert!(terminals.iter_mut().all(|terminal| terminal.finish() == 0));
    let mut rolls = saved_rolls(&home);
    rolls.sort_unstable();
    assert_eq!(rolls, [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_named_and_never_overwritten() {
    let home = Home::new();
    let whole = home.read("series-v1.json");
    let files = [
        ("", "damaged"),
        (&whole[..100], "damaged"),
        ("Ana 10\n", "not a saved"),
        (&whole.replace("\"version\":1", "\"version\":9"), "newer"),
    ];
    for (content, why) in files {
        home.write("night.json", content);
        assert_eq!(
            home.open("play --file night.json").wait_for("night.json").wait_for(why).finish(),
            1
        );
        assert_eq!(home.read("night.json"), content);
    }

    home.open("play Ana --file latest.json").wait_for("Ana").send("7q").finish();
    home.write("latest.json", "{\"format\"");
    home.open("").wait_for("latest.json").send("3q").finish();
    assert_eq!((home.read("latest.json").as_str(), saved_rolls(&home)), ("{\"format\"", vec![3]));
}
