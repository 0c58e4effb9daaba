//! Kills the program at random moments. Afterwards, whatever it had shown must be on the disk and
//! every file must be readable. Once `bowling history` has tidied up, no lock or draft (the
//! temporary file of an unfinished save) may remain.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;
use rustix::process::Signal;

use crate::Home;
use crate::pty::Pty;

/// How many times each trial kills the program. Every trial has a data folder of its own.
const KILLS_IN_A_TRIAL: usize = 10;
const TRIALS: [fn(&mut Trial); 6] = [balls, corrections, desk, imports, merges, tournament];

struct Trial {
    home: Home,
    random: Rng,
    /// How many kills left a draft, and so came in the middle of a save.
    mid_save: usize,
}

#[test]
fn a_few_kills_lose_nothing() {
    // Kills that all miss the saves would prove nothing, so rounds are played until a kill
    // interrupts a save.
    assert!((0..20).any(|round| run(round..round + 1) > 0), "no kill came in the middle of a save");
}

#[test]
#[ignore = "takes minutes: cargo test --release --test program ten_thousand -- --ignored --nocapture"]
fn ten_thousand_kills_lose_nothing() {
    let mid_save = run(0..10_000 / KILLS_IN_A_TRIAL / TRIALS.len());
    println!("{mid_save} of the kills came in the middle of a save");
    assert!(mid_save > 0);
}

/// Plays every trial in each of these rounds. Returns how many kills came in the middle of a save.
fn run(rounds: Range<usize>) -> usize {
    let mut mid_save = 0;
    for seed in rounds.start * TRIALS.len()..rounds.end * TRIALS.len() {
        let mut trial =
            Trial { home: Home::new(), random: Rng::with_seed(seed as u64), mid_save: 0 };
        TRIALS[seed % TRIALS.len()](&mut trial);
        assert!(!trial.home.run("history").ok().contains("damaged"), "seed {seed}");
        assert_eq!(trial.litter(), [""; 0], "seed {seed}");
        mid_save += trial.mid_save;
    }
    mid_save
}

impl Trial {
    fn litter(&self) -> Vec<String> {
        let names = fs::read_dir(self.home.path("data")).into_iter().flatten().flatten();
        names
            .map(|file| file.file_name().to_string_lossy().into_owned())
            .filter(|name| name.starts_with('.'))
            .collect()
    }

    /// Waits for a random time or, half of the time, only until a save begins.
    fn pause(&mut self, longest: Duration) {
        if self.random.bool() {
            return sleep(longest.mul_f64(self.random.f64().powi(2)));
        }
        let began = Instant::now();
        while !self.has_draft() && began.elapsed() < 4 * longest {}
    }

    fn has_draft(&self) -> bool {
        self.litter().iter().any(|name| name.ends_with(".tmp") || name == ".change")
    }

    fn note_drafts(&mut self) {
        self.mid_save += usize::from(self.has_draft());
    }

    /// Presses `keys` and kills the program soon afterwards. Returns whether `outcome` reached the
    /// screen before the kill.
    fn kill_after(&mut self, program: &mut Pty, keys: &str, outcome: &str) -> bool {
        program.press(keys);
        if self.random.u8(..3) == 0 {
            // Killing as soon as the outcome appears would catch a program that drew a change
            // before saving it.
            program.wait_for(outcome);
        } else {
            self.pause(Duration::from_millis(6));
        }
        program.signal(Signal::KILL).finish();
        self.note_drafts();
        program.screen().contains(outcome)
    }

    /// Starts a command and kills it soon afterwards. Returns whether it had printed `outcome`.
    fn kill_command(&mut self, arguments: &str, outcome: &str) -> bool {
        let mut child = self.home.spawn(arguments);
        self.pause(Duration::from_millis(25));
        child.kill().unwrap();
        let printed = child.wait_with_output().unwrap().stdout;
        self.note_drafts();
        String::from_utf8_lossy(&printed).contains(outcome)
    }

