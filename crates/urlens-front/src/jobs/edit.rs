//! Changing or building a URL.

use urlens::{Charset, Component, Editor, ErrorKind};

use super::options::plain;
use super::{Job, Options, limited, text};
use crate::Refusal;
use crate::url::{Field, UrlText};

/// In the order in which they are applied.
struct Edits {
    set: Vec<(Component, Option<String>)>,
    append_path: Vec<String>,
    remove_params: Vec<String>,
    set_params: Vec<(String, Option<String>)>,
    add_params: Vec<(String, Option<String>)>,
    sort_params: bool,
}

impl Edits {
    fn new(options: &mut Options) -> Result<Self, Refusal> {
        let fields = Field::ALL
            .into_iter()
            .filter_map(|(name, field)| Some((name, field.component()?)));
        let set = options.pairs("set")?.into_iter().map(|(name, value)| {
            match fields.clone().find(|(known, _)| *known == name) {
                Some((_, component)) => Ok((component, value)),
                None => Err(options.unknown(
                    "field",
                    &name,
                    plain(fields.clone().map(|(name, _)| name)),
                )),
            }
        });
        Ok(Self {
            set: set.collect::<Result<_, _>>()?,
            append_path: options.texts("append-path")?,
            remove_params: options.texts("remove-params")?,
            set_params: options.pairs("set-params")?,
            add_params: options.pairs("add-params")?,
            sort_params: options.flag("sort-params")?,
        })
    }

    fn apply(&self, url: &mut Editor) -> Result<(), urlens::Error> {
        for (component, value) in &self.set {
            match value {
                Some(value) => url.set(*component, value)?,
                None => url.clear(*component),
            }
        }
        for segment in &self.append_path {
            url.append_path(segment)?;
        }
        for pattern in &self.remove_params {
            url.remove_params_matching(pattern);
        }
        for (name, value) in &self.set_params {
            match value {
                Some(value) => url.set_param(name, value)?,
                None => url.remove_param(name)?,
            }
        }
        for (name, value) in &self.add_params {
            match value {
                Some(value) => url.add_param(name, value)?,
                None => url.add_flag(name)?,
            }
        }
        if self.sort_params {
            url.sort_params();
        }
        Ok(())
    }
}

pub(super) fn edit(options: &mut Options) -> Result<Job, Refusal> {
    let edits = Edits::new(options)?;
    let charset = options.choice()?.unwrap_or(Charset::UTF_8.into());
    let (scheme, front) = (options.default_scheme()?, options.front);
    limited(move |input, out| {
        let typed = UrlText::new(input.well_formed()?, scheme.as_deref(), front)?;
        typed.refuse_host_and_port()?;
        let mut url = Editor::parse(&typed.text).map_err(|error| typed.refusal(error))?;
        url.set_charset(&charset);
        edits.apply(&mut url).map_err(Options::unusable)?;
        let built = match (url.build(), &scheme) {
            (Err(error), Some(scheme)) if error.kind() == ErrorKind::MissingScheme => url
                .set(Component::Scheme, scheme)
                .and_then(|()| url.build()),
            (built, _) => built,
        };
        text(&built.map_err(Options::unusable)?, out)
    })
}
