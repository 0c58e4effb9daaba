//! A desk and a board as separate processes, with kills in between.

use std::collections::VecDeque;

use fastrand::Rng;
use rustix::process::Signal;

use crate::Home;

/// Makes up a random game. Returns the balls of each frame, and a total that is worked out without
/// the library.
fn game(random: &mut Rng) -> (Vec<Vec<u8>>, u64) {
    let mut throw =
        |standing: u8| if random.u8(..3) == 0 { standing } else { random.u8(..=standing) };
    let mut frames: Vec<Vec<u8>> = Vec::new();
    for _ in 0..10 {
        let first = throw(10);
        frames.push(if first == 10 { vec![10] } else { vec![first, throw(10 - first)] });
    }
    match frames[9][..] {
        [10] => {
            let fill = throw(10);
            frames[9].extend([fill, throw(if fill == 10 { 10 } else { 10 - fill })]);
        }
        [first, second] if first + second == 10 => frames[9].push(throw(10)),
        _ => {}
    }
    let frame_score = |frame: usize| {
        let balls: Vec<u64> = frames[frame..].concat().into_iter().map(u64::from).collect();
        balls[..if balls[0] + balls[1] >= 10 { 3 } else { 2 }].iter().sum::<u64>()
    };
    let total = (0..10).map(frame_score).sum();
    (frames, total)
}

#[test]
fn eight_lanes_keyed_in_any_order_through_kills_add_up() {
    let (home, mut random) = (Home::new(), Rng::with_seed(13));
    let mut desk = home.open("desk --lanes 1-8");
    desk.wait_for("Lane 1 is free");
    let mut expected = Vec::new();
    // Each lane's number and the balls still to be keyed there. With each ball is the prompt that
    // the desk should show before it.
    let mut lanes: Vec<(usize, VecDeque<(String, u8)>)> = Vec::new();
    for lane in 1..=8 {
        let names = &["Ana", "Ben", "Cy"][..=(lane % 3)];
        desk.press(&format!("F{lane} {} Enter Enter", names.join(" Enter ")))
            .wait_for(&format!("Lane {lane}: Ana"));
        let games: Vec<_> = names.iter().map(|name| (name, game(&mut random))).collect();
        let mut balls = VecDeque::new();
        for frame in 0..10 {
            for (name, (frames, _)) in &games {
                let prompt =
                    |ball| format!("Lane {lane}: {name} · frame {} · ball {ball}", frame + 1);
                balls.extend((1..).zip(&frames[frame]).map(|(ball, &pins)| (prompt(ball), pins)));
            }
        }
        expected.extend(
            games.iter().map(|(name, (_, total))| (lane.to_string(), name.to_string(), *total)),
        );
        lanes.push((lane, balls));
    }
    let mut kills = 0;
    while !lanes.is_empty() {
        let place = random.usize(..lanes.len());
        let (lane, balls) = &mut lanes[place];
        let (prompt, pins) = balls.pop_front().unwrap();
        desk.press(&format!("{}{lane}", if random.bool() { 'F' } else { '#' })).wait_for(&prompt);
        // After a kill, the desk asks a party that has yet to bowl for more names. An `x` could
        // then begin a name, so it is scored as a strike only when another key follows it.
        desk.press(&if pins == 10 { format!("x F{lane}") } else { pins.to_string() });
        if let Some((next, _)) = balls.front() {
            desk.wait_for(next);
        } else {
            desk.wait_for("n next game");
            lanes.swap_remove(place);
        }
        if random.u8(..12) == 0 {
            desk.signal(Signal::KILL).finish();
            desk = home.open("desk");
            desk.wait_for("8 of 8 lanes");
            kills += 1;
        }
    }
    assert_eq!(desk.press("Ctrl-C").finish(), 0);
    assert!(kills >= 10, "only {kills} kills");

    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let saved = home.saved_games();
    let mut saved: Vec<_> = saved
        .iter()
        .map(|game| (text(&game["lane"]), text(&game["bowler"]), game["total"].as_u64().unwrap()))
        .collect();
    saved.sort();
    assert_eq!(saved, expected);
    // A name typed at the desk is a guest of that party alone, so the Anas on different lanes are
    // different people.
    let people = home.run("stats --format json").json();
    assert_eq!(people.len(), expected.len());
    assert!(people.iter().all(|person| person["games"] == 1));
}

#[test]
fn a_board_follows_through_a_correction_an_undo_and_a_kill() {
    let home = Home::new();
    let (mut desk, mut board) = (home.open("desk --lanes 3-4"), home.open("board --lane 4"));
    board.wait_for("Lane 4 is free");
    desk.wait_for("is free").press("F2 Ana Enter Enter 72");
    board.wait_for("Ana took 2, for 9.");
    desk.press("Enter Left 8/ Enter");
    board.wait_for("Ana made the spare.");
    desk.press("u");
    board.wait_for("Ana took 2, for 9.");
    desk.signal(Signal::KILL).finish();
    let mut desk = home.open("desk");
    desk.wait_for("1 of 2 lanes").press("F2 x");
    board.wait_for("Ana rolled a strike.");
    assert_eq!(board.press("q").finish(), 0);
}

