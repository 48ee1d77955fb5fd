import LaunchModel
import LaunchQuery
import LaunchText

/// The page's sentences: the one to read first, the few after it, and the groups that differ from the rest.
struct PageNews {
  /// With fewer days since the newest launch, its events may just not have been uploaded yet.
  private static let staleDays = 3

  private var items: [(text: String, isBad: Bool)] = []
  private var exceptions: [String] = []

  init(_ overview: Overview) {
    if let days = overview.daysSinceLatest, days >= Self.staleDays, overview.scenarios == nil {
      items.append(("The newest launch is \(days.grouped) days old, so this page may be out of date.", false))
    }
    let isOfRelease = overview.releases.map { tell(of: $0) } ?? false
    let wording = TrendWording(overview.trend)
    let latest = overview.releases?.rows.last?.version
    for row in wording.news {
      let blame = (row.pool.map { overview.trend.overall[$0] } ?? row).blame ?? row.blame
      // The first sentence has said what the latest release did.
      if items.contains(where: \.isBad), blame?.version == latest, latest != nil { continue }
      let isGeneral = row.pool.map { overview.trend.overall[$0].groups <= 1 } ?? true
      if isGeneral {
        items.append((wording.sentence(about: row), true))
      } else {
        exceptions.append(wording.sentence(about: row))
      }
    }
    guard !isOfRelease, !items.contains(where: \.isBad) else { return }
    items.append((Self.summary(of: overview, trend: wording), false))
  }

  /// Returns false if there are no two releases to compare.
  private mutating func tell(of releases: Releases) -> Bool {
    guard let comparison = releases.latest, !comparison.hasComparedNothing else { return false }
    let names = releases.rows.suffix(2).map { $0.version.shortened(to: 40) }
    let wording = ComparisonWording(comparison, place: "in \(names[1]) than in \(names[0])")
    let bad = wording.news.filter(\.verdict.isRegression)
    for (place, row) in bad.enumerated() {
      let sentence =
        row.verdict == .broken
        ? ComparisonWording(comparison, place: "in \(names[1])").sentence(about: row) : wording.sentence(about: row)
      if place == 0 || row.pool == nil { items.append((sentence, true)) } else { exceptions.append(sentence) }
    }
    guard bad.isEmpty else { return true }
    let judged = comparison.overall.filter { $0.change != nil }.sorted { $0.head.timed > $1.head.timed }
    if let gain = judged.first(where: { $0.verdict == .faster }) {
      items.append((wording.sentence(about: gain), false))
    } else if let main = judged.first(where: {
      wording.names.value(of: .startState, in: $0.values) == releases.timing.startState
    }) ?? judged.first, let change = main.change {
      let subject = wording.names.subject(main.values).lowercasedFirst
      let finding =
        main.verdict == .withinLimit
        ? "\(subject) are \(change.phrase), within the limit of \(comparison.settings.threshold.percent)"
        : "a slowdown of \(change.detectable.wholePercent) in \(subject) would have shown"
      items.append(
        (
          "Nothing \(main.verdict == .withinLimit ? "much " : "")changed from \(names[0]) to \(names[1]), like for like: \(finding).",
          false
        ))
    }
    return !judged.isEmpty
  }

  private static func summary(of overview: Overview, trend: TrendWording) -> String {
    if overview.trend.overall.contains(where: { $0.verdict != .skipped }) { return trend.headline }
    if let headline = overview.scenarios?.headline { return headline }
    if let row = overview.histograms?.rows.last(where: { $0.kind == .firstDraw }), let median = row.percentiles[0],
      overview.report.launches == 0
    {
      return
        "By MetricKit, a cold start takes \(median.roughly) ms to its first frame\(row.values[0].map { " in \($0)" } ?? "")."
    }
    guard overview.report.launches > 0 else {
      return overview.histograms?.rows.isEmpty == false
        ? "Only MetricKit has reported." : overview.report.notes.joined(separator: " ")
    }
    return "There are too few days and releases to tell whether anything has changed."
  }

  var html: String {
    let lines = items.prefix(4).enumerated().map { place, item in
      "<p class=\"\(place == 0 ? "lead" : "more")\(item.isBad ? " slower" : "")\">\(item.text.asSentence)</p>"
    }
    return "<section class=\"card news\">\(lines.joined(separator: "\n"))</section>"
  }

  var exceptionsHTML: String {
    let all = items.dropFirst(4).map(\.text) + exceptions
    guard !all.isEmpty else { return "" }
    return card(
      "Groups that differ from the rest",
      list(Array(all.prefix(8)), class: "exceptions") + remainder(all.count - 8, "other group", see: "trend"))
  }
}

extension Trend.Blame {
  fileprivate var version: String? {
    switch self {
    case .version(let name), .replacement(let name, _): name
    case .everyVersion, .sameVersion: nil
    }
  }
}
