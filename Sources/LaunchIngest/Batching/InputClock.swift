import LaunchFormats
import LaunchModel

/// Turns one input's written times into instants, and dates the events that have none.
struct InputClock {
  var zone: Zone
  /// Where untimed events begin if the input shows no time before them. By default, that is when they are read.
  var firstReading: Timestamp?
  /// Reads ahead for a date that proves the order, if the input can be read twice. It is asked once.
  var findDateOrder: (() -> DateOrder?)?
  var dateOrder: DateOrder?
  private let modified: Timestamp?
  /// The last time seen, which is only worked out if an untimed event needs it.
  private var lastSeen: WrittenTime?
  private var lastInstant: Timestamp?
  private var lastGiven: Timestamp?
  /// The last wall clock whose date was filled in.
  private var lastDatedClock: Int64?

  init(zone: Zone, modified: Timestamp?) {
    self.zone = zone
    self.modified = modified
  }

  mutating func see(_ time: WrittenTime) {
    guard canRead(time) else { return }
    // Each line with no date is dated from the one before, or a long log could pass midnight unnoticed.
    if time.gap == .date { _ = instant(of: time) } else { lastSeen = time }
  }

  mutating func dateLines(from time: WrittenTime) {
    lastSeen = time
    lastDatedClock = time.clock
  }

  /// False while nothing has shown whether the time's day or its month comes first.
  mutating func canRead(_ time: WrittenTime) -> Bool {
    if dateOrder == nil { dateOrder = time.dayFirstClock == nil ? time.provenOrder : findDateOrder.take()?() }
    return time.dayFirstClock == nil || dateOrder != nil
  }

  mutating func instant(of time: WrittenTime) -> Timestamp {
    let clock =
      time.gap == .none ? (dateOrder == .dayFirst ? time.dayFirstClock : nil) ?? time.clock : datedClock(of: time)
    let found =
      time.offset.map { Timestamp(microseconds: clock - $0) } ?? zone.instant(showing: clock, after: lastInstant)
    let instant = Timestamp(
      microseconds: min(max(found.microseconds, 0), Timestamp.validRange.upperBound - Microseconds.day))
    lastSeen = nil
    lastInstant = instant
    return instant
  }

  /// A time 1 µs after the last one seen or given. With `keepingOrder`, never one before the last one given.
  mutating func next(keepingOrder: Bool) -> Timestamp {
    var time = (lastSeen.map { instant(of: $0) } ?? lastInstant).map { $0 + 1 } ?? firstReading ?? .now
    // Lines in whole seconds repeat their time, and events between them must not fall back to its start.
    if let lastGiven, time <= lastGiven, keepingOrder || lastGiven - time < Microseconds.second { time = lastGiven + 1 }
    lastInstant = time
    lastGiven = time
    return time
  }

  /// Fills in the year or the date, so that the line comes before the file was last written.
  private mutating func datedClock(of time: WrittenTime) -> Int64 {
    let reference = modified ?? .now
    let latest = reference.microseconds + (time.offset ?? zone.offset(at: reference))
    guard time.gap == .date else {
      let (_, month, day) = Day(containing: time.clock).parts
      let year = Day(containing: latest + Microseconds.day).parts.year
      let clocks = (0...8).lazy.compactMap { Day(year: year - $0, month: month, day: day) }
        .map { $0.start + time.clock % Microseconds.day }
      return clocks.first { $0 <= latest + Microseconds.day } ?? time.clock
    }
    let earliest = lastDatedClock.map { $0 - Microseconds.hour } ?? latest + Microseconds.hour - Microseconds.day
    let sameDay = Day(containing: earliest).start + time.clock
    let clock = sameDay < earliest ? sameDay + Microseconds.day : sameDay
    lastDatedClock = clock
    return clock
  }
}
