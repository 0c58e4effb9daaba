//! The figures that a league already had when it was taken over in mid-season, as its file holds
//! them.

use serde::{Deserialize, Serialize};

use crate::league::{Highs, PartSoFar, TeamSoFar};
use crate::series::Totals;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct WrittenHighs {
    game: Option<u32>,
    series: Option<u32>,
    handicap_game: Option<u32>,
    handicap_series: Option<u32>,
}

/// A team's figures so far. Each item of `earlier` is a finished part of the season, which has a
/// `part` number and no `highs` or `earlier` of its own.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct WrittenTeam {
    part: Option<usize>,
    won: f64,
    lost: f64,
    games: Option<u16>,
    pins: u32,
    with_handicap: Option<u32>,
    highs: Option<WrittenHighs>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Self>,
}

impl From<WrittenHighs> for Highs {
    fn from(written: WrittenHighs) -> Self {
        let totals = |scratch: Option<u32>, with_handicap: Option<u32>| Totals {
            scratch: scratch.unwrap_or(0),
            with_handicap: with_handicap.unwrap_or(0),
        };
        Self {
            game: totals(written.game, written.handicap_game),
            series: totals(written.series, written.handicap_series),
        }
    }
}

impl WrittenHighs {
    /// Returns `None` if there are no highs to write.
    pub(super) fn of(highs: Highs) -> Option<Self> {
        let figures = [
            highs.game.scratch,
            highs.series.scratch,
            highs.game.with_handicap,
            highs.series.with_handicap,
        ];
        let [game, series, handicap_game, handicap_series] =
            figures.map(|pins| (pins > 0).then_some(pins));
        (highs != Highs::default()).then_some(Self { game, series, handicap_game, handicap_series })
    }
}

impl WrittenTeam {
    fn figures(&self) -> PartSoFar {
        let Self { won, lost, games, pins, with_handicap, .. } = *self;
        PartSoFar { won, lost, games, pins, with_handicap }
    }

    fn of_part(
        part: Option<usize>,
        PartSoFar { won, lost, games, pins, with_handicap }: PartSoFar,
    ) -> Self {
        Self { part, won, lost, games, pins, with_handicap, ..Self::default() }
    }
}

impl From<WrittenTeam> for TeamSoFar {
    fn from(written: WrittenTeam) -> Self {
        let earlier = (1..)
            .zip(&written.earlier)
            .map(|(number, part)| (part.part.unwrap_or(number), part.figures()));
        Self {
            latest: written.figures(),
            earlier: earlier.collect(),
            highs: written.highs.unwrap_or_default().into(),
        }
    }
}

impl From<&TeamSoFar> for WrittenTeam {
    fn from(so_far: &TeamSoFar) -> Self {
        Self {
            highs: WrittenHighs::of(so_far.highs),
            earlier: so_far
                .earlier
                .iter()
                .map(|(&part, &figures)| Self::of_part(Some(part), figures))
                .collect(),
            ..Self::of_part(None, so_far.latest)
        }
    }
}
