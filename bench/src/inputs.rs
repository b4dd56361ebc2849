//! What is measured: real URLs where they are at hand, and seeded text.

use std::path::Path;

use fastrand::Rng;

const MEGABYTE: usize = 1_000_000;

/// Too many for a branch predictor to learn.
const VALUES: usize = 50_000;

const WORDS: &str = "the of and to in is that for it as was with be by on not this are or from at \
    which but have an they you were their one all we can has there been if more when will would \
    who so no market report annual coffee search window library question government different \
    following important development international London Monday don't it's";

/// A named list of URLs.
pub type UrlList = (&'static str, Vec<String>);

/// The lists in the folder that `URLENS_CORPUS` names, or else made-up URLs.
pub fn corpus() -> Vec<UrlList> {
    let Some(folder) = std::env::var_os("URLENS_CORPUS") else {
        println!("URLENS_CORPUS is not set, so the URLs are generated.");
        let mut rng = Rng::with_seed(1);
        return vec![(
            "generated URLs",
            (0..VALUES).map(|_| plain_url(&mut rng)).collect(),
        )];
    };
    let read = |name| {
        let path = Path::new(&folder).join(format!("{name}.txt"));
        let text = std::fs::read_to_string(&path)
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        (name, text.lines().map(String::from).collect())
    };
    ["urls-directory", "urls-books"].map(read).into()
}

fn word(rng: &mut Rng) -> &'static str {
    let count = WORDS.split_whitespace().count();
    WORDS
        .split_whitespace()
        .nth(rng.usize(..count))
        .unwrap_or_default()
}

fn plain_url(rng: &mut Rng) -> String {
    let mut name = || word(rng).replace('\'', "").to_lowercase();
    format!(
        "https://www.{}{}.example/{}/{}.html",
        name(),
        name(),
        name(),
        name()
    )
}

fn english_piece(rng: &mut Rng) -> String {
    let after = [". ", ", "].get(rng.usize(..16)).unwrap_or(&" ");
    format!("{}{after}", word(rng))
}

fn cjk_piece(rng: &mut Rng) -> String {
    match rng.usize(..20) {
        0 => '。',
        1..8 => rng.char('ぁ'..='ん'),
        8..12 => rng.char('가'..='힣'),
        _ => rng.char('一'..='龥'),
    }
    .into()
}

fn address_piece(rng: &mut Rng) -> String {
    format!(
        "{}{}",
        word(rng),
        ["/", ".", "@", "+", "-", "="][rng.usize(..6)]
    )
}

fn token_piece(rng: &mut Rng) -> String {
    rng.alphanumeric().into()
}

/// Pieces joined and cut to at most `len` bytes.
fn text(rng: &mut Rng, len: usize, piece: fn(&mut Rng) -> String) -> String {
    let mut text = String::new();
    while text.len() < len {
        text += &piece(rng);
    }
    while text.len() > len {
        text.pop();
    }
    text
}

/// 8 to 64 bytes each: phrases, addresses and paths, CJK, and tokens that need no escape, in equal
/// shares and random order.
pub fn values() -> Vec<String> {
    let mut rng = Rng::with_seed(2);
    let kinds = [english_piece, address_piece, cjk_piece, token_piece];
    let value = |_| {
        let (len, kind) = (rng.usize(8..=64), kinds[rng.usize(..kinds.len())]);
        text(&mut rng, len, kind)
    };
    (0..VALUES).map(value).collect()
}

pub fn english() -> String {
    text(&mut Rng::with_seed(3), MEGABYTE, english_piece)
}

pub fn cjk() -> String {
    text(&mut Rng::with_seed(4), MEGABYTE, cjk_piece)
}

pub fn nothing_to_change() -> String {
    text(&mut Rng::with_seed(5), MEGABYTE, token_piece)
}

/// URLs with what real lists rarely have: long tracking queries, ports, userinfo, upper case, dot
/// segments and internationalized hosts. Nearly every one has several of them.
pub fn messy_urls() -> Vec<String> {
    let mut rng = Rng::with_seed(6);
    (0..VALUES / 2).map(|_| messy_url(&mut rng)).collect()
}

fn messy_url(rng: &mut Rng) -> String {
    let one_of = |rng: &mut Rng, choices: &[&str]| choices[rng.usize(..choices.len())].to_owned();
    let name = |rng: &mut Rng| word(rng).replace('\'', "");
    let mut url = one_of(rng, &["https://", "https://", "http://", "HTTPS://"]);
    url += &one_of(rng, &["", "", "", "", "kim@", "app:s3cr%40t@"]);
    url += &one_of(
        rng,
        &[
            "www.",
            "api.",
            "WWW.",
            "",
            "",
            "xn--bj0bj06e.",
            "bücher.",
            "한글.",
        ],
    );
    url += &name(rng);
    url += &one_of(rng, &[".com", ".example", ".co.jp", ".ORG"]);
    url += &one_of(rng, &["", "", "", ":443", ":8080"]);
    for _ in 0..rng.usize(1..6) {
        url += &one_of(rng, &["/", "/", "/", "/", "/", "/./", "/../", "/%7E"]);
        url += &name(rng);
    }
    for (index, parameter) in [
        "q",
        "utm_source",
        "utm_medium",
        "utm_campaign",
        "gclid",
        "next",
    ]
    .into_iter()
    .enumerate()
    .take(rng.usize(..7))
    {
        let value = match parameter {
            "q" => text(rng, 18, cjk_piece),
            "gclid" => text(rng, 55, token_piece),
            "next" => plain_url(rng),
            _ => text(rng, 16, english_piece),
        };
        url += &format!(
            "{}{parameter}={}",
            if index == 0 { '?' } else { '&' },
            urlens::encode(&value)
        );
    }
    url + &one_of(rng, &["", "", "", "#top"])
}
