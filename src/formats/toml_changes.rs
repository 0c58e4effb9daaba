//! Changing a TOML file that a person may have edited, without losing a comment.
//!
//! The caller gives the file, and the text that it would write itself for the data before and after
//! the change. Whatever is the same in those two is left alone in the file.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, Table, TableLike, Value};

use super::toml_text::Mistake;

pub fn carry_over(file: &str, before: &str, after: &str) -> Result<String, Mistake> {
    let parse =
        |text: &str| text.parse::<DocumentMut>().map_err(|error| Mistake::at(text, 0, error));
    let mut file = parse(file)?;
    change_table(file.as_table_mut(), parse(before)?.as_table(), parse(after)?.as_table());
    Ok(file.to_string())
}

fn change_table(file: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        file.remove(key);
    }
    for (key, new) in after.iter() {
        match (file.get_mut(key), before.get(key)) {
            (_, Some(old)) if is_same(old, new) => {}
            (Some(written), old) => change_item(written, old.unwrap_or(&Item::None), new),
            (None, _) => drop(file.insert(key, unplaced(new))),
        }
    }
}

fn change_item(file: &mut Item, before: &Item, after: &Item) {
    match (file, before, after) {
        (Item::ArrayOfTables(file), Item::ArrayOfTables(before), Item::ArrayOfTables(after))
            if file.len() == before.len() =>
        {
            change_tables(file, before, after);
        }
        (Item::Value(file), _, Item::Value(after)) => change_value(file, before.as_value(), after),
        (file, ..) => *file = unplaced(after),
    }
}

fn change_value(file: &mut Value, before: Option<&Value>, after: &Value) {
    match (file, before, after) {
        (Value::Array(file), Some(Value::Array(before)), Value::Array(after))
            if file.len() == before.len() =>
        {
            change_array(file, before, after);
        }
        (Value::InlineTable(file), Some(Value::InlineTable(before)), Value::InlineTable(after)) => {
            change_table(file, before, after);
            let decor = file.decor().clone();
            file.fmt();
            *file.decor_mut() = decor;
        }
        (file, ..) => {
            let decor = file.decor().clone();
            *file = after.clone();
            *file.decor_mut() = decor;
        }
    }
}

/// Tables are matched in order, because a league's teams and weeks are only added at the end.
fn change_tables(file: &mut ArrayOfTables, before: &ArrayOfTables, after: &ArrayOfTables) {
    for ((written, old), new) in file.iter_mut().zip(before).zip(after) {
        change_table(written, old, new);
    }
    while file.len() > after.len() {
        file.remove(after.len());
    }
    file.extend(after.iter().skip(before.len()).map(unplaced_table));
}

/// Changes an array item by item. `toml_edit` stores the comment at the end of an item's line in
/// front of the next item, so adding or removing an item must move that comment.
fn change_array(file: &mut Array, before: &Array, after: &Array) {
    let [old, new] = [before, after].map(|array| array.iter().map(bare).collect::<Vec<_>>());
    let mut index = 0;
    for (step, count) in steps(&old, &new) {
        match step {
            Step::Keep => {}
            Step::Change(from, to) => {
                if let (Some(written), Some(new)) = (file.get_mut(index), after.get(to)) {
                    change_value(written, before.get(from), new);
                }
            }
            Step::Remove => {
                let comment = text_before(file, index);
                file.remove(index);
                let next = text_before(file, index);
                let kept = if next.contains('#') {
                    comment.trim_end().to_owned() + &next
                } else {
                    comment
                };
                set_text_before(file, index, &kept);
            }
            Step::Insert(to) => {
                let Some(mut value) = after.get(to).cloned() else { continue };
                let (comment, usual) = (text_before(file, index), text_before(after, to + 1));
                let indent = text_before(after, to);
                value.decor_mut().set_prefix(if comment.contains('#') {
                    comment.trim_end().to_owned() + &indent
                } else {
                    indent
                });
                file.insert_formatted(index, value);
                set_text_before(file, index + 1, &usual);
                file.set_trailing_comma(after.trailing_comma());
            }
        }
        index += count;
    }
}

/// What to do with one item of an array. The numbers are its index before, and its index after.
enum Step {
    Keep,
    Change(usize, usize),
    Remove,
    Insert(usize),
}

/// The steps that turn `old` into `new`, each with how many items it leaves in the new array.
fn steps(old: &[String], new: &[String]) -> Vec<(Step, usize)> {
    let (mut from, mut to, mut steps) = (0, 0, Vec::new());
    while from < old.len() || to < new.len() {
        let old_comes_later = old.get(from).is_some_and(|item| new[to..].contains(item));
        let new_came_later = new.get(to).is_some_and(|item| old[from..].contains(item));
        let (step, old_items, new_items) = match (old.get(from), new.get(to)) {
            (was, is) if was == is => (Step::Keep, 1, 1),
            (Some(_), Some(_)) if !old_comes_later && !new_came_later => {
                (Step::Change(from, to), 1, 1)
            }
            (Some(_), _) if !old_comes_later || new_came_later => (Step::Remove, 1, 0),
            _ => (Step::Insert(to), 0, 1),
        };
        steps.push((step, new_items));
        (from, to) = (from + old_items, to + new_items);
    }
    steps
}

/// The spaces and comments before an item, or before the closing bracket.
fn text_before(array: &Array, index: usize) -> String {
    let text = array.get(index).map_or(Some(array.trailing()), |item| item.decor().prefix());
    text.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

fn set_text_before(array: &mut Array, index: usize, text: &str) {
    match array.get_mut(index) {
        Some(item) => item.decor_mut().set_prefix(text),
        None => array.set_trailing(text),
    }
}

fn is_same(item: &Item, other: &Item) -> bool {
    match (item, other) {
        (Item::Value(item), Item::Value(other)) => bare(item) == bare(other),
        _ => false,
    }
}

fn bare(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}

/// Copies an item without its position in its own document, so that it appears where it is
/// inserted.
fn unplaced(item: &Item) -> Item {
    match item {
        Item::ArrayOfTables(tables) => {
            Item::ArrayOfTables(tables.iter().map(unplaced_table).collect())
        }
        other => other.clone(),
    }
}

fn unplaced_table(table: &Table) -> Table {
    let mut table = table.clone();
    table.set_position(None);
    table
}
