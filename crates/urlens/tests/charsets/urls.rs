//! Charsets in whole URLs: detecting value by value, queries, and edits.

use urlens::charset::{Choice, Hints};
use urlens::query::{Builder, Parser};
use urlens::{Charset, Component, Decoder, Editor, Url};

fn detected(text: &str) -> String {
    Decoder::FORM
        .decode_detecting(text.as_bytes(), &Hints::new())
        .unwrap()
        .into()
}

#[test]
fn each_value_has_its_own_charset() {
    let query =
        "a=%82%B1%82%F1%82%C9%82%BF%82%CD&b=%A4%B3%A4%F3%A4%CB%A4%C1%A4%CF&c=%ED%95%9C&d=%00%FF%81";
    assert_eq!(
        detected(query),
        "a=こんにちは&b=こんにちは&c=한&d=%00%FF%81"
    );
    // The bytes of ISO-2022-JP look like delimiters.
    assert_eq!(detected("a=%1B$B$=$/%1B(B&b=1"), "a=そく&b=1");
    assert_eq!(detected("東京%91%E5%8D%E3"), "東京大阪");
}

#[test]
fn the_url_decides_what_the_bytes_cannot() {
    let value = "%B0%A1";
    for (url, expected) in [
        ("/?ie=euc-jp&q=", "亜"),
        ("/?_charset_=GBK&q=", "啊"),
        ("/?CHARSET=koi8-r&q=", "╟║"),
        ("https://a.kr/?q=", "가"),
    ] {
        assert_eq!(
            detected(&format!("{url}{value}")),
            format!("{url}{expected}")
        );
    }
    assert!(detected("https://user:pw@a.cn:8080/?q=%B0%AE").ends_with('爱'));
    assert!(detected("https://a.kr/?q=%B0%AE").ends_with('갖'));
    assert_eq!(detected("/?ie=sjis&q=%E3%81%82"), "/?ie=sjis&q=あ");
    assert!(detected("a=%C4%E3%BA%C3%CA%C0%BD%E7&q=%B0%A1").ends_with('啊'));
    assert!(detected("a=%BE%C8%B3%E7%C7%CF%BC%BC%BF%E4&q=%B0%A1").ends_with('가'));
}

#[test]
fn every_query_parser_reads_a_charset() {
    for choice in [Choice::from(Charset::SHIFT_JIS), Hints::new().into()] {
        for parser in Parser::all() {
            let parsed = parser
                .parse_in(b"%8C%9F%8D%F5=%83e%83X%83g+%83%5B%83%8D", &choice)
                .unwrap();
            let values: Vec<_> = parsed.get("検索".as_bytes()).collect();
            assert_eq!(
                serde_json::to_string(&values).unwrap(),
                r#"["テスト ゼロ"]"#,
                "{}",
                parser.id()
            );
        }
    }
    let builder = Builder::by_name("form").unwrap();
    assert_eq!(
        builder
            .build_in(r#"{"q": "도서 검색"}"#, Charset::EUC_KR)
            .unwrap(),
        "q=%B5%B5%BC%AD+%B0%CB%BB%F6"
    );
    assert_eq!(
        builder
            .build_in(r#"{"q": "😀"}"#, Charset::EUC_KR)
            .unwrap_err()
            .span(),
        6..12
    );
}

#[test]
fn an_editor_writes_and_finds_names_in_its_charset() {
    let mut url = Editor::parse("/a?%96%BC%91O=1&%8C%9F%8D%F5=1&x=%e3%81%82").unwrap();
    url.set_charset(&Charset::SHIFT_JIS.into());
    url.remove_params_matching("名*");
    url.set_param("検索", "表").unwrap();
    assert_eq!(url.build().unwrap(), "/a?%8C%9F%8D%F5=%95%5C&x=%e3%81%82");

    url.set_charset(&Charset::ISO_2022_JP.into());
    url.set(Component::Query, "a=そ&b").unwrap();
    assert_eq!(url.build().unwrap(), "/a?a=%1B%24B%24%3D%1B%28B&b");
    assert_eq!(url.set(Component::Path, "/a/한").unwrap_err().span(), 3..6);
}

#[test]
fn an_editor_believes_the_charset_that_a_url_names() {
    let mut url = Editor::parse("/%83e%83X%83g?ie=utf-8").unwrap();
    url.set_charset(&Hints::new().into());
    url.add_param("q", "é").unwrap();
    assert!(url.build().unwrap().ends_with("q=%C3%A9"));
}

#[test]
fn a_page_s_charset_reaches_only_the_query_of_some_schemes() {
    let parsed = |text, charset| String::from(Url::parse_in(text, None, charset, |_| ()).unwrap());
    assert_eq!(
        parsed("http://a/é?é#é?é", Charset::WINDOWS_1252),
        "http://a/%C3%A9?%E9#%C3%A9?%C3%A9"
    );
    assert_eq!(
        parsed("wss://a/?é", Charset::WINDOWS_1252),
        "wss://a/?%C3%A9"
    );
    assert_eq!(parsed("x://a/?é", Charset::WINDOWS_1252), "x://a/?%C3%A9");
    assert_eq!(parsed("http://a/?é", Charset::UTF_16LE), "http://a/?%C3%A9");
}
