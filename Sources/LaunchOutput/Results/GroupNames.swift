import LaunchModel
import LaunchQuery

/// How the gates speak of their groups. What all the groups share is said once.
struct GroupNames {
  private let dimensions: [LaunchDimension]
  /// The columns in which the groups differ.
  let varying: [Int]
  private let shared: [(LaunchDimension, String)]

  init(_ dimensions: [LaunchDimension], of groups: [[String?]]) {
    self.dimensions = dimensions
    let varying = dimensions.indices.filter { column in Set(groups.map { $0[column] }).count > 1 }
    self.varying = varying
    shared = dimensions.indices.filter { !varying.contains($0) }.compactMap { column in
      groups.first?[column].map { (dimensions[column], $0) }
    }
  }

  var columns: [String] { varying.map { dimensions[$0].name } }
  var context: String {
    shared.isEmpty ? "" : "All groups: \(shared.map { "\($0.name) \($1)" }.joined(separator: ", "))."
  }

  /// `universal_link, cold, iOS 18.4`, and whatever else tells the group from the others.
  func title(_ values: [String?]) -> String {
    let parts = dimensions.indices.compactMap { column -> String? in
      guard let value = values[column] else { return nil }
      switch dimensions[column] {
      case .route, .detail: return value
      case .startState: return value == StartState.notLoaded.rawValue ? "cold" : value == "unknown" ? nil : value
      case .osVersion: return "iOS \(value)"
      case .app, .device, .measure: return varying.contains(column) ? value : nil
      default: return "\(dimensions[column].name) \(value)"
      }
    }
    return parts.isEmpty ? "All launches" : parts.joined(separator: ", ")
  }

  /// With every value, so that a test keeps its name when other groups come and go.
  func fullName(_ values: [String?]) -> String {
    zip(dimensions, values).compactMap { dimension, value in value.map { "\(dimension.name)=\($0)" } }.joined(
      separator: " ")
  }
}

extension [Cause] {
  /// ` Remote Config: 92 → 201 ms.` for each of the largest.
  var sentences: String { prefix(3).map { " \($0.phase): \($0.base.roughly) → \($0.head.roughly) ms." }.joined() }

  var value: Value {
    let objects = map { cause in
      JSONObjectWriter {
        $0.add("phase", cause.phase)
        $0.add("base_ms", json: cause.base.tidied.json)
        $0.add("head_ms", json: cause.head.tidied.json)
      }.text
    }
    let words = map { "\($0.phase): \($0.base.milliseconds) → \($0.head.milliseconds) ms" }
    return .json("[\(objects.joined(separator: ","))]", text: words.joined(separator: "; "))
  }
}

/// A verdict, what it rests on, and the rows that need no attention folded away.
func markdownDocument(
  headline: String, paragraphs: [String], findings: [String], shown: Table, folded: Table, notes: [String]
) -> String {
  let fold =
    "<details><summary>\(folded.rows.count.counting("unchanged row"))</summary>\n\n\(folded.text(as: .markdown))\n</details>"
  let parts =
    ["### \(headline.forMarkdown)"] + paragraphs.map(\.forMarkdown) + [
      findings.map { "- \($0.forMarkdown)" }.joined(separator: "\n"),
      shown.rows.isEmpty ? "" : String(shown.text(as: .markdown).dropLast()), folded.rows.isEmpty ? "" : fold,
    ] + notes.map(\.forMarkdown)
  return parts.filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
}

/// The same for a terminal, where nothing folds.
func terminalDocument(context: String, table: Table, findings: [String], bold: Bool) -> String {
  let parts = [
    context.isEmpty ? "" : context.forTerminal + "\n", table.text(as: .table, bold: bold),
    findings.map { $0.forTerminal + "\n" }.joined(),
  ]
  return parts.filter { !$0.isEmpty }.joined(separator: "\n")
}
