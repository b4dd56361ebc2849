//! The getters and setters of JavaScript's `URL`, with their delimiters and their habits.

use core::ops::Range;

use super::parser::host_len;
use super::{Input, Url};
use crate::error::Cause;
use crate::host::port;
use crate::{Component, Error};

/// An attribute of JavaScript's `URL`, for [`Url::get`] and [`Url::set`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute {
    /// The whole URL.
    Href,
    /// The scheme and its `:`.
    Protocol,
    /// The user name.
    Username,
    /// The password.
    Password,
    /// The host, and the port if there is one.
    Host,
    /// The host alone.
    Hostname,
    /// The port's digits.
    Port,
    /// The path.
    Pathname,
    /// `?` and the query, unless that is empty.
    Search,
    /// `#` and the fragment, unless that is empty.
    Hash,
}

/// The API of JavaScript's `URL`.
impl Url {
    /// The value of an attribute. What is absent is empty.
    pub fn get(&self, attribute: Attribute) -> &str {
        let with_delimiter =
            |span: Range<usize>| (!span.is_empty()).then(|| span.start - 1..span.end);
        let span = match attribute {
            Attribute::Href => Some(0..self.text.len()),
            Attribute::Protocol => Some(0..self.layout.after_scheme),
            Attribute::Username => self.span(Component::Username),
            Attribute::Password => self.span(Component::Password),
            Attribute::Host => self
                .span(Component::Host)
                .map(|host| host.start..self.layout.path_start),
            Attribute::Hostname => self.span(Component::Host),
            Attribute::Port => self.span(Component::Port),
            Attribute::Pathname => self.span(Component::Path),
            Attribute::Search => self.span(Component::Query).and_then(with_delimiter),
            Attribute::Hash => self.span(Component::Fragment).and_then(with_delimiter),
        };
        &self.text[span.unwrap_or_default()]
    }

    /// Assigns to an attribute exactly as a browser does, which drops tabs, newlines and whatever
    /// follows the end of the component.
    ///
    /// ```
    /// use urlens::whatwg::Attribute;
    ///
    /// let mut url = urlens::Url::parse("https://example.com/")?;
    /// url.set(Attribute::Port, "8080stuff")?;
    /// assert_eq!(url.get(Attribute::Host), "example.com:8080");
    /// assert!(url.set(Attribute::Protocol, "mailto").is_err());
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// Where a browser silently ignores the value. The URL is then unchanged, with the standard's
    /// one exception: [`Attribute::Host`] keeps a good host that comes with a bad port.
    pub fn set(&mut self, attribute: Attribute, value: &str) -> Result<(), Error> {
        let input = Input::untrimmed(value);
        let text = &*input.text;
        // The delimiter counts only if it is the very first character.
        let after = |delimiter| {
            (!value.is_empty()).then(|| &text[usize::from(value.starts_with(delimiter))..])
        };
        let result = match attribute {
            Attribute::Href => return Self::parse(value).map(|url| *self = url),
            Attribute::Username => return self.set_username(value),
            Attribute::Password => return self.set_password(Some(value)),
            Attribute::Protocol => self.set_scheme(text.split(':').next().unwrap_or_default()),
            Attribute::Host => self.set_host_and_port(&text[..self.authority_len(text)]),
            Attribute::Hostname => self.set_host(&text[..self.authority_len(text)]),
            Attribute::Port if value.is_empty() => self.set_port(None),
            Attribute::Port => self.set_leading_port(text, 0),
            Attribute::Pathname => self.set_path(text),
            Attribute::Search => {
                self.set_query(after('?'));
                Ok(())
            }
            Attribute::Hash => {
                self.set_fragment(after('#'));
                Ok(())
            }
        };
        result.map_err(|error| input.locate(error))
    }

    fn set_host_and_port(&mut self, text: &str) -> Result<(), Error> {
        let len = host_len(text.as_bytes());
        if len == text.len() || len == 0 || self.scheme() == "file" {
            return self.set_host(text);
        }
        self.set_host(&text[..len])?;
        if len + 1 < text.len() {
            self.set_leading_port(text, len + 1)
        } else {
            Ok(())
        }
    }

    /// Sets the port from the digits at `start`.
    fn set_leading_port(&mut self, text: &str, start: usize) -> Result<(), Error> {
        let digits = text
            .bytes()
            .skip(start)
            .take_while(u8::is_ascii_digit)
            .count();
        match port(text, start..start + digits)? {
            None => Err(Error::new(Cause::PortInvalid, start..text.len())),
            port => self.set_port(port),
        }
    }
}
