//! The languages that a sender or a receiver is written in.

use core::fmt;

/// A programming language, which stands for its runtime's and its libraries' dialects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Language {
    JavaScript,
    /// JavaScript, and what a browser does to a URL or a form by itself.
    Browser,
    Python,
    Java,
    Go,
    Php,
    DotNet,
    Ruby,
    Perl,
    Rust,
    /// curl and jq.
    Shell,
    Jq,
}

struct Entry {
    title: &'static str,
    /// The usual one first.
    names: &'static [&'static str],
    /// What the ids of its dialects have before the first dot.
    prefixes: &'static [&'static str],
}

impl Language {
    /// Every language.
    pub fn all() -> &'static [Self] {
        use Language::*;
        &[
            JavaScript, Python, Java, Go, Php, DotNet, Ruby, Perl, Rust, Shell, Jq, Browser,
        ]
    }

    /// Finds a language by a name such as `js`, `node` or `csharp`, in any letter case.
    pub fn by_name(name: &str) -> Option<Self> {
        Self::all().iter().copied().find(|language| {
            let names = language.entry().names;
            names.iter().any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// The short name, which [`Self::by_name`] finds.
    pub fn name(self) -> &'static str {
        self.entry().names[0]
    }

    /// The other names that [`Self::by_name`] finds it by.
    pub fn aliases(self) -> &'static [&'static str] {
        &self.entry().names[1..]
    }

    pub(super) fn has(self, dialect: &str) -> bool {
        self.entry().prefixes.contains(&prefix(dialect))
    }

    pub(super) fn of(dialect: &str) -> Option<Self> {
        Self::all().iter().copied().find(|it| it.has(dialect))
    }

    fn entry(self) -> Entry {
        let (title, names, prefixes): (_, &[_], &[_]) = match self {
            Self::JavaScript => (
                "JavaScript",
                &[
                    "js",
                    "javascript",
                    "node",
                    "nodejs",
                    "node.js",
                    "ts",
                    "typescript",
                ],
                &["js", "node", "qs"],
            ),
            Self::Browser => ("JavaScript", &["browser"], &["js", "whatwg", "form"]),
            Self::Python => (
                "Python",
                &["python", "py"],
                &["python", "botocore", "oauthlib"],
            ),
            Self::Java => ("Java", &["java", "jvm"], &["java"]),
            Self::Go => ("Go", &["go", "golang"], &["go"]),
            Self::Php => ("PHP", &["php"], &["php"]),
            Self::DotNet => ("C#", &["dotnet", "csharp", "c#", "cs", ".net"], &["dotnet"]),
            Self::Ruby => ("Ruby", &["ruby", "rb"], &["ruby"]),
            Self::Perl => ("Perl", &["perl"], &["perl"]),
            Self::Rust => ("Rust", &["rust", "rs"], &["rust"]),
            Self::Shell => ("shell", &["shell", "curl", "sh", "bash"], &["curl", "jq"]),
            Self::Jq => ("jq", &["jq"], &["jq"]),
        };
        Entry {
            title,
            names,
            prefixes,
        }
    }
}

/// Writes the name that people use, such as `JavaScript`.
impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.entry().title)
    }
}

pub(super) fn prefix(dialect: &str) -> &str {
    dialect
        .split_once('.')
        .map_or(dialect, |(prefix, _)| prefix)
}
