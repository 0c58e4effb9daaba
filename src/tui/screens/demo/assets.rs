//! What the demo shows, built into the program from `assets/demo`.

use bowling::{Game, PinSet};

const BOWLERS: &str = include_str!("../../../../assets/demo/bowlers.tsv");
const LEAVES: &str = include_str!("../../../../assets/demo/leaves.tsv");
const LESSONS: &str = include_str!("../../../../assets/demo/lessons.tsv");
const SHOWPIECES: &str = include_str!("../../../../assets/demo/showpieces.tsv");

#[derive(Clone, Copy)]
pub struct Bowler {
    pub name: &'static str,
    /// From 0 for a beginner to 1 for a professional.
    pub skill: f32,
}

#[derive(Clone, Copy)]
pub struct Leave {
    pub pins: PinSet,
    /// How often it stands, relative to the others, for a beginner and for a professional.
    pub weights: [f32; 2],
    /// The chance that a professional picks it up.
    pub spare_chance: f32,
}

pub struct Showpiece {
    pub title: &'static str,
    pub games: Vec<(&'static str, Game)>,
}

pub fn bowlers() -> Vec<Bowler> {
    rows(BOWLERS)
        .filter_map(|[name, skill]| Some(Bowler { name, skill: skill.parse().ok()? }))
        .collect()
}

pub fn leaves() -> Vec<Leave> {
    let leave = |[pins, beginner, professional, chance]: [&str; 4]| {
        Some(Leave {
            pins: PinSet::of(pins.split('-').flat_map(str::parse))?,
            weights: [beginner.parse().ok()?, professional.parse().ok()?],
            spare_chance: chance.parse().ok()?,
        })
    };
    rows(LEAVES).filter_map(leave).collect()
}

pub fn lesson(topic: &str) -> &'static str {
    rows(LESSONS).find(|&[known, _]| known == topic).map_or("", |[_, lesson]| lesson)
}

pub fn showpieces() -> Vec<Showpiece> {
    let rows: Vec<[&str; 3]> = rows(SHOWPIECES).collect();
    let showpiece = |rows: &[[&'static str; 3]]| Showpiece {
        title: rows[0][0],
        games: rows
            .iter()
            .filter_map(|&[_, name, game]| Some((name, game.parse().ok()?)))
            .collect(),
    };
    rows.chunk_by(|above, below| above[0] == below[0]).map(showpiece).collect()
}

fn rows<const COLUMNS: usize>(
    table: &'static str,
) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    data_lines(table).filter_map(|line| line.split('\t').collect::<Vec<_>>().try_into().ok())
}

fn data_lines(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|line| !line.starts_with('#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_every_table_is_used() {
        assert_eq!(bowlers().len(), data_lines(BOWLERS).count());
        assert_eq!(leaves().len(), data_lines(LEAVES).count());
        let games = showpieces().into_iter().flat_map(|showpiece| showpiece.games);
        assert_eq!(
            games.filter(|(_, game)| game.is_complete()).count(),
            data_lines(SHOWPIECES).count()
        );
        assert_eq!(
            rows::<2>(LESSONS).filter(|[_, lesson]| lesson.len() <= 76).count(),
            data_lines(LESSONS).count()
        );
    }
}
