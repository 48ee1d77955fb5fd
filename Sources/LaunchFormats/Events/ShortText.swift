import LaunchModel

/// The whole of a text of at most 16 bytes, in a form that is cheap to make and to compare.
struct ShortText: Equatable {
  static let longest = 16

  /// Read from both ends, and overlapping as need be, which takes no loop.
  fileprivate let start: UInt64
  fileprivate let end: UInt64
  private let count: Int

  @inline(__always)
  init(_ text: Bytes) {
    func load<Word: FixedWidthInteger & BitwiseCopyable>(_: Word.Type, at index: Int) -> UInt64 {
      UInt64(truncatingIfNeeded: UnsafeRawPointer(text.start + index).loadUnaligned(as: Word.self))
    }
    count = text.count
    if count >= 8 {
      start = load(UInt64.self, at: 0)
      end = load(UInt64.self, at: count &- 8)
    } else if count >= 4 {
      start = load(UInt32.self, at: 0)
      end = load(UInt32.self, at: count &- 4)
    } else {
      start = UInt64(text[0]) | UInt64(text[1]) << 8
      end = UInt64(text[2])
    }
  }
}

/// A key for a cache. It is never stored, so it can mix more cheaply than a `Fingerprint`.
/// That saves 7% of the time to ingest `launch` lines.
struct CacheKey {
  private var state: UInt64 = 0x243f_6a88_85a3_08d3

  var value: Int64 { Int64(bitPattern: state) }

  @inline(__always)
  mutating func add(_ text: Bytes, as field: Int) {
    mix(UInt64(truncatingIfNeeded: text.count &<< 8 | field))
    var rest = text
    while rest.count > ShortText.longest {
      mix(rest.word(at: 0))
      rest = rest.dropFirst(8)
    }
    let short = ShortText(rest)
    mix(short.start)
    mix(short.end)
  }

  @inline(__always)
  private mutating func mix(_ word: UInt64) {
    let product = (state ^ word).multipliedFullWidth(by: 0x9e37_79b9_7f4a_7c15)
    state = product.high ^ product.low
  }
}
