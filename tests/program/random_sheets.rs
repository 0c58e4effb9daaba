//! Writes random seasons as score sheets in random layouts. The program must either read exactly
//! the games that were written, or ask a question.

use fastrand::Rng;

use crate::Home;
use crate::club_files::{Grid, as_csv, as_workbook};
use crate::shapes::games;

const SEASONS: u64 = 300;
const NAMES: [&str; 8] = ["Ana", "Ben", "Cy", "Dev", "Max", "June", "Ana Media", "Chloé"];
const TEAMS: [&str; 8] = [
    "Owls",
    "Jackpot Jills",
    "Split Difference",
    "#Splits",
    "Prize Fighters",
    "High Rollers",
    "Week Knees",
    "Average Joes",
];

struct Bowler {
    name: &'static str,
    handicap: u16,
    games: Vec<u16>,
}

type Figures = fn(&Bowler) -> Vec<i32>;

struct Night {
    date: String,
    teams: Vec<(&'static str, Vec<Bowler>)>,
}

/// How a club writes its sheets.
struct Style {
    game_heading: fn(usize) -> String,
    name_heading: &'static str,
    has_team_column: bool,
    has_date_column: bool,
    has_handicaps: bool,
    has_series: bool,
    has_mean: bool,
    /// The label on each team's row of totals, or `None` if the sheet has no such rows.
    totals: Option<&'static str>,
    repeats_headings: bool,
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn season(rng: &mut Rng) -> Vec<Night> {
    let (mut names, mut teams) = (NAMES, TEAMS);
    rng.shuffle(&mut names);
    rng.shuffle(&mut teams);
    let (games, size, count, least) =
        (rng.usize(2..=4), rng.usize(2..=3), rng.usize(1..=2), pick(rng, &[45, 110]));
    let weeks = rng.u8(1..=3);
    let night = |week: u8| {
        let mut bowler = |name: &&'static str| Bowler {
            name,
            handicap: rng.u16(5..70),
            games: (0..games).map(|_| rng.u16(least..least + 110)).collect(),
        };
        let lineups = teams.iter().zip(names.chunks(size)).take(count);
        let teams =
            lineups.map(|(team, names)| (*team, names.iter().map(&mut bowler).collect())).collect();
        Night { date: format!("2026-01-{:02}", 7 * week), teams }
    };
    (1..=weeks).map(night).collect()
}

fn style(rng: &mut Rng) -> Style {
    let headings: [fn(usize) -> String; 4] = [
        |game| format!("Game {game}"),
        |game| format!("G{game}"),
        |game| game.to_string(),
        |game| ["1st", "2nd", "3rd", "4th"][game - 1].to_owned(),
    ];
    Style {
        game_heading: pick(rng, &headings),
        name_heading: pick(rng, &["Name", "Bowler", "Player", ""]),
        has_team_column: rng.bool(),
        has_date_column: rng.bool(),
        has_handicaps: rng.bool(),
        has_series: rng.bool(),
        has_mean: rng.bool(),
        totals: pick(rng, &[None, Some("Total"), Some("Team"), Some(""), Some("Team total")]),
        repeats_headings: rng.bool(),
    }
}

impl Style {
    /// Lays out one row of the sheet, dropping the cells of any column that this style lacks.
    fn row(
        &self,
        [date, team, name, handicap, series, mean]: [&str; 6],
        games: Vec<String>,
    ) -> Vec<String> {
        let before = [
            (self.has_date_column, date),
            (self.has_team_column, team),
            (true, name),
            (self.has_handicaps, handicap),
        ];
        let after = [(self.has_series, series), (self.has_mean, mean)];
        let kept = |cells: &[(bool, &str)]| {
            cells.iter().filter(|cell| cell.0).map(|cell| cell.1.to_owned()).collect()
        };
        [kept(&before), games, kept(&after)].concat()
    }

