import LaunchModel

package enum DateOrder: String, CaseIterable, Sendable {
  case dayFirst = "dmy"
  case monthFirst = "mdy"
}

/// A time as an input wrote it, which may leave out the zone, the year or the whole date.
package struct WrittenTime: Equatable, Sendable {
  package enum Gap: Sendable { case none, year, date }

  /// The wall clock, in microseconds since 1970 as if it were UTC. With no year it is in 2000, which has every day;
  /// with no date it is the time since midnight.
  package var clock: Int64
  /// How far the clock is ahead of UTC, if the input says.
  package var offset: Int64?
  package var gap = Gap.none
  package var hasFraction = true
  /// For a date such as `03/04/2026`, which `clock` has with the month first: the clock if the day comes first.
  package var dayFirstClock: Int64?
  /// For a date such as `23/03/2026`, which can be read only one way.
  package var provenOrder: DateOrder?

  package init(clock: Int64, offset: Int64? = nil, gap: Gap = .none, hasFraction: Bool = true) {
    self.clock = clock
    self.offset = offset
    self.gap = gap
    self.hasFraction = hasFraction
  }

  /// The instant, if nothing is missing.
  package var instant: Timestamp? { gap == .none ? offset.map { Timestamp(microseconds: clock - $0) } : nil }
}

extension WrittenTime {
  /// Whether a number is a date such as 20260301, perhaps with its time. As a count it would be decades off.
  package static func isCompactDate(_ text: Bytes) -> Bool {
    guard text.count == 8 || text.count == 12 || text.count == 14, text.hasPrefix("20") else { return false }
    var cursor = Cursor(text)
    guard let year = cursor.number(digits: 4), let month = cursor.number(digits: 2), let day = cursor.number(digits: 2)
    else { return false }
    return Day(year: year, month: month, day: day) != nil && cursor.rest.buffer.allSatisfy(\.isDigit)
  }

  /// Reads a whole `ts` field: RFC 3339 and its everyday variations, or a number.
  package init?(_ text: Bytes) {
    var cursor = Cursor(text)
    guard var time = WrittenTime(dateAndTime: &cursor) else {
      guard let instant = Self.microseconds(fromNumber: text) else { return nil }
      self.init(clock: instant, offset: 0)
      return
    }
    if time.offset == nil, cursor.skipSpaces() { time.offset = Self.offset(reading: &cursor) }
    guard cursor.isAtEnd else { return nil }
    self = time
  }

  /// Reads `2026-03-02 09:00:00.120345+0900`, with a `T` or a space, and with or without the fraction and the zone.
  package init?(dateAndTime cursor: inout Cursor) {
    guard let day = Day(reading: &cursor), cursor.skip(" ") || cursor.skip("T") || cursor.skip("t") else { return nil }
    self.init(timeOfDay: &cursor)
    clock += day.start
    gap = .none
    // A day's margin keeps the instant valid in any zone.
    guard Timestamp.validRange.contains(instant?.microseconds ?? clock - Microseconds.day) else { return nil }
  }

  /// Reads what loggers put before a message: a date with `-`, `/` or `.` and its year at either end, and a time.
  package init?(loggersDateAndTime cursor: inout Cursor) {
    let start = cursor.position
    guard let first = cursor.number(digits: 1...4), cursor.peek.isOne(of: "-/.") else { return nil }
    let startsWithYear = cursor.position - start == 4
    let separator = Unicode.Scalar(cursor.peek)
    guard cursor.skip(separator), let second = cursor.number(digits: 1...2), cursor.skip(separator),
      let third = cursor.number(digits: startsWithYear ? 1...2 : 4...4),
      (1...3).contains(cursor.take { $0.isOne(of: " ,T_") }.count)
    else { return nil }
    let usual =
      startsWithYear ? Day(year: first, month: second, day: third) : Day(year: third, month: first, day: second)
    let dayFirst = startsWithYear ? nil : Day(year: third, month: second, day: first)
    guard let day = usual ?? dayFirst else { return nil }
    self.init(loggersTimeOfDay: &cursor)
    if usual != nil, let dayFirst, dayFirst != day { dayFirstClock = clock + dayFirst.start }
    if !startsWithYear, usual == nil || dayFirst == nil { provenOrder = usual == nil ? .dayFirst : .monthFirst }
    clock += day.start
    gap = .none
    guard Timestamp.validRange.contains(clock - Microseconds.day), Timestamp.validRange.contains(clock) else {
      return nil
    }
  }

