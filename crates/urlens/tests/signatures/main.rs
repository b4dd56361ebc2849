//! AWS Signature Version 4, OAuth 1.0, and why two canonical strings differ.

mod aws;
mod diff;
mod oauth1;
