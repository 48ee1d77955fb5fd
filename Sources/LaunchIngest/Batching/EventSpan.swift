import LaunchModel

/// Some events of one process, by as much as is needed to find them again.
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
