import LaunchOutput
import LaunchQuery

extension Command {
  static let list = Command(
    name: "list", summary: "List the latest launches.",
    discussion: "It takes report's filters, so it finds the launches behind any row of a report.",
    flags: [.db, .limit(default: "20"), .sort, .format] + Flag.filtering,
    examples: ["launchdb list", "launchdb list --route unknown --os-version 18 --limit 100"]
  ) { arguments in
    let limit = try arguments.count(of: .limit(default: ""))
    let order = arguments[.sort].map(RowOrder.init)
    let filter = try arguments.selection().filter
    let format = try arguments.format()
    let bold = Terminal.isStyled(.standardOutput)
    var notes: [String] = []
    try arguments.reading { snapshot in
      let view = ListingView(
        try Listing(filter: filter, limit: limit ?? 20, order: order, in: snapshot), zone: filter.zone)
      try BufferedOutput.writing { output in notes = try view.write(as: format, bold: bold) { try output.write($0) } }
    }
    Terminal.say(notes)
    return .success
  }
}
