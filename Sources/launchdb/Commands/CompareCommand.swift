import LaunchModel
import LaunchOutput
import LaunchQuery

extension Flag {
  fileprivate static let base = Flag(
    name: "base", values: ["DIM=VALUE"], help: "The launches to compare against. May repeat.", mayRepeat: true)
  fileprivate static let head = Flag(
    name: "head", values: ["DIM=VALUE"], help: "The launches to judge. May repeat.", mayRepeat: true)
  fileprivate static let failOver = Flag(
    name: "fail-over", values: ["PERCENT"], help: "The slowdown that is allowed. Default: 5%.")
}

extension Command {
  static let compare = Command(
    name: "compare", summary: "Say whether launches got slower.",
    discussion: """
      Compares medians between launches of the same app, route, starting state, OS version, device and measure. Exits 1
      if a group is significantly slower, by more than --fail-over. Groups with under 5 timed launches a side are
      skipped, and with none left it exits 2. A VALUE is anything that its filter takes.
      """,
    flags: [.db, .base, .head, .failOver, .format, .maxDuration] + Flag.filtering,
    examples: [
      "launchdb compare --base run=main --head run=my-branch --format markdown",
      "launchdb compare --base day=2026-03-01..2026-03-07 --head day=2026-03-08 --fail-over 10%",
    ]
  ) { arguments in
    func side(_ flag: Flag) throws -> Filter {
      guard arguments.has(flag) else {
        throw Failure(.usage, "compare needs \(flag.synopsis), such as --\(flag.name) run=main.")
      }
      var filter = Filter()
      for (name, value) in try arguments.pairs(flag) { try filter.allow(LaunchDimension(typed: name), value) }
      return filter
    }
    let (base, head, selection) = (try side(.base), try side(.head), try arguments.selection())
    let percent = try arguments.value(of: .failOver, expected: "a percentage such as 5%") { text -> Double? in
      // A bare 0.05 could mean either 5% or a hundredth of that.
      let number = String(text.hasSuffix("%") ? text.dropLast() : text[...]).withBytes(Double.init(plain:))
      return number.flatMap { $0 >= 1 || $0 == 0 || ($0 > 0 && text.hasSuffix("%")) ? $0 : nil }
    }
    let comparison = try arguments.present {
      try Comparison(base: base, head: head, within: selection, threshold: (percent ?? 5) / 100, in: $0)
    }
    return comparison.comparedCount == 0 ? .tooLittleData : comparison.slowerCount > 0 ? .failed : .success
  }
}
