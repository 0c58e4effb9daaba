//! Random keys at random sizes.

use std::time::Duration;

use crossterm::event::MouseEventKind;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::layout::Size;

use super::*;
use crate::evening::Evening;
use crate::store::Followed;
use crate::tui::widgets::MARGIN;
use crate::tui::{Demo, DemoOptions, Replay};

const WORDS: &str = "x x x x 7 7 3 1 0 9 / / - f u r Backspace Left Left Right Up Down m m d s p t Tab BackTab \
                     Enter Enter Enter Esc Esc a e o n y + 李 👨‍👩‍👧 PageUp PageDown Space ? Home End h l v P c = # F1 F2 F3 w b b g Ctrl-t Ctrl-g Ctrl-w Ctrl-x Ctrl-r Ctrl-d ?late ?finish ?bumpers ?ball wheel footer click click click click";

const DESK_WORDS: &str = "Ctrl-a Ctrl-b Ctrl-e 2g x x 7 7 3 1 2 / f u r Backspace Backspace Enter Enter Enter Esc Esc Tab Tab Left Right Down \
                          c c Enter y m m n P Ana Felix Paul F1 F2 F3 # Ctrl-w Ctrl-w Ctrl-x Ctrl-r Ctrl-d Ctrl-p kill kill";

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(300),
        failure_persistence: None,
        ..Default::default()
    }
}

fn demo() -> Program {
    Program::showing(Demo::new(DemoOptions { seed: 1, speed: 1.0, kiosk: true }))
}

fn league_night(words: &str) -> Program {
    let mut program = Program::welcoming(&[league()]);
    program.has_league().keys("Ctrl-t Enter Enter x").keys(words);
    program
}

fn board() -> Program {
    let mut desk = Program::desk("1-2");
    desk.keys("Ana Enter Ben Enter Enter x F2").keys(&"x".repeat(12));
    desk.board(Followed::Lanes("1-2".parse().unwrap()), true)
}

/// Returns what must survive a kill: each lane's series, and the desk's record of the evening.
fn house(desk: &Program) -> (Vec<Option<Series>>, Evening) {
    let model = &desk.event_loop.app.model;
    let lanes = model.desk_lanes().into_iter().map(|(_, id)| &model[id]);
    let mut evening = model.evening.clone();
    for visit in &mut evening.visits {
        visit.waited = None;
    }
    (lanes.map(|lane| (!lane.is_free()).then(|| lane.series().clone())).collect(), evening)
}

/// Most widths are small, because layouts break in small windows. None is too small to hold a
/// screen.
fn width() -> impl Strategy<Value = u16> {
    prop_oneof![6 => 40..90u16, 1 => 90..210u16]
}

