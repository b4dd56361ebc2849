//! Comparing a listing with its file.

use std::collections::BTreeSet;
use std::path::Path;

/// Fails if the lines differ from the file's, unless `URLENS_UPDATE` asks to write it again.
#[track_caller]
pub fn assert_recorded(path: &Path, lines: impl IntoIterator<Item = String>) {
    let lines: Vec<_> = lines.into_iter().collect();
    if std::env::var_os("URLENS_UPDATE").is_some() {
        std::fs::write(path, lines.join("\n") + "\n").unwrap();
    }
    let file = std::fs::read_to_string(path).unwrap();
    let recorded: BTreeSet<_> = file.lines().collect();
    let present: BTreeSet<_> = lines.iter().map(String::as_str).collect();
    let gone = recorded.difference(&present).map(|it| format!("- {it}\n"));
    let new = present.difference(&recorded).map(|it| format!("+ {it}\n"));
    let changes: String = gone.chain(new).collect();
    assert!(
        changes.is_empty(),
        "{} has changed. URLENS_UPDATE=1 writes it again; in api/, a `-` line is a break.\n{changes}",
        path.display()
    );
}
