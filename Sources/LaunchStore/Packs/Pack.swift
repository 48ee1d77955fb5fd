import LaunchModel
import LaunchSQLite

/// A columnar copy of the labels, kinds and durations of the launches in a range of time, which is all that a report
/// needs. Reading them as arrays is several times as fast as stepping through rows. It is only a cache: with every pack
/// deleted, every answer is the same.
///
/// The arrays are stored in the byte order of every machine that launchdb runs on, which is little-endian.
package struct Pack: Equatable {
  struct Entry {
    let time: Timestamp
    let labels: Int64
    let kind: Int64
    let duration: Double?
  }

  /// The rows of a launch's labels and of its kind.
  package struct Pair: Hashable, BitwiseCopyable {
    package let labels: UInt32
    package let kind: UInt32
  }

  /// How many launches are worth a pack.
  package static let usualSize = 16_384

  package private(set) var pairs: [Pair] = []
  /// For each launch, an index into `pairs`.
  package private(set) var pairOfLaunch: [UInt16] = []
  /// Negative for a launch with none.
  package private(set) var durations: [Double] = []

  /// Returns nil if there are too many different pairs.
  init?(_ entries: some Collection<Entry>) {
    var numbers = Cache<UInt16>(limit: .max)
    pairOfLaunch.reserveCapacity(entries.count)
    durations.reserveCapacity(entries.count)
    for entry in entries {
      guard let labels = UInt32(exactly: entry.labels), let kind = UInt32(exactly: entry.kind) else { return nil }
      var key = Fingerprint()
      key.add(entry.labels << 32 | entry.kind)
      guard let number = numbers[key.value] ?? UInt16(exactly: pairs.count) else { return nil }
      if number == pairs.count {
        numbers.insert(number, for: key.value)
        pairs.append(Pair(labels: labels, kind: kind))
      }
      pairOfLaunch.append(number)
      durations.append(entry.duration ?? -1)
    }
  }

  /// Returns false if there are too many different pairs.
  mutating func add(_ entry: Entry) -> Bool {
    guard let pair = Pack([entry])?.pairs.first, let number = UInt16(exactly: pairs.firstIndex(of: pair) ?? pairs.count)
    else { return false }
    if number == pairs.count { pairs.append(pair) }
    pairOfLaunch.append(number)
    durations.append(entry.duration ?? -1)
    return true
  }

  func insert(covering times: ClosedRange<Int64>, on connection: Connection) throws {
    try connection.statement("REPLACE INTO pack VALUES (?, ?, ?, ?, ?)").run {
      $0.add(times.lowerBound)
      $0.add(times.upperBound)
      $0.add(blob: pairs)
      $0.add(blob: pairOfLaunch)
      $0.add(blob: durations)
    }
  }

  /// Reads the pack that begins at `first`. Returns nil if what is stored isn't sound.
  init?(at first: Int64, on connection: Connection) throws {
    pairs = try connection.read(blob: "pairs", of: "pack", row: first)
    pairOfLaunch = try connection.read(blob: "pair_of_launch", of: "pack", row: first)
    durations = try connection.read(blob: "durations", of: "pack", row: first)
    guard pairOfLaunch.count == durations.count, Int(pairOfLaunch.reduce(0, max)) < pairs.count else { return nil }
  }

  /// The launches of a range of time, in order, until `visit` returns false.
  static func forEachEntry(in times: ClosedRange<Int64>, on connection: Connection, while visit: (Entry) throws -> Bool)
    throws
  {
    try connection.rows(
      "SELECT ts, labels, kind, duration_ms FROM launch WHERE ts BETWEEN ? AND ?", [times.lowerBound, times.upperBound]
    ) {
      try visit(
        Entry(
          time: Timestamp(microseconds: $0.integer()), labels: $0.integer(), kind: $0.integer(), duration: $0.real()))
    }
  }
}
