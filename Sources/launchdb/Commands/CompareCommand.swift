import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchText

extension Flag {
  fileprivate static let base = Flag(
    name: "base", values: ["DIM=VALUE"], help: "The launches to compare against. May repeat.", completion: .dimensions,
    mayRepeat: true)
  fileprivate static let head = Flag(
    name: "head", values: ["DIM=VALUE"], help: "The launches to judge. May repeat.", completion: .dimensions,
    mayRepeat: true)
  fileprivate static let percentile = Flag(
    name: "percentile", values: ["LIST"], help: "The percentiles to judge, such as 50,90. Default: 50.", mayRepeat: true
  )
  fileprivate static let last = Flag(
    name: "last", values: ["COUNT"], help: "Only the base's latest launches of each group.")
  fileprivate static let pairBy = Flag(
    name: "pair-by", values: ["DIM"], help: "Pair the sides by this dimension's values, and judge the pairs.",
    completion: .words(LaunchDimension.named.map(\.name)))
  fileprivate static let requireAll = Flag(name: "require-all", help: "Also fail if a group is missing from the head.")
}

extension Command {
  static let compare = Command(
    name: "compare", summary: "Say whether launches got slower or broke, and why.",
    discussion: """
      Compares launches of the same app, route, starting state, OS version, device, measure, test and scenario, and pools
      those groups into an overall verdict. Exits 1 if either is clearly slower, by more than --fail-over, or if clearly
      more of it is incomplete. With too little to compare it exits 2. A VALUE is anything that its filter takes.
      """,
    flags: [
      .db, .base, .head, .failOver, .percentile, .phase, .last, .pairBy, .moreGrouping, .requireAll, .overall, .all,
      .gateFormat,
      .maxDuration,
    ] + Flag.filtering,
    examples: [
      "launchdb compare --base app_version=5.2 --head app_version=5.3",
      "launchdb compare --base app_version=previous --head app_version=latest",
      "launchdb compare --base run=main --last 30 --head run=my-branch --percentile 50,90 --format markdown",
      "launchdb compare --base day=2026-03-01..2026-03-07 --head day=2026-03-08 --fail-over 10%",
    ]
  ) { arguments in
    for flag in [Flag.base, .head] where !arguments.has(flag) {
      throw Failure(.usage, "compare needs \(flag.synopsis), such as --\(flag.name) run=main.")
    }
    var settings = Comparison.Settings()
    settings.threshold = try arguments.threshold() ?? settings.threshold
    settings.last = try arguments.count(of: .last)
    settings.moreDimensions = try arguments.dimensions()
    settings.requiresAll = arguments.has(.requireAll)
    settings.pairing = try arguments[.pairBy].map(LaunchDimension.init(typed:))
    let percents = try arguments.list(.percentile).map { text in
      guard let percent = String(text.drop { $0 == "p" }).withBytes(Double.init(plain:)), (1...99.9).contains(percent)
      else {
        throw Failure(.usage, "--percentile takes numbers from 1 to 99.9, such as 50,90, not \(text.quoted).")
      }
      return percent
    }
    if !percents.isEmpty { settings.percents = Set(percents).sorted() }

    let selection = try arguments.selection()
    let base = try arguments.side(.base, within: selection)
    let head = try arguments.side(.head, within: selection)
    let comparison = try arguments.present(gate: { snapshot in
      ComparisonView(
        try Comparison(base: base.filter, head: head.filter, within: selection, settings: settings, in: snapshot),
        base: base.pairs, head: head.pairs, choice: arguments.rowChoice)
    }).comparison
    return comparison.hasFailed ? .failed : comparison.hasComparedNothing ? .tooLittleData : .success
  }
}

extension Arguments {
  /// The app versions `latest` and `previous` stand for the last two releases.
  fileprivate func side(_ flag: Flag, within selection: Selection) throws -> (filter: Filter, pairs: [(String, String)])
  {
    var filter = Filter()
    let pairs = try pairs(flag).map { name, value in
      guard LaunchDimension(named: name) == .appVersion, let back = ["latest": 0, "previous": 1][value] else {
        return (name, value)
      }
      let versions = try reading { try Releases.versions(of: selection, in: $0) }
      return (name, versions.contains(value) ? value : versions.dropLast(back).last ?? value)
    }
    for (name, value) in pairs { try filter.allow(LaunchDimension(typed: name), value) }
    try widenAppVersions(in: &filter)
    return (filter, pairs)
  }
}
