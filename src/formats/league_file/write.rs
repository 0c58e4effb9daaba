//! Writing a new league's file, and changing one that a person may have edited.

use toml_edit::{DocumentMut, Item, Value};

use super::weeks;
use crate::formats::toml_text::Mistake;
use crate::league::{League, LeagueRules, Member};
use crate::series::{HandicapRules, Name, Team};

pub fn encode(league: &League) -> String {
    let LeagueRules {
        games,
        team_size,
        handicap,
        entering_games,
        points,
        vacancy,
        bye,
        forfeit,
        legal_lineup,
        games_for_highs,
    } = league.rules;
    let HandicapRules { basis, percent, blind_deduction } = handicap;
    let settings = [
        (format!("games = {}", games.unwrap_or(LeagueRules::USUAL_GAMES)), "in a night"),
        (
            team_size
                .map_or_else(|| "# team-size = 4".to_owned(), |size| format!("team-size = {size}")),
            "bowlers in a lineup; the first on a roster bowl",
        ),
        (format!("legal-lineup = {legal_lineup}"), "with fewer bowling, the game is forfeited"),
        (format!("basis = {basis}"), "a handicap is (basis - average) x percent"),
        (format!("percent = {percent}"), "0 for a scratch league"),
        (format!("blind-less = {blind_deduction}"), "a blind is the average less this"),
        (format!("entering-games = {entering_games}"), "an entering average stands for this many"),
        (format!("vacancy = {vacancy}"), "the score and average of a vacant place"),
        (format!("bye = \"{bye}\""), "win, earn (within 10 of each average) or none"),
        (format!("forfeit = \"{forfeit}\""), "the same, against a team that forfeits"),
        (
            format!("games-for-highs = {games_for_highs}"),
            "a bowler needs this many for the season's highs",
        ),
    ];
    let mut text = format!("name = {}\n\n", quoted(&league.name));
    text.extend(settings.map(|(setting, meaning)| format!("{setting:<20} # {meaning}\n")));
    text += &format!(
        "\n# For team-game, team-series, match-game and match-series, all with handicap.\npoints = \"{points}\"\n"
    );
    text += &format!("\nsubstitutes = {}\n", substitutes(league));
    for team in league.teams() {
        text += &format!(
            "\n[[team]]\nname = {}\nid = {}\nbowlers = {}\n",
            quoted(team.name()),
            id_of(team),
            list(league.roster(team))
        );
    }
    text + &weeks::write(&league.schedule)
}

/// `text` is the file of `old`, which has the same teams as `new`, in the same order.
pub fn rewrite(text: &str, old: &League, new: &League) -> Result<String, Mistake> {
    let mut file: DocumentMut = text.parse().map_err(|error| Mistake::at(text, 0, error))?;
    let root = file.as_item_mut();
    change(root, "substitutes", [old, new].map(substitutes))?;
    change(root, "former-bowlers", [old, new].map(|league| list(league.former_members.iter())))?;
    for (place, (was, is)) in old.teams().into_iter().zip(new.teams()).enumerate() {
        let (table, both) = (&mut root["team"][place], [(old, was), (new, is)]);
        change(table, "name", both.map(|(_, team)| quoted(team.name()).to_string()))?;
        if was != is && table.get("id").is_none() {
            change(table, "id", [String::new(), id_of(is)])?;
        }
        change(table, "formerly", both.map(|(league, team)| former_names(league, team)))?;
        change(table, "bowlers", both.map(|(league, team)| list(league.roster(team))))?;
    }
    if old.schedule == new.schedule {
        return Ok(file.to_string());
    }
    file.remove("week");
    Ok(file.to_string() + &weeks::write(&new.schedule))
}

/// A comment on the value's line stays.
fn change(table: &mut Item, key: &str, [old, new]: [String; 2]) -> Result<(), Mistake> {
    if old != new {
        let mut value: Value = new.parse().map_err(|error| Mistake::at(&new, 0, error))?;
        let written = table.get(key).and_then(Item::as_value);
        *value.decor_mut() = written.map(Value::decor).cloned().unwrap_or_default();
        table[key] = Item::Value(value);
    }
    Ok(())
}

fn id_of(team: &Team) -> String {
    toml::Value::from(team.id().to_string()).to_string()
}

fn substitutes(league: &League) -> String {
    list(league.members.iter().filter(|member| member.team.is_none()))
}

fn former_names(league: &League, team: &Team) -> String {
    let own = league.former_names.iter().filter(|(_, now)| now == team);
    toml::Value::Array(own.map(|(name, _)| quoted(name)).collect()).to_string()
}

fn list<'a>(members: impl Iterator<Item = &'a Member>) -> String {
    let line = |Member { person, average, .. }: &Member| {
        let person = person.as_recorded();
        let average = average.map(|average| format!(", average = {average}")).unwrap_or_default();
        let id = if person.is_known_by_name() {
            String::new()
        } else {
            format!(", id = \"{}\"", person.id().0)
        };
        format!("  {{ name = {}{average}{id} }},\n", quoted(person.name()))
    };
    format!("[\n{}]", members.map(line).collect::<String>())
}

pub(super) fn quoted(name: &Name) -> toml::Value {
    name.as_str().into()
}
