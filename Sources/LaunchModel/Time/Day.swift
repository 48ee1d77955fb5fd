/// A day of the Gregorian calendar, with no zone.
package struct Day: Hashable, Comparable, Sendable, CustomStringConvertible {
  /// Days since 1970-01-01.
  package let number: Int

  package init(number: Int) {
    self.number = number
  }

  /// The day of a wall-clock reading, given in microseconds since 1970 as if it were UTC.
  package init(containing clock: Int64) {
    number = Int(clock / Microseconds.day) - (clock % Microseconds.day < 0 ? 1 : 0)
  }

  /// Returns nil if the calendar has no such day.
  package init?(year: Int, month: Int, day: Int) {
    guard year > 0, (1...12).contains(month), day >= 1 else { return nil }
    number = Self.first(ofMonth: month, in: year) + day - 1
    guard day <= 28 || number < Self.first(ofMonth: month + 1, in: year) else { return nil }
  }

  /// Reads `2026-03-01`.
  package init?(_ text: String) {
    let day = text.withBytes { bytes -> Day? in
      var cursor = Cursor(bytes)
      return Day(reading: &cursor).flatMap { cursor.isAtEnd ? $0 : nil }
    }
    guard let day else { return nil }
    self = day
  }

  package init?(reading cursor: inout Cursor) {
    guard let year = cursor.number(digits: 4), cursor.skip("-"), let month = cursor.number(digits: 2),
      cursor.skip("-"), let day = cursor.number(digits: 2)
    else { return nil }
    self.init(year: year, month: month, day: day)
  }

  /// The wall clock at midnight.
  package var start: Int64 { Int64(number) * Microseconds.day }

  /// The Monday of its week. 1970 began on a Thursday.
  package var monday: Day { Day(number: number - ((number + 3) % 7 + 7) % 7) }

  package var parts: (year: Int, month: Int, day: Int) {
    var year = 1971 + number / 365
    while Self.first(ofMonth: 1, in: year) > number { year -= 1 }
    var month = 12
    while Self.first(ofMonth: month, in: year) > number { month -= 1 }
    return (year, month, number - Self.first(ofMonth: month, in: year) + 1)
  }

  package var description: String {
    let (year, month, day) = parts
    return "\(padded(year, to: 4))-\(padded(month))-\(padded(day))"
  }

  package static func < (left: Day, right: Day) -> Bool { left.number < right.number }

  private static func first(ofMonth month: Int, in year: Int) -> Int {
    let lastFebruary = month > 2 ? year : year - 1
    let leapDaysSince1970 = lastFebruary / 4 - lastFebruary / 100 + lastFebruary / 400 - 477
    // Months average 367/12 days if February is given 30.
    let daysBeforeMonth = (367 * month - 362) / 12 - (month > 2 ? 2 : 0)
    return (year - 1970) * 365 + leapDaysSince1970 + daysBeforeMonth
  }
}
