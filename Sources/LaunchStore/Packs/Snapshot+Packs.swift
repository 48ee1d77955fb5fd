import LaunchModel

extension Snapshot {
  /// The times that each pack covers, in order.
  package func packTimes() throws -> [ClosedRange<Int64>] {
    try connection.all("SELECT first_ts, max(first_ts, last_ts) FROM pack ORDER BY first_ts") {
      $0.integer()...$0.integer()
    }
  }

  /// Returns nil if the pack is damaged, in which case the table has the same launches.
  package func pack(at first: Int64) throws -> Pack? {
    try Pack(at: first, on: connection)
  }

  /// How many packs don't hold exactly the launches of their times.
  func falsePacks() throws -> Int {
    func digest(_ pack: Pack) -> Int64 {
      zip(pack.pairOfLaunch, pack.durations).reduce(0) { sum, launch in
        let pair = pack.pairs[Int(launch.0)]
        var fingerprint = Fingerprint()
        fingerprint.add(Int64(pair.labels) << 32 | Int64(pair.kind))
        fingerprint.add(Int64(bitPattern: launch.1.bitPattern))
        return sum &+ fingerprint.value
      }
    }
    var previousEnd = Int64.min
    return try packTimes().count { times in
      defer { previousEnd = times.upperBound }
      var entries: [Pack.Entry] = []
      try Pack.forEachEntry(in: times, on: connection) {
        entries.append($0)
        return true
      }
      guard times.lowerBound > previousEnd, let stored = try pack(at: times.lowerBound) else { return true }
      return Pack(entries).map(digest) != digest(stored)
    }
  }
}