  /// Reads `9:00:00.120 PM` as well as `21:00:00.120`.
  package init?(loggersTimeOfDay cursor: inout Cursor) {
    self.init(timeOfDay: &cursor, hourDigits: 1...2)
    var ahead = cursor
    _ = ahead.skip(" ") || ahead.skip(text: "\u{202f}")
    let half = Keyword(ahead.take(while: \.isLetter))
    guard half == Keyword("am") || half == Keyword("pm"), clock < 13 * Microseconds.hour else { return }
    clock = clock % (12 * Microseconds.hour) + (half == Keyword("pm") ? 12 * Microseconds.hour : 0)
    cursor = ahead
  }

  /// Reads `Mar  2 09:00:00`.
  package init?(monthDayAndTime cursor: inout Cursor) {
    let months = Bytes("JanFebMarAprMayJunJulAugSepOctNovDec")
    let name = cursor.take(while: \.isLetter)
    guard name.count == 3, let month = (0..<12).first(where: { months.slice(3 * $0, 3 * $0 + 3).equals(name) }),
      cursor.skipSpaces(), let number = cursor.number(digits: 1...2), cursor.skip(" "),
      let day = Day(year: 2000, month: month + 1, day: number)
    else { return nil }
    self.init(timeOfDay: &cursor)
    clock += day.start
    gap = .year
  }

  /// Reads `09:00:00.120345-0500`.
  @inline(__always)
  package init?(timeOfDay cursor: inout Cursor, hourDigits: ClosedRange<Int> = 2...2) {
    guard let hour = cursor.number(digits: hourDigits), hour < 24, cursor.skip(":"),
      let minute = cursor.number(digits: 2),
      minute < 60, let second = cursor.skip(":") ? cursor.number(digits: 2) : 0, second <= 60
    else { return nil }
    var fraction = Bytes("")
    // CocoaLumberjack puts a colon before its milliseconds.
    if cursor.peek == "." || cursor.peek == "," || (cursor.peek == ":" && cursor.rest[3].isDigit),
      cursor.rest[1].isDigit
    {
      cursor.position += 1
      fraction = cursor.take(while: \.isDigit)
    }
    var clock = Int64(hour * 3600 + minute * 60 + second)
    for place in 0..<6 { clock = clock * 10 + Int64(fraction[place] & 0xf) }
    self.init(clock: clock, offset: Self.offset(reading: &cursor), gap: .date, hasFraction: !fraction.isEmpty)
  }

  /// Reads `Z`, `UTC`, `+09`, `+0900` or `+09:00`. Leaves the cursor alone if none is there.
  package static func offset(reading cursor: inout Cursor) -> Int64? {
    var ahead = cursor
    let isNamed = ahead.skip("Z") || ahead.skip("z") || ahead.skip(text: "UTC") || ahead.skip(text: "GMT")
    let sign: Int64 = ahead.skip("+") ? 1 : ahead.skip("-") ? -1 : 0
    guard isNamed || sign != 0, let hours = sign == 0 ? 0 : ahead.number(digits: 1...2), hours < 24,
      let minutes = ahead.skip(":") ? ahead.number(digits: 2) : ahead.number(digits: 2) ?? 0, minutes < 60
    else { return nil }
    cursor = ahead
    return sign * Int64(hours * 60 + minutes) * Microseconds.minute
  }

  /// Reads a count since an epoch, whose size tells its unit. It works on the digits, since a Double can't hold
  /// nanoseconds.
  private static func microseconds(fromNumber text: Bytes) -> Int64? {
    var cursor = Cursor(text)
    let whole = cursor.take(while: \.isDigit)
    let fraction = cursor.skip(".") ? cursor.take(while: \.isDigit) : Bytes("")
    guard !whole.isEmpty, cursor.isAtEnd || cursor.skip("e") || cursor.skip("E"),
      let exponent = cursor.position == text.count && text.last.isDigit ? 0 : Int8(cursor.rest.string),
      let size = Double(text.string), size < 1e19
    else { return nil }
    let shift = size < 1e11 ? 6 : size < 1e14 ? 3 : size < 1e17 ? 0 : -3
    let places = whole.count + Int(exponent) + shift
    func digit(_ place: Int) -> Int64 {
      Int64((place < whole.count ? whole[place] : fraction[place - whole.count]) & 0xf)
    }
    let rounded = (0..<max(places, 0)).reduce(0) { $0 &* 10 &+ digit($1) } + (digit(places) >= 5 ? 1 : 0)
    // Swift's JSONEncoder counts seconds from 2001, and no iOS app ran before 1.2e9 in Unix time.
    let instant = size < 1.2e9 ? rounded + 978_307_200 * Microseconds.second : rounded
    return Timestamp.validRange.contains(instant) ? instant : nil
  }
}
