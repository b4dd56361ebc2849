//! Telling the charset of a short value.

use std::collections::BTreeMap;

use encoding_rs::Encoding;
use urlens::Charset;
use urlens::charset::{Hints, Language, detect};

const WORDS: &str = include_str!("../../../../testdata/detection-words.tsv");

fn encoding(charset: Charset) -> &'static Encoding {
    Encoding::for_label(charset.name().as_bytes()).unwrap()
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

const PHRASES: [(Charset, &str); 7] = [
    (Charset::SHIFT_JIS, "東京の天気予報"),
    (Charset::EUC_JP, "東京の天気予報"),
    (Charset::EUC_KR, "서울 날씨 예보"),
    (Charset::GBK, "北京天气预报"),
    (Charset::BIG5, "台北天氣預報"),
    (Charset::WINDOWS_1251, "прогноз погоды"),
    (Charset::WINDOWS_1252, "prévisions météo"),
];

/// A common character in both EUC-KR and GBK.
const AMBIGUOUS: &[u8] = b"\xB0\xFC";

fn charset_of(bytes: &[u8], hints: &Hints) -> Option<Charset> {
    best(bytes, hints).map(|(charset, _)| charset)
}

#[test]
fn reads_everyday_words_that_it_was_not_tuned_on() {
    // For each charset the words tried, those read with no hint, and those read with a language.
    let mut counts = BTreeMap::<&str, [u32; 3]>::new();
    for line in WORDS.lines().filter(|line| !line.starts_with('#')) {
        let [charsets, tag, words] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}");
        };
        for name in charsets.split(' ') {
            let [all, plain, hinted] = counts.entry(name).or_default();
            for word in words.split(' ') {
                let bytes = encoded(word, Charset::by_name(name).unwrap());
                let is_read = |hints| best(&bytes, &hints).is_some_and(|(_, text)| text == word);
                *all += 1;
                *plain += u32::from(is_read(Hints::new()));
                *hinted += u32::from(is_read(language(tag)));
            }
        }
    }
    assert_eq!(counts.len(), 8);
    for (name, [all, plain, hinted]) in counts {
        assert!(plain * 100 >= all * 90, "{name}: {plain} of {all}");
        assert!(
            hinted * 100 >= all * 97,
            "{name}: {hinted} of {all} with a language"
        );
    }
}

#[test]
fn reads_a_greeting_in_each_japanese_charset() {
    for charset in [Charset::SHIFT_JIS, Charset::EUC_JP, Charset::ISO_2022_JP] {
        assert_reads("こんにちは", charset, &Hints::new());
    }
}

#[test]
fn reads_values_that_are_more_than_a_word() {
    let japanese = "ﾊﾟｿｺﾝ|ＮＨＫ|iPhoneケース|2024年1月|資料.pdf|【送料無料】|東京+ラーメン";
    for (charset, values) in [
        (Charset::SHIFT_JIS, japanese),
        (Charset::EUC_JP, japanese),
        (Charset::EUC_KR, "아이폰15|보고서.hwp|삼성TV|똠방각하"),
        (Charset::GBK, "iPhone手机|你好，世界！|《红楼梦》"),
        (Charset::GB18030, "你好😀"),
        (Charset::BIG5, "許功蓋|報告.doc|台北 天氣"),
        (
            Charset::WINDOWS_1251,
            "МОСКВА|купить iPhone|отчёт.doc|№5|да",
        ),
        (
            Charset::WINDOWS_1252,
            "café|Müller|MÜLLER|£100|100€|l’été|à la|20°C",
        ),
    ] {
        for value in values.split('|') {
            assert_reads(value, charset, &Hints::new());
        }
    }
}

#[test]
fn valid_utf8_wins_over_every_hint() {
    let hints = language("ja")
        .with_declared(Charset::SHIFT_JIS)
        .with_host("example.jp");
    for text in [
        "", "abc", "é", "да", "日本", "한국", "😀", "\x1B[0m", "\x1B(B", "\x1B$B$",
    ] {
        assert_reads(text, Charset::UTF_8, &hints);
        assert_eq!(
            detect(text.as_bytes(), &hints).candidates().len(),
            1,
            "{text}"
        );
    }
}

