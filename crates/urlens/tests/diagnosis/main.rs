//! `explain`, `why` and `audit`.

mod audit;
mod explain;
mod signed;
mod why;
