import LaunchModel

/// An event as its input gave it, before it has a time, an identity or defaults.
package struct DecodedEvent {
  /// Extra data for an event's identity, where two different events could otherwise have the same fields and be
  /// deduplicated.
  package indirect enum Distinction {
    /// A row of a table, with a fingerprint of its other cells, and the event that format 2 made of it, if any.
    case row(others: Int64, formerly: (event: Event, time: WrittenTime?)?)
    /// One value of an XCTest metric, with a fingerprint of its test and all the values.
    case measurement(Int64)
  }

  package var event: Event
  package var time: WrittenTime?
  package var distinction: Distinction?
  /// Whether `export` wrote it, in which case the event has its identity already.
  package var isExported = false
  /// For an exported event that is known by its place: the file that it was read from. An array holds it out of line,
  /// which keeps every other event small.
  package var bookmarks: [Bookmark] = []
  /// Whether it is a callback that was read from console text.
  package var isPrinted = false
  /// A `detail` that is set after the event's identity has been computed. The first release didn't read it, so
  /// including it would store old logs twice.
  package var lateDetail: String?
  /// The keys that went into its `properties` for not being its fields.
  package var otherKeys: [String] = []

  package init(event: Event, time: WrittenTime? = nil) {
    self.event = event
    self.time = time
  }
}

extension Event {
  /// Adds the properties that it has no value for.
  package mutating func fillIn(properties: String) {
    self.properties = Properties.merging([self.properties, properties].compactMap { $0 })
  }
}

extension Properties {
  /// Nil if there are none.
  package static func json(of values: [String: String]) -> String? {
    values.isEmpty ? nil : JSONObjectWriter { for (name, value) in values.sorted(by: <) { $0.add(name, value) } }.text
  }
}