#[test]
fn a_word_that_is_utf8_by_chance_is_an_alternative() {
    let detection = detect(&encoded("实业", Charset::GBK), &Hints::new());
    assert_eq!(detection.best().unwrap().charset(), Charset::UTF_8);
    assert_eq!(detection.alternatives()[0].text(), "实业");
}

#[test]
fn a_declared_charset_wins_if_the_bytes_are_valid_in_it() {
    let declared = |charset| language("ko").with_declared(charset);
    assert_reads("мир", Charset::IBM866, &declared(Charset::IBM866));
    let bytes = encoded("こんにちは", Charset::SHIFT_JIS);
    let found = |charset| charset_of(&bytes, &declared(charset));
    assert_eq!(found(Charset::WINDOWS_31J), Some(Charset::WINDOWS_31J));
    for unfit in [
        Charset::UTF_8,
        Charset::EUC_JP,
        Charset::ISO_2022_JP,
        Charset::REPLACEMENT,
    ] {
        assert_eq!(found(unfit), Some(Charset::SHIFT_JIS));
    }
}

#[test]
fn each_kind_of_hint_settles_a_close_call() {
    for (charset, tag, hosts, neighbour) in [
        (
            Charset::EUC_KR,
            "ko",
            ["a.co.KR", "a.xn--3e0b707e"],
            "대한민국",
        ),
        (Charset::GBK, "zh-CN", ["a.cn.:8080", "a.中国"], "天气预报"),
    ] {
        let neighbour = Hints::new().with_neighbour(&encoded(neighbour, charset));
        let by_host = hosts.map(|host| Hints::new().with_host(host));
        for hints in [language(tag), neighbour].into_iter().chain(by_host) {
            assert_eq!(charset_of(AMBIGUOUS, &hints), Some(charset), "{hints:?}");
        }
    }
}

#[test]
fn a_language_outweighs_a_domain_and_clear_text_outweighs_both() {
    let hints = language("ko").with_host("example.cn");
    assert_eq!(charset_of(AMBIGUOUS, &hints), Some(Charset::EUC_KR));
    assert_reads("東京の天気予報", Charset::SHIFT_JIS, &hints);
}

#[test]
fn some_hosts_and_neighbours_say_nothing() {
    let ranking = |hints: &Hints| format!("{:?}", detect(AMBIGUOUS, hints));
    let hosts = ["", "kr", "kr.example.com", "10.0.0.1", "[::1]", "a.é"];
    let neighbours = [b"abc", "대한민국".as_bytes(), b"\xFF\x00\xFE\x01"];
    let by_host = hosts.map(|host| Hints::new().with_host(host));
    let by_neighbour = neighbours.map(|bytes| Hints::new().with_neighbour(bytes));
    for hints in by_host.iter().chain(&by_neighbour) {
        assert_eq!(ranking(hints), ranking(&Hints::new()), "{hints:?}");
    }
}

#[test]
fn any_number_of_neighbours_may_be_given() {
    let neighbour = encoded("대한민국", Charset::EUC_KR);
    let hints = (0..1000).fold(language("ko"), |hints, _| hints.with_neighbour(&neighbour));
    assert_reads("東京の天気予報です", Charset::SHIFT_JIS, &hints);
}

#[test]
fn a_hint_brings_in_more_charsets() {
    for (charset, tag, host, text) in [
        (Charset::KOI8_R, "ru", "a.xn--p1ai", "погода"),
        (Charset::WINDOWS_1250, "pl", "a.pl", "książka"),
        (Charset::WINDOWS_1253, "el", "a.gr", "καιρός"),
        (Charset::WINDOWS_1254, "tr", "a.tr", "alışveriş"),
        (Charset::WINDOWS_1255, "he", "a.il", "חדשות"),
        (Charset::WINDOWS_1256, "ar", "a.eg", "الطقس"),
        (Charset::WINDOWS_874, "th", "a.th", "อากาศ"),
    ] {
        assert_reads(text, charset, &language(tag));
        assert_reads(text, charset, &Hints::new().with_host(host));
        assert_ne!(
            charset_of(&encoded(text, charset), &Hints::new()),
            Some(charset)
        );
    }
}

