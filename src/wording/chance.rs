//! A chance of winning, as a figure to show.

use crate::odds::Odds;
use crate::series::Outlook;

/// The chance as a percentage, such as "74%". Only a settled result is shown as "100%" or "0%".
pub fn percent(odds: &Odds) -> String {
    match (odds.outlook, odds.points) {
        (Outlook::Open, 0) => "<1%".to_owned(),
        (Outlook::Open, 100) => ">99%".to_owned(),
        (_, points) => format!("{points}%"),
    }
}
