//! Turning bytes into text.

use std::borrow::Cow;
use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1250, WINDOWS_1252, WINDOWS_1254};

/// With this many different accented words, the detector's answer is not in doubt.
const WORDS_OF_EVIDENCE: usize = 20;

/// The text, in whichever encoding it was saved, without any byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    of(bytes).decode(bytes).0
}

pub fn of(bytes: &[u8]) -> &'static Encoding {
    evident(bytes).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    })
}

/// The encoding of text that needs no detecting, since it has a byte-order mark or is UTF-8.
pub fn evident(bytes: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8))
}

/// The encodings that a short file might be in, each with sample words that show how it would spell
/// the names. `detected` comes first. The list is empty if there is no doubt.
pub fn spellings(bytes: &[u8], detected: &'static Encoding) -> Vec<(&'static Encoding, String)> {
    let words = bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let accented: BTreeSet<&[u8]> = words.filter(|word| !word.is_ascii()).collect();
    let spell = |encoding: &'static Encoding| -> Vec<Cow<'_, str>> {
        accented.iter().map(|word| encoding.decode_without_bom_handling(word).0).collect()
    };
    let western = spell(WINDOWS_1252);
    let is_word = |word: &Cow<'_, str>| {
        word.chars().all(|letter| letter.is_alphabetic() || letter == '’')
            && word.contains(|letter: char| letter.is_ascii())
    };
    // These letters are rare in Western Europe, but the same bytes are common letters in the
    // Central European and Turkish encodings.
    let has_rare_letter = western.iter().any(|word| word.contains(['õ', 'û', 'ý', 'þ', 'ð']));
    if accented.len() >= WORDS_OF_EVIDENCE
        || !western.iter().all(is_word)
        || (detected == WINDOWS_1252 && !has_rare_letter)
    {
        return Vec::new();
    }
    let mut ways: Vec<(&Encoding, Vec<Cow<'_, str>>)> = Vec::new();
    for encoding in [detected, WINDOWS_1252, WINDOWS_1250, WINDOWS_1254] {
        let words = spell(encoding);
        if ways.iter().all(|(_, known)| *known != words) {
            ways.push((encoding, words));
        }
    }
    if detected != WINDOWS_1252 && ways[0].1 == western {
        return Vec::new();
    }
    let differs = |&index: &usize| ways.iter().any(|(_, words)| words[index] != western[index]);
    let telling: Vec<usize> = (0..western.len()).filter(differs).take(2).collect();
    let sample = |words: &[Cow<'_, str>]| {
        telling.iter().map(|&index| &*words[index]).collect::<Vec<_>>().join(", ")
    };
    let ways = ways.iter().filter(|_| !telling.is_empty());
    ways.map(|(encoding, words)| (*encoding, sample(words))).collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251};

    use super::*;

    /// Saves a sheet with this name in `encoding`, and returns the encodings that the reader offers
    /// for it. If the reader asks nothing, this checks that the name was read rightly.
    fn candidates(name: &str, encoding: &'static Encoding) -> Vec<&'static Encoding> {
        let bytes = encoding.encode(&format!("Name,Score\n{name},141\n")).0.into_owned();
        let offered = spellings(&bytes, of(&bytes));
        if offered.is_empty() {
            assert!(decode(&bytes).contains(name), "{name} became {}", decode(&bytes));
            return vec![encoding];
        }
        offered.into_iter().map(|(encoding, _)| encoding).collect()
    }

    #[test]
    fn a_name_is_spelt_rightly_or_its_encoding_is_offered() {
        let western = "Zoë João Åsa Hélène Anaïs Loïc Søren Muñoz Þór Groß O’Brien".split(' ');
        let others = [
            (WINDOWS_1250, "Michał"),
            (WINDOWS_1250, "Dvořák"),
            (WINDOWS_1250, "Gergő"),
            (WINDOWS_1254, "Ayşe"),
            (WINDOWS_1251, "Иван Петров"),
            (SHIFT_JIS, "山田 太郎"),
            (EUC_KR, "이름 가나"),
            (GBK, "姓名 日期 李明"),
        ];
        for (encoding, name) in western.map(|name| (WINDOWS_1252, name)).chain(others) {
            assert!(candidates(name, encoding).contains(&encoding), "{name}");
        }
    }

    #[test]
    fn everyday_western_names_raise_no_question() {
        for name in ["Zoë", "José", "Chloé", "Müller", "Muñoz", "Björn", "O’Brien"] {
            assert_eq!(candidates(name, WINDOWS_1252).len(), 1, "{name}");
        }
    }
}
