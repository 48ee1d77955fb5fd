import LaunchFormats
import LaunchModel
import LaunchQuery
import LaunchText

/// How long launches take: by release, by day and by phase.
extension Overview {
  /// `Cold starts, to first frame, without first launches`.
  var timingCaption: String {
    let end = mainStart.measure.map { ", " + PlainWords.end(of: $0).forPage } ?? ""
    return PlainWords.launches(from: mainStart.state).capitalizedFirst + end
      + (marksFirstLaunches ? ". Times leave out first launches." : ".")
  }

  var ofMainApp: String { apps.count > 1 ? " of \(apps[0].forPage)" : "" }

  var releaseCard: String {
    guard let releases, scenarios == nil || releases.rows.count > 1 else { return "" }
    let hasFailures = releases.rows.contains { $0.starts.failures.failed > 0 }
    let table = HTMLTable(
      columns: ["Release", "Change", "p50", "p90", "Never finished", "This week", "Launches", "Date"],
      rows: releases.rows.reversed().map { row in
        let kinds = health.findings.filter {
          $0.source == .release && $0.version == row.version && $0.app == apps.first
        }.map(\.kind)
        let failures =
          "<span\(kinds.contains(.fails) ? " class=\"slower\"" : "")>\(row.starts.failures.rate.rate)</span>"
        return [
          "<span class=\"version\">\(row.version.shortened(to: 24).forHTML)</span>"
            + (row.isBeta ? " <span class=\"status beta\">beta</span>" : ""), row.change.map(Self.cell),
          row.starts.p50?.inMilliseconds, row.starts.p90?.inMilliseconds, hasFailures ? failures : nil,
          row.share.share.forHTML, row.launches.grouped, row.day.monthAndDay,
        ]
      })
    let aboutChange =
      releases.rows.contains { $0.change != nil }
      ? " A change is against the release before, like for like. One with ± is uncertain." : ""
    return card("Releases" + ofMainApp, caption: timingCaption + aboutChange, table.html)
  }

  private static func cell(for change: Change) -> String {
    switch change.verdict {
    case .slower, .faster: return "<span class=\"\(change.verdict.rawValue)\">\(change.fraction.signedPercent)</span>"
    case .withinLimit: return change.fraction.signedPercent
    default:
      let margin = min((change.interval.upperBound - change.interval.lowerBound) / 2, 9.99)
      return "<span class=\"unsure\">\(change.fraction.signedPercent) ±\(margin.wholePercent)</span>"
    }
  }

  var scenarioCard: String {
    guard let scenarios else { return "" }
    let table = scenarios.readableTable
    let names = [
      "scenario": "Scenario", "launch": "Launch", "timed": "Timed", "incomplete": "Incomplete", "p50_ms": "Median, ms",
      "range_ms": "Range, ms", "ready_ms": "Ready, ms",
    ]
    let rows = table.rows.prefix(40).map { $0.map { Optional($0.readable.forPage) } }
    return card(
      "In the simulator", caption: scenarios.notes.joined(separator: " ").asSentence,
      HTMLTable(columns: table.columns.map { names[$0] ?? $0 }, rows: rows).html
        + remainder(table.rows.count - rows.count, "other row", see: "report --by property.scenario"))
  }

  var charts: [String] {
    // A day that has only begun is mostly noise.
    let usual = daily.map { Double($0.starts.failures.attempted) }.median ?? 0
    let days = daily.filter { Double($0.starts.failures.attempted) * 10 >= max(usual, 1) }
    guard days.count > 2, let first = days.first?.day, let last = days.last?.day else { return [] }
    func line(_ name: String, class style: String, _ value: (StartTimes) -> Double?) -> DayChart.Line {
      DayChart.Line(
        name: name, class: style, points: days.compactMap { day, starts in value(starts).map { (day, $0) } })
    }
    func chart(
      _ lines: [DayChart.Line], of kinds: [Effect.Kind], smallestRange: Double, format: @escaping (Double) -> String
    ) -> String {
      let dated = health.findings.filter { $0.source == .date && $0.app == apps.first && kinds.contains($0.kind) }
      return DayChart(
        lines: lines, days: first...last, releases: releases?.marks ?? [],
        shaded: dated.map { $0.since...($0.lastDay ?? max(last, $0.since)) },
        smallestRange: smallestRange, format: format
      ).html
    }
    let times = [line("p50", class: "p50", \.p50), line("p90", class: "p90") { $0.timed >= 10 ? $0.p90 : nil }].filter {
      !$0.points.isEmpty
    }
    let key = times.map { "<span class=\"key \($0.class)\"></span>\($0.name)" }.joined(separator: " ")
    let subject = PlainWords.launches(from: mainStart.state).capitalizedFirst + ofMainApp
    var cards =
      times.isEmpty
      ? []
      : [
        card(
          subject + ", in ms", caption: key,
          chart(times, of: [.slower, .stalls], smallestRange: 0.01) { $0 < 10 ? $0.tidied.short : $0.fixed(0) })
      ]
    if days.contains(where: { $0.starts.failures.failed > 0 }) {
      let rates = chart(
        [line("The rate that never finished", class: "failures", \.failures.rate)], of: [.fails], smallestRange: 0.02
      ) { ($0 * 100).fixed(1).replacing(".0", with: "") + "%" }
      cards.append(
        card(subject + " that never finished", caption: "Whether the app crashed, hung or was given up.", rates))
    }
    return cards
  }

  var phaseCard: String {
    // One span is only the duration over again.
    guard phases.count > 1 else { return "" }
    return card(
      "Where a \(PlainWords.launch(from: mainStart.state))'s time goes", caption: "Medians of the last seven days.",
      PhaseBars(rows: phases.map { PhaseBars.Row(phase: $0.phase, now: $0.p50) }).html)
  }

  var metricKitCard: String {
    guard let histograms, !histograms.rows.isEmpty else { return "" }
    let names: [MetricKitPayload.Kind: String] = [
      .firstDraw: "Cold start", .optimizedFirstDraw: "Prewarmed start", .resume: "Return", .extended: "Extended start",
    ]
    // The rows of each kind are in the order of their versions, and the newest matter most.
    let shown = MetricKitPayload.Kind.allCases.flatMap { kind in
      histograms.rows.filter { $0.kind == kind }.suffix(6).reversed()
    }
    let table = HTMLTable(
      columns: ["Launch", "Release", "Launches", "Median", "p90", "p99"],
      rows: shown.map {
        [names[$0.kind], $0.values[0]?.forPage, $0.launches.grouped] + $0.percentiles.map { $0?.inMilliseconds }
      })
    return card(
      "MetricKit", caption: "Apple's histograms, which are approximate and not like for like.",
      table.html + remainder(histograms.rows.count - shown.count, "older row", see: "metrickit"))
  }
}

extension Double {
  var inMilliseconds: String { roughly + " ms" }
}
