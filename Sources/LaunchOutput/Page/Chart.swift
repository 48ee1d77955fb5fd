import Foundation
import LaunchModel
import LaunchQuery

/// Inline SVG, placed in percentages so that it stretches to any width while its text stays the same size.
enum Chart {
  static func bar(_ fraction: Double) -> String {
    "<svg height=\"14\" aria-hidden=\"true\"><rect class=\"solid\" width=\"\(percent(max(fraction, 0.005)))\" height=\"14\" rx=\"3\"/></svg>"
  }

  /// A box from p25 to p75 for each OS version, with a mark at the median and whiskers to p10 and p90.
  static func distributions(_ spreads: [Overview.Spread]) -> String {
    let axis = Axis(upTo: spreads.map(\.p90).max() ?? 0)
    let grid = axis.ticks.map {
      "<line class=\"grid\" x1=\"\(percent(axis.place($0)))\" x2=\"\(percent(axis.place($0)))\" y2=\"30\"/>"
    }
    let rows = spreads.map { spread in
      let x = spread.marks.map(axis.place)
      let description = zip(["p10", "p25", "p50", "p75", "p90"], spread.marks).map { "\($0) \($1.milliseconds) ms" }
      return """
        <span>\((spread.label ?? "unknown").forPage)</span>\
        <svg height="30" role="img"><title>\(description.joined(separator: ", "))</title>\(grid.joined())\
        <line class="whisker" x1="\(percent(x[0]))" x2="\(percent(x[4]))" y1="15" y2="15"/>\
        <rect class="box" x="\(percent(x[1]))" width="\(percent(x[3] - x[1]))" y="7" height="16" rx="3"/>\
        <line class="median" x1="\(percent(x[2]))" x2="\(percent(x[2]))" y1="5" y2="25"/></svg>\
        <span class="number">\(spread.p50.milliseconds) ms <i>n=\(spread.timed.grouped)</i></span>
        """
    }
    let labels = axis.ticks.map {
      "<text x=\"\(percent(axis.place($0)))\" y=\"14\" text-anchor=\"middle\">\($0.short)</text>"
    }
    return """
      <div class="rows flush">\(rows.joined(separator: "\n"))
      <span></span><svg height="18" aria-hidden="true">\(labels.joined())</svg><span></span></div>
      <p class="legend">In ms. Mark: median. Box: p25 to p75. Line: p10 to p90.</p>
      """
  }

  /// A group's daily medians, with a line at each release. A day with no timed launch is a gap, not a zero.
  static func trend(_ row: Trend.Row, periods: [String]) -> String {
    let points = row.points.suffix(90).compactMap { point in Day(periods[point.period]).map { (day: $0, point: point) }
    }
    guard let first = points.first?.day, let last = points.last?.day else { return "" }
    let medians = points.map { min($0.point.milliseconds, 1e15) }
    let (lowest, highest) = ((medians.min() ?? 0) * 0.9, max((medians.max() ?? 0) * 1.1, 0.001))
    func place(_ day: Day) -> Double {
      first == last ? 0.5 : 0.01 + 0.98 * Double(day.number - first.number) / Double(last.number - first.number)
    }
    func y(_ value: Double) -> String { (84 - 66 * (min(value, 1e15) - lowest) / (highest - lowest)).fixed(1) }

    let lines = zip(points, points.dropFirst()).map { from, to in
      "<line\(to.day.number - from.day.number > 1 ? " class=\"gap\"" : "") x1=\"\(percent(place(from.day)))\" "
        + "y1=\"\(y(from.point.milliseconds))\" x2=\"\(percent(place(to.day)))\" y2=\"\(y(to.point.milliseconds))\"/>"
    }
    let dots = points.map { day, point in
      "<circle cx=\"\(percent(place(day)))\" cy=\"\(y(point.milliseconds))\" r=\"\(points.count > 35 ? 1.5 : 2.2)\">"
        + "<title>\(day): \(point.milliseconds.milliseconds) ms of \(point.timed.grouped)</title></circle>"
    }
    let grid = [lowest, highest].map {
      "<line class=\"grid\" x2=\"100%\" y1=\"\(y($0))\" y2=\"\(y($0))\"/><text x=\"-6\" y=\"\(y($0))\" dy=\"4\" text-anchor=\"end\">\($0.roughly)</text>"
    }
    let ends = first == last ? [(first, "middle")] : [(first, "start"), (last, "end")]
    return """
      <div class="trend"><svg height="102" role="img" aria-label="The median by day">\(grid.joined())
      <g class="\(row.verdict.rawValue)">\(lines.joined())\(dots.joined())</g>
      \(ends.map { "<text x=\"\(percent(place($0)))\" y=\"99\" text-anchor=\"\($1)\">\($0)</text>" }.joined())</svg></div>
      """
  }

  /// Each phase as a bar from its median start, as long as its median.
  static func waterfall(_ phases: [PhaseSummary]) -> String {
    let end = phases.end
    let rows = phases.map { summary in
      let start = min(max(summary.start, 0) / end, 0.995)
      return
        "<span class=\"\(summary.phase.kind.rawValue)\">\(summary.phase.name.forPage.replacingOccurrences(of: "..", with: " → "))</span>"
        + "<span class=\"number\">\(summary.p50.milliseconds) ms</span>"
        + "<svg height=\"8\" aria-hidden=\"true\"><rect class=\"track\" width=\"100%\" height=\"8\" rx=\"2\"/>"
        + "<rect class=\"\(summary.phase.kind.rawValue)\" x=\"\(percent(start))\" width=\"\(percent(max(summary.p50 / end, 0.005)))\" height=\"8\" rx=\"2\"/></svg>"
    }
    return "<div class=\"waterfall\">\(rows.joined(separator: "\n"))</div>"
  }

  private static func percent(_ fraction: Double) -> String { (fraction * 100).fixed(2) + "%" }

  /// From zero to a round number, in at most four steps.
  private struct Axis {
    let ticks: [Double]

    init(upTo largest: Double) {
      let largest = min(max(largest, 1), 1e15)
      let magnitude = pow(10, log10(largest / 4).rounded(.down))
      let step = [1, 2, 2.5, 5].map { $0 * magnitude }.first { $0 * 4 >= largest } ?? 10 * magnitude
      ticks = (0...Int((largest / step).rounded(.up))).map { Double($0) * step }
    }

    func place(_ value: Double) -> Double { min(value / (ticks.last ?? 1), 1) }
  }
}
