//! A cache that is bounded by the memory that its values take.

use std::hash::Hash;

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

/// What an entry costs besides its value.
const OVERHEAD: usize = 1024;

pub type WeighedCache<K, V> = Cache<K, V, Scales<V>>;

#[derive(Clone)]
pub struct Scales<V> {
    bytes: fn(&V) -> usize,
    heaviest: usize,
}

impl<K, V> Weighter<K, V> for Scales<V> {
    fn weight(&self, _: &K, value: &V) -> u64 {
        ((self.bytes)(value) + OVERHEAD).min(self.heaviest) as u64
    }
}

pub fn weighed_cache<K: Eq + Hash, V: Clone>(capacity: usize, bytes: fn(&V) -> usize) -> WeighedCache<K, V> {
    // A value that outweighs its shard is turned away, and would then be made again at every press.
    let scales = Scales { bytes, heaviest: capacity / 10 * 9 };
    let options = OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(128)
        .weight_capacity(capacity as u64)
        .build();
    let options = options.expect("both capacities are given");
    Cache::with_options(options, scales, DefaultHashBuilder::default(), DefaultLifecycle::default())
}
