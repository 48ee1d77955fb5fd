import LaunchModel
import LaunchText

/// `--sort p90_ms`, or `--sort route:asc`.
package struct RowOrder: Sendable {
  package let column: String
  private let isAscending: Bool

  package init(_ text: String) {
    let suffix = [":asc", ":desc"].first(where: text.lowercased().hasSuffix)
    column = String(text.dropLast(suffix?.count ?? 0))
    isAscending = suffix == ":asc"
  }

  package func index(among columns: [String]) throws -> Int {
    guard let index = columns.firstIndex(of: column) ?? columns.firstIndex(where: { Keyword($0) == Keyword(column) })
    else {
      throw Failure(
        .usage,
        "there is no column \(column.quoted) to sort by.\(column.suggestion(among: columns)) They are \(columns.joined(separator: ", "))."
      )
    }
    return index
  }

  /// No value comes last in either direction.
  package func precedes(_ left: Value, _ right: Value) -> Bool {
    if left == .null || right == .null { return right == .null && left != .null }
    return switch isAscending ? (left, right) : (right, left) {
    case (.integer(let first), .integer(let second)): first < second
    case (.real(let first), .real(let second)): first < second
    case (.flag(let first), .flag(let second)): !first && second
    case (.text(let first), .text(let second)): Version.precedes(first, second)
    default: false
    }
  }
}
