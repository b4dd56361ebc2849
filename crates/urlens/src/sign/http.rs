//! Reading a raw HTTP request, as people copy one from a proxy or a debug log.

use alloc::format;

use super::Request;
use super::request::check_token;
use crate::Error;
use crate::error::{Cause, causes};

causes! {
    InvalidRequest {
        NoRequestLine: "expected a request line", "it is written `GET /path?query HTTP/1.1`";
        NoHeaderColon: "expected `Name: value`, or a blank line before the body",
            "a header that goes on in the next line starts that line with a space";
        HeadNotUtf8: "expected text, and found bytes that are not UTF-8", "percent-encode them";
        BadContentLength: "expected the number of bytes in the body", "write it in decimal digits";
        BodyLength: "{}", "correct the header or the body; an editor may have changed its line ends";
        ChunkedBody: "expected a plain body, and found Transfer-Encoding", "join the chunks, and remove that header";
    }
}

impl Request {
    /// Reads a request line, headers, a blank line and a body. Lines may end in LF or CRLF, and
    /// the target may hold raw spaces.
    ///
    /// The body is as long as `Content-Length` says. Without that header it is all the rest, less
    /// the line breaks at its end, which an editor adds.
    ///
    /// # Errors
    /// At the first line that is not what it should be.
    pub fn parse(raw: &[u8]) -> Result<Self, Error> {
        let mut at = raw.len() - raw.trim_ascii_start().len();
        let mut next_line = || {
            let (start, rest) = (at, &raw[at..]);
            let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
            at = raw.len().min(start + line.len() + 1);
            match str::from_utf8(line.trim_ascii_end()) {
                Ok(line) => Ok((start, line)),
                Err(error) => {
                    Err(Error::new(Cause::HeadNotUtf8, 0..1).shifted(start + error.valid_up_to()))
                }
            }
        };
        let (start, line) = next_line()?;
        let mut request = request_line(line).map_err(|error| error.shifted(start))?;
        let mut declared = None;
        loop {
            let (start, line) = next_line()?;
            if line.is_empty() {
                break;
            }
            let whole = start..start + line.len();
            request = header_line(request, line).map_err(|error| error.shifted(start))?;
            match request.headers.last().map(|(name, value)| (&**name, value)) {
                Some(("content-length", len)) => {
                    declared = Some((
                        len.parse::<usize>()
                            .map_err(|_| Error::new(Cause::BadContentLength, whole.clone()))?,
                        whole,
                    ));
                }
                Some(("transfer-encoding", _)) => {
                    return Err(Error::new(Cause::ChunkedBody, whole));
                }
                _ => {}
            }
        }
        request
            .host()
            .map_err(|error| error.with_span(start..start + line.len()))?;

        let rest = &raw[at..];
        let trimmed = rest.len()
            - rest
                .iter()
                .rev()
                .take_while(|byte| b"\r\n".contains(byte))
                .count();
        let len = match declared {
            None => trimmed,
            Some((len, _)) if (trimmed..=rest.len()).contains(&len) => len,
            // Logs leave out the body, for which this header stands in.
            Some(_) if trimmed == 0 && request.header("x-amz-content-sha256").is_some() => 0,
            Some((len, span)) => {
                let detail = format!("expected a body of {len} bytes, and found {trimmed}");
                return Err(Error::new(Cause::BodyLength, span).with_detail(detail));
            }
        };
        Ok(request.with_body(&rest[..len]))
    }
}

fn request_line(line: &str) -> Result<Request, Error> {
    let malformed = || Error::new(Cause::NoRequestLine, 0..line.len());
    let (method, rest) = line.split_once(' ').ok_or_else(malformed)?;
    let target = match rest.rsplit_once(' ') {
        Some((target, version)) if version.starts_with("HTTP/") => target,
        _ => rest,
    };
    if check_token(method, Cause::InMethod).is_err()
        || !(target.starts_with('/') || target.contains("://"))
    {
        return Err(malformed());
    }
    Request::new(method, target).map_err(|error| error.shifted(method.len() + 1))
}

fn header_line(mut request: Request, line: &str) -> Result<Request, Error> {
    if line.starts_with([' ', '\t']) && !request.headers.is_empty() {
        request = request.with_header("continued", line)?;
        if let (Some((_, more)), Some((_, value))) =
            (request.headers.pop(), request.headers.last_mut())
        {
            value.extend([" ", &more]);
        }
        return Ok(request);
    }
    let (name, value) = line
        .split_once(':')
        .ok_or_else(|| Error::new(Cause::NoHeaderColon, 0..line.len()))?;
    check_token(name, Cause::InHeaderName)?;
    request
        .with_header(name, value)
        .map_err(|error| error.shifted(name.len() + 1))
}
