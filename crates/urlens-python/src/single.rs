//! One value at a time. The codec's functions are called directly, since a Python frame around
//! them would double their time.

use std::cell::Cell;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple};
use urlens_front::jobs::{self, Input, Job, Shape};

use crate::text::{Text, string};
use crate::{errors, options};

const MOST_JOBS: usize = 16;
const MOST_KEPT_BYTES: usize = 1 << 20;
/// Shorter input is done before another thread could take the GIL and give it back.
const LEAST_DETACHED: usize = 16 << 10;

/// What a thread keeps between calls.
#[derive(Default)]
struct Scratch {
    /// By name and options, the newest last.
    jobs: Vec<(Vec<u8>, Job)>,
    key: Vec<u8>,
    out: Vec<u8>,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

type Object<'py> = Bound<'py, PyAny>;
type Keyword<'a, 'py> = Option<&'a Object<'py>>;

#[derive(Clone, Copy)]
enum Keywords<'a, 'py> {
    /// Declared one by one, so that Python need not build a dictionary for each call.
    Declared(&'a [(&'static str, Keyword<'a, 'py>)]),
    Any(Option<&'a Bound<'py, PyDict>>),
}

macro_rules! declared {
    ($($name:ident),*) => {
        Keywords::Declared(&[$((stringify!($name), $name)),*])
    };
}

impl Scratch {
    fn job(&mut self, py: Python<'_>, name: &str, keywords: Keywords<'_, '_>) -> PyResult<usize> {
        self.key.clear();
        self.key.extend_from_slice(name.as_bytes());
        match keywords {
            Keywords::Declared(all) => {
                let given = all.iter().filter_map(|&(name, it)| Some((name, it?)));
                options::write(given, &mut self.key)?;
            }
            Keywords::Any(all) => options::write_dict(all, &mut self.key)?,
        }
        if let Some(index) = self.jobs.iter().rposition(|(key, _)| *key == self.key) {
            return Ok(index);
        }
        let maker = jobs::by_name(name).ok_or_else(|| PyValueError::new_err("no such function"))?;
        let job = options::take(&self.key[name.len()..], maker)
            .map_err(|it| errors::of_options(py, &it))?;
        if self.jobs.len() == MOST_JOBS {
            drop(self.jobs.remove(0));
        }
        self.jobs.push((self.key.clone(), job));
        Ok(self.jobs.len() - 1)
    }

    fn run<'py>(
        &mut self,
        name: &str,
        value: &Object<'py>,
        second: &[u8],
        keywords: Keywords<'_, '_>,
    ) -> PyResult<Object<'py>> {
        let (py, text) = (value.py(), Text::of(value)?);
        let input = Input {
            second,
            ..text.input()
        };
        let index = self.job(py, name, keywords)?;
        let (job, out) = (&mut self.jobs[index].1, &mut self.out);
        out.clear();
        out.try_reserve(errors::usual_room(input.bytes))
            .map_err(errors::out_of_memory)?;
        let outcome = if input.bytes.len() < LEAST_DETACHED && second.is_empty() {
            job(input, out)
        } else {
            py.detach(|| job(input, out))
        };
        match outcome.map_err(|refusal| errors::of_input(py, &refusal, input))? {
            Shape::Bytes => Ok(PyBytes::new(py, out).into_any()),
            _ if out == input.bytes && value.is_exact_instance_of::<PyString>() => {
                Ok(value.clone())
            }
            _ => string(py, out).map_err(|_| errors::of_input(py, &jobs::not_text(input), input)),
        }
    }
}

#[inline]
fn run<'py>(
    name: &str,
    value: &Object<'py>,
    second: &[u8],
    keywords: Keywords<'_, '_>,
) -> PyResult<Object<'py>> {
    // It is taken out, since an allocation may run a finalizer that calls this again.
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let answer = scratch.run(name, value, second, keywords);
    if scratch.out.capacity() <= MOST_KEPT_BYTES {
        SCRATCH.set(Some(scratch));
    }
    answer
}

