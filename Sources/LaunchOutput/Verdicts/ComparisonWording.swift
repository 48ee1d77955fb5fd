import LaunchModel
import LaunchQuery
import LaunchText

/// A comparison in sentences.
struct ComparisonWording {
  let names: GroupNames
  private let comparison: Comparison
  /// Where the head is: `in 5.3.0`.
  private let place: String
  /// The rows that need attention, in the order in which to tell of them.
  let news: [Comparison.Row]

  init(_ comparison: Comparison, place: String) {
    self.comparison = comparison
    self.place = place
    names = GroupNames(comparison.dimensions, of: comparison.rows.map(\.values))
    let groups = comparison.rows.worstFirst.filter { $0.verdict <= .missing }
    let pooled = comparison.overall.enumerated().filter { $1.groups > 1 && $1.verdict.isRegression }
    // One link that tripled moves the overall row too, and it is the link that is the news.
    let general = pooled.filter { index, row in
      let members = comparison.rows.filter { $0.pool == index }
      guard row.verdict == .slower else {
        let broken = members.filter { $0.verdict == .broken }.map(\.head.failures.failed)
        return broken.count > 3 || broken.reduce(0, +) * 2 <= row.head.failures.failed
      }
      let changes = members.compactMap(\.change?.fraction)
      return !members.contains { $0.verdict == .slower }
        || changes.count(where: { $0 > (row.change?.fraction ?? 0) / 3 }) * 2 > changes.count
    }
    // A group that did what they all did is no news of its own.
    let particular = groups.filter { row in
      guard let overall = general.first(where: { $0.offset == row.pool })?.element else { return true }
      return row.verdict != overall.verdict || row.change?.interval.lowerBound ?? 0 > overall.change?.fraction ?? 0
    }
    var told: Set<[String?]> = []
    news = (general.map(\.element).sorted { $0.head.timed > $1.head.timed } + particular)
      .sorted { ($0.verdict, $0.percent) < ($1.verdict, $1.percent) }.filter { told.insert($0.values).inserted }
  }

  var worst: Comparison.Row? { news.first }

  /// It never passes over what it couldn't compare, or couldn't have seen, without saying so.
  var headline: String {
    if let worst, worst.verdict.isRegression { return sentence(about: worst) }
    let missing = comparison.count(.missing)
    let tails = comparison.risenTails.count
    let skipped = comparison.pooled.isEmpty && !comparison.hasComparedNothing ? comparison.count(.skipped) : 0
    let gaps = [
      missing > 0 ? "\(missing.counting("group")) missing from the head" : nil,
      tails > 0 ? "p90 rose in \(tails.counting("group"))" : nil,
      skipped > 0 ? "\(skipped.counting("group")) skipped" : nil,
    ].compactMap { $0 }
    guard !comparison.hasComparedNothing else {
      return (["Too little data to compare launches"] + gaps).joined(separator: "; ") + "."
    }
    let judged = comparison.overall.filter { $0.change != nil && $0.percent == comparison.settings.percents[0] }
    let count = max(judged.reduce(0) { $0 + $1.groups }, comparison.comparedCount)
    let gain = judged.filter { $0.verdict == .faster }.max { $0.head.timed < $1.head.timed }
    return (["No slowdown found in \(count.counting("group"))\(blindness(of: judged))"] + gaps).joined(separator: "; ")
      + "."
      + (gain.map { " " + sentence(about: $0) } ?? "")
  }

  var findings: [String] { news.dropFirst(worst?.verdict.isRegression == true ? 1 : 0).map(sentence) }

  private func blindness(of overall: [Comparison.Row]) -> String {
    func blindest(_ rows: [Comparison.Row]) -> Comparison.Row? {
      rows.filter { $0.change?.detectable ?? 0 > 2 * comparison.settings.threshold + 1e-9 }
        .max { $0.change?.detectable ?? 0 < $1.change?.detectable ?? 0 }
    }
    if let row = blindest(overall), let size = row.change?.detectable.wholePercent {
      let whose = overall.count > 1 ? " in \(names.subject(row.values).lowercasedFirst)" : ""
      return ", but one under \(size)\(whose) could have gone unseen"
    }
    // Of thousands of groups from the field, nobody expects each to be seen sharply.
    guard comparison.rows.count <= 200, let size = blindest(comparison.rows)?.change?.detectable.wholePercent else {
      return ""
    }
    return ", but one under \(size) in a single group could have gone unseen"
  }

  /// `Cold starts are 9.9% slower in 5.3.0 (9.0% to 10.8%), like for like. Remote Config: 70 → 139 ms.`
  func sentence(about row: Comparison.Row) -> String {
    guard row.verdict > .missing || row.verdict == .slower, let change = row.change else { return line(about: row) }
    let percentile = row.percent == 50 ? "" : " at p\(row.percent.short)"
    guard row.pool == nil || comparison.overall[row.pool ?? 0].groups <= 1 else {
      return "\(names.title(row.values)): \(change.phrase)\(percentile) \(place) (\(change.bounds)), "
        + "\(change.base.roughly) → \(change.head.roughly) ms.\(row.causes.sentences)"
    }
    let subject = names.subject(row.pool.map { comparison.overall[$0].values } ?? row.values)
    let ending = row.groups > 1 ? "like for like" : "\(change.base.roughly) → \(change.head.roughly) ms"
    return "\(subject) are \(change.phrase)\(percentile) \(place) (\(change.bounds)), \(ending).\(row.causes.sentences)"
  }

  /// The row's figures, whatever its verdict.
  func line(about row: Comparison.Row) -> String {
    let title = row.pool == nil ? names.subject(row.values) : names.title(row.values)
    switch row.verdict {
    case .broken: return "\(title): broken \(place), with \(row.head.failures.phrase(upFrom: row.base.failures))."
    case .missing: return "\(title): no timed launch in the head, against \(row.base.timed.grouped) in the base."
    case .skipped: return "\(title): only \(row.base.timed.grouped) → \(row.head.timed.grouped) timed launches."
    default:
      let percentile = row.percent == 50 ? "" : "p\(row.percent.short) "
      return "\(title): \(percentile)\(row.base.value?.roughly ?? "-") → \(row.head.value?.roughly ?? "-") ms."
        + row.causes.sentences
    }
  }
}
