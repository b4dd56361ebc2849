//! Splitting and decoding.

use fastrand::Rng;
use urlens::{Decoder, form};

#[test]
fn the_parser_equals_a_naive_one_across_its_windows() {
    let pieces: [&[u8]; 11] = [
        b"a",
        b"&",
        b"=",
        b"+",
        b"%41",
        b"%",
        b"%FF",
        "é".as_bytes(),
        b"abcdefghijklmnopqrstuvwxyz",
        b"&b=",
        b"\xFF",
    ];
    let mut rng = Rng::with_seed(1);
    for round in 0..10_000 {
        let kinds = pieces.len() - usize::from(round % 8 > 0);
        let query: Vec<u8> = (0..rng.usize(..50))
            .flat_map(|_| pieces[rng.usize(..kinds)])
            .copied()
            .collect();
        let decoded = |written: &[u8]| {
            String::from_utf8(Decoder::FORM.decode_bytes(written).unwrap().into()).unwrap()
        };
        let mut pairs = form::pairs(&query);
        for piece in query
            .split(|&byte| byte == b'&')
            .filter(|piece| !piece.is_empty())
        {
            let mut halves = piece.splitn(2, |&byte| byte == b'=');
            let (pair, name, value) =
                (pairs.next().unwrap(), halves.next().unwrap(), halves.next());
            assert_eq!(
                (&query[pair.span()], pair.raw_name(), pair.raw_value()),
                (piece, name, value)
            );
            assert_eq!(
                [pair.name(), pair.value()],
                [decoded(name), decoded(value.unwrap_or_default())]
            );
        }
        assert!(pairs.next().is_none());
    }
}

#[test]
fn a_bare_percent_sign_is_read_as_a_browser_does() {
    assert!(form::parse("q=100%%20cotton%2C+5%").eq([("q".into(), "100% cotton, 5%".into())]));
}

#[test]
fn a_million_pairs() {
    let query = "b=1&a=2&".repeat(500_000);
    assert_eq!(form::parse(&query).count(), 1_000_000);
    assert!(form::sort(&query).starts_with("a=2&a=2"));
}
