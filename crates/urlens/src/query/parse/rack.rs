//! Rack 2's `parse_nested_query`.

use std::vec;
use std::vec::Vec;

use super::Piece;
use crate::error::{Cause, causes};
use crate::query::table::Table;
use crate::query::{Bytes, Value};
use crate::{Decoder, Error};

causes! {
    InvalidQuery {
        RackNotList: "Rack needs a list here, but an earlier parameter made something else",
            "use a name in one way only: `a`, `a[]` or `a[key]`";
        RackNotHash: "Rack needs a hash here, but an earlier parameter made something else",
            "use a name in one way only: `a`, `a[]` or `a[key]`";
    }
    InvalidUtf8 {
        RackNotUtf8: "Rack refuses a name that is not UTF-8",
            "write names in UTF-8; only values may be in another charset";
    }
    TooLong {
        RackBytes: "the query is longer than Rack's limit of 4 MiB",
            "send less, or raise RACK_QUERY_PARSER_BYTESIZE_LIMIT";
        RackParameters: "the query has more than Rack's limit of 4,096 parameters",
            "send fewer, or raise RACK_QUERY_PARSER_PARAMS_LIMIT";
        RackDepth: "the name nests deeper than Rack's limit of 100 levels",
            "use fewer brackets, or raise Rack::Utils.param_depth_limit";
        RackKeySpace: "the keys of one hash pass Rack's limit of 65,536 characters",
            "use shorter names, or raise Rack::Utils.key_space_limit";
    }
}

const BYTESIZE_LIMIT: usize = 4 << 20;
const PARAMS_LIMIT: usize = 4096;
const DEPTH_LIMIT: usize = 100;
const KEY_SPACE_LIMIT: usize = 65_536;

const BRACKETS: [char; 2] = ['[', ']'];

enum Node<'a> {
    Nil,
    Text(Bytes<'a>),
    List(Vec<Node<'a>>),
    Hash(Hash<'a>),
}

#[derive(Default)]
struct Hash<'a> {
    entries: Table<'a, Node<'a>>,
    key_space: usize,
}

pub(super) fn parse(query: Piece<'_>) -> Result<Value<'_>, Error> {
    if query.bytes.len() > BYTESIZE_LIMIT {
        return Err(Error::new(
            Cause::RackBytes,
            BYTESIZE_LIMIT..BYTESIZE_LIMIT + 1,
        ));
    }
    if let Some(excess) = query.split(b"&;").nth(PARAMS_LIMIT) {
        return Err(Error::new(Cause::RackParameters, excess.span()));
    }
    let decoder = &Decoder::RUBY_DECODE_WWW_FORM_COMPONENT;
    let mut root = Hash::default();
    for (number, part) in query.split(b"&;").enumerate() {
        // Spaces after a separator belong to it.
        let spaces = part
            .bytes
            .iter()
            .take_while(|&&byte| number > 0 && byte == b' ');
        let (raw_name, value) = part.skip(spaces.count()).cut();
        let name = raw_name.decode(decoder)?;
        let value = value.map(|value| value.decode(decoder)).transpose()?;
        str::from_utf8(&name)
            .map_err(|_| Cause::RackNotUtf8)
            .and_then(|name| root.store(name, value.map_or(Node::Nil, Node::Text), DEPTH_LIMIT))
            .map_err(|cause| Error::new(cause, raw_name.span()))?;
    }
    Ok(Node::Hash(root).into_value())
}

impl<'a> Hash<'a> {
    /// A name of nothing but brackets stores nothing, and gives what stands in for this hash.
    fn store(
        &mut self,
        name: &str,
        value: Node<'a>,
        depth: usize,
    ) -> Result<Option<Node<'a>>, Cause> {
        let depth = depth.checked_sub(1).ok_or(Cause::RackDepth)?;
        let (key, after) = until_bracket(name.trim_start_matches(BRACKETS));
        if key.is_empty() {
            return Ok(Some(match value {
                Node::Text(_) if name == "[]" => Node::List(vec![value]),
                _ => Node::Nil,
            }));
        }
        match after.trim_start_matches(']') {
            "" => *self.slot(key)? = value,
            "[" => *self.slot(name)? = value,
            "[]" => self.list(key)?.push(value),
            after => match name_in_list(after) {
                Some(inner) => store_in_list(self.list(key)?, inner, value, depth)?,
                None => self.store_in_hash(key, after, value, depth)?,
            },
        }
        Ok(None)
    }

    fn store_in_hash(
        &mut self,
        key: &str,
        name: &str,
        value: Node<'a>,
        depth: usize,
    ) -> Result<(), Cause> {
        let slot = self.slot(key)?;
        if let Node::Nil = slot {
            *slot = Node::Hash(Hash::default());
        }
        let Node::Hash(inner) = slot else {
            return Err(Cause::RackNotHash);
        };
        if let Some(replacement) = inner.store(name, value, depth)? {
            *slot = replacement;
        }
        Ok(())
    }

    fn slot(&mut self, key: &str) -> Result<&mut Node<'a>, Cause> {
        let slot = self
            .entries
            .entry(key.as_bytes().to_vec().into())
            .or_insert_with(|| {
                self.key_space += key.chars().count();
                Node::Nil
            });
        if self.key_space > KEY_SPACE_LIMIT {
            Err(Cause::RackKeySpace)
        } else {
            Ok(slot)
        }
    }

    fn list(&mut self, key: &str) -> Result<&mut Vec<Node<'a>>, Cause> {
        let slot = self.slot(key)?;
        if let Node::Nil = slot {
            *slot = Node::List(Vec::new());
        }
        match slot {
            Node::List(items) => Ok(items),
            _ => Err(Cause::RackNotList),
        }
    }

    fn has_path(&self, name: &str) -> bool {
        let mut hash = Some(self);
        let mut keys = name.split(BRACKETS).filter(|key| !key.is_empty());
        !name.contains("[]")
            && keys.all(|key| {
                let child = hash.and_then(|hash| hash.entries.get(key.as_bytes()));
                hash = if let Some(Node::Hash(inner)) = child {
                    Some(inner)
                } else {
                    None
                };
                child.is_some()
            })
    }
}

