import Foundation

extension Trend.Figures {
  /// Compares the latest level of its points with the best one that held before it.
  mutating func judgeLevels(threshold: Double, alpha: Double, lastMayStandAlone: Bool) {
    guard points.count >= Trend.fewestPoints else { return }
    let fit = SeriesFit(
      points.map { SeriesFit.Point(value: $0.milliseconds.logMilliseconds, variance: $0.variance) }, alpha: alpha,
      lastMayStandAlone: lastMayStandAlone)
    verdict = .steady
    guard let latest = fit.levels.last, let best = fit.levels.dropLast().min(by: { $0.value < $1.value }) else {
      // With no change to point to, what was measured is the later half against the earlier.
      before = exp(fit.level(0..<points.count / 2).value)
      after = exp(fit.level(points.count / 2..<points.count).value)
      return
    }
    let estimate = Estimate(
      base: exp(best.value), head: exp(latest.value), variance: best.variance + latest.variance, freedom: fit.freedom)
    before = estimate.base
    after = estimate.head
    isCreep = fit.isCreep
    stretches = (periods(of: best), periods(of: latest))
    let starts =
      fit.isCreep
      ? [creepStart(over: estimate.logRatio.value, threshold: threshold)]
      : fit.levels.dropFirst().map(\.points.lowerBound)
    steps = starts.enumerated().map { index, start in
      Trend.Step(
        since: points[start].period, before: exp(fit.levels[index].value), after: exp(fit.levels[index + 1].value))
    }
    let change = Change(estimate, alpha: alpha, threshold: threshold)
    guard change.verdict == .slower || change.verdict == .faster else { return }
    verdict = change.verdict
    let stretch = steps.reversed().prefix { ($0.after / estimate.base - 1) * (verdict == .slower ? 1 : -1) > threshold }
    since = (stretch.last ?? steps.last)?.since
  }

  private func periods(of level: SeriesFit.Level) -> ClosedRange<Int> {
    points[level.points.lowerBound].period...points[level.points.upperBound - 1].period
  }

  /// The point at which a creep had come further than the threshold.
  private func creepStart(over distance: Double, threshold: Double) -> Int {
    let share = log1p(threshold) < abs(distance) ? log1p(threshold) / abs(distance) : 1
    return max(1, Int((share * Double(points.count - 1)).rounded(.up)))
  }
}
