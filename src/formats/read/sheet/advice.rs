//! What to say of a table that cannot be understood.

use crate::formats::read::date_text::Readings;
use crate::formats::read::delimited::{DELIMITERS, split};
use crate::formats::read::error::quote;
use crate::formats::read::meaning::{ColumnChoice, Heading};

const MOST_LISTED: usize = 12;

/// The cells of `first`, if they look like headings for those of `second`.
pub fn headings_over(first: &str, second: &str) -> Option<Vec<String>> {
    let is_figure = |cell: &str| cell.parse::<f64>().is_ok() || Readings::of(cell).is_date();
    DELIMITERS.into_iter().find_map(|delimiter| {
        let [headings, row] = [first, second].map(|line| split(line, delimiter).0);
        let named: Vec<String> =
            headings.texts().filter(|cell| !cell.is_empty()).map(str::to_owned).collect();
        let is_table = named.len() > 1
            && row.cells.len() > 1
            && row.texts().any(|cell| cell.contains(char::is_numeric));
        (is_table && !headings.texts().any(is_figure)).then_some(named)
    })
}

pub fn advice(headings: &[String], choices: &[ColumnChoice]) -> String {
    let mut listed: Vec<String> =
        headings.iter().take(MOST_LISTED).map(|heading| quote(heading)).collect();
    listed.extend(
        (headings.len() > MOST_LISTED)
            .then(|| format!("and {} more", headings.len() - MOST_LISTED)),
    );
    let listed = listed.join(", ");
    let mut wanted = choices.iter().filter_map(|choice| choice.heading.as_ref());
    match wanted.find(|wanted| !headings.iter().any(|heading| Heading::new(heading).is(wanted))) {
        Some(missing) => {
            format!("--column names the heading {}, but the headings are {listed}.", quote(missing))
        }
        None => format!(
            "No column of scores was found. Name it with --column score=HEADING, and others with \
             --column bowler=HEADING or date=HEADING. The headings are {listed}."
        ),
    }
}
