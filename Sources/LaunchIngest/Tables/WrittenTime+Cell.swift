import LaunchFormats
import LaunchModel

extension WrittenTime {
  /// Reads a table's cell, where a date may stand alone and in whatever form a spreadsheet gave it.
  init?(cell: String) {
    let time =
      Self.spelledOut(compact: cell).flatMap(Self.init(date:)) ?? Self(serial: cell) ?? cell.withBytes(WrittenTime.init)
      ?? Self(date: cell)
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
