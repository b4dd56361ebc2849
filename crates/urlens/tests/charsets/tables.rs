//! Each runtime's own tables, against its recorded answers.
