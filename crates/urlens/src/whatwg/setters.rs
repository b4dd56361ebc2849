//! Changing one component. Each setter writes a new URL, so a refusal leaves the old one whole.

use super::Url;
use super::parser::host_len;
use super::writer::{Kind, Writer};
use crate::error::Cause;
use crate::parts::scheme;
use crate::{Component, Error};

/// Setters. A value is URL text: what its component cannot hold is encoded, but a `%` is taken to
/// start an escape, so [encode](crate::encode) raw data first. An error's span is in the value,
/// and the URL is then unchanged. [`Self::set`] has the setters of JavaScript.
impl Url {
    /// Sets the scheme. A port that is its default goes.
    ///
    /// # Errors
    /// If it is not a scheme, if only one of the old and new is [special](Self::is_special), or
    /// if `file` and the host, credentials or port do not go together.
    pub fn set_scheme(&mut self, scheme: &str) -> Result<(), Error> {
        scheme::check(scheme)?;
        let mut url = Writer::new(scheme, "", self.text.len() + scheme.len(), None);
        let refusal = if url.is_special() != self.is_special() {
            Cause::SpecialSchemeChange
        } else if url.kind == Kind::File && self.has_more_than_host() {
            Cause::FileWithCredentials
        } else if matches!(url.kind, Kind::Web(_)) && self.host() == Some("") {
            Cause::NoHost
        } else {
            url.authority_of(self);
            *self = self.finish(url);
            return Ok(());
        };
        Err(Error::new(refusal, 0..scheme.len()))
    }

    /// Sets the user name; an empty one is none.
    ///
    /// # Errors
    /// If the URL has no host, or is a `file:` URL.
    pub fn set_username(&mut self, username: &str) -> Result<(), Error> {
        let url = self.with_authority(username, self.password().unwrap_or_default(), self.port());
        *self = url.map_err(|cause| Error::new(cause, 0..username.len()))?;
        Ok(())
    }

    /// Sets or removes the password; an empty one is none.
    ///
    /// # Errors
    /// As [`Self::set_username`].
    pub fn set_password(&mut self, password: Option<&str>) -> Result<(), Error> {
        let password = password.unwrap_or_default();
        let url = self.with_authority(self.username(), password, self.port());
        *self = url.map_err(|cause| Error::new(cause, 0..password.len()))?;
        Ok(())
    }

    /// Sets or removes the port. The scheme's default is none.
    ///
    /// # Errors
    /// As [`Self::set_username`].
    pub fn set_port(&mut self, port: Option<u16>) -> Result<(), Error> {
        let url = self.with_authority(self.username(), self.password().unwrap_or_default(), port);
        *self = url.map_err(|cause| Error::new(cause, 0..0))?;
        Ok(())
    }

    /// Sets the host, which is given without a port.
    ///
    /// ```
    /// let mut url = urlens::Url::parse("https://example.com/a")?;
    /// let error = url.set_host("other.example/b").unwrap_err();
    /// assert_eq!(error.to_string(), "`/` would end the host at byte 13");
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is not a valid host and nothing more, or if the URL has an opaque path.
    pub fn set_host(&mut self, host: &str) -> Result<(), Error> {
        if self.has_opaque_path() {
            return Err(Error::new(Cause::OpaquePath, 0..host.len()));
        }
        let len = host_len(&host.as_bytes()[..self.authority_len(host)]);
        if len < host.len() {
            return Err(Error::at_character(Cause::NotJustHost, host, len));
        }
        let mut url = self.writer(host);
        url.credentials(self.username(), self.password().unwrap_or_default());
        match url.kind {
            _ if !host.is_empty() => url.host(0..len)?,
            Kind::Web(_) => return Err(Error::new(Cause::HostMissing, 0..0)),
            _ if self.has_more_than_host() => return Err(Error::new(Cause::HostStillNeeded, 0..0)),
            _ => url.serialized_host(""),
        }
        url.port(self.port());
        *self = self.finish(url);
        Ok(())
    }

    /// Sets the path, resolving its dot segments. `?` and `#` are encoded.
    ///
    /// # Errors
    /// If the URL has an opaque path.
    pub fn set_path(&mut self, path: &str) -> Result<(), Error> {
        if self.has_opaque_path() {
            return Err(Error::new(Cause::OpaquePath, 0..path.len()));
        }
        // Without a host, an empty path would be an opaque one.
        let path = if path.is_empty() && self.host().is_none() {
            "/"
        } else {
            path
        };
        let mut url = self.writer(path);
        url.authority_of(self);
        url.path(0..path.len());
        *self = url.finish(self.query(), self.fragment());
        Ok(())
    }

    /// Sets or removes the query, which is given without its `?`.
    pub fn set_query(&mut self, query: Option<&str>) {
        *self = self.up_to_query().finish(query, self.fragment());
    }

    /// Sets or removes the fragment, which is given without its `#`.
    pub fn set_fragment(&mut self, fragment: Option<&str>) {
        *self = self.up_to_query().finish(self.query(), fragment);
    }

    /// How much of `text` comes before a character that would end this URL's authority.
    pub(super) fn authority_len(&self, text: &str) -> usize {
        let is_special = self.is_special();
        let ends =
            |character| matches!(character, '/' | '?' | '#') || (is_special && character == '\\');
        text.find(ends).unwrap_or(text.len())
    }

    fn has_more_than_host(&self) -> bool {
        self.component(Component::Authority) != self.host()
    }

    fn writer<'i>(&self, input: &'i str) -> Writer<'i, 'static> {
        Writer::new(self.scheme(), input, self.text.len() + input.len(), None)
    }

    fn up_to_query(&self) -> Writer<'static, 'static> {
        let mut url = self.writer("");
        url.authority_of(self);
        url.serialized_path(self.path());
        url
    }

    /// Adds this URL's path, query and fragment.
    fn finish(&self, mut url: Writer<'_, '_>) -> Self {
        url.serialized_path(self.path());
        url.finish(self.query(), self.fragment())
    }

    fn with_authority(
        &self,
        username: &str,
        password: &str,
        port: Option<u16>,
    ) -> Result<Self, Cause> {
        let mut url = self.writer("");
        if url.kind == Kind::File {
            return Err(Cause::FileWithCredentials);
        }
        url.credentials(username, password);
        url.serialized_host(
            self.host()
                .filter(|host| !host.is_empty())
                .ok_or(Cause::NoHost)?,
        );
        url.port(port);
        Ok(self.finish(url))
    }
}
