use super::*;
use crate::series::tests::{person, series};
use crate::series::{Merge, Merges, Person, lineup};

const VERSION_1: &str = include_str!("../../../tests/cases/series-v1.json");
const VERSION_2: &str = include_str!("../../../tests/cases/series-v2.json");
const VERSION_3: &str = include_str!("../../../tests/cases/series-v3.json");
const VERSION_4: &str = include_str!("../../../tests/cases/series-v4.json");

fn text_of(series: &Series) -> String {
    String::from_utf8(encode(series).unwrap()).unwrap()
}

#[test]
fn a_version_4_file_is_written_back_byte_for_byte() {
    assert_eq!(text_of(&decode(VERSION_4).unwrap()), VERSION_4.trim_end());
}

#[test]
fn a_file_of_any_earlier_version_is_saved_whole_in_the_newest() {
    for old in [VERSION_1, VERSION_2, VERSION_3] {
        let mut series = decode(old).unwrap();
        series.keep_league_figures();
        let text = text_of(&series);
        assert!(text.contains("\"version\":4"));
        assert_eq!(decode(&text).unwrap(), series);
    }
}

#[test]
fn a_merged_person_is_saved_as_they_were_written_down_and_a_guest_keeps_their_id() {
    let mut night = series(&["Anna"], &[7]);
    lineup::add_bowler(&mut night, Person::guest("Mum".parse().unwrap())).unwrap();
    let mut merged = night.clone();
    Merges(vec![Merge { from: person("Anna"), into: person("Ana") }]).apply(&mut merged);
    assert_eq!(merged.bowlers()[0].label(), "Ana");
    assert_eq!(decode(&text_of(&merged)).unwrap(), night);
}

#[test]
fn a_name_that_looks_like_the_start_of_a_game_stays_a_name() {
    let night = series(&["{\"rules\":"], &[7]);
    assert_eq!(decode(&text_of(&night)).unwrap(), night);
}

#[test]
fn a_file_cut_at_any_byte_is_damaged() {
    for text in [VERSION_1, VERSION_4.trim_end()] {
        for length in (0..text.len()).filter(|&length| text.is_char_boundary(length)) {
            assert!(
                matches!(decode(&text[..length]), Err(DecodeError::Damaged(_))),
                "cut at {length}"
            );
        }
    }
}

#[test]
fn other_files_are_told_apart() {
    assert!(matches!(decode("Ana 10"), Err(DecodeError::OtherKind)));
    assert!(matches!(decode(r#"{"name":"x","version":"1.0"}"#), Err(DecodeError::OtherKind)));
    let newer = r#"{"format":"bowling-series","version":9,"lanes":[]}"#;
    assert!(matches!(decode(newer), Err(DecodeError::Newer(9))));
}

#[test]
fn a_file_that_contradicts_itself_or_the_rules_is_damaged() {
    let edits = [
        (VERSION_1, "[7,3]", "[7,4]", "李明: Frame 1"),
        (VERSION_1, "\"order\":[[1,1],", "\"order\":[", "order"),
        (VERSION_1, "{\"id\":2,", "{\"id\":1,", "twice"),
        (VERSION_1, "{\"bowler\":2,", "{\"bowler\":9,", "bowler 9"),
        (VERSION_1, "\"basis\"", "\"oil\":1,\"basis\"", "oil"),
        (VERSION_4, "\"order\":[1,", "\"order\":[2,", "order"),
        (VERSION_4, "\"id\":\"0", "\"id\":\"z", "sixteen digits"),
        (VERSION_4, "\"frames\"", "\"score\":99,\"frames\"", "must have frames"),
        (VERSION_4, "\"rules\"", "\"oil\":1,\"rules\"", "oil"),
    ];
    for (text, from, to, mention) in edits {
        let error = decode(&text.replacen(from, to, 1)).unwrap_err();
        assert!(
            matches!(&error, DecodeError::Damaged(why) if why.contains(mention)),
            "{to}: {error}"
        );
    }
}
