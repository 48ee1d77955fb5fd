import LaunchModel
import LaunchStore
import LaunchText

/// What became of some input: every line is an event, a duplicate, rejected or ignored.
package struct Summary: Sendable {
  package var reading = ReadingTally()
  package var stored = Receipt()

  package init() {}

  /// The output of `ingest --json`, and the socket's answer.
  package var json: String {
    JSONObjectWriter {
      $0.add("lines", reading.lines)
      $0.add("events", max(stored.events, 0))
      $0.add("duplicates", stored.duplicates)
      $0.add("rejected", reading.rejected)
      $0.add("ignored", reading.ignored)
      $0.add("launches", max(stored.launches, 0))
    }.text
  }

  /// Reads the counts back from `json`.
  init?(answer: JSONValue) {
    func count(_ key: StaticString) -> Int? { answer[key].flatMap { Int($0.text) } }
    guard let lines = count("lines"), let events = count("events") else { return nil }
    stored.events = events
    stored.duplicates = count("duplicates") ?? 0
    stored.launches = count("launches") ?? 0
    reading.rejected = count("rejected") ?? 0
    reading.ignored = count("ignored") ?? 0
    reading.eventLines = lines - reading.rejected - reading.ignored
  }

  package static func += (total: inout Summary, more: Summary) {
    total.reading += more.reading
    total.stored += more.stored
  }

  package var headline: String {
    "Read \(reading.lines.counting("line")): \(max(stored.events, 0).counting("new event")), "
      + "\(stored.duplicates.counting("duplicate")), \(reading.rejected.grouped) rejected, "
      + "\(reading.ignored.grouped) ignored. \(max(stored.launches, 0).counting("new launch"))."
  }
}
