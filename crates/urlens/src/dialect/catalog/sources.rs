//! The standards, and the version of each runtime that was recorded.

use crate::dialect::about::Source::{self, Runtime, Standard};

pub(super) const RFC3986: Source = Standard("RFC 3986");
pub(super) const URL_STANDARD: Source = Standard("URL Standard");

pub(super) const BOTOCORE: Source = Runtime("botocore", "1.45.8");
pub(super) const CHROMIUM: Source = Runtime("Chromium", "156");
pub(super) const CURL: Source = Runtime("curl", "7.88.1");
pub(super) const DOTNET: Source = Runtime(".NET", "10.0.12");
pub(super) const FORM_URLENCODED: Source = Runtime("form_urlencoded", "1.2.3");
pub(super) const GO: Source = Runtime("Go", "1.26.3");
pub(super) const JAVA: Source = Runtime("OpenJDK", "17.0.15");
pub(super) const JAVA_25: Source = Runtime("OpenJDK", "25.0.2");
pub(super) const JQ: Source = Runtime("jq", "1.8.2");
pub(super) const JQ_1_6: Source = Runtime("jq", "1.6");
pub(super) const NKF: Source = Runtime("nkf", "2.1.5");
pub(super) const NODE: Source = Runtime("Node.js", "20.20.2");
pub(super) const OAUTHLIB: Source = Runtime("oauthlib", "4.0.1");
pub(super) const PERCENT_ENCODING: Source = Runtime("percent-encoding", "2.3.2");
pub(super) const PERL_URI: Source = Runtime("Perl URI", "5.17");
pub(super) const PHP: Source = Runtime("PHP", "8.2.37");
pub(super) const PYTHON: Source = Runtime("Python", "3.11.7");
pub(super) const QS: Source = Runtime("qs", "6.17.2");
pub(super) const RUBY: Source = Runtime("Ruby", "3.1.2");
pub(super) const URLENCODING: Source = Runtime("urlencoding", "2.1.3");
pub(super) const WEBRICK: Source = Runtime("WEBrick", "1.8.1");
