import LaunchModel

/// The time ranges in which events were added or removed, and whose launches must therefore be derived again.
struct Changes {
  /// By scope: where events have come or gone that may belong to another process than they name.
  var unjoined: [String: ClosedRange<Int64>] = [:]
  /// By process: where the events that it owns have changed.
  var underived: [Int64: ClosedRange<Int64>] = [:]
  /// By process: the events that the current batch has added to it, in order.
  var arrivals: [Int64: [Event]] = [:]
  /// The processes that have no events but those, which therefore needn't be read back.
  var newProcesses: Set<Int64> = []

  mutating func mark(_ process: Int64, at time: Timestamp) {
    underived[process].widen(to: time.microseconds...time.microseconds)
  }
}

extension ClosedRange<Int64>? {
  mutating func widen(to other: ClosedRange<Int64>) {
    self = self?.covering(other) ?? other
  }
}

extension ClosedRange<Int64> {
  func covering(_ other: Self) -> Self {
    Swift.min(lowerBound, other.lowerBound)...Swift.max(upperBound, other.upperBound)
  }
  func padded(by margin: Int64) -> Self { (lowerBound - margin)...(upperBound + margin) }
}
