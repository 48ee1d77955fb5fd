import LaunchModel

/// Writes events as lines that `ingest` restores exactly. Reuse one: it remembers the text of what events share.
package struct EventExporter {
  private var encoder = EventEncoder { attributes in
    guard attributes.isScene, let signatures = attributes.callback?.signatures else { return attributes.name }
    return signatures.first { $0.hasPrefix("scene") || $0.hasPrefix("windowScene") } ?? attributes.name
  }

  package init() {}

  package mutating func json(of event: Event, bookmark: Bookmark? = nil) -> String {
    // A line that begins with the stamp may be longer than any other.
    let isLarge = event.weight + (event.process?.weight ?? 0) > 100_000
    var object = JSONObjectWriter()
    if isLarge { ExportStamp.add(of: event, bookmark: bookmark, to: &object) }
    encoder.add(event, to: &object)
    if !isLarge { ExportStamp.add(of: event, bookmark: bookmark, to: &object) }
    return object.text
  }
}
