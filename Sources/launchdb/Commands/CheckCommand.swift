import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchText

extension Command {
  static let check = Command(
    name: "check", summary: "Test launches against a file of expectations.",
    discussion: """
      Each expectation picks launches by their dimensions, and fails if there are none. It can want them tracked once
      under their route, within p50_ms, p90_ms or p99_ms, or with callbacks in an order. "phase" turns its budgets on one
      phase. A budget holds for each measure by itself, and an outlier counts at its duration. Incomplete launches count only where it picks by outcome. Exits 1 if any fails.
      """,
    operands: .init(synopsis: "FILE", count: 1...1), flags: [.db, .gateFormat] + Flag.filtering,
    examples: [
      #"echo '{"expect": [{"route": "push", "tracked": true, "p90_ms": 800}]}' > expect.json"#,
      "launchdb check expect.json --since 1d",
    ]
  ) { arguments in
    let selection = try arguments.selection()
    let expectations = try Configuration.read(Expectations.self, at: arguments.operands[0])
    return try arguments.present(gate: { try Check(expectations, of: selection, in: $0) }).hasPassed
      ? .success : .failed
  }
}
