import LaunchQuery

/// Horizontal bars in inline SVG. Lengths are fractions of the width, so they stretch to any screen.
enum Bars {
  struct Piece {
    let start: Double
    let length: Double
    let `class`: String
    /// Markup already.
    var title = ""
  }

  static func bar(_ length: Double, class name: String) -> String {
    timeline([Piece(start: 0, length: length, class: name)], height: 6)
  }

  static func timeline(_ pieces: [Piece], height: Int = 12) -> String {
    let rectangles = pieces.filter { $0.start < 1 }.map { piece in
      let start = max(piece.start, 0)
      return
        "<rect class=\"\(piece.class)\" x=\"\(start.asWidth)\" width=\"\(min(max(piece.length, 0.004), 1 - start).asWidth)\" height=\"\(height)\" rx=\"2\">"
        + (piece.title.isEmpty ? "" : "<title>\(piece.title)</title>") + "</rect>"
    }
    return pieces.isEmpty ? "" : "<svg height=\"\(height)\" aria-hidden=\"true\">\(rectangles.joined())</svg>"
  }
}

/// The longest phases, each with its time now and perhaps before.
struct PhaseBars {
  struct Row {
    let phase: PhaseName
    var before: Double?
    let now: Double?

    var longest: Double { max(before ?? 0, now ?? 0) }
  }

  let rows: [Row]
  var causes: Set<PhaseName> = []
  var showsBefore = false

  var html: String {
    let longest = rows.map(\.longest).sorted(by: >).prefix(12)
    let shown = rows.filter { causes.contains($0.phase) || $0.longest >= longest.last ?? 0 }.prefix(16)
    let scale = max(longest.first ?? 1, 0.001)
    let lines = shown.map { row in
      let isCause = causes.contains(row.phase)
      let figures = (showsBefore ? "<i>\(row.before?.roughly ?? "–") →</i> " : "") + (row.now?.inMilliseconds ?? "–")
      let name = row.phase.kind == .milestone ? "Until ready" : PlainWords.phase(row.phase.name, kind: row.phase.kind)
      return "<span>\(name.forPage)</span><span class=\"number\(isCause ? " slower" : "")\">\(figures)</span><div>"
        + (showsBefore ? Bars.bar((row.before ?? 0) / scale, class: "before") : "")
        + Bars.bar((row.now ?? 0) / scale, class: isCause ? "bad" : "now") + "</div>"
    }
    return "<div class=\"phases\">\(lines.joined(separator: "\n"))</div>"
      + remainder(rows.count - shown.count, "shorter phase", see: "phases")
  }
}

extension Double {
  /// A fraction, for an attribute of SVG.
  var asWidth: String { (self * 100).fixed(2) + "%" }
}
