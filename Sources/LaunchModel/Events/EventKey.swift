/// An event's primary key: its time, and a fingerprint of its id, its content or its place in a file.
///
/// A launch has the key of the event that gives it its time, so the same events give the same launch ids in any database.
package struct EventKey: Hashable, Sendable, CustomStringConvertible {
  package var time: Timestamp
  package var hash: Int64

  package init(time: Timestamp, hash: Int64) {
    self.time = time
    self.hash = hash
  }

  /// Both numbers in hexadecimal, as the `launches` view spells them.
  package var description: String {
    padded(time.microseconds, to: 13, radix: 16) + "-" + padded(UInt64(bitPattern: hash), to: 16, radix: 16)
  }

  /// That of `description`.
  package static let length = 30

  /// Enough of the id to tell launches apart in a table. `show` takes it.
  package var abbreviated: String { String(description.dropLast(12)) }

  /// Reads `description`.
  package init?(_ text: Bytes) {
    guard text.count == Self.length, text[13] == "-", let time = Int64(text.prefix(13).string, radix: 16),
      let hash = UInt64(text.dropFirst(14).string, radix: 16)
    else { return nil }
    self.init(time: Timestamp(microseconds: time), hash: Int64(bitPattern: hash))
  }
}
