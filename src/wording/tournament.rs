//! A tournament in words and tables, for the screen and for printing alike.

use super::table::{Table, Tables};
use crate::odds::CutChance;
use crate::series::Contest;
use crate::text::{self, SEPARATOR};
use crate::tournament::{
    Bout, Chances, Division, EntrantGame, Progress, Seat, StageResult, Stake, Standing, State, Tie,
    Tournament,
};

/// The stage and how far it has got, such as "qualifying, game 4 of 4".
pub fn stage_heading(progress: &Progress, stage: usize) -> String {
    let title = progress.tournament.stages[stage].title().to_lowercase();
    let results = || progress.divisions.iter().map(|division| &division.stages[stage]);
    let standings = || results().flat_map(|result| &result.standings);
    match standings().filter_map(Standing::next_game).min() {
        _ if results().all(|result| result.state == State::Waiting) => format!("{title}, to come"),
        _ if results().all(|result| result.state == State::Bowled) => format!("{title}, finished"),
        Some(game) => format!(
            "{title}, game {} of {}",
            game + 1,
            standings().map(|one| one.games.len()).max().unwrap_or(0)
        ),
        None => title,
    }
}

/// Describes a tie, such as "Ana and Ben are tied for the last place in the stepladder".
pub fn tie(tournament: &Tournament, tie: &Tie) -> String {
    let names: Vec<&str> =
        tie.entrants.iter().map(|&entrant| tournament.name_of(entrant)).collect();
    let next = tournament
        .stages
        .get(tie.stage)
        .map(|stage| stage.title().to_lowercase())
        .unwrap_or_default();
    let stake = match tie.stake {
        Stake::Cut => format!("on the cut for the {next}"),
        Stake::Seed(seed) => format!("for seed {seed} in the {next}"),
        Stake::Match(number) => format!("in match {number}"),
        Stake::FirstPlace => "for first place".to_owned(),
    };
    format!("{} are tied {stake}", text::list(&names))
}

/// A sentence such as "Ana is the champion" for each division that has a champion.
pub fn champions(progress: &Progress) -> Vec<String> {
    let champion = |division: &Division| {
        let entrant = &progress.tournament.entrants[division.champion()?];
        let of_division =
            division.name.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
        let is = if entrant.is_team { "are the champions" } else { "is the champion" };
        Some(format!("{} {is}{of_division}.", entrant.name))
    };
    progress.divisions.iter().filter_map(champion).collect()
}

/// The chance of making the cut, such as "63%". It says "through" or "out" only when that is
/// certain.
pub fn chance(chance: CutChance) -> String {
    match (chance.chance, (chance.chance * 100.0).round() as u8) {
        (1.0, _) => "through".to_owned(),
        (0.0, _) => "out".to_owned(),
        (_, 0) => "<1%".to_owned(),
        (_, 100) => ">99%".to_owned(),
        (_, points) => format!("{points}%"),
    }
}

/// How many pins the entrant is above or below the last entrant who makes the cut, such as "+8" or
/// "-7".
pub fn distance_from_cut(result: &StageResult, standing: &Standing) -> String {
    let last =
        result.last_above_cut().filter(|last| last.entrant != standing.entrant && last.total > 0);
    let distance =
        last.map(|last| format!("{:+}", i64::from(standing.total) - i64::from(last.total)));
    if standing.has_withdrawn { "withdrawn".to_owned() } else { distance.unwrap_or_default() }
}

pub fn cut_line(result: &StageResult) -> String {
    match result.going_on.len() {
        1 => "the first goes on".to_owned(),
        places => format!("the first {places} go on"),
    }
}

/// A scratch score, with the frame that it has reached if it is still being bowled: "141 /9".
pub fn score(game: Option<&EntrantGame>) -> (String, String) {
    let Some(game) = game else { return ("bye".to_owned(), String::new()) };
    let pins = game.has_score().then(|| game.totals().scratch.to_string());
    (
        pins.unwrap_or_default(),
        game.frame_in_play().map(|frame| format!("/{frame}")).unwrap_or_default(),
    )
}

/// The match's name, such as "Final" or "Match 3".
pub fn match_name(bout: &Bout, all: &[Bout]) -> String {
    if bout.number == all.len() { "Final".to_owned() } else { format!("Match {}", bout.number) }
}

/// What a side has in a match so far: its games won in a best-of match, and otherwise its pins.
pub fn match_figure(bout: &Bout, seat: &Seat) -> String {
    let has_begun = bout.seats.iter().flat_map(|seat| &seat.games).any(EntrantGame::has_score);
    match bout.contest {
        Contest::BestOf { games, .. } if has_begun && games.get() > 1 => {
            super::match_score::games_won(seat.half_wins)
        }
        _ if seat.games.iter().any(EntrantGame::has_score) => seat.pins().to_string(),
        _ => String::new(),
    }
}

