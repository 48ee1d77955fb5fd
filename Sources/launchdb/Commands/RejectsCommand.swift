extension Command {
  static let rejects = Command(
    name: "rejects", summary: "List the lines that were rejected, and why.",
    discussion: "Fix them in their file and ingest it again. The other lines are deduplicated.",
    flags: [.db, .format], examples: ["launchdb rejects", "launchdb rejects --format json"]
  ) { arguments in
    let text =
      try arguments.format() == .table ? "iif(length(text) > 60, substr(text, 1, 59) || '…', text) AS text" : "text"
    try printRows(of: "SELECT source, line, reason, \(text) FROM rejects", ifNone: "No line was rejected.", arguments)
    return .success
  }
}
