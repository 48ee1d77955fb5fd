import LaunchSQLite

/// `percentile(x, 0..100)` and `median(x)`, which skip NULLs and agree with `report`.
struct PercentileAggregate: Aggregate {
  var percent: Double?
  private let takesPercent: Bool
  private var values: [Double] = []

  init(percent: Double?) {
    self.percent = percent
    takesPercent = percent == nil
  }

  mutating func step(_ arguments: FunctionArguments) -> String? {
    if takesPercent {
      guard let given = arguments.number(1), (0...100).contains(given), given == percent ?? given else {
        return "percentile's second argument must be one number from 0 to 100"
      }
      percent = given
    }
    if arguments.isNull(0) { return nil }
    guard let value = arguments.number(0), value.isFinite else {
      return "percentile and median take only finite numbers"
    }
    values.append(value)
    return nil
  }

  mutating func result() -> Double? {
    var sample = Sample(values)
    return percent.flatMap { sample.percentile($0) }
  }
}
