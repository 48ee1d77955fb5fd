import LaunchModel

/// The time range and the number of some events of one process, which is enough to find them in a batch again.
struct EventSpan {
  var times: ClosedRange<Timestamp>
  var count = 1

  static func join(_ first: EventSpan?, _ second: EventSpan) -> EventSpan {
    guard let first else { return second }
    let lower = min(first.times.lowerBound, second.times.lowerBound)
    let upper = max(first.times.upperBound, second.times.upperBound)
    return EventSpan(times: lower...upper, count: first.count + second.count)
  }
}
