//! The line of code that mends a fault, in each language.

use super::{Inquiry, Language, Op, Step};

/// An end of the transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// It builds the URL.
    Sender,
    /// It reads the URL.
    Receiver,
}

impl Side {
    /// `sender` or `receiver`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sender => "sender",
            Self::Receiver => "receiver",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Remedy {
    EncodeValue,
    EncodeOnce,
    EncodeUtf8,
    EncodeBeforeHtml,
    Decode,
    DecodeForm,
    DecodeUtf8,
    DecodeOnce,
    SplitFirst,
    Normalize,
}

/// What to change, and where. The code never holds anything of the values.
#[derive(Clone, Debug)]
pub struct Fix {
    side: Side,
    language: Language,
    advice: &'static str,
    code: &'static str,
}

impl Fix {
    pub(super) fn new(remedy: Remedy, inquiry: &Inquiry, steps: &[Step]) -> Self {
        use Remedy::*;
        let (side, given, op) = match remedy {
            EncodeValue | EncodeOnce | EncodeUtf8 | EncodeBeforeHtml => {
                (Side::Sender, inquiry.sender, Op::Encode)
            }
            _ => (Side::Receiver, inquiry.receiver, Op::Decode),
        };
        let suspected = || {
            let step = steps.iter().rfind(|it| it.op() == op)?;
            Language::of(step.dialects().first()?)
        };
        let language = given.or_else(suspected).unwrap_or(Language::JavaScript);
        let lines = Lines::of(language);
        let (advice, code) = match remedy {
            EncodeValue => (
                "encode each value by itself, before it joins the URL",
                lines.encode,
            ),
            EncodeOnce => (
                "encode the raw value once, and not at all if a library builds the query",
                lines.encode,
            ),
            EncodeUtf8 => (
                "encode the text as UTF-8, and have the receiver read that",
                lines.encode,
            ),
            EncodeBeforeHtml => (
                "percent-encode the raw value, and escape only the finished URL for HTML",
                lines.encode,
            ),
            Decode => ("decode the value, once", lines.decode),
            DecodeForm => (
                "decode the value as a form does (in a path, have the sender write `%20` instead)",
                lines.decode_form,
            ),
            DecodeUtf8 => (
                "read the raw value as UTF-8 (if the receiver cannot change, send its charset instead)",
                lines.decode_form,
            ),
            DecodeOnce => (
                "take the parameter as the query parser gives it, and do not decode it again",
                lines.parameter,
            ),
            SplitFirst => (
                "give the raw query to a parser, which splits it before it decodes",
                lines.parameter,
            ),
            Normalize => (
                "bring both texts to NFC before comparing them",
                lines.normalize,
            ),
        };
        Self {
            side,
            language,
            advice,
            code,
        }
    }

    /// Who has to change.
    pub fn side(&self) -> Side {
        self.side
    }

    /// That side's language if it is known, else that of the likeliest function, else JavaScript.
    pub fn language(&self) -> Language {
        self.language
    }

    /// What to do, as a clause for people. Its wording may change.
    pub fn advice(&self) -> &str {
        self.advice
    }

    /// One line, on a variable `value`, or on `query` and its parameter `name`.
    pub fn code(&self) -> &str {
        self.code
    }
}

struct Lines {
    /// Writes a space as `%20`, which every decoder reads.
    encode: &'static str,
    /// Leaves a `+`.
    decode: &'static str,
    decode_form: &'static str,
    parameter: &'static str,
    normalize: &'static str,
}

impl Lines {
    fn of(language: Language) -> Self {
        let [encode, decode, decode_form, parameter, normalize] = match language {
            Language::JavaScript | Language::Browser => [
                "encodeURIComponent(value)",
                "decodeURIComponent(value)",
                r#"decodeURIComponent(value.replaceAll("+", " "))"#,
                "new URLSearchParams(query).get(name)",
                r#"value.normalize("NFC")"#,
            ],
            Language::Python => [
                r#"urllib.parse.quote(value, safe="")"#,
                "urllib.parse.unquote(value)",
                r#"urllib.parse.unquote_plus(value, encoding="utf-8")"#,
                "urllib.parse.parse_qs(query)[name][0]",
                r#"unicodedata.normalize("NFC", value)"#,
            ],
            Language::Java => [
                r#"URLEncoder.encode(value, StandardCharsets.UTF_8).replace("+", "%20")"#,
                r#"URLDecoder.decode(value.replace("+", "%2B"), StandardCharsets.UTF_8)"#,
                "URLDecoder.decode(value, StandardCharsets.UTF_8)",
                "request.getParameter(name)",
                "Normalizer.normalize(value, Normalizer.Form.NFC)",
            ],
            Language::Go => [
                r#"strings.ReplaceAll(url.QueryEscape(value), "+", "%20")"#,
                "url.PathUnescape(value)",
                "url.QueryUnescape(value)",
                "request.URL.Query().Get(name)",
                "norm.NFC.String(value)",
            ],
            Language::Php => [
                "rawurlencode($value)",
                "rawurldecode($value)",
                "urldecode($value)",
                "$_GET[$name]",
                "Normalizer::normalize($value, Normalizer::FORM_C)",
            ],
            Language::DotNet => [
                "Uri.EscapeDataString(value)",
                "Uri.UnescapeDataString(value)",
                "WebUtility.UrlDecode(value)",
                "HttpUtility.ParseQueryString(query)[name]",
                "value.Normalize(NormalizationForm.FormC)",
            ],
            Language::Ruby => [
                "ERB::Util.url_encode(value)",
                r#"URI.decode_www_form_component(value.gsub("+", "%2B"))"#,
                "URI.decode_www_form_component(value)",
                "URI.decode_www_form(query).assoc(name).last",
                "value.unicode_normalize(:nfc)",
            ],
            Language::Perl => [
                "uri_escape_utf8($value)",
                "decode_utf8(uri_unescape($value))",
                "decode_utf8(uri_unescape($value =~ tr/+/ /r))",
                r#"decode_utf8(+{URI->new("?$query")->query_form}->{$name})"#,
                "Unicode::Normalize::NFC($value)",
            ],
            Language::Rust => [
                "urlens::encode(value)",
                "urlens::decode(value)?",
                "urlens::Decoder::FORM.decode(value)?",
                "urlens::form::parse(query).find(|(key, _)| key == name)",
                "value.nfc().collect::<String>()",
            ],
            Language::Shell => [
                r#"printf %s "$value" | urlens encode --whole"#,
                r#"printf %s "$value" | urlens decode --whole"#,
                r#"printf %s "$value" | urlens decode --whole -d form"#,
                r#"urlens query --as query --get "$name" -- "$query""#,
                UCONV,
            ],
            Language::Jq => [
                "$value | @uri",
                "$value | @urid",
                r#"$value | gsub("[+]"; " ") | @urid"#,
                r#"($query/"&")[]/"=" | select(.[0]==$name)[1] | gsub("[+]";" ") | @urid"#,
                UCONV,
            ],
        };
        Self {
            encode,
            decode,
            decode_form,
            parameter,
            normalize,
        }
    }
}

const UCONV: &str = r#"printf %s "$value" | uconv -x any-nfc"#;
