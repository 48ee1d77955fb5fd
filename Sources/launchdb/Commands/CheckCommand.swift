import LaunchModel
import LaunchOutput
import LaunchQuery

extension Command {
  static let check = Command(
    name: "check", summary: "Test launches against a file of expectations.",
    discussion: """
      Each expectation picks launches by their dimensions, and fails if there are none. It can want them tracked once
      under their route, within p50_ms, p90_ms or p99_ms, or with callbacks in an order. Exits 1 if any fails.
      """,
    operands: .init(synopsis: "FILE", count: 1...1), flags: [.db, .format, .maxDuration] + Flag.filtering,
    examples: [
      #"echo '{"expect": [{"route": "push", "tracked": true, "p90_ms": 800}]}' > expect.json"#,
      "launchdb check expect.json --since 1d",
    ]
  ) { arguments in
    let selection = try arguments.selection()
    let expectations = try Configuration.read(Expectations.self, at: arguments.operands[0])
    return try arguments.present { try Check(expectations, of: selection, in: $0) }.hasPassed ? .success : .failed
  }
}
