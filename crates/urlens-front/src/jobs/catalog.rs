//! What can be chosen.

use urlens::Charset;

use super::{Job, Options, limited};
use crate::Refusal;
use crate::dialects::Description;

pub fn dialects(_: &mut Options) -> Result<Job, Refusal> {
    let all: Vec<_> = Description::all().collect();
    limited(move |input, out| input.json(&all, out))
}

pub fn charsets(_: &mut Options) -> Result<Job, Refusal> {
    let names: Vec<_> = Charset::all().iter().map(|it| it.name()).collect();
    limited(move |input, out| input.json(&names, out))
}
