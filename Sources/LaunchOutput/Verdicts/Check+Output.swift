import LaunchModel
import LaunchQuery
import LaunchText

extension Check: Gate {
  package static let suiteName = "check"
  package static let hasNotesInMarkdown = true

  package var testCases: [TestCase] {
    rows.map { row in
      TestCase(
        name: Self.subject(of: row) + (row.verdict == .ok ? "" : ": \(row.verdict.rawValue)"),
        outcome: row.verdict == .ok ? .passed : .failed, message: Self.sentence(about: row))
    }
  }

  package var data: Table {
    Table(
      columns: ["expectation", "route", "start_state", "result", "launches", "launch_ids", "explanation"],
      rows: rows.map {
        [
          .integer($0.expectation), Value($0.route), Value($0.startState), .text($0.verdict.rawValue),
          .integer($0.launches), .list($0.examples.map(\.description)), Value($0.explanation),
        ]
      })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    let failures = rows.filter { $0.verdict != .ok }.map(Self.sentence)
    let list = failures.map { "- \(format == .markdown ? $0.forMarkdown : $0.forTerminal)\n" }.joined()
    let headline = format == .markdown ? "### \(notes[0].forMarkdown)\n\n" : ""
    return headline + grid.text(as: format, bold: bold) + (list.isEmpty ? "" : "\n" + list)
  }

  private static func subject(of row: Row) -> String {
    "Expectation \(row.expectation), \(row.route ?? "any route") from \(row.startState ?? "any state")"
  }

  private static func sentence(about row: Row) -> String {
    let line = "\(subject(of: row)): \(row.verdict.rawValue)" + (row.explanation.map { " (\($0))" } ?? "")
    guard row.launches > 0 else { return line + "." }
    return line + ". \(row.launches.counting("launch")): "
      + row.examples.map(\.abbreviated).joined(separator: " ")
  }

  package var notes: [String] {
    let failed = Set(rows.filter { $0.verdict != .ok }.map(\.expectation)).count
    let aside =
      unfinished > 0
      ? " \(unfinished.counting("launch")) never finished, and \(unfinished == 1 ? "is" : "are") incomplete." : ""
    guard failed > 0 else { return ["Passed: \(expectations.counting("expectation")).\(aside)"] }
    return [
      "Failed: \(failed) of \(expectations.counting("expectation")). Look at a launch with launchdb show ID.\(aside)"
    ]
  }

  private var grid: Table {
    let routes = Set(rows.map(\.route)).sorted { $0 ?? "~" < $1 ?? "~" }
    let states = (StartState.allCases.map(\.rawValue) + [nil]).filter { state in
      rows.contains { $0.startState == state }
    }
    return Table(
      columns: ["route"] + states.map { $0 ?? "any state" },
      rows: routes.map { route in
        [.text(route ?? "any route")]
          + states.map { state in
            let found = Set(rows.filter { $0.route == route && $0.startState == state }.map(\.verdict))
            let shown = Result.allCases.filter { found.contains($0) && ($0 != .ok || found.count == 1) }
            return found.isEmpty ? .null : .text(shown.map(\.rawValue).joined(separator: ", "))
          }
      })
  }
}
