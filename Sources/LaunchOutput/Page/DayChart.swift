import Foundation
import LaunchModel

/// Lines by day, in inline SVG. It is placed in percentages, so it stretches to any width while its text keeps its size.
struct DayChart {
  struct Line {
    let name: String
    let `class`: String
    /// A day with too few launches has none, and is a gap.
    let points: [(day: Day, value: Double)]
  }

  private static let top = 34.0
  private static let bottom = 174.0

  let lines: [Line]
  let days: ClosedRange<Day>
  let releases: [(version: String, day: Day)]
  let shaded: [ClosedRange<Day>]
  /// The axis runs from zero to this at least, so that noise looks like noise.
  var smallestRange = 0.001
  let format: (Double) -> String

  var html: String {
    let label = lines.map(\.name).joined(separator: " and ")
    return "<div class=\"trend\"><svg height=\"\(Self.bottom + 22)\" role=\"img\" aria-label=\"\(label) by day\">"
      + (shades + grid + marks + dates + lines.map(draw)).joined() + "</svg></div>"
  }

  /// Round values, from zero to just above the highest point.
  private var ticks: [Double] {
    let highest = min(max(lines.flatMap(\.points).map(\.value).max() ?? 0, smallestRange), 1e15)
    let unit = pow(10, log10(highest / 5).rounded(.down))
    let step = [1, 2, 5, 10].map { $0 * unit }.first { highest / $0 <= 5 } ?? 10 * unit
    return (0...Int((highest / step).rounded(.up))).map { Double($0) * step }
  }

  private func x(_ day: Double) -> Double {
    let length = Double(days.upperBound.number - days.lowerBound.number + 1)
    return min(max((day - Double(days.lowerBound.number) + 0.5) / length, 0), 1)
  }

  private func x(_ day: Day) -> Double { x(Double(day.number)) }
  private func y(_ value: Double, under highest: Double) -> String {
    (Self.bottom - (Self.bottom - Self.top) * min(value / highest, 1)).fixed(1)
  }

  private var shades: [String] {
    shaded.filter(days.overlaps).map { stretch in
      let start = x(Double(stretch.lowerBound.number) - 0.5)
      return
        "<rect class=\"shade\" x=\"\(start.asWidth)\" width=\"\((x(Double(stretch.upperBound.number) + 0.5) - start).asWidth)\" y=\"\(Self.top)\" height=\"\(Self.bottom - Self.top)\"/>"
    }
  }

  private var grid: [String] {
    let ticks = ticks
    return ticks.map { tick in
      let y = y(tick, under: ticks[ticks.count - 1])
      return
        "<line class=\"grid\" x2=\"100%\" y1=\"\(y)\" y2=\"\(y)\"/><text x=\"-6\" y=\"\(y)\" dy=\"4\" text-anchor=\"end\">\(format(tick))</text>"
    }
  }

  /// The names take turns in two rows, from the newest back. One that still has no room shows when its line is pointed at.
  private var marks: [String] {
    var taken = [2.0, 2.0]
    return releases.filter { $0.day > days.lowerBound && $0.day <= days.upperBound }.sorted { $0.day > $1.day }.map {
      version, day in
      let place = x(day)
      let row = taken.firstIndex { $0 - place > 0.17 }
      let baseline = row == 1 ? 11 : 25
      let line =
        "<line class=\"release\" x1=\"\(place.asWidth)\" x2=\"\(place.asWidth)\" y1=\"\(baseline + 3)\" y2=\"\(Self.bottom)\"><title>\(version.forPage), \(day)</title></line>"
      guard let row else { return line }
      taken[row] = place > 0.94 ? place - 0.05 : place
      return line
        + "<text x=\"\(place.asWidth)\" y=\"\(baseline)\" text-anchor=\"\(place > 0.94 ? "end" : "middle")\">\(version.shortened(to: 10).forHTML)</text>"
    }
  }

  private var dates: [String] {
    let length = days.upperBound.number - days.lowerBound.number + 1
    let step = [1, 2, 7, 14, 21].first { length <= $0 * 5 } ?? 28
    let start = step < 7 ? days.lowerBound : days.lowerBound.monday
    return stride(from: start.number, through: days.upperBound.number, by: step).map(Day.init(number:)).filter {
      (0.03...0.96).contains(x($0))
    }.map {
      "<text x=\"\(x($0).asWidth)\" y=\"\(Self.bottom + 17)\" text-anchor=\"middle\">\($0.monthAndDay)</text>"
    }
  }

  private func draw(_ line: Line) -> String {
    let highest = ticks.last ?? 1
    let points = line.points.map {
      (day: $0.day, value: $0.value, x: x($0.day).asWidth, y: y($0.value, under: highest))
    }
    let segments = zip(points, points.dropFirst()).filter { $1.day.number - $0.day.number <= 3 }.map {
      "<line x1=\"\($0.x)\" y1=\"\($0.y)\" x2=\"\($1.x)\" y2=\"\($1.y)\"/>"
    }
    let dots = points.map {
      "<circle cx=\"\($0.x)\" cy=\"\($0.y)\" r=\"\(points.count > 40 ? 1.3 : 2.2)\"><title>\($0.day.monthAndDay): \(format($0.value))</title></circle>"
    }
    return "<g class=\"\(line.class)\">\(segments.joined())\(dots.joined())</g>"
  }
}

extension Day {
  /// `Mar 14`.
  var monthAndDay: String {
    let parts = description.split(separator: "-").suffix(2).compactMap { Int($0) }
    return "\("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(separator: " ")[parts[0] - 1]) \(parts[1])"
  }
}
