import LaunchFormats
import LaunchModel
import LaunchQuery
import LaunchText

/// How long launches take: by release, by day and by phase.
extension Overview {
  var releaseCard: String {
    guard let releases, scenarios == nil || releases.rows.count > 1 else { return "" }
    let launch = PlainWords.launch(from: releases.timing.startState)
    let hasEndings = releases.rows.contains { $0.givenUp + $0.exited > 0 }
    let table = HTMLTable(
      columns: ["Release", "This week", launch.capitalizedFirst, "Change", "Ready", "Given up", "Exited"],
      rows: releases.rows.reversed().map { row in
        let style = row.verdict == .slower ? " class=\"slower\"" : row.verdict == .faster ? " class=\"faster\"" : ""
        return [
          row.version.forPage, row.share.share.forHTML, row.milliseconds?.inMilliseconds,
          row.change.map { "<span\(style)>\($0.signedPercent)</span>" },
          row.readyMilliseconds?.inMilliseconds, hasEndings ? row.givenUp.rate : nil,
          hasEndings ? row.exited.rate : nil,
        ]
      })
    let endings =
      hasEndings ? " A launch is given up if the user leaves before it finishes, and exited if its process ends." : ""
    let whose = apps.count > 1 ? " of \(apps[0].forPage)" : ""
    return card(
      "Releases" + whose,
      caption:
        "\(launch.capitalizedFirst), \(PlainWords.end(of: releases.timing.measure ?? "").forPage), like for like.\(endings)",
      table.html)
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

  /// One for each starting state, of its commonest app and measure.
  var charts: [String] {
    let names = TrendWording(trend).names
    return StartState.allCases.compactMap { state in
      let rows = trend.overall.filter {
        names.value(of: .startState, in: $0.values) == state.rawValue && $0.points.count > 1
      }
      guard let row = rows.max(by: { $0.timed < $1.timed }) else { return nil }
      let end = PlainWords.end(of: names.value(of: .measure, in: row.values) ?? "")
      let app = apps.count > 1 ? names.value(of: .app, in: row.values) : nil
      let marks = app == nil || app == apps.first ? releases?.rows ?? [] : []
      return card(
        PlainWords.launches(from: state.rawValue).capitalizedFirst + (app.map { " of " + $0.forPage } ?? ""),
        caption: "Milliseconds \(end.forPage), by day\(row.groups > 1 ? ", for one fixed mix of phones" : "").",
        Chart.trend(row, periods: trend.periods, releases: marks))
    }
  }

  var phaseCard: String {
    let changes = releases?.phases.filter { $0.phase.kind != .milestone } ?? []
    let causes = Set(releases?.latest?.overall.flatMap(\.causes).map(\.phase) ?? [])
    let all: [(phase: PhaseName, before: Double?, now: Double?)] =
      changes.isEmpty ? phases.map { ($0.phase, nil, $0.p50) } : changes.map { ($0.phase, $0.base, $0.head) }
    // One span is only the duration over again.
    guard all.count > 1 else { return "" }
    let longest = all.map { max($0.before ?? 0, $0.now ?? 0) }.sorted(by: >).prefix(16)
    let shown = all.filter { causes.contains($0.phase) || max($0.before ?? 0, $0.now ?? 0) >= longest.last ?? 0 }
      .prefix(20)
    let scale = max(longest.first ?? 1, 0.001)
    let rows = shown.map { phase, before, now in
      let isCause = causes.contains(phase)
      let figures = (changes.isEmpty ? "" : "<i>\(before?.roughly ?? "–") →</i> ") + (now?.inMilliseconds ?? "–")
      let name = phase.kind == .milestone ? "Until ready" : PlainWords.phase(phase.name, kind: phase.kind)
      return
        "<span class=\"\(phase.kind.rawValue)\">\(name.forPage)</span><span class=\"number\(isCause ? " slower" : "")\">\(figures)</span>"
        + Chart.bars(before: changes.isEmpty ? nil : (before ?? 0) / scale, now: (now ?? 0) / scale, isCause: isCause)
    }
    let names = releases?.rows.suffix(2).map(\.version.forPage) ?? []
    let launch = changes.isEmpty ? "cold start" : PlainWords.launch(from: releases?.timing.startState)
    return card(
      "Where a \(launch)'s time goes",
      caption: changes.isEmpty
        ? "Medians." : "\(names[0]) in grey, above \(names[1]). Like for like, for the phones that ran both.",
      "<div class=\"phases\">\(rows.joined(separator: "\n"))</div>"
        + remainder(all.count - shown.count, "shorter phase", see: "phases"))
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
