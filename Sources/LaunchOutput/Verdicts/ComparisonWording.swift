import LaunchModel
import LaunchQuery
import LaunchText

/// Writes the sentences that summarise a comparison.
struct ComparisonWording {
  let names: GroupNames
  private let comparison: Comparison
  /// Where an app's head is: `in 5.3.0`.
  private let place: (_ app: String?) -> String
  private let news: [VerdictRow<Comparison.Figures>]

  init(_ comparison: Comparison, place: @escaping (_ app: String?) -> String) {
    self.comparison = comparison
    self.place = place
    names = GroupNames(comparison.dimensions, of: comparison.rows.map(\.values))
    news = comparison.news
  }

  var worst: VerdictRow<Comparison.Figures>? { news.first }

  /// The first sentence. It always mentions groups that couldn't be compared, and slowdowns too small to have been
  /// detected.
  var headline: String {
    if let worst, worst.verdict.isRegression { return sentences(about: worst)[0] }
    let missing = comparison.hasInstalls && !comparison.settings.requiresAll ? 0 : comparison.count(.missing)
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
    let count = max(
      judged.filter { names.value(of: .measure, in: $0.values)?.isUntilReady != true }.reduce(0) { $0 + $1.groups },
      comparison.comparedCount)
    let gain = judged.filter { $0.verdict == .faster }.max { $0.head.timed < $1.head.timed }
    return (["No slowdown found in \(count.counting("group"))\(sensitivityWarning(of: judged))"] + gaps).joined(
      separator: "; ")
      + "."
      + (gain.map { " " + sentences(about: .overall($0))[0] } ?? "")
  }

  var otherNews: [String] { Array(news.flatMap(sentences).dropFirst(worst?.verdict.isRegression == true ? 1 : 0)) }

  private func sensitivityWarning(of overall: [Comparison.Overall]) -> String {
    let limit = 2 * comparison.settings.threshold + 1e-9
    let leastSensitive = overall.filter { $0.change?.detectable ?? 0 > limit }.max {
      $0.change?.detectable ?? 0 < $1.change?.detectable ?? 0
    }
    if let row = leastSensitive, let size = row.change?.detectable.wholePercent {
      let whose = overall.count > 1 ? " in \(names.subject(row.values).lowercasedFirst)" : ""
      return ", but one under \(size)\(whose) could have gone unseen"
    }
    // Of thousands of groups from the field, nobody expects each to be seen sharply.
    guard comparison.rows.count <= 200, !comparison.hasInstalls,
      let size = comparison.rows.compactMap(\.change?.detectable).max(), size > limit
    else {
      return ""
    }
    return ", but one under \(size.wholePercent) in a single group could have gone unseen"
  }

  /// One for each thing that is wrong with the row, the worst first, and never none.
  private func sentences(about row: VerdictRow<Comparison.Figures>) -> [String] {
    let subject = names.subject(row.values).lowercasedFirst
    let place = place(names.value(of: .app, in: row.values))
    // A slowdown that only some have says more than its average does.
    let isTold =
      row.effects.contains { $0.verdict == row.verdict }
      && (row.change?.verdict != .slower || row.effects.contains { $0.kind == .slower })
    let effects = row.effects.map { effect in
      let text =
        effect.kind == .slower
        ? "\(effect.who.narrowing(subject).capitalizedFirst) are \(effect.slowdown) \(place), \(effect.before.roughly) → \(effect.after.roughly) ms"
        : "\(place.capitalizedFirst), \(effect.rise(in: subject))"
      return (
        verdict: effect.verdict,
        text: text + "." + effect.causes.sentences + (effect.kind == .fails ? "" : row.caveats.sentences)
      )
    }
    let own =
      isTold
      ? []
      : [
        (
          verdict: row.change?.verdict == .slower && !effects.isEmpty ? .slower : row.verdict,
          text: sentence(about: row, place: place)
        )
      ]
    return (own + effects).sorted { $0.verdict < $1.verdict }.map(\.text)
  }

  /// `Cold starts are 9.9% slower in 5.3.0 (9.0% to 10.8%), like for like. Remote Config: 70 → 139 ms.`
  private func sentence(about row: VerdictRow<Comparison.Figures>, place: String) -> String {
    guard row.verdict > .missing || row.verdict == .slower || !row.effects.isEmpty, let change = row.change else {
      return plainLine(about: row)
    }
    let figures = "\(change.phrase)\(row.percent == 50 ? "" : " at p\(row.percent.short)") \(place) (\(change.bounds))"
    let times = "\(change.base.roughly) → \(change.head.roughly) ms"
    func whole(_ overall: Comparison.Overall) -> String {
      "\(names.subject(overall.values)) are \(figures), \(overall.groups > 1 ? "like for like" : times).\(row.causes.sentences)"
        + (change.fraction > 0 ? overall.caveats.sentences : "")
    }
    switch row {
    case .overall(let overall): return whole(overall)
    case .group(let group):
      if let overall = group.pool.map({ comparison.overall[$0] }), overall.groups <= 1 { return whole(overall) }
      return "\(names.title(row.values)): \(figures), \(times).\(row.causes.sentences)"
    }
  }

  /// The row's figures, whatever its verdict.
  func line(about row: VerdictRow<Comparison.Figures>) -> String {
    row.effects.isEmpty ? plainLine(about: row) : sentences(about: row).joined(separator: " ")
  }

  private func plainLine(about row: VerdictRow<Comparison.Figures>) -> String {
    let place = place(names.value(of: .app, in: row.values))
    let title =
      if case .group(let group) = row, group.pool != nil { names.title(row.values) } else { names.subject(row.values) }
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
