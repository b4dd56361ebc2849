//! How often charset detection is right. docs/charset-detection.md has the method and the figures.
//!
//! `cargo run --release -p urlens-bench --bin detection -- LIST...`

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use urlens::charset::{Hints, Language, detect};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Word<'a> {
    text: &'a str,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    language: Language,
    /// Another word of its language.
    neighbour: Vec<u8>,
}

impl Word<'_> {
    fn domain(&self) -> &'static str {
        match self.language.name() {
            "ja" => "jp",
            "ko" => "kr",
            "zh-CN" => "cn",
            "zh-TW" => "tw",
            "uk" => "ua",
            "sv" => "se",
            "da" => "dk",
            "cs" => "cz",
            "el" => "gr",
            "he" => "il",
            "ar" => "sa",
            same => same,
        }
    }

    fn urlens_reads(&self, hints: Hints) -> bool {
        let detection = detect(&self.bytes, &hints);
        detection
            .best()
            .is_some_and(|best| best.text() == self.text)
    }

    fn is_shown(&self) -> bool {
        let detection = detect(&self.bytes, &Hints::new());
        let mut shown = detection.best().into_iter().chain(detection.alternatives());
        shown.any(|candidate| candidate.text() == self.text)
    }

    fn is_read_by(&self, encoding: &'static Encoding) -> bool {
        encoding.decode_without_bom_handling(&self.bytes).0 == self.text
    }

    fn chardetng_reads(&self, domain: Option<&str>) -> bool {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(&self.bytes, true);
        self.is_read_by(detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow))
    }

    fn nkf_reads(&self) -> Result<bool> {
        let mut nkf = Command::new("nkf");
        let mut nkf = nkf
            .arg("-g")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        nkf.stdin.take().expect("piped").write_all(&self.bytes)?;
        let guess = Encoding::for_label(&nkf.wait_with_output()?.stdout);
        Ok(guess.is_some_and(|guess| self.is_read_by(guess)))
    }
}

fn read_words(list: &str) -> Result<Vec<Word<'_>>> {
    let mut words = Vec::new();
    for line in list.lines().filter(|line| !line.starts_with('#')) {
        let [charsets, language, texts] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err("a line does not have three columns".into());
        };
        let language = Language::by_name(language).ok_or("unknown language")?;
        for charset in charsets.split(' ') {
            let encoding = Encoding::for_label(charset.as_bytes()).ok_or("unknown charset")?;
            let neighbours = texts.split(' ').cycle().skip(1);
            words.extend(texts.split(' ').zip(neighbours).map(|(text, other)| Word {
                text,
                bytes: encoding.encode(text).0.into_owned(),
                encoding,
                language,
                neighbour: encoding.encode(other).0.into_owned(),
            }));
        }
    }
    Ok(words)
}

fn percent(outcomes: impl Iterator<Item = bool>) -> String {
    match outcomes.fold((0, 0), |(hits, all), hit| (hits + u32::from(hit), all + 1)) {
        (_, 0) => String::new(),
        (hits, all) => format!("{:.1}", 100.0 * f64::from(hits) / f64::from(all)),
    }
}

fn print_accuracy(words: &[Word<'_>]) {
    println!(
        "| Charset | Words | No hint | Two characters | Shown | Neighbour | Domain | Language \
         | chardetng | with domain | nkf |\n|---|{}",
        "--:|".repeat(10)
    );
    for words in words.chunk_by(|a, b| a.encoding == b.encoding) {
        let share = |test: &dyn Fn(&Word<'_>) -> bool| percent(words.iter().map(test));
        let shortest = words.iter().filter(|w| w.text.chars().count() == 2);
        // Blank where nkf is not installed.
        let japanese = words.iter().filter(|w| w.language.name() == "ja");
        let by_nkf = japanese.map_while(|w| w.nkf_reads().ok());
        let cells = [
            words[0].encoding.name().to_owned(),
            words.len().to_string(),
            share(&|w| w.urlens_reads(Hints::new())),
            percent(shortest.map(|w| w.urlens_reads(Hints::new()))),
            share(&|w| w.is_shown()),
            share(&|w| w.urlens_reads(Hints::new().with_neighbour(&w.neighbour))),
            share(&|w| w.urlens_reads(Hints::new().with_host(&format!("example.{}", w.domain())))),
            share(&|w| w.urlens_reads(Hints::new().with_language(w.language))),
            share(&|w| w.chardetng_reads(None)),
            share(&|w| w.chardetng_reads(Some(w.domain()))),
            percent(by_nkf),
        ];
        println!("| {} |", cells.join(" | "));
    }
}

fn print_calibration(words: &[Word<'_>]) {
    let mut readings = Vec::new();
    for word in words {
        let detection = detect(&word.bytes, &Hints::new());
        let candidates = detection.candidates().iter();
        readings.extend(candidates.map(|c| (c.confidence(), c.text() == word.text)));
    }
    println!("\n| Confidence | Candidates | Right |\n|---|--:|--:|");
    for bounds in [0.0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1.0].windows(2) {
        let (low, high) = (bounds[0], bounds[1]);
        let within = readings.iter().filter(|&&(c, _)| low < c && c <= high);
        let (count, right) = (within.clone().count(), percent(within.map(|r| r.1)));
        println!("| {low} to {high} | {count} | {right} |");
    }
}

fn is_taken_for_legacy_text(bytes: &[u8], hints: &Hints) -> Option<bool> {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    (!is_utf8).then(|| detect(bytes, hints).best().is_some())
}

fn print_damaged_utf8(words: &[Word<'_>]) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut taken = |damage: fn(&mut Vec<u8>, usize, u8)| {
        percent(words.iter().filter_map(|word| {
            let mut bytes = word.text.as_bytes().to_vec();
            let at = random.usize(1..bytes.len());
            damage(&mut bytes, at, random.u8(..));
            is_taken_for_legacy_text(&bytes, &Hints::new())
        }))
    };
    let cut = taken(|bytes, at, _| bytes.truncate(at));
    let changed = taken(|bytes, at, byte| bytes[at] = byte);
    println!("\nUTF-8 taken for legacy text: {cut}% when cut, {changed}% with one byte changed.");
}

fn print_noise() {
    let mut random = fastrand::Rng::with_seed(1);
    let japanese = Hints::new().with_language(Language::by_name("ja").expect("a language"));
    println!("\n| Random bytes | Taken for text | with `ja` |\n|--:|--:|--:|");
    for len in [1, 2, 3, 4, 6, 8, 12, 16, 32] {
        let [plain, hinted] = [&Hints::new(), &japanese].map(|hints| {
            percent((0..100_000).filter_map(|_| {
                let bytes: Vec<u8> = (0..len).map(|_| random.u8(..)).collect();
                is_taken_for_legacy_text(&bytes, hints)
            }))
        });
        println!("| {len} | {plain} | {hinted} |");
    }
}

fn main() -> Result<()> {
    for path in std::env::args().skip(1) {
        let list = std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
        let words = read_words(&list).map_err(|error| format!("{path}: {error}"))?;
        println!("\n{path}\n");
        print_accuracy(&words);
        print_calibration(&words);
        print_damaged_utf8(&words);
    }
    print_noise();
    Ok(())
}
