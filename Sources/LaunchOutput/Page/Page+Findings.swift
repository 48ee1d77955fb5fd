import LaunchModel
import LaunchQuery
import LaunchText

/// The findings, which lead the page. Each unfolds to its evidence.
extension Overview {
  /// With fewer days since the newest launch, its events may just not have been uploaded yet.
  private static let staleDays = 3
  private static let mostFindings = 30

  var findingsCard: String {
    var lines = [lead]
    if let days = daysSinceLatest, days >= Self.staleDays, scenarios == nil {
      lines.insert("The newest launch is \(days.grouped) days old, so this page may be out of date.", at: 0)
    }
    let paragraphs = lines.enumerated().map { "<p class=\"\($0 == 0 ? "lead" : "more")\">\($1.asSentence)</p>" }
    let items = health.findings.prefix(Self.mostFindings).enumerated().map { index, finding in
      let summary =
        "<span class=\"status \(finding.status)\">\(finding.status.capitalizedFirst)</span><span>\(finding.sentence(namingApp: health.hasSeveralApps).asSentence)</span>"
      guard evidence.indices.contains(index) else { return "<div class=\"finding\"><p>\(summary)</p></div>" }
      return "<details class=\"finding\"><summary>\(summary)</summary>\(evidence[index].html(for: finding))</details>"
    }
    let advice = health.sensitivities.isEmpty ? nil : health.advice.map { "<p class=\"caption\">\($0.asSentence)</p>" }
    return "<section class=\"card news\">" + (paragraphs + items).joined(separator: "\n")
      + remainder(health.findings.count - items.count, "other finding", see: "health") + (advice ?? "") + "</section>"
  }

  private var lead: String {
    if !health.findings.isEmpty || !health.sensitivities.isEmpty { return health.summary }
    if let headline = scenarios?.headline { return headline }
    guard report.launches == 0 else {
      return "There are too few days and releases to tell whether anything has changed."
    }
    if let row = histograms?.rows.last(where: { $0.kind == .firstDraw }), let median = row.percentiles[0] {
      return
        "By MetricKit, a cold start takes \(median.roughly) ms to its first frame\(row.values[0].map { " in \($0)" } ?? "")."
    }
    return histograms?.rows.isEmpty == false ? "Only MetricKit has reported." : report.notes.joined(separator: " ")
  }
}