fn height() -> impl Strategy<Value = u16> {
    prop_oneof![6 => 12..28u16, 1 => 28..62u16]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_lane_and_the_evening_outlast_a_kill_after_any_key(
        words in prop::collection::vec(prop::sample::select(DESK_WORDS.split_whitespace().collect::<Vec<_>>()), 120),
    ) {
        let mut desk = Program::desk("1-3");
        for word in words {
            if word == "kill" {
                let before = house(&desk);
                desk = desk.restarted(None);
                prop_assert_eq!(house(&desk), before);
            } else {
                desk.keys(word);
            }
            let (saved, (lanes, _)) = (desk.saved(), house(&desk));
            for party in lanes.into_iter().flatten().filter(Series::has_begun) {
                prop_assert!(saved.contains(&party), "not saved: {:?}", party);
            }
        }
    }

    #[test]
    fn nothing_panics_and_whatever_is_on_the_card_saves_and_reads_back(
        start in 0..17,
        steps in prop::collection::vec((prop::sample::select(WORDS.split_whitespace().collect::<Vec<_>>()), width(), height(), any::<(u16, u16)>()), 150),
    ) {
        let mut program = match start {
            0 => Program::showing(Replay::new(league(), false)),
            1 => demo(),
            2 => Program::with_card(league(), true),
            3 => Program::welcoming(&[league()]),
            4 => Program::with_card(series(&["Ana", "Ben"], &[10; 24]), true),
            5 => Program::desk("1-3"),
            6 => Program::desk("1-48"),
            7 => board(),
            8 | 9 => league_night(""),
            10 => league_night("Ctrl-t Tab"),
            11 => league_night("h Tab"),
12 => tournament::three_bowlers("qualifying 1, knockout 3 games 2"),
13 => tournament::three_bowlers("round-robin 3, stepladder 2"),
14 => tournament::three_bowlers("stepladder 3 best-of 3"),
            _ => Program::with_card(series(&["Ana", "Ben", "Cy"], &[10; 26]), true),
        };
        let mut checked: Vec<Series> = Vec::new();
        program.in_colour();
        for (word, width, height, (x, y)) in steps {
            // A resize is slow, because it lays out the whole screen again, so each size lasts for
            // a few keys.
            if x % 4 == 0 {
                program.event_loop.console.resize((width, height));
            }
            let Size { width, height } = program.buffer().area.as_size();
            program.event_loop.console.now += Duration::from_millis(300);
            program.event_loop.console.horizon = program.event_loop.console.now;
            let is_for_mouse = ["click", "footer", "wheel"].contains(&word);
            program.keys(if is_for_mouse { "" } else { word });
            match word {
                "click" => program.click_at((x / 4 % width, y % (height - 1))),
                "footer" => program.click_at((x / 4 % width, height - 1)),
                "wheel" => program.mouse([MouseEventKind::ScrollUp, MouseEventKind::ScrollDown][usize::from(y % 2)], (0, 0)),
                _ => &mut program,
            };
            if program.has_quit {
                break;
            }
            for (_, lane) in program.event_loop.app.model.cards() {
                let series = lane.series();
                if !checked.contains(series) {
                    let text = String::from_utf8(saved::encode(series).unwrap()).unwrap();
                    let mut read_back = saved::decode(&text).unwrap();
                    if let Some(league) = lane.league() {
                        league.bring_up_to_date(&mut read_back);
                    }
                    prop_assert_eq!(&read_back, series);
                    checked.push(series.clone());
                }
            }
        }
    }
}

/// Lists a few windows that are too small for any screen, and then the narrowest and lowest windows
/// that hold one. Layouts run out of room at those sizes.
fn awkward_sizes() -> impl Iterator<Item = (u16, u16)> {
    let too_small = [(0, 0), (MARGIN, 5), (MARGIN + 1, 1), (60, 0), (39, 12), (40, 11)];
    let narrow = (40..52).flat_map(|width| [(width, 12), (width, 24)]);
    let low = (13..20).flat_map(|height| [(40, height), (80, height)]);
    too_small.into_iter().chain(narrow).chain(low)
}

#[test]
fn every_screen_draws_something_at_the_sizes_where_room_runs_out() {
    let after = |words| {
        let mut program = Program::with_card(league(), true);
        program.has_league().keys(words);
        program
    };
    let programs = [
        "x",
        "x p",
        "x e Enter",
        "x h",
        "x h Enter",
        "x h Tab",
        "?",
        "a",
        "x P",
        "b",
        "b s",
        "Ctrl-t",
        "Ctrl-t Tab",
        "x h Tab f",
        "x h Tab Right",
        "g",
        "n",
        "l Enter xxxxxxxxxxx",
        "l",
        "x Left b",
        "x P t",
        "xxxx a Gran Enter",
    ]
    .map(after);
    let desks = [
        ("1-2", "Ana Enter Enter x"),
        ("1-48", "7 m"),
        ("1-8", "7 c Enter"),
        ("1-2", "Ctrl-w Berg Enter"),
        ("1-2", "7 Ctrl-r"),
        ("1-2", "7 Ctrl-d"),
    ]
    .map(|(lanes, words)| {
        let mut desk = Program::desk(lanes);
        desk.keys(words);
        desk
    });
    let others = [
        demo(),
        board(),
        desks[0].board(Followed::AllLanes, false),
        Program::showing(Replay::new(league(), true)),
        tournament::three_bowlers("qualifying 4, stepladder 3"),
        tournament::three_bowlers("knockout 3"),
    ];
    for mut program in programs.into_iter().chain(desks).chain(others) {
        for (width, height) in awkward_sizes() {
            let is_blank = program
                .in_colour()
                .resize((width, height))
                .buffer()
                .content
                .iter()
                .all(|cell| cell.symbol() == " ");
            assert_eq!(is_blank, width <= MARGIN || height == 0, "{width}x{height}");
        }
    }
}
