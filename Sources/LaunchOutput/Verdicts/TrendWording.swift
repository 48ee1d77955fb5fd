import LaunchModel
import LaunchQuery
import LaunchText

/// Writes the sentences that summarise a trend.
struct TrendWording {
  let names: GroupNames
  /// The rows that got worse, in the order in which to tell of them.
  private let news: [VerdictRow<Trend.Figures>]
  private let trend: Trend

  init(_ trend: Trend) {
    self.trend = trend
    names = GroupNames(trend.dimensions, of: trend.rows.map(\.values))
    news = trend.news
  }

  var worst: VerdictRow<Trend.Figures>? { news.first }
  var otherNews: [String] { news.dropFirst().map(sentence) }

  var headline: String {
    if let worst { return sentence(about: worst) }
    let overall = trend.overall.filter { $0.verdict != .skipped }
    let judged = max(overall.reduce(0) { $0 + $1.groups }, trend.rows.count - trend.count(.skipped))
    guard judged > 0 else { return "Too little data to find a trend." }
    let skipped = trend.rows.count - judged
    let gain = overall.filter { $0.verdict == .faster }.max { $0.timed < $1.timed }
    return
      "No slowdown found in \(judged.counting("group"))\(skipped > 0 ? "; \(skipped.counting("group")) skipped" : "")."
      + (gain.map { " " + sentence(about: .overall($0)) } ?? "")
  }

  /// `Cold starts are 14.6% slower since 2026-03-14 (705 → 808 ms), in version 5.3.0. Remote Config: 92 → 201 ms.`
  func sentence(about row: VerdictRow<Trend.Figures>) -> String {
    let subject: String
    var isPooled = false
    switch row {
    case .overall(let overall):
      subject = names.subject(overall.values) + " are"
      isPooled = overall.groups > 1
    case .group(let group):
      let pool = group.pool.map { trend.overall[$0] }
      let isWhole = pool.map { $0.groups <= 1 && $0.verdict == row.verdict } ?? true
      subject = isWhole ? names.subject(pool?.values ?? row.values) + " are" : names.title(row.values) + ":"
    }
    let since =
      row.since.map { "\(row.isCreep ? ", creeping" : "") since \(trend.periods[$0].shortened(to: 60))" } ?? ""
    if let failures = row.failures {
      return "\(subject) broken\(since), with \(failures.after.phrase(upFrom: failures.before))."
    }
    guard let before = row.before, let after = row.after, let change = row.change else {
      return "\(subject) seen in only \(row.points.count.counting("period"))."
    }
    return "\(subject) \(change.slowerOrFaster)\(since) (\(before.roughly) → \(after.roughly) ms)"
      + "\(isPooled ? ", like for like" : "")\(row.blame?.phrase ?? "").\(row.causes.sentences)"
  }
}

extension Trend.Blame {
  fileprivate var phrase: String {
    switch self {
    case .versions(let names): ", in version\(names.count > 1 ? "s" : "") \(names.inProse)"
    case .everyVersion: ", in all app versions alike"
    case .sameVersion: ", with no new app version"
    case .replacement(let new, let old): ", when \(new) replaced \(old), so it could be either the version or the date"
    }
  }
}
