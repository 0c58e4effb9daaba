//! Numbers in English, for error messages.

#[rustfmt::skip]
const SMALL: [(&str, &str); 20] = [
    ("zero", "zeroth"), ("one", "first"), ("two", "second"), ("three", "third"),
    ("four", "fourth"), ("five", "fifth"), ("six", "sixth"), ("seven", "seventh"),
    ("eight", "eighth"), ("nine", "ninth"), ("ten", "tenth"), ("eleven", "eleventh"),
    ("twelve", "twelfth"), ("thirteen", "thirteenth"), ("fourteen", "fourteenth"),
    ("fifteen", "fifteenth"), ("sixteen", "sixteenth"), ("seventeen", "seventeenth"),
    ("eighteen", "eighteenth"), ("nineteen", "nineteenth"),
];

/// The stems of twenty to ninety, to which "y" or "ieth" is added.
const TENS: [&str; 8] = ["twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"];

pub(super) fn cardinal(number: usize) -> String {
    match (number / 10, number % 10) {
        (0..2, _) => SMALL[number].0.to_owned(),
        (tens @ 2..10, 0) => format!("{}y", TENS[tens - 2]),
        (tens @ 2..10, units) => format!("{}y-{}", TENS[tens - 2], SMALL[units].0),
        _ => number.to_string(),
    }
}

pub(super) fn ordinal(number: usize) -> String {
    match (number / 10, number % 10) {
        (0..2, _) => SMALL[number].1.to_owned(),
        (tens @ 2..10, 0) => format!("{}ieth", TENS[tens - 2]),
        (tens @ 2..10, units) => format!("{}y-{}", TENS[tens - 2], SMALL[units].1),
        (tens, units @ 1..=3) if tens % 10 != 1 => {
            format!("{number}{}", ["st", "nd", "rd"][units - 1])
        }
        _ => format!("{number}th"),
    }
}

pub(super) fn invalid_rolls(positions: &[usize]) -> String {
    let ordinals: Vec<String> = positions.iter().copied().map(ordinal).collect();
    match ordinals.as_slice() {
        [others @ .., last] if !others.is_empty() => {
            format!("The {} and {last} rolls are invalid.", others.join(", "))
        }
        only => format!("The {} roll is invalid.", only.concat()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_spelled_up_to_ninety_nine() {
        assert_eq!([11, 40, 99, 100].map(cardinal), ["eleven", "forty", "ninety-nine", "100"]);
        assert_eq!(
            [12, 20, 21, 101, 112, 123].map(ordinal),
            ["twelfth", "twentieth", "twenty-first", "101st", "112th", "123rd"]
        );
    }
}
