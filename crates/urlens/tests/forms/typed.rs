//! serde.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use urlens::ErrorKind::{InvalidParameter, InvalidUtf8};
use urlens::form::{from_str, to_string};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    Newest,
    Cheapest,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Search {
    q: String,
    page: Option<u32>,
    #[serde(default)]
    id: Vec<i8>,
    order: Option<Order>,
    exact: Option<bool>,
}

#[test]
fn structs_go_both_ways() {
    let search = Search {
        q: "a b&é".into(),
        page: None,
        id: vec![1, -2],
        order: Some(Order::Cheapest),
        exact: Some(true),
    };
    assert_eq!(
        to_string(&search).unwrap(),
        "q=a+b%26%C3%A9&id=1&id=-2&order=cheapest&exact=true"
    );
    assert_eq!(
        from_str::<Search>("id=1&exact=on&other=%FF&q=a+b%26é&order=cheapest&%69d=-2").unwrap(),
        search
    );
    let many = format!("id=1&{}q=&id=2", "x=1&".repeat(50));
    assert_eq!(from_str::<Search>(&many).unwrap().id, [1, 2]);
}

#[test]
fn pairs_and_maps_go_both_ways() {
    let pairs: Vec<(&str, u8)> = from_str("b=1&a=2&b=3").unwrap();
    assert_eq!(to_string(&pairs).unwrap(), "b=1&a=2&b=3");
    let map: BTreeMap<u8, Vec<String>> = from_str("2=x&1=y&2=").unwrap();
    assert_eq!(to_string(&map).unwrap(), "1=y&2=x&2=");
}

#[test]
fn errors_name_the_parameter_and_its_place() {
    for (query, kind, name, place) in [
        ("page=1", InvalidParameter, "`q`", ""),
        ("q=&page=x", InvalidParameter, "`page`", "page=x"),
        ("q=&id=1&id=300", InvalidParameter, "`id`", "id=300"),
        ("q=a&q=b", InvalidParameter, "`q`", "q=b"),
        ("q=&order=%1B", InvalidParameter, "`order`", "order=%1B"),
        ("q=a%82%A0", InvalidUtf8, "`q`", "%82"),
    ] {
        let error = from_str::<Search>(query).unwrap_err();
        assert_eq!(
            (error.kind(), &query[error.span()]),
            (kind, place),
            "{error}"
        );
        assert!(
            error.message().contains(name) && !error.message().contains('\x1b'),
            "{error}"
        );
    }
    assert!(
        to_string(&[("deep", [[1]])])
            .unwrap_err()
            .message()
            .contains("`deep`")
    );
    assert!(to_string(&1).is_err());
}
