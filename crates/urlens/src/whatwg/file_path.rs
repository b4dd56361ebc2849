//! `file:` URLs to and from paths. Both platforms' rules are plain functions on text, so that
//! each is tested everywhere.

use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::Url;
use super::writer::{PATH, is_drive_letter};
use crate::dialect::BadUtf8;
use crate::error::Cause;
use crate::percent::escaped_byte;
use crate::{Decoder, Encoder, Error};

/// In a file's name these are data, but the parser would act on them.
const FILE_PATH: Encoder = PATH.with_also_escaped("%\\|");

/// File paths.
impl Url {
    /// The `file:` URL of an absolute path. `.` and `..` are resolved as text, without looking at
    /// symbolic links. A final slash stays, as a base for [`Self::resolve`] needs.
    ///
    /// ```
    /// # #[cfg(unix)] {
    /// let url = urlens::Url::from_file_path("/tmp/50% off?.txt")?;
    /// assert_eq!(url, "file:///tmp/50%25%20off%3F.txt");
    /// assert_eq!(url.to_file_path()?.to_str(), Some("/tmp/50% off?.txt"));
    /// # }
    /// # Ok::<(), urlens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the path is not absolute.
    pub fn from_file_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().as_os_str().as_encoded_bytes();
        if cfg!(windows) {
            from_windows(path)
        } else {
            from_unix(path)
        }
    }

    /// The path that a `file:` URL names on this platform. The query and fragment are ignored.
    ///
    /// # Errors
    /// If it is no `file:` URL, names another host (Windows makes a UNC path of that), or holds an
    /// escaped separator or NUL. Outside Unix the path must be UTF-8.
    pub fn to_file_path(&self) -> Result<PathBuf, Error> {
        let path = if cfg!(windows) {
            self.to_windows()?
        } else {
            self.to_unix()?
        };
        #[cfg(unix)]
        let path: std::ffi::OsString = std::os::unix::ffi::OsStringExt::from_vec(path);
        #[cfg(not(unix))]
        let path = String::from_utf8(path).map_err(|_| self.path_error(Cause::DecodedNotUtf8))?;
        Ok(path.into())
    }

    fn to_unix(&self) -> Result<Vec<u8>, Error> {
        let path = self.decoded_path(b"/\0")?;
        if self.host() != Some("") {
            return Err(Error::new(
                Cause::RemoteFile,
                self.layout.host_start..self.layout.host_end,
            ));
        }
        Ok(path)
    }

    fn to_windows(&self) -> Result<Vec<u8>, Error> {
        let path = self.decoded_path(b"/\\\0")?;
        let drive = self
            .segments()
            .next()
            .filter(|first| is_drive_letter(first.as_str().as_bytes()));
        let parts: Vec<&[u8]> = match self.host().unwrap_or_default() {
            "" if drive.is_none() => return Err(self.path_error(Cause::RelativeFilePath)),
            // `C:` alone would be that drive's current directory.
            "" if path.len() == 3 => vec![&path[1..], b"/"],
            "" => vec![&path[1..]],
            server => vec![b"//", server.as_bytes(), &path],
        };
        Ok(with_separator(&parts.concat(), b'/', b'\\'))
    }

    fn decoded_path(&self, forbidden: &[u8]) -> Result<Vec<u8>, Error> {
        if self.scheme() != "file" {
            return Err(Error::new(Cause::NotFileScheme, 0..self.scheme().len()));
        }
        let (path, start) = (self.path().as_bytes(), self.layout.path_start);
        let is_forbidden =
            |&at: &usize| escaped_byte(&path[at..]).is_some_and(|byte| forbidden.contains(&byte));
        if let Some(at) = (0..path.len()).find(is_forbidden) {
            return Err(Error::new(
                Cause::SeparatorInFileName,
                start + at..start + at + 3,
            ));
        }
        Ok(Decoder::WHATWG
            .with_bad_utf8(BadUtf8::KeepBytes)
            .decode_bytes(path)?
            .into())
    }

    fn path_error(&self, cause: Cause) -> Error {
        Error::new(cause, self.layout.path_start..self.layout.path_end)
    }
}

fn from_unix(path: &[u8]) -> Result<Url, Error> {
    if !path.starts_with(b"/") {
        return Err(Error::new(Cause::RelativeFilePath, 0..path.len()));
    }
    Url::parse(&format!("file://{}", FILE_PATH.encode_bytes(path)?))
}

fn from_windows(original: &[u8]) -> Result<Url, Error> {
    let path = with_separator(original, b'\\', b'/');
    let url = |prefix, rest| -> Result<String, Error> {
        Ok(format!("file://{prefix}{}", FILE_PATH.encode_bytes(rest)?))
    };
    let local = path.strip_prefix(b"//?/").unwrap_or(&path);
    let text = match (
        local,
        path.strip_prefix(b"//?/UNC/").or(path.strip_prefix(b"//")),
    ) {
        ([letter, b':', b'/', ..], _) if letter.is_ascii_alphabetic() => url("/", local)?,
        (_, Some(remote @ [first, ..])) if !b"/?.".contains(first) => url("", remote)?,
        _ => return Err(Error::new(Cause::RelativeFilePath, 0..path.len())),
    };
    let url = Url::parse(&text).map_err(|error| error.with_span(0..path.len()))?;
    // The parser drops the host `localhost`, and with it the meaning of a share's name.
    url.to_windows()
        .map_err(|error| error.with_span(0..path.len()))?;
    Ok(url)
}

fn with_separator(path: &[u8], old: u8, new: u8) -> Vec<u8> {
    path.iter()
        .map(|&byte| if byte == old { new } else { byte })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url {
        Url::parse(text).unwrap()
    }

    #[test]
    fn unix_paths_come_back_exactly() {
        for (path, expected) in [
            (&b"/"[..], "file:///"),
            (b"/a b/#?%2e\\\t/ ", "file:///a%20b/%23%3F%252e%5C%09/%20"),
            (b"//C|/\xFF/", "file:////C%7C/%FF/"),
        ] {
            assert_eq!(from_unix(path).unwrap(), expected);
            assert_eq!(url(expected).to_unix().unwrap(), path);
        }
        assert!(from_unix(b"a/b").is_err());
        assert_eq!(url("file://localhost/a?b#c").to_unix().unwrap(), b"/a");
        for (text, span) in [
            ("file://nas/a", 7..10),
            ("file:///a%2fb", 9..12),
            ("http://a/", 0..4),
        ] {
            assert_eq!(url(text).to_unix().unwrap_err().span(), span);
        }
    }

    #[test]
    fn windows_drives_and_shares() {
        for (path, expected) in [
            (r"C:\a b\é", "file:///C:/a%20b/%C3%A9"),
            (r"\\nas\share\a", "file://nas/share/a"),
        ] {
            assert_eq!(from_windows(path.as_bytes()).unwrap(), expected);
            assert_eq!(url(expected).to_windows().unwrap(), path.as_bytes());
        }
        assert_eq!(from_windows(br"\\?\C:\a").unwrap(), "file:///C:/a");
        assert_eq!(from_windows(br"\\?\UNC\nas\a").unwrap(), "file://nas/a");
        assert_eq!(url("file:///C:").to_windows().unwrap(), br"C:\");
        for path in [r"a\b", r"C:a", r"\\localhost\c$\a", r"\a", r"\\.\pipe\a"] {
            assert!(from_windows(path.as_bytes()).is_err(), "{path}");
        }
        for text in ["file:///a", "file:///C:/a%5Cb"] {
            assert!(url(text).to_windows().is_err(), "{text}");
        }
    }
}