/// Says how an entrant stands, such as "Finn has 2 games left, and is 7 pins short of the cut."
pub fn how_it_stands(
    tournament: &Tournament,
    result: &StageResult,
    standing: &Standing,
    chances: &Chances,
) -> String {
    let (name, is_team) = (tournament.name_of(standing.entrant), tournament.is_of_teams());
    let [has, is] = if is_team { ["have", "are"] } else { ["has", "is"] };
    let in_play =
        standing.next_game().and_then(|game| standing.games[game].as_ref()?.frame_in_play());
    let left = match (standing.games_left(), in_play) {
        _ if standing.has_withdrawn => return format!("{name} {has} withdrawn."),
        (0, _) => "finished".to_owned(),
        (1, Some(frame)) => {
            format!("{} left", text::count(bowling::Game::FRAMES + 1 - frame, "frame"))
        }
        (games, _) => format!("{} left", text::count(games, "game")),
    };
    let cut = match result.last_above_cut().filter(|last| last.total > 0).map(|last| last.total) {
        Some(cut) if cut > standing.total => {
            format!(", and {is} {} short of the cut", text::count(cut - standing.total, "pin"))
        }
        Some(cut) if cut < standing.total => {
            format!(", and {is} {} above the cut", text::count(standing.total - cut, "pin"))
        }
        Some(_) => format!(", and {is} on the cut"),
        None => String::new(),
    };
    let others_have_more =
        result.standings.iter().any(|other| other.games_left() > standing.games_left());
    let so_far = if others_have_more && !cut.is_empty() {
        " so far, but others have more to bowl"
    } else {
        ""
    };
    let needs = chances
        .get(standing.entrant)
        .and_then(|chance| chance.needs)
        .filter(|_| standing.games_left() > 0);
    format!(
        "{name} {has} {left}{cut}{so_far}.{}",
        needs.map(|pins| format!(" It will probably take {}.", needed(pins))).unwrap_or_default()
    )
}

/// The score that is needed, such as "212". It is "300+" if even a perfect game is unlikely to be
/// enough.
pub fn needed(pins: u16) -> String {
    if pins > bowling::Game::PERFECT { "300+".to_owned() } else { pins.to_string() }
}

/// The whole tournament as far as the stage with this index, the latest stage first. Without one,
/// it is as far as each division has got.
pub fn report(progress: &Progress, last: Option<usize>, chances: &Chances) -> Tables {
    let tournament = &progress.tournament;
    let mut tables = Vec::new();
    for division in &progress.divisions {
        let last = last.unwrap_or(division.open_stage());
        let title = |words: String| {
            division
                .name
                .iter()
                .map(ToString::to_string)
                .chain([words])
                .collect::<Vec<_>>()
                .join(SEPARATOR)
        };
        if last > 0 || !tournament.stages[0].counts_pins() {
            tables.push(Table {
                title: title("The order".to_owned()),
                ..overall(tournament, division, last)
            });
        }
        for stage in (0..=last).rev() {
            let result = &division.stages[stage];
            let shown = (stage == division.open_stage()).then_some(chances);
            let table = if tournament.stages[stage].counts_pins() {
                standings(tournament, result, shown)
            } else {
                matches(tournament, result)
            };
            tables.push(Table { title: title(tournament.stages[stage].title()), ..table });
        }
    }
    let ties = progress.ties().map(|level| {
        format!("{}. That waits for a roll-off or the director's word.", tie(tournament, level))
    });
    let stage = last.unwrap_or(progress.open_stage());
    Tables {
        heading: format!("{}{SEPARATOR}{}", tournament.name, stage_heading(progress, stage)),
        tables,
        notes: [
            champions(progress),
            settled_ties(progress),
            ties.collect(),
            progress.notes.clone(),
        ]
        .concat(),
    }
}

/// A sentence for each pair of entrants whose tie was settled, so that nobody wonders why one is
/// ahead.
fn settled_ties(progress: &Progress) -> Vec<String> {
    let (tournament, mut sentences) = (&progress.tournament, Vec::new());
    let results = progress
        .divisions
        .iter()
        .flat_map(|division| tournament.stages.iter().zip(&division.stages));
    for (stage, result) in results {
        let in_table = result.standings.array_windows().filter_map(|[above, below]| {
            let is_settled = stage.counts_pins()
                && above.total == below.total
                && above.rank < below.rank
                && !below.has_withdrawn;
            is_settled.then_some([above.entrant, below.entrant])
        });
        let in_matches = result.bouts.iter().filter_map(|bout| {
            let ([first, second], winner) =
                (bout.seats.each_ref().map(|seat| match_figure(bout, seat)), bout.winner?);
            let entrants = bout.entrants().filter(|_| first == second && !first.is_empty())?;
            Some([entrants[winner], entrants[1 - winner]])
        });
        sentences.extend(in_table.chain(in_matches).map(|pair| {
            let [ahead, behind] = pair.map(|entrant| tournament.name_of(entrant));
            format!("{}: {ahead} won the tie-break with {behind}.", stage.title())
        }));
    }
    sentences
}

