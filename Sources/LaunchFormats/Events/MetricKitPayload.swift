import LaunchModel

/// The launch histograms of one phone and one period. They count launches, but never become rows of the `launches`
/// view.
package struct MetricKitPayload: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case firstDraw = "first_draw"
    case optimizedFirstDraw = "optimized_first_draw"
    case resume
    /// The same launches as the others, timed to the end of their extended tasks.
    case extended

    package var startState: StartState {
      switch self {
      case .firstDraw: .notLoaded
      case .optimizedFirstDraw: .prewarmed
      case .resume: .backgrounded
      case .extended: .unknown
      }
    }
  }

  package struct Bucket: Equatable, Sendable {
    package let kind: Kind
    package let milliseconds: ClosedRange<Int>
    package let count: Int

    /// Nil if the numbers can't be a bucket's. The limit keeps every sum of them from overflowing.
    package init?(kind: Kind, low: Int, high: Int, count: Int) {
      guard low <= high, [low, high, count].allSatisfy((0...Int(Int32.max)).contains) else { return nil }
      self.kind = kind
      milliseconds = low...high
      self.count = count
    }
  }

  /// Its identity.
  package var hash: Int64
  /// The identity that format 2 gave it, if that is another.
  package var formerHash: Int64?
  /// The start of its period by the phone's clock, as if that were UTC.
  package var start: Timestamp
  package var labels: Labels
  package var buckets: [Bucket]
  package var source = ""
  package var line = 0

  package init(hash: Int64, start: Timestamp, labels: Labels, buckets: [Bucket]) {
    self.hash = hash
    self.start = start
    self.labels = labels
    self.buckets = buckets
  }

  /// `[[kind, low_ms, high_ms, count], ...]`
  package var bucketsJSON: String {
    let rows = buckets.map {
      "[\"\($0.kind.rawValue)\",\($0.milliseconds.lowerBound),\($0.milliseconds.upperBound),\($0.count)]"
    }
    return "[" + rows.joined(separator: ",") + "]"
  }

  /// Reads `bucketsJSON`.
  package static func buckets(in json: JSONValue) -> [Bucket]? {
    let rows = json.elements.map { $0.elements.map(\.text) }
    let buckets = rows.compactMap { row -> Bucket? in
      guard row.count == 4, let kind = Kind(rawValue: row[0]), let low = Int(row[1]), let high = Int(row[2]),
        let count = Int(row[3])
      else { return nil }
      return Bucket(kind: kind, low: low, high: high, count: count)
    }
    return json.kind == .array && buckets.count == rows.count ? buckets : nil
  }
}

extension MetricKitPayload {
  /// The line that `export` writes.
  package var json: String {
    let stamp = JSONObjectWriter {
      $0.add("identity", String(UInt64(bitPattern: hash), radix: 16))
      $0.add("source", source)
      $0.add("line", line)
    }
    return JSONObjectWriter { object in
      object.add("launchdb", json: stamp.text)
      object.add("type", "histogram")
      object.add("ts", start.text())
      for label in Label.allCases { object.add(label.rawValue, labels[label]) }
      object.add("buckets", json: bucketsJSON)
    }.text
  }

  package init?(exported object: JSONValue) {
    guard let stamp = object["launchdb"], let identity = stamp["identity"].flatMap({ UInt64($0.text, radix: 16) }),
      let start = object["ts"]?.withText(WrittenTime.init)?.instant,
      let buckets = object["buckets"].flatMap(Self.buckets)
    else { return nil }
    self.init(hash: Int64(bitPattern: identity), start: start, labels: Labels(), buckets: buckets)
    for (key, value) in object.members where value.kind == .string {
      if let label = Label(rawValue: key.text) { labels[label] = value.text }
    }
    source = stamp["source"]?.text ?? ""
    line = stamp["line"].flatMap { Int($0.text) } ?? 0
  }
}
