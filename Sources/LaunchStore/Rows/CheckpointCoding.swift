import LaunchModel

/// A checkpoint is stored as seven integers in base 64, each followed by a space. An absent one is empty.
/// The format is free to change along with `Deriver.version`, since deriving again rewrites every checkpoint.
extension RowReader {
  func encode(_ checkpoint: EventSegment.Checkpoint) throws -> String {
    let numbers = [
      checkpoint.state.rawValue, try labels.id(of: checkpoint.labels), checkpoint.lastActiveTime?.microseconds,
      checkpoint.life?.time.microseconds, checkpoint.life?.hash, checkpoint.latestLaunch?.time.microseconds,
      checkpoint.latestLaunch?.hash,
    ]
    var text: [UInt8] = []
    text.reserveCapacity(12 * numbers.count)
    for number in numbers {
      if var rest = number.map(UInt64.init(bitPattern:)) {
        repeat {
          text.append(Self.zero + UInt8(rest & 63))
          rest >>= 6
        } while rest != 0
      }
      text.append(UInt8(ascii: " "))
    }
    return String(decoding: text, as: UTF8.self)
  }

  /// A deriver that goes on from a stored checkpoint, or with none starts at the beginning.
  func deriver(rules: RouteRules, from checkpoint: String?) throws -> Deriver {
    Deriver(rules: rules, from: try checkpoint.map(decode) ?? EventSegment.Checkpoint())
  }

  private func decode(checkpoint text: String) throws -> EventSegment.Checkpoint {
    try text.withBytes { bytes in
      var cursor = Cursor(bytes)
      func number() -> Int64? { Self.number(reading: &cursor) }
      func key() -> EventKey? {
        let time = number()
        let hash = number()
        return time.map { EventKey(time: Timestamp(microseconds: $0), hash: hash ?? 0) }
      }
      var checkpoint = EventSegment.Checkpoint()
      checkpoint.state = number().flatMap(LifeCycleState.init) ?? .fresh
      checkpoint.labels = try labels.value(number() ?? 0)
      checkpoint.lastActiveTime = number().map(Timestamp.init)
      checkpoint.life = key()
      checkpoint.latestLaunch = key()
      return checkpoint
    }
  }

  static func labelsID(inCheckpoint text: String) -> Int64 {
    text.withBytes { bytes in
      var cursor = Cursor(bytes)
      _ = number(reading: &cursor)
      return number(reading: &cursor) ?? 0
    }
  }

  private static func number(reading cursor: inout Cursor) -> Int64? {
    guard let digits = cursor.take(through: " "), !digits.isEmpty else { return nil }
    return digits.buffer.reversed().reduce(0) { $0 << 6 | Int64($1 &- Self.zero) }
  }

  private static var zero: UInt8 { UInt8(ascii: "0") }
}
