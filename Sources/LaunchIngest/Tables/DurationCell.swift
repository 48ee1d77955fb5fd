import LaunchModel
import LaunchText

/// A duration as a spreadsheet saves it: `1412.5`, `1,412.5`, `1.412,5`, `1 412,5` or `1.4 s`.
enum DurationCell {
  /// As a JSON number. `scale` is the column's unit in milliseconds, which a unit in the cell overrides. Text that is no
  /// number is returned as it is, for the decoder to reject.
  static func milliseconds(_ cell: String, scale: Double, separator: Unicode.Scalar) throws(RecordProblem) -> String {
    let text = cell.withBytes(\.trimmed.string)
    if ["n/a", "na", "#n/a", "nan", "-"].contains(text.lowercased()) { return "" }
    let unit = String(text.reversed().prefix(while: \.isLetter).reversed())
    guard let scale = unit.isEmpty ? scale : TableColumn.scales[unit.lowercased()] else { return text }
    let groups = text.dropLast(unit.count).split { $0.isWhitespace || "'’".contains($0) }
    guard groups.dropFirst().allSatisfy({ $0.prefix(while: \.isNumber).count == 3 }) else { return text }
    let number = groups.joined()
    guard !number.isEmpty else { return text }

    var parts = number.split(omittingEmptySubsequences: false) { $0 == "." || $0 == "," }
    let marks = number.filter { $0 == "." || $0 == "," }
    // One mark before three digits may be either kind. No launch takes a thousand seconds, and where fields end at
    // commas or tabs, a point is a decimal point.
    if marks.count == 1, groups.count == 1, scale == 1, parts[1].count == 3, (1...3).contains(parts[0].count),
      parts[0] != "0", (marks == ".") == (separator == ";")
    {
      guard separator == "," else {
        throw RecordProblem(
          reason: "the duration \(cell.quoted) is ambiguous: its mark may be for thousands or for a fraction. "
            + "Write it with no thousands mark, like 1250.")
      }
      return parts.joined()
    }
    let hasFraction = marks.count { $0 == marks.last } == 1
    let fraction = hasFraction ? "." + parts.removeLast() : ""
    guard parts.dropFirst().allSatisfy({ $0.count == 3 }) else { return text }
    let plain = parts.joined() + fraction
    guard scale != 1, let value = plain.withBytes(Double.init(plain:)), value < 1e12 else { return plain }
    return ((value * scale * 1000).rounded() / 1000).json
  }
}
