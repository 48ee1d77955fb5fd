import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchText

extension Flag {
  fileprivate static let base = Flag(
    name: "base", values: ["DIM=VALUE"],
    help: "The launches to compare against. May repeat. Default: app_version=previous.", completion: .dimensions,
    mayRepeat: true)
  fileprivate static let head = Flag(
    name: "head", values: ["DIM=VALUE"], help: "The launches to judge. May repeat. Default: app_version=latest.",
    completion: .dimensions,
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
      those groups into an overall verdict. Exits 1 if launches are clearly slower, by more than --fail-over, or if clearly
      more of them stall or never finish. With too little to compare it exits 2. A VALUE is anything that its filter takes.
      With neither --base nor --head, it compares each app's latest release with the one before it.
      """,
    flags: [
      .db, .base, .head, .failOver, .percentile, .phase, .last, .pairBy, .moreGrouping, .requireAll, .overall, .all,
      .gateFormat,
      .maxDuration,
    ] + Flag.filtering,
    examples: [
      "launchdb compare",
      "launchdb compare --base app_version=5.2 --head app_version=5.3",
      "launchdb compare --base run=main --last 30 --head run=my-branch --percentile 50,90 --format markdown",
      "launchdb compare --base day=2026-03-01..2026-03-07 --head day=2026-03-08 --fail-over 10%",
    ]
  ) { arguments in
    for flag in [Flag.base, .head] where !arguments.has(flag) && (arguments.has(.base) || arguments.has(.head)) {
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
    let base = try arguments.side(.base, or: "previous", within: selection)
    let head = try arguments.side(.head, or: "latest", within: selection)
    let comparison = try arguments.present(gate: { snapshot in
      ComparisonView(
        try Comparison(base: base.filter, head: head.filter, within: selection, settings: settings, in: snapshot),
        base: base, head: head, choice: arguments.rowChoice)
    }).comparison
    return comparison.hasFailed ? .failed : comparison.hasComparedNothing ? .tooLittleData : .success
  }
}

extension Arguments {
  fileprivate func side(_ flag: Flag, or release: String, within selection: Selection) throws -> ComparisonView.Side {
    let pairs = has(flag) ? try pairs(flag) : [(LaunchDimension.appVersion.name, release)]
    var filter = Filter()
    try allow(pairs, in: &filter, within: selection)
    return ComparisonView.Side(pairs, filter: filter)
  }
}
