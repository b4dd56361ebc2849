//! A map that keeps the order in which its keys first came.

use std::collections::HashMap;
use std::vec::Vec;

use super::Bytes;

pub(super) struct Table<'a, T> {
    entries: Vec<(Bytes<'a>, T)>,
    places: HashMap<Bytes<'a>, usize>,
}

impl<T> Default for Table<'_, T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            places: HashMap::new(),
        }
    }
}

impl<'a, T> Table<'a, T> {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn get(&self, key: &[u8]) -> Option<&T> {
        self.places.get(key).map(|&place| &self.entries[place].1)
    }

    pub(super) fn get_mut(&mut self, key: &[u8]) -> Option<&mut T> {
        self.places
            .get(key)
            .map(|&place| &mut self.entries[place].1)
    }

    pub(super) fn get_or_insert(&mut self, key: Bytes<'a>, fresh: impl FnOnce() -> T) -> &mut T {
        let place = *self.places.entry(key).or_insert_with_key(|key| {
            self.entries.push((key.clone(), fresh()));
            self.entries.len() - 1
        });
        &mut self.entries[place].1
    }

    /// A key that is there already keeps its place.
    pub(super) fn insert(&mut self, key: Bytes<'a>, value: T) {
        if let Some(old) = self.get_mut(&key) {
            *old = value;
        } else {
            self.get_or_insert(key, || value);
        }
    }

    pub(super) fn remove(&mut self, key: &[u8]) {
        if let Some(gone) = self.places.remove(key) {
            self.entries.remove(gone);
            for place in self.places.values_mut().filter(|place| **place > gone) {
                *place -= 1;
            }
        }
    }

    pub(super) fn into_entries(self) -> Vec<(Bytes<'a>, T)> {
        self.entries
    }
}

/// A JavaScript object lists its array indices first, in ascending order.
pub(super) fn in_js_order<T>(mut entries: Vec<(Bytes<'_>, T)>) -> Vec<(Bytes<'_>, T)> {
    entries.sort_by_cached_key(|(key, _)| {
        let index = super::number::canonical_integer(key);
        index
            .and_then(|index| u32::try_from(index).ok())
            .unwrap_or(u32::MAX)
    });
    entries
}
