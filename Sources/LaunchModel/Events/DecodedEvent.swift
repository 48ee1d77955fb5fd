/// An event as its input gave it, before it has a time, an identity or defaults.
package struct DecodedEvent {
  package var event: Event
  package var time: WrittenTime?
  /// Whether `export` wrote it, in which case the event has its identity already.
  package var isExported = false
  /// The keys that went into its `properties` for not being its fields.
  package var otherKeys: [String] = []

  package init(event: Event, time: WrittenTime? = nil) {
    self.event = event
    self.time = time
  }
}
