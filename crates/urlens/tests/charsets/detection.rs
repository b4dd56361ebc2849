//! Telling the charset of a short value.

use encoding_rs::Encoding;
use urlens::Charset;
use urlens::charset::{Hints, Language, detect};

const WORDS: &str = include_str!("../../../../testdata/detection-words.tsv");

fn encoding(charset: Charset) -> &'static Encoding {
    Encoding::for_label(charset.name().as_bytes()).unwrap_or(encoding_rs::REPLACEMENT)
}

fn encoded(text: &str, charset: Charset) -> Vec<u8> {
    let (bytes, _, lacks_some) = encoding(charset).encode(text);
    assert!(!lacks_some, "{charset} lacks some of {text}");
    bytes.into_owned()
}

fn best(bytes: &[u8], hints: &Hints) -> Option<(Charset, String)> {
    let detection = detect(bytes, hints);
    detection.best().map(|c| (c.charset(), c.text().to_owned()))
}

#[track_caller]
fn assert_reads(text: &str, charset: Charset, hints: &Hints) {
    let found = best(&encoded(text, charset), hints);
    assert_eq!(found, Some((charset, text.to_owned())));
}

fn language(tag: &str) -> Hints {
    Hints::new().with_language(Language::by_name(tag).unwrap())
}

#[test]
fn reads_everyday_words() {
    for line in WORDS.lines().filter(|line| !line.starts_with('#')) {
        let [charsets, tag, words] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}");
        };
        for charset in charsets.split(' ').map(|n| Charset::by_name(n).unwrap()) {
            for (hints, least_percent) in [(Hints::new(), 85), (language(tag), 94)] {
                let is_read = |word: &&str| {
                    best(&encoded(word, charset), &hints).is_some_and(|(_, text)| text == *word)
                };
                let (read, missed): (Vec<_>, Vec<_>) = words.split(' ').partition(is_read);
                assert!(
                    read.len() * 100 >= (read.len() + missed.len()) * least_percent,
                    "{charset} with {hints:?} misses {missed:?}"
                );
            }
        }
    }
}

#[test]
fn reads_a_greeting_in_each_japanese_charset() {
    for charset in [Charset::SHIFT_JIS, Charset::EUC_JP, Charset::ISO_2022_JP] {
        assert_reads("こんにちは", charset, &Hints::new());
    }
}
