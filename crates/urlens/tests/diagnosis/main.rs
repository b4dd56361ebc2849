//! `explain`, `why` and `audit`.

mod audit;
mod explain;
mod why;