/// The last hash of the list takes the value, unless it has that name already.
fn store_in_list<'a>(
    list: &mut Vec<Node<'a>>,
    name: &str,
    value: Node<'a>,
    depth: usize,
) -> Result<(), Cause> {
    if let Some(Node::Hash(last)) = list.last_mut()
        && !last.has_path(name)
    {
        return last.store(name, value, depth).map(drop);
    }
    let mut fresh = Hash::default();
    let replacement = fresh.store(name, value, depth)?;
    list.push(replacement.unwrap_or(Node::Hash(fresh)));
    Ok(())
}

fn until_bracket(text: &str) -> (&str, &str) {
    text.split_at(text.find(BRACKETS).unwrap_or(text.len()))
}

/// The `b` of `[][b]`, or else whatever follows `[]`. Rack's patterns match on any line.
fn name_in_list(after: &str) -> Option<&str> {
    let later_lines = after.match_indices('\n').map(|(at, _)| &after[at + 1..]);
    let mut candidates = std::iter::once(after)
        .chain(later_lines)
        .filter_map(|line| line.strip_prefix("[]"));
    let bracketed = candidates.clone().find_map(|rest| {
        let (key, rest) = until_bracket(rest.strip_prefix('[')?);
        (!key.is_empty() && (rest == "]" || rest.starts_with("]\n"))).then_some(key)
    });
    bracketed.or_else(|| {
        candidates.find_map(|rest| rest.split('\n').next().filter(|line| !line.is_empty()))
    })
}

impl<'a> Node<'a> {
    fn into_value(self) -> Value<'a> {
        match self {
            Self::Nil => Value::Null,
            Self::Text(text) => Value::Text(text),
            Self::List(items) => Value::List(items.into_iter().map(Self::into_value).collect()),
            Self::Hash(hash) => {
                let entries = hash.entries.into_iter();
                Value::Map(
                    entries
                        .map(|(key, node)| (key, node.into_value()))
                        .collect(),
                )
            }
        }
    }
}
