//! One match as a block of the score grid.

use crate::card::Role;
use crate::league::{Booking, MatchResult, PaperSheet, Season, Week};
use crate::series::{BowlerId, Entry, LanePair, Series, Tally, Totals};
use crate::tui::score_grid::{Block, Cell, Panel, Row};
use crate::wording::{points, schedule};

/// A match on the screen, with what each of its panels and rows stands for.
pub struct GridMatch {
    pub booking: Booking,
    /// The teams in the match, in the order of the block's panels.
    pub sides: Vec<GridSide>,
}

pub struct GridSide {
    pub sheet: PaperSheet,
    /// The sheet's series, with every game and every handicap filled in for display.
    pub shown: Series,
    /// The bowler in each row of the panel.
    pub bowlers: Vec<BowlerId>,
}

impl GridSide {
    pub fn of(sheet: PaperSheet, season: &Season) -> Self {
        let shown = sheet.filled_in(season);
        let mut bowlers: Vec<(usize, BowlerId)> = Vec::new();
        for round in shown.rounds().iter().take(sheet.games) {
            let lineup = round.entries().filter(|entry| entry.team_id() == Some(sheet.team.id()));
            for (position, entry) in lineup.enumerate() {
                if bowlers.iter().all(|&(_, id)| id != entry.id()) {
                    // The row of the team's Baker games goes under its bowlers.
                    bowlers
                        .push((if entry.is_shared() { usize::MAX } else { position }, entry.id()));
                }
            }
        }
        bowlers.sort_by_key(|&(position, _)| position);
        Self { sheet, shown, bowlers: bowlers.into_iter().map(|(_, id)| id).collect() }
    }

    pub fn entry(&self, row: usize, game: usize) -> Option<&Entry> {
        self.shown.rounds().get(game)?.entry(*self.bowlers.get(row)?)
    }

    /// Each game of the bowler in this row, or `None` for one that they are not in.
    fn games_of(&self, row: usize) -> impl Iterator<Item = Option<&Entry>> + Clone {
        (0..self.sheet.games).map(move |game| self.entry(row, game))
    }

    pub fn missing_scores(&self) -> usize {
        let entries = (0..self.bowlers.len()).flat_map(|row| self.games_of(row)).flatten();
        entries.filter(|entry| entry.next_ball().is_some()).count()
    }

    /// The team's total in each game that it has finished.
    fn totals(&self) -> Vec<Option<Totals>> {
        let total = |game: usize| {
            let is_whole = (0..self.bowlers.len())
                .filter_map(|row| self.entry(row, game))
                .all(|entry| entry.next_ball().is_none());
            is_whole.then(|| Tally::of([&*self.shown.rounds()[game]]).team(&self.sheet.team))
        };
        (0..self.sheet.games).map(total).collect()
    }
}

impl GridMatch {
    /// The match as the grid draws it. A match that takes no scores has no sides, and shows `note`.
    pub fn block(&self, week: &Week, season: &Season, note: Option<&str>) -> Block {
        let outcome = season.outcome_of(week.date, &self.booking.teams());
        let is_whole = self.sides.iter().all(|side| side.missing_scores() == 0);
        let heading = match outcome.filter(|outcome| is_whole && outcome.awaits.is_none()) {
            Some(outcome) => each_teams_points(outcome),
            None => schedule::rivals(&self.booking),
        };
        let panels = (0..self.sides.len()).map(|index| self.panel(index, outcome, season));
        Block { heading, note: note.map(str::to_owned), panels: panels.collect() }
    }

