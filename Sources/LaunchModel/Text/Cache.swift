/// A bounded cache keyed by fingerprints, which are spread well enough to need no hashing.
@usableFromInline
package struct Cache<Value> {
  @usableFromInline var slots: [(key: Int64, value: Value)?]
  @usableFromInline var count = 0

  @usableFromInline let limit: Int

  @usableFromInline var bytes = 0

  package init(limit: Int = 16_384, expecting count: Int = 7) {
    slots = Array(repeating: nil, count: 2 << (Int.bitWidth - count.leadingZeroBitCount))
    self.limit = limit
  }

  @inlinable @inline(__always) package subscript(key: Int64) -> Value? { slots[slot(for: key)]?.value }

  /// For a value that holds `weight` bytes of text. Past 2 MiB of those, the cache forgets everything first.
  @inlinable package mutating func insert(_ value: Value, for key: Int64, weight: Int) {
    if bytes + weight > 2 << 20 {
      slots = Array(repeating: nil, count: 16)
      count = 0
      bytes = 0
    }
    bytes += weight
    insert(value, for: key)
  }

  /// `key` must not be in the cache. When the cache is full, it forgets everything first.
  @inlinable package mutating func insert(_ value: Value, for key: Int64) {
    if count * 2 >= slots.count {
      let kept = count < limit ? slots.compactMap { $0 } : []
      slots = Array(repeating: nil, count: count < limit ? slots.count * 2 : slots.count)
      count = 0
      for (key, value) in kept { insert(value, for: key) }
    }
    slots[slot(for: key)] = (key, value)
    count += 1
  }

  @inlinable @inline(__always) func slot(for key: Int64) -> Int {
    var slot = Int(truncatingIfNeeded: key) & (slots.count &- 1)
    while let taken = slots[slot]?.key, taken != key { slot = (slot &+ 1) & (slots.count &- 1) }
    return slot
  }
}

extension Cache: Sendable where Value: Sendable {}
