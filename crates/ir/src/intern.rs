//! Process-wide hash-consing.
//!
//! A handle hashes by its content, never by its address, so tables keyed on handles behave the same
//! in every run and at every thread count.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;
const RECENT: usize = 2048;

pub(crate) struct Entry<T> {
    pub(crate) hash: u64,
    pub(crate) value: T,
}

/// A thread's direct-mapped cache, which lets repeated look-ups skip the lock.
pub(crate) struct Recent<T: 'static>([Cell<Option<&'static Entry<T>>>; RECENT]);

impl<T> Recent<T> {
    pub(crate) const fn new() -> Self {
        Self([const { Cell::new(None) }; RECENT])
    }
}

pub(crate) struct Interner<T: 'static>([Mutex<HashTable<&'static Entry<T>>>; SHARDS]);

impl<T> Interner<T> {
    pub(crate) const fn new() -> Self {
        Self([const { Mutex::new(HashTable::new()) }; SHARDS])
    }

    /// The entry that equals `key`; `own` runs only the first time that a key is seen.
    pub(crate) fn intern<K: Hash>(
        &self,
        recent: &Recent<T>,
        key: K,
        equal: impl Fn(&T, &K) -> bool,
        own: impl FnOnce(K) -> T,
    ) -> &'static Entry<T> {
        let hash = FxBuildHasher.hash_one(&key);
        let matches = |entry: &&Entry<T>| entry.hash == hash && equal(&entry.value, &key);
        let slot = &recent.0[hash as usize % RECENT];
        if let Some(entry) = slot.get().filter(matches) {
            return entry;
        }
        let shard = &self.0[(hash >> 40) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = table.find(hash, matches).copied().unwrap_or_else(|| {
            let entry: &'static Entry<T> = Box::leak(Box::new(Entry { hash, value: own(key) }));
            table.insert_unique(hash, entry, |entry| entry.hash);
            entry
        });
        slot.set(Some(entry));
        entry
    }
}

/// Declares a `Copy` handle to an interned value, with private `intern_with` and `value` methods.
macro_rules! interned {
    ($(#[$meta:meta])* $handle:ident($data:ty)) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        pub struct $handle(&'static $crate::intern::Entry<$data>);

        impl $handle {
            fn intern_with<K: std::hash::Hash>(
                key: K,
                equal: impl Fn(&$data, &K) -> bool,
                own: impl FnOnce(K) -> $data,
            ) -> Self {
                use $crate::intern::{Interner, Recent};
                static ALL: Interner<$data> = Interner::new();
                thread_local!(static RECENT: Recent<$data> = const { Recent::new() });
                Self(RECENT.with(|recent| ALL.intern(recent, key, equal, own)))
            }

            #[inline]
            fn value(self) -> &'static $data {
                &self.0.value
            }
        }

        impl PartialEq for $handle {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                state.write_u64(self.0.hash);
            }
        }

        impl std::fmt::Debug for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.value().fmt(f)
            }
        }
    };
}

pub(crate) use interned;