/// Gives text, or an answer as JSON.
#[pyfunction]
#[pyo3(signature = (name, value, /, *second, **options))]
pub fn call<'py>(
    name: &str,
    value: &Object<'py>,
    second: &Bound<'py, PyTuple>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Object<'py>> {
    let second = second.iter().next();
    let second = second.as_ref().map(Text::of).transpose()?;
    run(
        name,
        value,
        second.as_ref().map_or(b"", |it| it.input().bytes),
        Keywords::Any(options),
    )
}

/// Encode one value. By default only letters, digits and ``-._~`` stay, which is safe anywhere.
///
/// >>> encode("a b&c")
/// 'a%20b%26c'
/// >>> encode("東京 駅", dialect="python.quote_plus", charset="sjis")
/// '%93%8C%8B%9E+%89w'
///
/// dialect: a standard, a place or a runtime's function; see ``dialects()``.
/// charset: the charset whose bytes are escaped. ``bytes`` are then read as UTF-8 first.
/// unmappable: "refuse", "replace" or "reference", for a character that the charset lacks.
/// safe, also_escape: ASCII characters to leave bare, or to escape, as well.
/// space: "percent" or "plus". hex: "upper" or "lower".
/// keep_escapes: leave each valid ``%XX`` as it is.
/// max_length: cut the result, never inside a character or an escape.
#[pyfunction]
#[pyo3(
    signature = (value, /, *, dialect=None, charset=None, unmappable=None, safe=None, also_escape=None, space=None, hex=None, keep_escapes=None, max_length=None),
    text_signature = "(value, /, *, dialect=None, charset=None, unmappable=None, safe=None, also_escape=None, space=None, hex=None, keep_escapes=False, max_length=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn encode<'py>(
    value: &Object<'py>,
    dialect: Keyword<'_, 'py>,
    charset: Keyword<'_, 'py>,
    unmappable: Keyword<'_, 'py>,
    safe: Keyword<'_, 'py>,
    also_escape: Keyword<'_, 'py>,
    space: Keyword<'_, 'py>,
    hex: Keyword<'_, 'py>,
    keep_escapes: Keyword<'_, 'py>,
    max_length: Keyword<'_, 'py>,
) -> PyResult<Object<'py>> {
    let options = declared!(
        dialect,
        charset,
        unmappable,
        safe,
        also_escape,
        space,
        hex,
        keep_escapes,
        max_length
    );
    run("encode", value, b"", options)
}

/// Decode one value, once. By default a ``+`` stays, and a bad escape or bad UTF-8 is an error.
///
/// >>> decode("caf%C3%A9+noir", dialect="form")
/// 'café noir'
/// >>> decode("%93%8C%8B%9E", charset="auto")
/// '東京'
///
/// dialect: a standard or a runtime's function; see ``dialects()``.
/// charset: what the escapes hold, or "auto" to detect it.
/// lang: the language to expect, such as "ja". By itself it means ``charset="auto"``.
/// lenient: leave bad escapes, and escapes that are not text, as they are written.
#[pyfunction]
#[pyo3(signature = (value, /, *, dialect=None, charset=None, lang=None, lenient=None), text_signature = "(value, /, *, dialect=None, charset=None, lang=None, lenient=False)")]
pub fn decode<'py>(
    value: &Object<'py>,
    dialect: Keyword<'_, 'py>,
    charset: Keyword<'_, 'py>,
    lang: Keyword<'_, 'py>,
    lenient: Keyword<'_, 'py>,
) -> PyResult<Object<'py>> {
    let options = declared!(dialect, charset, lang, lenient);
    run("decode", value, b"", options)
}

/// Decode one value to its bytes, whether or not they are text.
///
/// >>> list(decode_bytes("%FF%00"))
/// [255, 0]
#[pyfunction]
#[pyo3(signature = (value, /, *, dialect=None, lenient=None), text_signature = "(value, /, *, dialect=None, lenient=False)")]
pub fn decode_bytes<'py>(
    value: &Object<'py>,
    dialect: Keyword<'_, 'py>,
    lenient: Keyword<'_, 'py>,
) -> PyResult<Object<'py>> {
    let options = declared!(dialect, lenient);
    run("decode-bytes", value, b"", options)
}
