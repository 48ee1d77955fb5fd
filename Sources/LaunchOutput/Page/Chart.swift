import Foundation
import LaunchModel
import LaunchQuery
import LaunchText

/// Inline SVG, placed in percentages so that it stretches to any width while its text stays the same size.
enum Chart {
  /// A level by day, with a line at each release. A day with no timed launch is a gap, not a zero.
  static func trend(_ row: Trend.Row, periods: [String], releases: [Releases.Row]) -> String {
    // A day that has only begun is mostly noise, and would stretch the axis.
    let usual = row.points.map { Double($0.timed) }.median ?? 0
    let points = row.points.suffix(90).filter { Double($0.timed) * 10 >= usual }.compactMap { point in
      Day(periods[point.period]).map { (day: $0, point: point) }
    }
    guard let first = points.first?.day, let last = points.last?.day else { return "" }
    let levels = points.map { min($0.point.milliseconds, 1e15) }
    // Noise must look like noise, so the axis spans a third of the level at least.
    let middle = ((levels.min() ?? 0) + (levels.max() ?? 0)) / 2
    let reach = max(((levels.max() ?? 0) - middle) * 1.15, middle / 6, 0.001)
    let lowest = max(middle - reach, 0)
    let highest = middle + reach
    func place(_ day: Day) -> Double {
      first == last ? 0.5 : 0.01 + 0.98 * Double(day.number - first.number) / Double(last.number - first.number)
    }
    func y(_ value: Double) -> String { (150 - 130 * (min(value, 1e15) - lowest) / (highest - lowest)).fixed(1) }
    func color(_ point: Trend.Point) -> String {
      row.verdict == .slower && point.period >= row.since ?? 0 ? " class=\"bad\"" : ""
    }

    let grid = [lowest, (lowest + highest) / 2, highest].map {
      "<line class=\"grid\" x2=\"100%\" y1=\"\(y($0))\" y2=\"\(y($0))\"/><text x=\"-6\" y=\"\(y($0))\" dy=\"4\" text-anchor=\"end\">\($0.roughly)</text>"
    }
    var lastLabel = -1.0
    let marks = releases.compactMap { release -> String? in
      guard let day = release.day.flatMap({ Day($0) }), day > first, day <= last else { return nil }
      let x = percent(place(day))
      let line =
        "<line class=\"release\" x1=\"\(x)\" x2=\"\(x)\" y1=\"14\" y2=\"150\"><title>\(release.version.forPage)</title></line>"
      guard place(day) - lastLabel > 0.13 else { return line }
      lastLabel = place(day)
      return line
        + "<text x=\"\(x)\" y=\"10\" text-anchor=\"\(place(day) > 0.9 ? "end" : "middle")\">\(release.version.shortened(to: 10).forHTML)</text>"
    }
    let lines = zip(points, points.dropFirst()).filter { $1.day.number - $0.day.number <= 3 }.map { from, to in
      "<line\(color(to.point)) x1=\"\(percent(place(from.day)))\" y1=\"\(y(from.point.milliseconds))\" x2=\"\(percent(place(to.day)))\" y2=\"\(y(to.point.milliseconds))\"/>"
    }
    let dots = points.map { day, point in
      "<circle\(color(point)) cx=\"\(percent(place(day)))\" cy=\"\(y(point.milliseconds))\" r=\"2\">"
        + "<title>\(day): \(point.milliseconds.roughly) ms, \(point.timed.counting("launch"))</title></circle>"
    }
    let ends = (first == last ? [(first, "middle")] : [(first, "start"), (last, "end")]).map {
      "<text x=\"\(percent(place($0)))\" y=\"168\" text-anchor=\"\($1)\">\($0)</text>"
    }
    return """
      <div class="trend"><svg height="172" role="img" aria-label="Milliseconds by day">\(grid.joined())\(marks.joined())
      <g>\(lines.joined())\(dots.joined())</g>\(ends.joined())</svg></div>
      """
  }

  /// Two bars, one above the other, as fractions of the width.
  static func bars(before: Double?, now: Double, isCause: Bool) -> String {
    func bar(_ fraction: Double, y: Int, class name: String) -> String {
      "<rect class=\"\(name)\" y=\"\(y)\" width=\"\(percent(min(max(fraction, 0.004), 1)))\" height=\"6\" rx=\"2\"/>"
    }
    return "<svg height=\"\(before == nil ? 6 : 14)\" aria-hidden=\"true\">"
      + (before.map { bar($0, y: 0, class: "before") } ?? "")
      + bar(now, y: before == nil ? 0 : 8, class: isCause ? "bad" : "now") + "</svg>"
  }

  private static func percent(_ fraction: Double) -> String { (fraction * 100).fixed(2) + "%" }
}
