import LaunchFormats
import LaunchModel
import LaunchQuery

/// `health`.
package struct HealthView: Gate {
  package static let suiteName = "health"
  package static let hasNotesInMarkdown = true

  package let health: Health
  private let zone: Zone
  /// What a suggested command needs to reach the same database.
  private let commandFlags: [String]

  package init(_ health: Health, zone: Zone, commandFlags: [String]) {
    self.health = health
    self.zone = zone
    self.commandFlags = commandFlags
  }

  package var headline: String? { health.summary }

  package var notes: [String] {
    let days = health.days.map {
      "Looked for what began from \($0.lowerBound) to \($0.upperBound). The limit is \(health.threshold.percent)."
    }
    let older = health.olderOpenFindings.first.map {
      "Not listed: \(health.olderOpenFindings.count.counting("open finding")) from before then. See --since \($0)."
    }
    return [health.noResults?.explanation(in: zone), days, older, health.advice].compactMap { $0 }
      + leftOutNotes(debugged: health.leftOut.debugged, misdated: health.leftOut.misdated)
  }

  package var data: Table {
    Table(
      columns: [
        "app", "kind", "source", "version", "since", "status", "fixed_in", "who", "cause", "change", "change_low",
        "change_high", "share", "sentence",
      ],
      rows: health.findings.map { finding in
        let effect = finding.effect
        let isOfReturns = finding.kind != .deadLink && finding.startState == .backgrounded
        let who = effect.who.json(adding: isOfReturns ? [(.startState, finding.startState.rawValue)] : [])
        let texts = [
          finding.app, finding.kind.rawValue, finding.source.rawValue, finding.version, finding.since.description,
          finding.status, finding.fixedIn,
        ]
        let figures = [effect.change, effect.interval.lowerBound, effect.interval.upperBound, finding.share]
        return texts.map { Value($0) } + [.json(who, text: who), Value(effect.causes.first?.phase.name)]
          + figures.map(Value.real) + [.text(sentence(about: finding))]
      })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    let next = nextCommand.map { (["launchdb"] + $0 + commandFlags).commandLine.withoutSecrets.forTerminal }
    let parts: [String]
    if format == .markdown {
      let items = health.findings.map { "- \($0.isOpen ? "**Open**" : "Fixed"): \(sentence(about: $0).forMarkdown)\n" }
      // An indented line is code whatever it holds.
      parts = [
        "### \(health.summary.forMarkdown)\n", items.joined(), notes.joined(separator: " ").forMarkdown + "\n",
        next.map { "Next:\n\n    \($0)\n" } ?? "",
      ]
    } else {
      let top = bold ? "\u{1b}[1m\(health.summary.forTerminal)\u{1b}[0m" : health.summary.forTerminal
      parts = [
        top + "\n", health.lines(for: health.findings).map { $0 + "\n" }.joined(), next.map { "Next: \($0)\n" } ?? "",
      ]
    }
    return parts.filter { !$0.isEmpty }.joined(separator: "\n")
  }

  package var testCases: [TestCase] {
    let cases = health.findings.map { finding in
      let link = finding.kind == .deadLink ? finding.effect.who.values.first : nil
      let name: [String?] = [
        finding.app, finding.kind.rawValue, finding.source.rawValue, finding.version ?? finding.since.description, link,
      ]
      return TestCase(
        name: name.compactMap { $0 }.joined(separator: " "), outcome: finding.isOpen ? .failed : .passed,
        message: sentence(about: finding))
    }
    return cases.isEmpty
      ? [TestCase(name: "health", outcome: health.sensitivities.isEmpty ? .skipped : .passed, message: health.summary)]
      : cases
  }

  private func sentence(about finding: Finding) -> String { finding.sentence(namingApp: health.hasSeveralApps) }

  /// Lists the launches behind the worst finding.
  private var nextCommand: [String]? {
    guard let worst = health.findings.first else { return nil }
    var words = ["list"] + (health.hasSeveralApps ? worst.app.map { ["--app", $0] } ?? [] : [])
    if let version = worst.version {
      words += [worst.source == .system ? "--os-version" : "--app-version", version]
    } else {
      words += ["--since", worst.since.description] + (worst.lastDay.map { ["--until", $0.description] } ?? [])
    }
    let who = worst.effect.who
    if let dimension = who.dimension, dimension != .path {
      words += ["--where", "\(dimension.name)=\(who.values.joined(separator: ","))"]
    }
    switch worst.kind {
    case .fails: return words + ["--outcome", "incomplete"]
    case .deadLink: return words + ["--handled", "false"]
    case .slower, .stalls: return words + ["--start-state", worst.startState.rawValue, "--sort", "duration_ms"]
    }
  }
}