    fn sheet(&self, night: &Night) -> Grid {
        let count = night.teams[0].1[0].games.len();
        let headings = self.row(
            ["Date", "Team", self.name_heading, "Hdcp", "Series", "Avg"],
            (1..=count).map(self.game_heading).collect(),
        );
        let texts = |games: &[u16]| games.iter().map(u16::to_string).collect();
        let mut grid =
            vec![vec![format!("Tuesday Trios {}", night.date)], Vec::new(), headings.clone()];
        for (index, (team, bowlers)) in night.teams.iter().enumerate() {
            if index > 0 {
                grid.push(Vec::new());
            }
            grid.extend((!self.has_team_column).then(|| vec![(*team).to_owned()]));
            grid.extend((index > 0 && self.repeats_headings).then(|| headings.clone()));
            for Bowler { name, handicap, games } in bowlers {
                let series: u16 = games.iter().sum();
                let mean = format!("{:.1}", f64::from(series) / count as f64);
                grid.push(self.row(
                    [&night.date, team, name, &handicap.to_string(), &series.to_string(), &mean],
                    texts(games),
                ));
            }
            let sums: Vec<u16> = (0..count)
                .map(|game| bowlers.iter().map(|bowler| bowler.games[game]).sum())
                .collect();
            let series = sums.iter().sum::<u16>().to_string();
            grid.extend(
                self.totals.map(|label| self.row(["", "", label, "", &series, ""], texts(&sums))),
            );
        }
        grid
    }
}

/// Makes a table of figures worked out from the night's games, such as points or scores with
/// handicap. The table has game headings, but the program must not take its figures for games.
fn other_table(night: &Night, rng: &mut Rng) -> Grid {
    let figures: [(&str, Figures); 5] = [
        ("With handicap", |it| it.games.iter().map(|game| i32::from(game + it.handicap)).collect()),
        ("Against 150", |it| it.games.iter().map(|&game| i32::from(game) - 150).collect()),
        ("Short of 250", |it| it.games.iter().map(|&game| 250 - i32::from(game)).collect()),
        ("High game", |it| vec![it.games.iter().copied().max().unwrap().into()]),
        ("Points", |it| it.games.iter().map(|game| i32::from(game % 4)).collect()),
    ];
    let (title, figures) = pick(rng, &figures);
    let bowlers = night.teams.iter().flat_map(|(_, bowlers)| bowlers);
    let rows: Grid = bowlers
        .map(|it| {
            [it.name.to_owned()].into_iter().chain(figures(it).iter().map(i32::to_string)).collect()
        })
        .collect();
    let headings = ["Name".to_owned()]
        .into_iter()
        .chain((1..rows[0].len()).map(|game| format!("Game {game}")));
    [vec![vec![title.to_owned()], headings.collect()], rows].concat()
}

fn with_other_table(mut grid: Grid, other: Grid, rng: &mut Rng) -> Grid {
    match rng.u8(..3) {
        0 => grid,
        1 => [grid, vec![Vec::new()], other].concat(),
        _ => {
            let (width, top) = (grid.iter().map(Vec::len).max().unwrap() + 1, rng.usize(1..4));
            grid.resize(grid.len().max(top + other.len()), Vec::new());
            for (row, more) in grid[top..].iter_mut().zip(other) {
                row.resize(width, String::new());
                row.extend(more);
            }
            grid
        }
    }
}

/// Mistypes the first bowler's first game and leaves the sheet's sums alone, so that they no longer
/// add up.
fn slip(grid: &mut Grid, night: &Night) {
    let Bowler { name, games, .. } = &night.teams[0].1[0];
    let row = grid.iter_mut().find(|row| row.contains(&(*name).to_owned())).unwrap();
    let cells: Vec<String> = games.iter().map(u16::to_string).collect();
    let first = row.windows(cells.len()).position(|run| run == cells).unwrap();
    row[first] = (games[0] + 18).to_string();
}

#[test]
fn each_gives_exactly_its_games_or_asks() {
    let (home, mut clean, mut clean_but_asked) = (Home::new(), 0, 0);
    for seed in 0..SEASONS {
        let mut rng = Rng::with_seed(seed);
        let (nights, style) = (season(&mut rng), style(&mut rng));
        let mut sheets: Vec<Grid> = nights.iter().map(|night| style.sheet(night)).collect();
        let has_slip = (style.has_series || style.totals.is_some_and(|label| !label.is_empty()))
            && rng.u8(..4) == 0;
        if has_slip {
            slip(&mut sheets[0], &nights[0]);
        }
        let sheets = sheets.into_iter().zip(&nights);
        let sheets: Vec<Grid> = sheets
            .map(|(grid, night)| with_other_table(grid, other_table(night, &mut rng), &mut rng))
            .collect();
        let stacked = as_csv(&sheets.join(&Vec::new()));
        let run = home.pipe(
            if rng.bool() { as_workbook(&sheets) } else { stacked.clone() },
            "score - --format json",
        );
        let shown = format!("seed {seed}:\n{}{}", String::from_utf8_lossy(&stacked), run.err);

        let has_asked = run.status == 1 && run.out.is_empty() && run.err.contains("\n  Add --");
        if !has_asked {
            let bowlers =
                nights.iter().flat_map(|night| &night.teams).flat_map(|(_, bowlers)| bowlers);
            let mut wanted: Vec<String> = bowlers
                .flat_map(|it| it.games.iter().map(|game| format!("{} {game}", it.name)))
                .collect();
            let mut found: Vec<String> = games(&run).split(", ").map(str::to_owned).collect();
            wanted.sort();
            found.sort();
            assert!(found == wanted, "{shown}found {found:?}");
        }
        clean += u64::from(!has_slip);
        clean_but_asked += u64::from(!has_slip && has_asked);
    }
    // A program that asked about every sheet would pass the checks above, so questions about sheets
    // with no slip must be rare.
    assert!(
        clean_but_asked * 3 < clean,
        "{clean_but_asked} of {clean} sheets with no slip raised a question"
    );
}
