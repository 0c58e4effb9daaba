//! Recognises our own reports, whose totals and frame numbers would otherwise be taken for balls.

/// The name of the report that starts with this text, unless it is one that reads back.
pub(super) fn recognise(opening: &str) -> Option<&'static str> {
    // A name or a heading, and then a ruled line, may come before the line that identifies a
    // report.
    opening.lines().filter(|line| !line.trim().is_empty()).take(4).find_map(|line| {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            _ if line.starts_with("Frame\t\t1\t\t2") => Some("tabs"),
            ["Pinfalls", ..] if line.starts_with("Pinfalls\t") => Some("tabs"),
            ["|", "1", "|", "2", "|", .., "|", "Total", "|"] => Some("pretty"),
            [border] if border.starts_with("╭─") => Some("sheet"),
            ["<table>"] => Some("html"),
            _ if is_own_page(line) => Some("page"),
            _ if line.starts_with("{\"bowler\":") => {
                Some(if line.contains("\"rolls\":") { "json" } else { "stats" })
            }
            ["Rank", "Bowler", "Games", "Match", ..] => Some("stats"),
            ["Games", _] if line.starts_with("  Games  ") => Some("stats"),
            _ if line.ends_with(".json") && line.matches('\t').count() == 3 => Some("history"),
            _ => None,
        }
    })
}

/// Whether the text draws a card, with ruled boxes.
pub(super) fn is_drawn_card(opening: &str) -> bool {
    let is_corner = |mark: char| mark == '+' || ('\u{2500}'..='\u{257F}').contains(&mark);
    let is_rule = |line: &&str| {
        line.chars().count() > 10
            && line.contains(is_corner)
            && line.chars().all(|mark| is_corner(mark) || "-=|_ ".contains(mark))
    };
    opening.lines().any(|line| is_rule(&line.trim())) && opening.contains(['|', '│', '┃', '║'])
}

pub fn is_own_page(opening: &str) -> bool {
    opening.starts_with("<!DOCTYPE html>") && opening.contains("content=\"bowling\"")
}