    /// Returns the rolls of the first game in a saved series. The file is read by name because that
    /// does not tidy the folder, and so keeps whatever the kill left for the next program to meet.
    fn rolls_in(&self, file: &str) -> Vec<u64> {
        let game = &self.home.run(&format!("data/{file} --format json")).json()[0];
        game["rolls"].as_array().unwrap().iter().map(|pins| pins.as_u64().unwrap()).collect()
    }

    fn rolls_on_card(&self) -> Vec<u64> {
        self.rolls_in(&self.home.read("data/latest"))
    }

    /// Returns the rolls on each lane that is in use. If the kill came after the desk recorded a
    /// visit but before it saved the visit's series, that lane counts as free.
    fn rolls_by_lane(&self) -> BTreeMap<String, Vec<u64>> {
        let record: toml::Table = self.home.read("data/desk.toml").parse().unwrap();
        let visits = record.get("visit").and_then(toml::Value::as_array).into_iter().flatten();
        let on_lane = |visit: &toml::Value| {
            let last_stop =
                visit.get("move").and_then(|moves| moves.as_array()?.last()).unwrap_or(visit);
            let file = visit["card"][0]["file"].as_str().unwrap();
            let is_open =
                visit.get("until").is_none() && self.home.path("data").join(file).exists();
            is_open.then(|| (last_stop["lane"].as_str().unwrap().to_owned(), self.rolls_in(file)))
        };
        visits.filter_map(on_lane).collect()
    }

    /// Each saved game must be on the day's sheet and on the leaderboard, once.
    fn check_the_days_books(&self) {
        let sheet = self.home.run("day --format csv").ok();
        let on_sheet: usize =
            sheet.lines().last().unwrap().split(',').nth(3).unwrap().parse().unwrap();
        let ranked = self.home.run("leaderboard --format json").json().len();
        assert_eq!([on_sheet, ranked], [self.home.saved_games().len(); 2]);
    }

    fn games_by_bowler(&self) -> Vec<u64> {
        self.home
            .run("stats --format json")
            .json()
            .iter()
            .map(|bowler| bowler["games"].as_u64().unwrap())
            .collect()
    }
}

/// Checks what was `found` after a kill. The change must have happened whole or not at all, and
/// must have happened if the program showed it. Then sets `before` to what was found, ready for the
/// next kill.
#[track_caller]
fn settle<T: PartialEq + std::fmt::Debug>(before: &mut T, changed: T, found: T, was_shown: bool) {
    assert!(
        found == changed || (found == *before && !was_shown),
        "{before:?} to {changed:?} left {found:?}"
    );
    *before = found;
}

/// Returns text that the card shows once all of these rolls are in, and not before the last of
/// them. The rolls must include no strike or spare.
fn sentence_after(rolls: &[u64]) -> String {
    match rolls.len() % 2 {
        0 => format!("frame {}.", rolls.len() / 2 + 1),
        _ => "Second ball".to_owned(),
    }
}

fn desk_prompt_after(rolls: &[u64]) -> String {
    format!(" · frame {} · ball {}", rolls.len() / 2 + 1, rolls.len() % 2 + 1)
}

fn start_card(trial: &Trial) -> Vec<u64> {
    trial.home.open("play Ana").wait_for("Ana").press("11").wait_for("frame 2");
    vec![1, 1]
}

fn balls(trial: &mut Trial) {
    let mut rolls = start_card(trial);
    for _ in 0..KILLS_IN_A_TRIAL {
        let (mut card, pins) = (trial.home.open(""), trial.random.u64(1..5));
        let changed = [&rolls[..], &[pins]].concat();
        let was_shown = trial.kill_after(
            card.wait_for("Resumed"),
            &pins.to_string(),
            &sentence_after(&changed),
        );
        settle(&mut rolls, changed, trial.rolls_on_card(), was_shown);
    }
}

fn corrections(trial: &mut Trial) {
    let mut rolls = start_card(trial);
    for _ in 0..KILLS_IN_A_TRIAL {
        let (mut card, changed) =
            (trial.home.open(""), vec![rolls[0] % 4 + 1, trial.random.u64(1..5)]);
        card.wait_for("Resumed")
            .press(&format!("Left {}{}", changed[0], changed[1]))
            .wait_for("Enter to apply");
        let was_shown = trial.kill_after(&mut card, "Enter", &sentence_after(&changed));
        settle(&mut rolls, changed, trial.rolls_on_card(), was_shown);
    }
}

