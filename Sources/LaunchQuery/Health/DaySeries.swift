import Foundation

/// Finds the stretches of a daily series that lie clearly above the days before them. It only ever looks back, so the
/// day on which a stretch began stays the same as more days come.
struct DaySeries {
  struct Point {
    let day: Int32
    let value: Double
    /// What the day's own launches leave unsure.
    let variance: Double
  }

  struct Rise {
    let days: ClosedRange<Int32>
    let baseline: Set<Int32>
    let isOver: Bool
  }

  private static let baselineDays = 14
  /// In standard errors: for a day to be worth following, and for a whole stretch to count.
  private static let suspicious = 2.5
  private static let clear = 4.5

  private(set) var rises: [Rise] = []
  /// The rise that would have shown on the last day, nine times in ten.
  private(set) var detectable: Double?

  /// `expectedDayNoise` is the standard deviation between days that is assumed until the series shows its own.
  init(_ points: [Point], smallestRise: Double, expectedDayNoise: Double) {
    var ordinary = Array(points.prefix(2))
    var next = ordinary.count
    while next < points.count {
      let baseline = Baseline(ordinary.suffix(Self.baselineDays), expectedDayNoise: expectedDayNoise)
      let first = baseline.rise(of: points[next...next])
      detectable = max(Self.clear * first.error, smallestRise) + 1.28 * first.error
      if first.value > max(Self.suspicious * first.error, 0.8 * smallestRise),
        case let (stretch, isOver) = baseline.stretch(from: next, in: points)
      {
        let rise = baseline.rise(of: stretch)
        if rise.value > max(Self.clear * rise.error, smallestRise) {
          rises.append(
            Rise(days: points[next].day...points[stretch.endIndex - 1].day, baseline: baseline.days, isOver: isOver))
          guard isOver else { return }
          next = stretch.endIndex
          continue
        }
      }
      ordinary.append(points[next])
      next += 1
    }
  }

  private struct Baseline {
    let days: Set<Int32>
    /// The variance between days, beyond the noise of their launches.
    private let dayVariance: Double
    private var level = (value: 0.0, variance: 0.0)

    init(_ points: ArraySlice<Point>, expectedDayNoise: Double) {
      days = Set(points.map(\.day))
      let scatter = SuccessiveDifferences.usualVariance(points.map(\.value).successiveDifferences)
      let seen = max(scatter - (points.map(\.variance).median ?? 0), 0)
      dayVariance =
        (seen * Double(points.count - 1) + 2 * expectedDayNoise * expectedDayNoise) / Double(points.count + 1)
      level = mean(of: points)
    }

    func rise(of points: ArraySlice<Point>) -> (value: Double, error: Double) {
      let own = mean(of: points)
      return (own.value - level.value, (own.variance + level.variance).squareRoot())
    }

    /// It is over once a day has clearly taken back half of the rise, or two days in a row seem to have.
    func stretch(from start: Int, in points: [Point]) -> (points: ArraySlice<Point>, isOver: Bool) {
      var end = start + 1
      for index in (start + 1)..<points.count {
        let height = rise(of: points[start..<end]).value
        let day = rise(of: points[index...index])
        if day.value >= height / 2 {
          end = index + 1
        } else if index > end || height - day.value > 3 * day.error {
          return (points[start..<end], true)
        }
      }
      return (points[start..<end], false)
    }

    private func mean(of points: ArraySlice<Point>) -> (value: Double, variance: Double) {
      let weights = points.map { 1 / max($0.variance + dayVariance, 1e-12) }
      let total = weights.reduce(0, +)
      return (zip(points, weights).reduce(0) { $0 + $1.0.value * $1.1 } / total, 1 / total)
    }
  }
}
