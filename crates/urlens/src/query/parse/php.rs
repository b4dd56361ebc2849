//! PHP's `parse_str`, which also fills `$_GET`.

use std::string::ToString;
use std::vec::Vec;

use super::Piece;
use crate::query::number::canonical_integer;
use crate::query::table::Table;
use crate::query::{Bytes, Value};
use crate::{Decoder, Error};

const MAX_INPUT_VARS: usize = 1000;
const MAX_INPUT_NESTING_LEVEL: usize = 64;

enum Node<'a> {
    Text(Bytes<'a>),
    Array(Array<'a>),
}

#[derive(Default)]
struct Array<'a> {
    entries: Table<'a, Node<'a>>,
    highest_index: Option<i64>,
}

pub(super) fn parse(query: Piece<'_>) -> Result<Value<'_>, Error> {
    let mut root = Array::default();
    // The query and each name are C strings.
    for part in query.until(0).parameters().take(MAX_INPUT_VARS) {
        let (name, value) = part.decode_pair(&Decoder::PHP_URLDECODE)?;
        let name = Piece::whole(&name).until(0).bytes;
        let spaces = name.iter().take_while(|&&byte| byte == b' ').count();
        register(&mut root, &name[spaces..], value);
    }
    Ok(Value::Map(root.into_entries()))
}

/// Gives `None` where PHP drops the variable. The arrays made on the way stay.
fn register<'a>(root: &mut Array<'a>, name: &[u8], value: Bytes<'a>) -> Option<()> {
    let base = Some(Piece::whole(name).until(b'[').bytes).filter(|base| !base.is_empty())?;
    let mut rest = &name[base.len()..];
    // `None` stands for `[]`.
    let (mut key, mut array, mut level) = (Some(mangle(base)), &mut *root, 0);
    while let Some(inside) = rest.strip_prefix(b"[") {
        level += 1;
        if level > MAX_INPUT_NESTING_LEVEL {
            root.entries.shift_remove(&*mangle(base));
            return None;
        }
        let Some(close) = Piece::whole(inside).find(b']') else {
            if level == 1 {
                key = Some(mangle(name));
            }
            break;
        };
        let slot = array.slot(key, name)?;
        if let Node::Text(_) = slot {
            *slot = Node::Array(Array::default());
        }
        let Node::Array(inner) = slot else {
            return None;
        };
        array = inner;
        key = match &inside[..close] {
            [] | [b' ' | b'\t'..=b'\r'] => None,
            index => Some(index.to_vec()),
        };
        rest = &inside[close + 1..];
    }
    *array.slot(key, name)? = Node::Text(value);
    Some(())
}

/// Names once had to be fit for variables.
fn mangle(name: &[u8]) -> Vec<u8> {
    let mangled = |byte: &u8| if b" .[".contains(byte) { b'_' } else { *byte };
    name.iter().map(mangled).collect()
}

impl<'a> Array<'a> {
    fn slot(&mut self, key: Option<Vec<u8>>, whole_name: &[u8]) -> Option<&mut Node<'a>> {
        let key = match key {
            Some(key) => key,
            None => {
                let next = self
                    .highest_index
                    .map_or(Some(0), |index| index.checked_add(1))?;
                next.to_string().into_bytes()
            }
        };
        // A cookie's protected prefix must not arise from mangling.
        let forged = |prefix: &[u8]| key.starts_with(prefix) && !whole_name.starts_with(prefix);
        if forged(b"__Host-") || forged(b"__Secure-") {
            return None;
        }
        self.highest_index = self.highest_index.max(canonical_integer(&key));
        Some(
            self.entries
                .entry(key.into())
                .or_insert_with(|| Node::Text(Bytes::default())),
        )
    }

    fn into_entries(self) -> Vec<(Bytes<'a>, Value<'a>)> {
        let entries = self.entries.into_iter();
        entries
            .map(|(key, node)| (key, node.into_value()))
            .collect()
    }
}

impl<'a> Node<'a> {
    fn into_value(self) -> Value<'a> {
        let entries = match self {
            Self::Text(text) => return Value::Text(text),
            Self::Array(array) => array.into_entries(),
        };
        if (0..)
            .zip(&entries)
            .all(|(index, (key, _))| canonical_integer(key) == Some(index))
        {
            Value::List(entries.into_iter().map(|(_, value)| value).collect())
        } else {
            Value::Map(entries)
        }
    }
}
