//! Why two canonical strings differ.
