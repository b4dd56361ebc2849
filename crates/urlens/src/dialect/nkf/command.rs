//! What `urlens nkf` runs.
