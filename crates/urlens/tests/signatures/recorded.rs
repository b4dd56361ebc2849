//! The answers of botocore and oauthlib.
