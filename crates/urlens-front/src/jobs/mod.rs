//! The functions of the JavaScript and Python packages. Each is prepared once from its options, and
//! is then run on any number of inputs, so a binding only moves bytes.

pub mod catalog;
mod codec;
pub mod columns;
pub mod diagnosis;
mod edit;
mod offsets;
mod options;
pub mod queries;
mod urls;

pub use offsets::Unit;
pub use options::Options;
use serde::Serialize;
use urlens::ErrorKind;

use crate::Refusal;
use crate::fields::Fault;

/// For every function but `encode` and `decode`.
pub const LONGEST_INPUT: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// A string comes as UTF-8, with any lone surrogate in its three-byte form.
    pub bytes: &'a [u8],
    /// For the functions that compare two texts.
    pub second: &'a [u8],
    pub unit: Unit,
}

/// What a job has appended to its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// In the form of [`Input::bytes`].
    Text,
    Bytes,
    Json,
    /// Nothing: there is no such part.
    Absent,
}

pub type Outcome = Result<Shape, Refusal>;
pub type Job = Box<dyn FnMut(Input<'_>, &mut Vec<u8>) -> Outcome + Send>;
pub type Maker = fn(&mut Options) -> Result<Job, Refusal>;

pub fn by_name(name: &str) -> Option<Maker> {
    Some(match name {
        "encode" => codec::encode,
        "decode" => codec::decode,
        "decode-bytes" => codec::decode_bytes,
        "escape" => codec::escape,
        "unescape" => codec::unescape,
        "compare" => diagnosis::compare,
        "explain" => diagnosis::explain,
        "why" => diagnosis::why,
        "sign-diff" => diagnosis::sign_diff,
        "parse" => urls::parse,
        "normalize" => urls::normalize,
        "resolve" => urls::resolve,
        "to-uri" => urls::to_uri,
        "display" => urls::display,
        "edit" => edit::edit,
        "query" => queries::query,
        "build-query" => queries::build,
        "dialects" => catalog::dialects,
        "charsets" => catalog::charsets,
        _ => return None,
    })
}

/// A job that takes at most [`LONGEST_INPUT`].
pub fn limited(
    mut run: impl FnMut(Input<'_>, &mut Vec<u8>) -> Outcome + Send + 'static,
) -> Result<Job, Refusal> {
    Ok(Box::new(move |input, out| {
        check_length(input.bytes)?;
        check_length(input.second)?;
        run(input, out)
    }))
}

pub fn check_length(bytes: &[u8]) -> Result<(), Refusal> {
    if bytes.len() <= LONGEST_INPUT {
        return Ok(());
    }
    let message = "the input is longer than 16 MiB";
    Err(
        Refusal::new(ErrorKind::TooLong.code(), message, 0..bytes.len())
            .with_hint("only encoding and decoding take more"),
    )
}

/// For a [`Shape::Text`] that holds stray bytes of its input, as a lenient decoder's may.
pub fn not_text(input: Input<'_>) -> Refusal {
    let start = str::from_utf8(input.bytes).err().map(|it| it.valid_up_to());
    let span = start.map_or(0..input.bytes.len(), |start| start..start + 1);
    Refusal::new(
        ErrorKind::InvalidUtf8.code(),
        "the result is not UTF-8",
        span,
    )
    .with_hint("name the charset of these bytes, or decode them as bytes")
}

pub fn text(text: &str, out: &mut Vec<u8>) -> Outcome {
    out.extend_from_slice(text.as_bytes());
    Ok(Shape::Text)
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8], unit: Unit) -> Self {
        Self {
            bytes,
            second: b"",
            unit,
        }
    }

    /// Writes an answer whose `start`, `end` and `offset` fields are bytes of this input.
    pub fn json(self, answer: &impl Serialize, out: &mut Vec<u8>) -> Outcome {
        let formatter = offsets::Converting::new(self.bytes, self.unit);
        answer
            .serialize(&mut serde_json::Serializer::with_formatter(out, formatter))
            .map_err(|error| {
                Refusal::new(ErrorKind::InvalidJson.code(), error.to_string(), 0..0)
            })?;
        Ok(Shape::Json)
    }

    pub fn write_refusal(self, refusal: &Refusal, out: &mut Vec<u8>) {
        // Strings and numbers always serialize.
        let _ = self.json(&Fault::of(refusal), out);
    }

    /// The bytes, unless they stand for a string that is not Unicode.
    pub fn well_formed(self) -> Result<&'a [u8], Refusal> {
        match self.lone_surrogates().next() {
            None => Ok(self.bytes),
            Some(at) => Err(Refusal::new(
                ErrorKind::LoneSurrogate.code(),
                "the text holds half of a surrogate pair",
                at..at + 3,
            )
            .with_hint(
                "it was probably cut inside a character; drop that half, or restore the other",
            )),
        }
    }

    pub fn lone_surrogates(self) -> impl Iterator<Item = usize> {
        let text = if self.unit == Unit::Bytes {
            b""
        } else {
            self.bytes
        };
        memchr::memchr_iter(0xED, text)
            .filter(|at| matches!(text.get(at + 1..at + 3), Some([0xA0..=0xBF, _])))
    }
}
