//! Giving lanes to parties: seating one, moving one, and giving one another lane.

use super::{Desk, State};
use crate::evening::Request;
use crate::series::{Entry, LaneNumber, Name, Series};
use crate::tui::live_card::LiveCard;
use crate::tui::model::{CardId, Model, desk_record};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::Effect;
use crate::wording::evening;

/// The party that is offered the next free lane.
pub enum NextParty<'a> {
    /// The party on this lane needs another, because this lane is out of order.
    Stranded(LaneNumber),
    Waiting(&'a Request),
}

impl NextParty<'_> {
    pub fn words(&self) -> String {
        match self {
            Self::Stranded(lane) => format!("the party on lane {lane}, which is out of order"),
            Self::Waiting(request) => evening::party(request),
        }
    }
}

/// The party to offer `lane` to, or `None` if nobody is waiting or the lane cannot be given out.
pub fn next_for(lane: CardId, model: &Model) -> Option<NextParty<'_>> {
    model.refuse_if_taken(lane).ok()?;
    let stranded = model.evening.stranded().map(|visit| NextParty::Stranded(visit.lane()));
    stranded.or(model.evening.waiting.first().map(NextParty::Waiting))
}

/// Gives the selected lane to whoever is next. For a party from the waiting list, the party's
/// name becomes the series' title, and the card asks for the bowlers' names.
pub(super) fn seat_next(desk: &mut Desk, model: &mut Model) -> Outcome<Vec<Effect>> {
    let free = desk.selected;
    match next_for(free, model).zip(model[free].number()) {
        Some((NextParty::Stranded(broken), _)) => {
            desk.selected = model.lane_numbered(broken).unwrap_or(free);
            move_party(desk, free, model);
            Ok(Vec::new())
        }
        Some((NextParty::Waiting(request), number)) => {
            let (name, party) = (request.name.clone(), evening::party(request));
            let what = give_title(&mut model[free], name, format!("This lane is for {party}"))?;
            model.evening.close(number, model.clock);
            model.evening.seat_first(number, model.clock);
            Ok(ask_for_names(desk, what, model))
        }
        None => Ok(Vec::new()),
    }
}

/// Gives the selected party this lane as well. A party with no name is named after a bowler.
pub(super) fn add_lane(
    desk: &mut Desk,
    another: CardId,
    model: &mut Model,
) -> Outcome<Vec<Effect>> {
    model.refuse_if_taken(another)?;
    let (Some(first), Some(second)) = (model[desk.selected].number(), model[another].number())
    else {
        return Ok(Vec::new());
    };
    let name = party_name(model[desk.selected].series(), first)?;
    give_title(&mut model[desk.selected], name.clone(), format!("This party is {name}"))?;
    desk_record::update(model, desk.selected);
    let what = format!(
        "This lane is for {name} too. Type who bowls here; anyone can change lanes between games"
    );
    let what = give_title(&mut model[another], name, what)?;
    model.evening.close(second, model.clock);
    model.evening.add_lane(first, second, model.clock);
    desk.selected = another;
    Ok(ask_for_names(desk, what, model))
}

/// Going back before any name is typed undoes a seating from the waiting list.
pub(super) fn unseat_if_nameless(desk: &Desk, model: &mut Model) {
    let mut entries = model[desk.selected].series().entries();
    let is_blank = entries.all(|entry| entry.name().is_none() && !entry.has_score());
    drop(entries);
    if is_blank && model.visit(desk.selected).is_some_and(|visit| visit.waited.is_some()) {
        model[desk.selected].undo().ok();
    }
}

/// Swaps the numbers of two lanes. Each party keeps its `CardId`, and so keeps its card, its
/// undo history and its file.
pub(super) fn move_party(desk: &mut Desk, to: CardId, model: &mut Model) {
    let (Some(old), Some(new)) = (model[desk.selected].number(), model[to].number()) else {
        return;
    };
    if old == new {
        return;
    }
    model.evening.swap(old, new, model.clock);
    for (lane, number) in [(to, old), (desk.selected, new)] {
        model[lane].renumber(number);
        desk_record::give_match_its_lanes(model, lane);
    }
    model[to].notice = None;
    let what = if model[to].is_free() { "Moved from" } else { "Swapped with" };
    model[desk.selected].notice =
        Some(Notice::news(format!("{what} lane {old}, with its scores. Backspace moves it back.")));
    desk.state = State::Moved(to);
}

pub(super) fn toggle_out_of_order(desk: &Desk, model: &mut Model) {
    let Some(number) = model[desk.selected].number() else { return };
    let has_broken = !model.evening.out_of_order.remove(&number);
    if has_broken {
        model.evening.out_of_order.insert(number);
    }
    let lane = &mut model[desk.selected];
    let advice =
        "Marked as out of order. Press m to move this party, or Tab on the next free lane.";
    lane.notice = (has_broken && !lane.is_free()).then(|| Notice::news(advice));
}

fn ask_for_names(desk: &mut Desk, news: String, model: &mut Model) -> Vec<Effect> {
    desk.state = State::Visit;
    let effects = desk.card().begin_naming(None, model);
    model[desk.selected].notice = Some(Notice::news(news));
    effects
}

/// Sets the title of the lane's series. If the lane was held for a party whose file could not be
/// read, that party loses the lane.
fn give_title(card: &mut LiveCard, title: Name, what: String) -> Outcome<String> {
    if let Some(at_desk) = card.at_desk_mut() {
        at_desk.is_unread = false;
    }
    card.change(|series| {
        series.title = Some(title);
        Ok(what)
    })
}

fn party_name(series: &Series, lane: LaneNumber) -> Outcome<Name> {
    let name = match (&series.title, series.entries().find_map(Entry::name)) {
        (Some(title), _) => return Ok(title.clone()),
        (None, Some(bowler)) => format!("{bowler}'s party"),
        (None, None) => format!("Lane {lane}'s party"),
    };
    name.parse().map_err(Notice::refusal)
}
