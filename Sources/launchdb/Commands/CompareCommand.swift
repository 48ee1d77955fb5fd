import LaunchModel
import LaunchOutput
import LaunchQuery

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
      "launchdb compare --base app_version=5.2.0 --head app_version=5.3.0",
      "launchdb compare --base run=main --last 30 --head run=my-branch --percentile 50,90 --format markdown",
      "launchdb compare --base day=2026-03-01..2026-03-07 --head day=2026-03-08 --fail-over 10%",
    ]
  ) { arguments in
    func side(_ flag: Flag) throws -> Filter {
      guard arguments.has(flag) else {
        throw Failure(.usage, "compare needs \(flag.synopsis), such as --\(flag.name) run=main.")
      }
      var filter = Filter()
      try arguments.allow(pairsOf: flag, in: &filter)
      return filter
    }
    let (base, head, selection) = (try side(.base), try side(.head), try arguments.selection())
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

    let comparison = try arguments.present(gate: { snapshot in
      ComparisonView(
        try Comparison(base: base, head: head, within: selection, settings: settings, in: snapshot),
        base: try arguments.pairs(.base), head: try arguments.pairs(.head), choice: arguments.rowChoice)
    }).comparison
    return comparison.hasFailed ? .failed : comparison.hasComparedNothing ? .tooLittleData : .success
  }
}
