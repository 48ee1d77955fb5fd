import LaunchModel
import LaunchQuery
import LaunchText

/// A trend in sentences.
struct TrendWording {
  let names: GroupNames
  /// The rows that got worse, in the order in which to tell of them.
  let news: [Trend.Row]
  private let trend: Trend

  init(_ trend: Trend) {
    self.trend = trend
    names = GroupNames(trend.dimensions, of: trend.rows.map(\.values))
    // One link that tripled moves the overall row too, and it is the link that is the news.
    let general = trend.overall.enumerated().filter { index, row in
      guard row.groups > 1, row.verdict.isRegression else { return false }
      let members = trend.rows.filter { $0.pool == index && $0.verdict != .skipped }
      if let failures = row.failures {
        let broken = members.compactMap(\.failures?.after.failed)
        return broken.count > 3 || broken.reduce(0, +) * 2 <= failures.after.failed
      }
      return members.count > 200 || !members.contains { $0.verdict == .slower }
        || members.count(where: { $0.change ?? 0 > (row.change ?? 0) / 3 }) * 2 > members.count
    }
    // A group that did what they all did is no news of its own.
    let particular = trend.rows.worstFirst.filter { row in
      guard row.verdict.isRegression else { return false }
      guard let overall = general.first(where: { $0.offset == row.pool })?.element else { return true }
      return row.verdict != overall.verdict || row.change ?? 0 > 0.2 + 2 * (overall.change ?? 0)
    }
    news = (general.map(\.element).sorted { $0.timed > $1.timed } + particular).sorted { $0.verdict < $1.verdict }
  }

  var worst: Trend.Row? { news.first }
  var findings: [String] { news.dropFirst().map(sentence) }

  var headline: String {
    if let worst { return sentence(about: worst) }
    let overall = trend.overall.filter { $0.verdict != .skipped }
    let judged = max(overall.reduce(0) { $0 + $1.groups }, trend.rows.count - trend.count(.skipped))
    guard judged > 0 else { return "Too little data to find a trend." }
    let skipped = trend.rows.count - judged
    let gain = overall.filter { $0.verdict == .faster }.max { $0.timed < $1.timed }
    return
      "No slowdown found in \(judged.counting("group"))\(skipped > 0 ? "; \(skipped.counting("group")) skipped" : "")."
      + (gain.map { " " + sentence(about: $0) } ?? "")
  }

  /// `Cold starts are 14.6% slower since 2026-03-14 (705 → 808 ms), in version 5.3.0. Remote Config: 92 → 201 ms.`
  func sentence(about row: Trend.Row) -> String {
    let overall = row.pool.map { trend.overall[$0] } ?? row
    let isWhole = row.pool == nil || (overall.groups <= 1 && overall.verdict == row.verdict)
    let subject = isWhole ? names.subject(overall.values) + " are" : names.title(row.values) + ":"
    let since =
      row.since.map { "\(row.isCreep ? ", creeping" : "") since \(trend.periods[$0].shortened(to: 60))" } ?? ""
    if let failures = row.failures {
      return "\(subject) broken\(since), with \(failures.after.phrase(upFrom: failures.before))."
    }
    guard let before = row.before, let after = row.after, let change = row.change else {
      return "\(subject) seen in only \(row.points.count.counting("period"))."
    }
    return "\(subject) \(change.slowerOrFaster)\(since) (\(before.roughly) → \(after.roughly) ms)"
      + "\(row.groups > 1 ? ", like for like" : "")\(row.blame?.phrase ?? "").\(row.causes.sentences)"
  }
}

extension Trend.Blame {
  fileprivate var phrase: String {
    switch self {
    case .version(let name): ", in version \(name)"
    case .everyVersion: ", in all app versions alike"
    case .sameVersion: ", with no new app version"
    case .replacement(let new, let old): ", when \(new) replaced \(old)"
    }
  }
}