pub fn entrants_heading(tournament: &Tournament) -> &'static str {
    if tournament.is_of_teams() { "Team" } else { "Bowler" }
}

fn overall(tournament: &Tournament, division: &Division, last: usize) -> Table {
    let row = |row: crate::tournament::OverallRow<'_>| {
        let name = tournament.name_of(row.standing.entrant).to_owned();
        let is_champion = last + 1 == tournament.stages.len()
            && division.champion() == Some(row.standing.entrant);
        vec![
            row.rank.to_string(),
            name,
            if is_champion { "Champion".to_owned() } else { tournament.stages[row.stage].title() },
            row.games.to_string(),
            row.pins.to_string(),
        ]
    };
    let who = entrants_heading(tournament);
    let has_matches = tournament.stages[..=last].iter().any(|stage| !stage.counts_pins());
    let pins = if has_matches { "Pins before the matches" } else { "Pins" };
    Table::new(
        "",
        &["", who, "Reached", "Games", pins],
        &[who, "Reached"],
        division.order_after(last).into_iter().map(row).collect(),
    )
}

/// The table of standings. Empty columns are left out, and so are the games if they are too many
/// for a page.
fn standings(tournament: &Tournament, result: &StageResult, chances: Option<&Chances>) -> Table {
    const MOST_GAMES_SHOWN: usize = 6;
    let games = result.standings.first().map_or(0, |standing| standing.games.len());
    let shown = if games <= MOST_GAMES_SHOWN { games } else { 0 };
    let numbers: Vec<String> = (1..=shown).map(|number| number.to_string()).collect();
    let who = entrants_heading(tournament);
    let mut headings = vec!["", who, "Carried"];
    headings.extend(numbers.iter().map(String::as_str));
    headings.extend(["Games", "Hcp", "Bonus", "Total", "To the cut", "Needs", "Chance"]);
    let unless_zero = |pins: u32| if pins == 0 { String::new() } else { pins.to_string() };
    let row = |standing: &Standing| {
        let forecast = chances.and_then(|chances| chances.get(standing.entrant));
        let mut row = vec![
            standing.rank.to_string(),
            tournament.name_of(standing.entrant).to_owned(),
            unless_zero(standing.carried),
        ];
        row.extend(
            standing.games[..shown]
                .iter()
                .map(|game| <[String; 2]>::from(score(game.as_ref())).concat()),
        );
        row.extend([
            if shown == 0 { standing.scored_games().count().to_string() } else { String::new() },
            unless_zero(standing.handicap()),
            unless_zero(standing.bonus),
            standing.total.to_string(),
            distance_from_cut(result, standing),
            forecast.and_then(|chance| chance.needs).map(needed).unwrap_or_default(),
            forecast.map(chance).unwrap_or_default(),
        ]);
        row
    };
    let mut table = Table::new("", &headings, &[who], result.standings.iter().map(row).collect());
    for (column, heading) in headings.iter().enumerate().rev() {
        if !numbers.iter().any(|number| number == heading)
            && table.rows.iter().all(|row| row[column].is_empty())
        {
            table = table.without(heading);
        }
    }
    if let Some(last) = result.last_above_cut() {
        let above =
            result.standings.iter().take_while(|standing| standing.entrant != last.entrant).count();
        table.rows.insert(above + 1, vec![format!("---- {} ----", cut_line(result))]);
    }
    table
}

fn matches(tournament: &Tournament, result: &StageResult) -> Table {
    let row = |bout: &Bout| {
        let side = |seat: &Seat| match (seat.entrant, seat.after) {
            (Some(entrant), _) => format!(
                "({}) {}",
                result.seed_of(entrant).unwrap_or(0),
                tournament.name_of(entrant)
            ),
            (None, after) => format!("the winner of match {}", after.unwrap_or(0) + 1),
        };
        let [first, second] = &bout.seats;
        let winner = bout
            .winning_entrant()
            .map_or(if bout.is_level { "tied" } else { "" }, |winner| tournament.name_of(winner));
        vec![
            match_name(bout, &result.bouts),
            side(first),
            match_figure(bout, first),
            side(second),
            match_figure(bout, second),
            winner.to_owned(),
        ]
    };
    let headings = ["Match", "Between", " ", "And", "  ", "Winner"];
    Table::new(
        "",
        &headings,
        &["Match", "Between", "And", "Winner"],
        result.bouts.iter().map(row).collect(),
    )
}