#[test]
fn finds_a_language_by_tag_or_locale() {
    for (tag, name) in [
        ("ja_JP.UTF-8", "ja"),
        ("KO-kr", "ko"),
        ("zh-Hans-HK", "zh-CN"),
        ("zh_CN.GBK", "zh-CN"),
        ("zh-Hant", "zh-TW"),
        ("zh-HK", "zh-TW"),
        ("de@euro", "de"),
        ("nb_NO", "no"),
    ] {
        assert_eq!(Language::by_name(tag).map(Language::name), Some(name));
    }
    for &language in Language::all() {
        assert_eq!(Language::by_name(language.name()), Some(language));
    }
    for unknown in ["", "jp", "japanese", "-ja"] {
        assert_eq!(Language::by_name(unknown), None);
    }
}

#[test]
fn shows_alternatives_only_when_it_is_close() {
    assert!(!detect(AMBIGUOUS, &Hints::new()).alternatives().is_empty());
    for (charset, text) in PHRASES {
        let detection = detect(&encoded(text, charset), &Hints::new());
        assert!(detection.best().unwrap().confidence() > 0.95, "{text}");
        assert!(detection.alternatives().is_empty(), "{text}");
    }
}

#[test]
fn what_is_not_text_has_no_candidate() {
    for bytes in [
        &b"\xFF"[..],
        b"\xE9",
        b"/\xFF",
        b"a\xFFb",
        b"abc\x80",
        b"\xFF\xFE",
        b"\xFF\xFE\xFD",
        b"\xFF\xFF\xFF\xFF",
        b"\xC3\x28",
        b"\xDE\xAD\xBE\xEF",
        b"\x89PNG\x0D\x0A\x1A\x0A",
        b"..\xC0\xAF..\xC0\xAF",
        b"\xED\xA0\x80",
        b"\xF0\x40\xF0\x41",
        b"caf\xC3",
        b"Gr\\\xC3\\\xB6bner_basis",
        b"appliances-\\\xE2\\\x80\\\x93-fact",
        b"\xE3\x81",
        b"\xE6\x97\xA5\xE6\x9C",
        b"\x97\xA5\xE6\x9C\xAC",
        b"\xD0\xBC\xD0\xB8\xD1",
        b"\xE6\x97\xA5\xE6\xFF\xAC\xE8\xAA\x9E",
    ] {
        assert_eq!(best(bytes, &Hints::new()), None, "{bytes:X?}");
    }
}

#[test]
fn random_identifiers_are_seldom_taken_for_text() {
    let mut random = fastrand::Rng::with_seed(1);
    let taken = (0..5000).filter(|_| {
        let bytes = random.u128(..).to_le_bytes();
        best(&bytes, &Hints::new()).is_some()
    });
    assert!(taken.count() <= 10);
}

#[test]
fn a_long_value_must_be_valid_to_its_end() {
    for (charset, text) in PHRASES {
        for start in ["", "x", &"x".repeat(500)] {
            assert_reads(
                &format!("{start} {}", text.repeat(100)),
                charset,
                &Hints::new(),
            );
        }
    }
    let text = "北京天气预报".repeat(100);
    assert_reads(&format!("{text}😀"), Charset::GB18030, &Hints::new());
    let broken = [encoded(&text, Charset::GBK), vec![0xFF]].concat();
    assert_eq!(best(&broken, &Hints::new()), None);
}

#[test]
fn candidates_are_valid_distinct_and_ranked_for_any_bytes() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let (charset, text) = PHRASES[random.usize(..PHRASES.len())];
        let mut bytes = encoded(&text.repeat(12), charset);
        let longest = if random.bool() { 8 } else { bytes.len() };
        bytes.truncate(random.usize(1..longest));
        for _ in 0..random.usize(..6) {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        let hints = Hints::new()
            .with_language(*random.choice(Language::all()).unwrap())
            .with_neighbour(&bytes[random.usize(..bytes.len())..]);
        let detection = detect(&bytes, &hints);
        let candidates = detection.candidates();
        for (rank, candidate) in candidates.iter().enumerate() {
            let strict = encoding(candidate.charset())
                .decode_without_bom_handling_and_without_replacement(&bytes);
            assert_eq!(strict.as_deref(), Some(candidate.text()), "{bytes:X?}");
            for better in &candidates[..rank] {
                assert_ne!(better.text(), candidate.text());
                assert!(better.confidence() >= candidate.confidence());
            }
        }
        assert!(candidates.iter().map(|c| c.confidence()).sum::<f32>() < 1.001);
    }
}
