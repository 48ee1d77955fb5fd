import LaunchOutput
import LaunchQuery

extension Flag {
  fileprivate static let limit = Flag(name: "limit", values: ["COUNT"], help: "How many to list. Default: 20.")
}

extension Command {
  static let list = Command(
    name: "list", summary: "List the latest launches.",
    discussion: "It takes report's filters, so it finds the launches behind any row of a report.",
    flags: [.db, .limit, .format] + Flag.filtering,
    examples: ["launchdb list", "launchdb list --route unknown --os-version 18 --limit 100"]
  ) { arguments in
    let limit = try arguments.value(of: .limit, expected: "a whole number above 0") {
      Int($0).flatMap { $0 > 0 ? $0 : nil }
    }
    let filter = try arguments.selection().filter
    let (format, bold) = (try arguments.format(), Terminal.isStyled(.standardOutput))
    var notes: [String] = []
    try arguments.reading { snapshot in
      let view = ListingView(Listing(filter: filter, limit: limit ?? 20, in: snapshot), zone: filter.zone)
      try BufferedOutput.writing { output in notes = try view.write(as: format, bold: bold) { try output.write($0) } }
    }
    Terminal.say(notes)
    return .success
  }
}