#[test]
fn a_second_desk_is_refused_and_a_plain_start_takes_no_lane() {
    let home = Home::new();
    let mut desk = home.open("desk --lanes 1-2");
    desk.wait_for("is free").press("Ana Enter Enter 7").wait_for("Ana took 7.");
    assert_eq!(home.open("desk").wait_for("already running").finish(), 1);
    desk.signal(Signal::KILL).finish();
    // The program is started twice because the first run tidies the data folder. Tidying must not
    // make the lane's series the one that the second run resumes.
    for _ in 0..2 {
        assert_eq!(home.open("").wait_for("Who's bowling?").press("Ctrl-C").finish(), 0);
    }
    home.open("desk").wait_for("Lane 1: Ana · frame 1 · ball 2");
}

#[test]
fn mistakes_are_named() {
    let home = Home::new();
    home.run("desk --lanes 1-49").fails(2, "at most 48");
    home.run("board --all --lane 3").fails(2, "cannot be used with");
    home.run("board by-ball.csv").fails(1, "not a saved series");
    std::fs::create_dir(home.path("data")).unwrap();
    home.write("data/desk.toml", "\nlanes = \"8-1\"");
    let mut desk = home.open("desk");
    assert_eq!(desk.finish(), 1);
    assert!(
        desk.screen().replace('\n', "").contains("line 2: write the lower lane first"),
        "{}",
        desk.screen()
    );
}

#[test]
fn the_demo_reads_the_saved_series_only_when_asked() {
    let home = Home::new();
    home.write("games.txt", "Ottilie: 289");
    home.run("import games.txt").ok();
    home.open("demo --records").wait_for("Ottilie 289");
    let mut demo = home.open("demo --speed 100");
    let mut output = Vec::new();
    while !String::from_utf8_lossy(&output).contains("Tonight") {
        let more = demo.read();
        assert!(!more.is_empty(), "the demo ended");
        output.extend(more);
    }
    assert!(!String::from_utf8_lossy(&output).contains("Ottilie"));
}

#[test]
fn the_leaderboard_ranks_by_pins_with_handicap_and_is_narrowed_by_day_and_lane() {
    let home = Home::new();
    let sheet = "Date,Lane,Team,Bowler,Game,Score,Handicap
        2026-03-14,1,Owls,Ana,1,100,50
        2026-03-14,3,Owls,Ana,2,110,50
        2026-03-14,2,Foxes,=Cy,1,300,
        2026-03-15,2,Foxes,Dev,1,90,";
    home.write("party.csv", sheet);
    let ranking = |options: &str| -> Vec<String> {
        let lines = home.run(&format!("leaderboard --format json {options}")).json();
        let fields = ["rank", "bowler", "games", "pins", "with_handicap"];
        lines.iter().map(|line| fields.map(|field| line[field].to_string()).join(" ")).collect()
    };
    let first_day = [r#"1 "Ana" 2 210 310"#, r#"2 "=Cy" 1 300 300"#];
    assert_eq!(ranking("party.csv --date 2026-03-14"), first_day);
    assert_eq!(ranking("party.csv --lanes 2"), [r#"1 "=Cy" 1 300 300"#, r#"2 "Dev" 1 90 90"#]);
    assert!(home.run("leaderboard party.csv").ok().contains("1  Foxes"));
    assert!(home.run("leaderboard party.csv --format csv").ok().contains(",'=Cy,"));
    home.run("import party.csv").ok();
    assert_eq!(
        (ranking("--date 2026-03-14"), ranking("")),
        (first_day.map(String::from).into(), vec![])
    );
}

#[test]
fn the_days_sheet_survives_a_kill() {
    let home = Home::new();
    let mut desk = home.open("desk --lanes 1-2");
    desk.wait_for("is free")
        .press("72 c Enter F2 Ana Enter Ben Enter Enter x 7")
        .wait_for("Ben took 7");
    desk.signal(Signal::KILL).finish();
    let csv = home.run("day --format csv").ok();
    let figures: Vec<_> =
        csv.lines().map(|line| line.split(',').skip(1).take(3).collect::<Vec<_>>()).collect();
    assert_eq!(
        figures,
        [["lane", "parties", "games"], ["1", "1", "1"], ["2", "1", "2"], ["all", "2", "3"]]
    );
}

#[test]
fn one_command_closes_the_house() {
    let home = Home::new();
    let mut desk = home.open("desk --lanes 1-2");
    desk.wait_for("is free").press("7 F2 Ana Enter Enter 5").wait_for("Ana took 5");
    home.run("desk --close").fails(1, "already running");
    assert_eq!(desk.press("Ctrl-C").finish(), 0);
    assert!(home.run("day").ok().contains("2 lanes still in use"));
    let sheet = home.run("desk --close").ok();
    assert!(sheet.contains("All        2      2") && !sheet.contains("still in use"), "{sheet}");
    home.open("desk").wait_for("0 of 2 lanes");
    home.run("board --party Acme").fails(2, "--leaderboard");
}
