//! Writing a new league's file, and changing one that a person may have edited.

use super::so_far::{WrittenHighs, WrittenTeam};
use super::{decode, weeks};
use crate::formats::toml_changes;
use crate::formats::toml_text::{Mistake, bare_or_quoted, inline, list, quoted};
use crate::league::{Adjustment, League, Member, RuleChange, Setting};
use crate::series::Team;

pub fn encode(league: &League) -> String {
    let mut text = format!("name = {}\n\n", quoted(&league.name));
    for setting in Setting::ALL {
        let line = match &*setting.value_in(&league.rules) {
            "" => format!("# {setting} ="),
            value => format!("{setting} = {}", bare_or_quoted(value)),
        };
        text += &format!("{line:<20} # {}\n", setting.meaning);
    }
    let substitutes = league.members.iter().filter(|member| member.team.is_none());
    text += &lines([
        (
            "parts-end",
            (league.parts.count() > 1)
                .then(|| bare_or_quoted(&league.parts.to_string()).to_string()),
        ),
        ("weeks-bowled", (league.weeks_bowled > 0).then(|| league.weeks_bowled.to_string())),
        ("changes", unless_empty(league.rule_changes.iter().map(change))),
        ("adjustments", unless_empty(league.adjustments.iter().map(adjustment))),
        ("substitutes", Some(list(substitutes.map(bowler)))),
        ("former-bowlers", unless_empty(league.former_members.iter().map(bowler))),
    ]);
    text.extend(league.teams().into_iter().map(|team| roster(league, team)));
    text + &weeks::write(&league.schedule)
}

/// Updates `text`, the file that `old` was read from, to hold `new`. Only the differences are
/// written, so the rest of the file stays as a person left it.
pub fn rewrite(text: &str, old: &League, new: &League) -> Result<String, Mistake> {
    // A renamed team needs its id in the file. Taking the id out of `before` makes it count as a
    // change, so that it is written even if the file never had it.
    let mut before = encode(old);
    for team in old.teams().into_iter().filter(|team| !new.teams().contains(team)) {
        before = before.replace(&format!("\nid = {}\n", quoted(team.id())), "\n");
    }
    let text = toml_changes::carry_over(text, &before, &encode(new))?;
    decode(&text, new.id.clone()).map(|_| text)
}

fn roster(league: &League, team: &Team) -> String {
    let former_names = league.former_names.iter().filter(|(_, now)| now == team);
    let former_names: Vec<_> = former_names.map(|(name, _)| quoted(name)).collect();
    let fields = lines([
        ("name", Some(quoted(team).to_string())),
        ("id", Some(quoted(team.id()).to_string())),
        ("formerly", (!former_names.is_empty()).then(|| inline(&former_names))),
        ("withdrawn-from-week", league.withdrawn.get(team.id()).map(usize::to_string)),
        (
            "so-far",
            league.teams_so_far.get(team.id()).map(|so_far| inline(&WrittenTeam::from(so_far))),
        ),
        ("bowlers", Some(list(league.roster(team).map(bowler)))),
    ]);
    format!("\n[[team]]\n{fields}")
}

fn bowler(member: &Member) -> String {
    let (person, so_far) = (member.person.as_recorded(), member.so_far);
    let fields = [
        ("name", Some(quoted(person.name()).to_string())),
        ("average", member.average.map(|average| average.to_string())),
        ("division", member.division.as_ref().map(|division| quoted(division).to_string())),
        ("games", (so_far.games > 0).then(|| so_far.games.to_string())),
        ("pins", (so_far.pins > 0).then(|| so_far.pins.to_string())),
        ("highs", WrittenHighs::of(so_far.highs).map(|highs| inline(&highs))),
        ("id", (!person.is_known_by_name()).then(|| quoted(person.id().0).to_string())),
    ];
    format!("{{ {} }}", lines(fields).trim_end().replace('\n', ", "))
}

fn change(RuleChange { week, setting, value }: &RuleChange) -> String {
    format!("{{ week = {week}, setting = \"{setting}\", to = {} }}", bare_or_quoted(value))
}

fn adjustment(Adjustment { team, week, points, reason }: &Adjustment) -> String {
    let (team, reason) = (quoted(team), quoted(reason.as_str()));
    format!("{{ team = {team}, week = {week}, points = {points}, reason = {reason} }}")
}

/// A line for each key that has a value.
fn lines<const N: usize>(fields: [(&str, Option<String>); N]) -> String {
    fields.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

fn unless_empty(items: impl ExactSizeIterator<Item = String>) -> Option<String> {
    (items.len() > 0).then(|| list(items))
}