fn desk(trial: &mut Trial) {
    trial.home.open("desk --lanes 1-3").wait_for("is free");
    let mut lanes: BTreeMap<String, Vec<u64>> = BTreeMap::new();
    for kill in 1..=KILLS_IN_A_TRIAL {
        let (mut desk, mut changed) = (trial.home.open("desk"), lanes.clone());
        let [lane, other] = [(); 2].map(|()| trial.random.u8(1..=3).to_string());
        desk.wait_for("in use").press(&format!("F{lane}")).wait_for(&format!("┏ Lane {lane}"));
        let was_shown = match (changed.remove(&lane), trial.random.u8(..4)) {
            (Some(rolls), 0) if !lanes.contains_key(&other) => {
                desk.press(&format!("m{other}")).wait_for(&format!("to lane: {other}"));
                changed.insert(other, rolls);
                trial.kill_after(&mut desk, "Enter", "Moved from")
            }
            (Some(_), 1) => {
                trial.kill_after(desk.press("c").wait_for("Close lane"), "Enter", "is closed")
            }
            (rolls, _) => {
                let rolls = [rolls.unwrap_or_default(), vec![3]].concat();
                let prompt = desk_prompt_after(&rolls);
                changed.insert(lane, rolls);
                trial.kill_after(&mut desk, "3", &prompt)
            }
        };
        settle(&mut lanes, changed, trial.rolls_by_lane(), was_shown);
        // This check tidies the folder. Skipping it lets the next desk meet what the kill left.
        if kill % 2 == 0 {
            trial.check_the_days_books();
        }
    }
}

/// After an import is killed, the next import must add whatever is missing, and nothing twice.
fn imports(trial: &mut Trial) {
    let mut sheet = "Date,Bowler,Score\n".to_owned();
    for score in 1..=KILLS_IN_A_TRIAL {
        sheet.extend((1..=score + 2).map(|day| format!("2026-01-{day:02},Ana,{score}\n")));
        trial.home.write("sheet.csv", &sheet);
        let all = [sheet.lines().count() as u64 - 1];
        if !trial.kill_command("import sheet.csv", "added") {
            trial.home.run("import sheet.csv").ok();
        }
        assert_eq!(trial.games_by_bowler(), all);
    }
}

fn merges(trial: &mut Trial) {
    trial.home.write("sheet.csv", "Date,Bowler,Score\n2026-01-01,Ana,100\n2026-01-02,Anna,120");
    trial.home.run("import sheet.csv").ok();
    let mut games = vec![1, 1];
    for _ in 0..KILLS_IN_A_TRIAL {
        let (changed, was_shown) = match games[..] {
            [2] => (vec![1, 1], trial.kill_command("merge --undo", "again")),
            _ => (vec![2], trial.kill_command("merge Anna Ana --yes", "Merged")),
        };
        settle(&mut games, changed, trial.games_by_bowler(), was_shown);
    }
}

fn tournament(trial: &mut Trial) {
    trial.home.write("entries.csv", "Bowler\nAna\n");
    trial
        .home
        .run_exactly(
            b"",
            &["tournament", "new", "Open", "entries.csv", "--stages", "qualifying 12"],
        )
        .ok();
    let mut games = 0;
    for _ in 0..KILLS_IN_A_TRIAL {
        let (mut screen, changed) = (trial.home.open("tournament"), games + 1);
        screen.wait_for("Ana").press("=15").wait_for("15_");
        let was_shown = trial.kill_after(&mut screen, "0", &format!("game {changed}: 150"));
        let line = &trial.home.run("standings --tournament Open --format json").json()[0];
        settle(&mut games, changed, line["games"].as_u64().unwrap(), was_shown);
        assert_eq!(line["pins"], 150 * games);
    }
}
