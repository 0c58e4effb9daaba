//! A bowler's scores over time, ready to be drawn.

use super::Figures;

/// With more games than this, each dot stands for a run of them.
const MOST_DOTS: usize = 200;
const DOTS_IN_AVERAGE: usize = 10;
const SCALE_STEP: u16 = 50;
/// Averages of several games are closer together than single scores.
const SCALE_STEP_OF_RUNS: u16 = 20;
const MONTHS_FOR_YEAR_LABELS: i32 = 18;

/// The points of a chart. Each is a distance along the chart, from 0 to 1, and a score.
pub struct Trend {
    pub games_to_a_dot: usize,
    pub dots: Vec<(f64, f64)>,
    /// The running average over the last [`Self::games_in_average`] games.
    pub line: Vec<(f64, f64)>,
    /// Where each month or year begins.
    pub labels: Vec<(f64, String)>,
    /// The round numbers that label the score axis, from below the lowest dot to above the highest.
    pub scale: Vec<u16>,
}

impl Trend {
    /// Returns `None` if there are fewer than two games.
    pub fn of(figures: &Figures) -> Option<Self> {
        let games = figures.scores.len();
        if games < 2 {
            return None;
        }
        let scores = figures.trend(MOST_DOTS);
        let along = |dot: usize| dot as f64 / (scores.len() - 1) as f64;
        let running = |dot: usize| {
            let run = &scores[(dot + 1).saturating_sub(DOTS_IN_AVERAGE)..=dot];
            run.iter().sum::<f64>() / run.len() as f64
        };
        let step = if games > MOST_DOTS { SCALE_STEP_OF_RUNS } else { SCALE_STEP };
        let steps = || scores.iter().map(|&score| score / f64::from(step));
        let lowest = steps().fold(f64::MAX, f64::min).floor() as u16;
        let highest = steps().fold(0.0, f64::max).ceil() as u16;
        let lowest = lowest.min(highest.saturating_sub(1));
        Some(Self {
            games_to_a_dot: games.div_ceil(MOST_DOTS),
            dots: (0..scores.len()).map(|dot| (along(dot), scores[dot])).collect(),
            line: (0..scores.len()).map(|dot| (along(dot), running(dot))).collect(),
            labels: labels(figures),
            scale: (lowest..=highest.max(1)).map(|steps| steps * step).collect(),
        })
    }

    pub fn games_in_average(&self) -> usize {
        self.games_to_a_dot * DOTS_IN_AVERAGE
    }

    /// How far up the scale a score is, from 0 to 1.
    pub fn height_of(&self, score: f64) -> f64 {
        let [lowest, highest] = [0, self.scale.len() - 1].map(|end| f64::from(self.scale[end]));
        (score - lowest) / (highest - lowest)
    }
}

fn labels(figures: &Figures) -> Vec<(f64, String)> {
    let month_of = |&(year, month): &(i16, i8)| i32::from(year) * 12 + i32::from(month);
    let mut months = figures.months.keys().map(month_of);
    let first = months.next().unwrap_or(0);
    let format = match months.next_back().map_or(0, |last| last - first) {
        ..2 => "%-d %b",
        2..MONTHS_FOR_YEAR_LABELS => "%b",
        _ => "%Y",
    };
    let last = (figures.days.len() - 1) as f64;
    let dated = figures.days.iter().enumerate();
    let mut labels: Vec<_> = dated
        .filter_map(|(game, day)| Some((game as f64 / last, (*day)?.strftime(format).to_string())))
        .collect();
    labels.dedup_by(|(_, later), (_, earlier)| later == earlier);
    labels
}
