//! Turning bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Whichever encoding it was saved in, without any byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    of(bytes).decode(bytes).0
}

/// The encoding of some text, which may be cut short.
pub fn of(sample: &[u8]) -> &'static Encoding {
    match sample {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(sample).is_ok() => encoding_rs::UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, false);
            // A few names are little to go on, and without this hint Hélène is taken for Hélčne.
            let region = looks_western(sample).then_some(&b"us"[..]);
            detector.guess(region, Utf8Detection::Allow)
        }
    }
}

/// Whether Windows-1252 would give neither a word such as `Ma³gorzata` nor a run of accents.
fn looks_western(bytes: &[u8]) -> bool {
    let is_sign = |byte: u8| matches!(byte, 0xA2..=0xA9 | 0xAF | 0xB3 | 0xB9 | 0xBC..=0xBE);
    let is_odd = |&[before, byte, after]: &[u8; 3]| {
        let is_in_word = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
        (is_sign(byte) && is_in_word) || [before, byte, after].iter().all(|byte| !byte.is_ascii())
    };
    !bytes.array_windows().any(is_odd)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn one_name_is_enough_to_tell_the_encoding() {
        let western =
            "Zoë João Åsa Hélène Anaïs Loïc Søren Muñoz Þór Groß O’Brien £5 Nº1".split(' ');
        let others = [
            (WINDOWS_1250, "Michał"),
            (WINDOWS_1251, "Иван Петров"),
            (SHIFT_JIS, "山田 太郎"),
            (EUC_KR, "이름 가나"),
            (GBK, "姓名 日期 李明"),
        ];
        for (encoding, name) in western.map(|name| (WINDOWS_1252, name)).chain(others) {
            let text = format!("Name,Score\n{name},141\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
