import LaunchFormats
import LaunchModel

extension WrittenTime {
  /// Reads a table's cell, where a date may stand alone and in whatever form a spreadsheet gave it.
  init?(cell: String) {
    let time =
      Self.spelledOut(compact: cell).flatMap(Self.init(date:)) ?? Self(serial: cell) ?? cell.withBytes(WrittenTime.init)
      ?? Self(date: Self.numbered(monthIn: cell) ?? cell)
    guard let time else { return nil }
    self = time
  }

  /// `2026/03/01`, `3/4/26 10:00` or `01.03.2026, 9:00 PM`.
  private init?(date text: String) {
    var date = text.prefix { $0.isNumber || "-/.".contains($0) }
    let clock = text.dropFirst(date.count)
    let parts = date.split { !$0.isNumber }
    if parts.count == 3, parts[0].count <= 2, parts[2].count == 2, !date.contains("-") {
      date = date.dropLast(2) + "20" + parts[2]
    }
    let time = (date + (clock.isEmpty ? " 00:00" : String(clock))).withBytes { bytes -> WrittenTime? in
      var cursor = Cursor(bytes)
      var time = WrittenTime(loggersDateAndTime: &cursor)
      if time?.offset == nil, cursor.skipSpaces() { time?.offset = Self.offset(reading: &cursor) }
      return cursor.isAtEnd ? time : nil
    }
    guard let time else { return nil }
    self = time
  }

  /// `2026-3-14 10:00` for `14 Mar 2026 10:00`, `14-Mar-26 10:00` or `Saturday, March 14th, 2026 at 10:00`.
  private static func numbered(monthIn text: String) -> String? {
    let months = "january february march april may june july august september october november december".split(
      separator: " ")
    let clockStart = text.firstIndex(of: ":").flatMap { text[..<$0].lastIndex(where: \.isWhitespace) } ?? text.endIndex
    let words = text[..<clockStart].lowercased().split { !$0.isLetter && !$0.isNumber }
    let numbers = words.map { $0.prefix(while: \.isNumber) }.filter { !$0.isEmpty }
    guard numbers.count == 2,
      let month = months.firstIndex(where: { name in words.contains { $0.count >= 3 && name.hasPrefix($0) } })
    else { return nil }
    let (day, year) = numbers[0].count == 4 ? (numbers[1], numbers[0]) : (numbers[0], numbers[1])
    return "\(year.count == 2 ? "20" : "")\(year)-\(month + 1)-\(day)" + text[clockStart...]
  }

  /// A spreadsheet counts days from 30 December 1899. These are the years 2008 to 2099.
  private init?(serial text: String) {
    let number = String(text.map { $0 == "," ? "." : $0 }).withBytes(Double.init(plain:))
    guard let days = number, (39_448..<73_051).contains(days) else { return nil }
    self.init(clock: Int64(((days - 25_569) * 86_400_000).rounded()) * 1000)
  }

  /// `2026-03-01 10:00:00` for `20260301100000`.
  private static func spelledOut(compact text: String) -> String? {
    guard text.withBytes(isCompactDate) else { return nil }
    let pairs = stride(from: 4, to: 14, by: 2).map { (text + "000000").dropFirst($0).prefix(2) }
    return "\(text.prefix(4))-\(pairs[0])-\(pairs[1]) \(pairs[2]):\(pairs[3]):\(pairs[4])"
  }
}
