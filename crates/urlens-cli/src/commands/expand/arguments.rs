//! Variables from `NAME=V` and `NAME:=JSON`.

use std::ffi::OsString;

use urlens::template::Value;

use super::variables::{Names, Variables};
use super::{bad_usage, json, utf8};
use crate::failure::Fatal;
use crate::output::Place;

pub fn read(arguments: &[OsString], names: &mut Names) -> Result<Variables, Fatal> {
    let mut variables = Variables::new();
    // The template is the first argument.
    for (number, argument) in (2..).zip(arguments) {
        let place = Place {
            noun: "argument",
            number,
            file: None,
        };
        let bytes = argument.as_encoded_bytes();
        let refuse = |refusal| bad_usage(&refusal, place, bytes);
        let text = utf8(bytes).map_err(refuse)?;
        let Some((left, right)) = text
            .split_once('=')
            .filter(|(left, _)| !matches!(*left, "" | ":"))
        else {
            return Err(Fatal::usage(format_args!(
                "{place}, '{text}', is not NAME=V or NAME:=JSON"
            )));
        };
        let (name, value) = match left.strip_suffix(':') {
            Some(name) => (name, json::value(text, right).map_err(refuse)?),
            None => (left, Some(right.into())),
        };
        names.admit(name);
        let slot = variables.entry(name.into()).or_default();
        *slot = match (slot.take(), value) {
            (Some(earlier), Some(later)) => Some(joined(earlier, later).ok_or_else(|| {
                Fatal::usage(format_args!(
                    "{place} repeats a name, which makes a list, but a list cannot hold a map"
                ))
            })?),
            (earlier, later) => earlier.or(later),
        };
    }
    Ok(variables)
}

fn joined(earlier: Value, later: Value) -> Option<Value> {
    let items = |value| match value {
        Value::Text(text) => Some(vec![text]),
        Value::List(items) => Some(items),
        _ => None,
    };
    let mut all = items(earlier)?;
    all.extend(items(later)?);
    Some(Value::List(all))
}
