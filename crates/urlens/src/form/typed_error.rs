//! Errors of serde's, made to name their parameter.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;
use core::ops::Range;

use crate::error::Cause;
use crate::{Error, ErrorKind};

crate::error::causes! {
    InvalidParameter {
        OfType: "{}", "a query holds names with numbers, text or enums; a sequence repeats its name";
    }
    InvalidUtf8 {
        ParameterNotUtf8: "{} is not UTF-8", "it is in another charset; read it as bytes";
    }
}

impl Error {
    /// Says which parameter it is about.
    pub(super) fn of_parameter(self, name: &str, span: Range<usize>) -> Self {
        let parameter = format!("parameter `{}`", harmless(name));
        if self.kind() == ErrorKind::InvalidParameter {
            Self::new(Cause::OfType, span).with_detail(format!("{parameter}: {}", self.message()))
        } else {
            Self::new(Cause::ParameterNotUtf8, self.span()).with_detail(parameter)
        }
    }
}

/// serde's messages quote the input, which may be long or hold control characters.
fn harmless(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars().take(200) {
        match character {
            ' '..='~' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

impl serde_core::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(Cause::OfType, 0..0).with_detail(harmless(&message.to_string()))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("parameter `{field}` is missing"))
    }
}

impl serde_core::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        serde_core::de::Error::custom(message)
    }
}