    fn panel(&self, index: usize, outcome: Option<&MatchResult>, season: &Season) -> Panel {
        let (side, has_handicaps) = (&self.sides[index], !season.is_scratch());
        let team = &side.sheet.team;
        let number = season.league.teams().iter().position(|&other| other == team).unwrap_or(0);
        let colour = BowlerId(number as u32 + 1);
        let mut rows: Vec<Row> =
            (0..side.bowlers.len()).map(|row| bowlers_row(side, row, season)).collect();
        let [ours, theirs] = [index, 1 - index].map(|index| self.counted_pins(index, outcome));
        let cell = |ours: Option<u32>, theirs: Option<u32>| {
            let has_won = theirs.is_some() && ours > theirs;
            Cell::showing(
                ours.map(|pins| pins.to_string()).unwrap_or_default(),
                if has_won { Role::Bowler(colour) } else { Role::Muted },
            )
        };
        let series = |games: &[Option<u32>]| {
            games.iter().copied().sum::<Option<u32>>().filter(|_| !games.is_empty())
        };
        rows.push(Row {
            label: if has_handicaps { "with handicap" } else { "team" }.to_owned(),
            figures: Vec::new(),
            cells: (0..ours.len())
                .map(|game| cell(ours[game], theirs.get(game).copied().flatten()))
                .collect(),
            total: cell(series(&ours), series(&theirs)),
            is_sum: true,
        });
        Panel {
            name: team.to_string(),
            remark: self
                .booking
                .lanes
                .map(|LanePair(lanes)| format!("lane {}", lanes[index]))
                .unwrap_or_default(),
            colour,
            headings: if has_handicaps { vec!["Avg", "Hcp"] } else { vec!["Avg"] },
            total_heading: "Series",
            rows,
        }
    }

    /// A side's pins with handicap in each game that it has finished. A forfeited game has none.
    fn counted_pins(&self, index: usize, outcome: Option<&MatchResult>) -> Vec<Option<u32>> {
        let Some(side) = self.sides.get(index) else { return Vec::new() };
        let night = outcome
            .and_then(|outcome| outcome.teams.iter().find(|night| night.team == side.sheet.team));
        let settled = night
            .filter(|night| night.games.len() == side.sheet.games)
            .map(|night| night.games.iter().map(|game| Some(game.unwrap_or_default())).collect());
        let totals: Vec<Option<Totals>> = settled.unwrap_or_else(|| side.totals());
        totals.into_iter().map(|totals| Some(totals?.with_handicap)).collect()
    }
}

fn each_teams_points(outcome: &MatchResult) -> String {
    let teams = outcome.teams.iter().map(|night| {
        let forfeit = if night.games.contains(&None) { " (forfeit)" } else { "" };
        format!("{} {}{forfeit}", night.team, points::number(night.won))
    });
    teams.chain((outcome.teams.len() == 1).then(|| "bye".to_owned())).collect::<Vec<_>>().join(", ")
}

fn bowlers_row(side: &GridSide, row: usize, season: &Season) -> Row {
    let entries = side.games_of(row).flatten();
    let Some(first) = entries.clone().next() else { return Row::default() };
    let handicap =
        first.has_handicap().then(|| first.handicap_pins(side.shown.current().handicap_rules()));
    let mut figures = vec![
        first.average().map(|average| average.to_string()),
        handicap.map(|pins| pins.to_string()),
    ];
    figures.truncate(if season.is_scratch() { 1 } else { 2 });
    let is_whole = entries.clone().all(|entry| entry.next_ball().is_none());
    let series = is_whole.then(|| entries.map(Entry::score).sum::<u16>().to_string());
    Row {
        label: label(side, first, season),
        figures: figures.into_iter().map(Option::unwrap_or_default).collect(),
        cells: side
            .games_of(row)
            .map(|entry| entry.map_or(Cell::showing("·", Role::Border), Cell::of))
            .collect(),
        total: Cell::showing(series.unwrap_or_default(), Role::Strong),
        is_sum: false,
    }
}

/// A row's label. It is "Sam, for Finn" if Sam is not on this team's roster and Finn is missing
/// from its lineup.
fn label(side: &GridSide, entry: &Entry, season: &Season) -> String {
    if let Some(crew) = entry.crew() {
        return crew.rotation.name().to_owned();
    }
    let roster: Vec<_> =
        season.league.roster(&side.sheet.team).map(|member| &member.person).collect();
    let is_guest =
        |entry: &&Entry| !entry.is_vacancy() && !roster.iter().any(|person| entry.is_for(person));
    let lineup = || (0..side.bowlers.len()).filter_map(|row| side.entry(row, 0));
    let mut missing = roster.iter().filter(|person| {
        !person.name().says_vacant() && !lineup().any(|entry| entry.is_for(person))
    });
    let guest = lineup().filter(is_guest).position(|guest| guest.id() == entry.id());
    match guest.and_then(|guest| missing.nth(guest)) {
        Some(regular) => format!("{}, for {}", entry.label(), regular.name()),
        None => entry.label().to_owned(),
    }
}
