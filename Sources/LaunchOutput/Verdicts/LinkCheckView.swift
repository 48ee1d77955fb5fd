import LaunchLinks
import LaunchModel
import LaunchQuery
import LaunchText

/// `links`, with what it had to say about the file.
package struct LinkCheckView: Gate {
  package static let suiteName = "links"
  package static let hasNotesInMarkdown = true

  private static let mostUnclaimed = 20

  private let check: LinkCheck
  private let requiresAll: Bool
  package let notes: [String]

  package init(_ check: LinkCheck, requiresAll: Bool, notes: [String]) {
    self.check = check
    self.requiresAll = requiresAll
    self.notes =
      notes
      + (check.similarHost.map {
        ["No launch came by \(check.host ?? ""), but some did by \($0). Did you mean --host \($0)?"]
      } ?? [])
  }

  package var hasFailed: Bool { check.rows.contains(where: fails) }

  private func fails(_ row: LinkCheck.Row) -> Bool {
    row.status == .dead || row.shadow?.changesWhatOpens == true || (row.status == .neverOpened && requiresAll)
  }
  private func count(_ status: LinkCheck.Status) -> Int { check.rows.count { $0.status == status } }

  package var headline: String? {
    if let complaint = check.complaintAboutExclusion { return complaint }
    let rules = (check.rows.count - count(.unclaimed) - count(.excluded)).counting("rule")
    let parts = [LinkCheck.Status.dead, .shadowed, .neverOpened, .ok].filter { count($0) > 0 }.map {
      "\(count($0).grouped) \($0.rawValue)"
    }
    let unclaimed =
      count(.unclaimed) > 0 ? " Launches also came by \(count(.unclaimed).counting("path")) that no rule claims." : ""
    return
      "Of \(rules)\(check.host.map { " for " + $0 } ?? ""): \(parts.isEmpty ? "none opens the app" : parts.joined(separator: ", "))."
      + unclaimed
  }

  package var data: Table {
    Table(
      columns: ["rule", "status", "launches", "unhandled", "incomplete", "p50_ms", "example", "dead_from"],
      rows: check.rows.map { row in
        [.text(row.rule), .text(row.status.rawValue)]
          + [row.launches, row.unhandled, row.incomplete].map(Value.integer)
          + [
            Value(row.p50?.tidied), Value(row.example),
            Value(row.deadFrom.isEmpty ? nil : row.deadFrom.map(\.rawValue).joined(separator: ",")),
          ]
      })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    let broken = check.rows.filter {
      $0.status == .dead || ($0.status == .shadowed && check.complaintAboutExclusion == nil)
    }.sorted { $0.launches > $1.launches }
    var document = VerdictDocument(headline: headline ?? "", otherNews: broken.map(sentence))
    let hidden = max(count(.unclaimed) - Self.mostUnclaimed, 0)
    document.groups = Table(
      columns: Array(data.columns.dropLast()),
      rows: check.rows.dropLast(hidden).map { row in
        let status =
          (fails(row) ? row.status.rawValue.uppercased() : row.status.rawValue)
          + (row.deadFrom.isEmpty
            ? "" : " (\(row.deadFrom.map { PlainWords.launch(from: $0.rawValue) }.joined(separator: ", ")))")
        let cells: [String?] = [
          row.rule.shortened(to: 50), status, row.launches.grouped, row.unhandled.grouped, row.incomplete.grouped,
          row.p50?.milliseconds, row.example?.shortened(to: 60),
        ]
        return cells.map { Value($0) }
      })
    document.groups.rightAligned = ["launches", "unhandled", "incomplete", "p50_ms"]
    document.context =
      hidden > 0 ? "\(hidden.counting("rarer unclaimed path")) not shown. See them with --format csv." : ""
    return document.text(as: format, bold: bold, notes: notes)
  }

  package var testCases: [TestCase] {
    check.rows.map { row in
      TestCase(
        name: row.rule,
        outcome: fails(row) ? .failed : row.status == .neverOpened || row.status == .unclaimed ? .skipped : .passed,
        message: sentence(about: row))
    }
  }

  private func sentence(about row: LinkCheck.Row) -> String {
    let rule = row.rule.shortened(to: 80)
    switch row.status {
    case .shadowed:
      let cause =
        "\(rule) is shadowed: \(row.shadow?.rule.shortened(to: 80) ?? "") comes first and takes all that it could match"
      return cause
        + (fails(row)
          ? ", with the opposite effect. Move it above that rule." : ". Both do the same, so no link is lost.")
    case .dead:
      let states =
        row.deadFrom.isEmpty
        ? "" : " in " + row.deadFrom.map { PlainWords.launches(from: $0.rawValue) }.joined(separator: " and ")
      return
        "\(rule) is dead\(row.deadIn.map { " in \($0.shortened(to: 40))" } ?? "")\(states): of \(row.launches.counting("launch")), \(row.unhandled.grouped) unhandled and \(row.incomplete.grouped) incomplete."
    default: return "\(rule): \(row.status.rawValue), with \(row.launches.counting("launch"))."
    }
  }
}

/// `links --url`: which rule decides each URL.
package struct LinkAnswers: Gate {
  package static let suiteName = "links"

  package let notes: [String]
  private let answers: [(url: String, rule: LinkRule?)]

  package init(_ answers: [(url: String, rule: LinkRule?)], notes: [String]) {
    self.answers = answers
    self.notes = notes
  }

  package var data: Table {
    Table(
      columns: ["url", "opens", "rule"],
      rows: answers.map { [.text($0.url), .flag($0.rule?.excludes == false), Value($0.rule?.text)] })
  }

  package var testCases: [TestCase] {
    answers.map { url, rule in
      let opens = rule?.excludes == false
      return TestCase(
        name: url, outcome: opens ? .passed : .skipped,
        message: "It opens \(opens ? "the app" : "the browser"), by \(rule?.text ?? "no rule").")
    }
  }
}
