//! Each framework's query parser and builder.

mod building;
mod limits;
mod reading;
mod recorded;

use urlens::query::{Parsed, Parser};

fn parse<'a>(id: &str, query: &'a str) -> Result<Parsed<'a>, urlens::Error> {
    Parser::by_name(id).unwrap().parse(query.as_bytes())
}

fn json(id: &str, query: &str) -> String {
    serde_json::to_string(parse(id, query).unwrap().value()).unwrap()
}
