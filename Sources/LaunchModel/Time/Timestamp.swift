import Foundation

/// Lengths of time in microseconds, the unit of every stored time.
@usableFromInline
package enum Microseconds {
  @inlinable package static var second: Int64 { 1_000_000 }
  @inlinable package static var minute: Int64 { 60 * second }
  @inlinable package static var hour: Int64 { 60 * minute }
  @inlinable package static var day: Int64 { 24 * hour }
}

/// An instant, in microseconds since 1970.
@usableFromInline
package struct Timestamp: Hashable, Comparable, Sendable {
  /// The years 1970 to 9999, which every SQLite date function can show.
  package static let validRange: Range<Int64> = 0..<253_402_214_400_000_000

  @usableFromInline package var microseconds: Int64

  @inlinable package init(microseconds: Int64) {
    self.microseconds = microseconds
  }

  package static var now: Timestamp { Timestamp(microseconds: Int64(Date().timeIntervalSince1970 * 1e6)) }

  @inlinable package static func == (left: Timestamp, right: Timestamp) -> Bool {
    left.microseconds == right.microseconds
  }
  @inlinable package static func < (left: Timestamp, right: Timestamp) -> Bool {
    left.microseconds < right.microseconds
  }
  @inlinable package static func - (left: Timestamp, right: Timestamp) -> Int64 {
    left.microseconds - right.microseconds
  }

  @inlinable package static func + (time: Timestamp, span: Int64) -> Timestamp {
    Timestamp(microseconds: time.microseconds + span)
  }

  /// RFC 3339 with microseconds, for a zone that is `offset` ahead of UTC: `2026-03-01T10:00:00.123000Z`.
  package func text(offset: Int64 = 0) -> String {
    let day = Day(containing: microseconds + offset)
    let time = Int(microseconds + offset - day.start)
    let seconds = time / 1_000_000
    let minutesAhead = Int(abs(offset) / Microseconds.minute)
    let (year, month, dayOfMonth) = day.parts
    return String(unsafeUninitializedCapacity: 33) { text in
      var end = 0
      func append(_ number: Int, digits: Int = 2, then mark: Unicode.Scalar) {
        var rest = number.magnitude
        for place in (end..<end + digits).reversed() {
          text[place] = 0x30 + UInt8(rest % 10)
          rest = rest / 10
        }
        text[end + digits] = UInt8(ascii: mark)
        end += digits + 1
      }
      append(year, digits: 4, then: "-")
      append(month, then: "-")
      append(dayOfMonth, then: "T")
      append(seconds / 3600, then: ":")
      append(seconds / 60 % 60, then: ":")
      append(seconds % 60, then: ".")
      append(time % 1_000_000, digits: 6, then: offset == 0 ? "Z" : offset < 0 ? "-" : "+")
      guard offset != 0 else { return end }
      append(minutesAhead / 60, then: ":")
      append(minutesAhead % 60, then: " ")
      return end - 1
    }
  }
}

func padded(_ number: some BinaryInteger, to width: Int = 2, radix: Int = 10) -> String {
  let digits = String(number, radix: radix)
  return String(repeating: "0", count: max(0, width - digits.utf8.count)) + digits
}
