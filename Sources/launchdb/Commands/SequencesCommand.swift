import LaunchOutput
import LaunchQuery

extension Flag {
  fileprivate static let diff = Flag(
    name: "diff", values: ["OS", "OS"], help: "List only what was added, dropped or swapped between two OS versions.")
}

extension Command {
  static let sequences = Command(
    name: "sequences", summary: "Show the orders in which callbacks came.",
    discussion: """
      Lists each distinct order with its count, for launches, backgrounding and interruptions. --diff compares the most
      common order of each route and starting state.
      """,
    flags: [.db, .diff, .format] + Flag.filtering,
    examples: ["launchdb sequences --format markdown > Callbacks.md", "launchdb sequences --diff 12.4 13.5"]
  ) { arguments in
    let filter = try arguments.selection().filter
    let versions = arguments.all(.diff)
    if versions.isEmpty {
      try arguments.present { try Sequences(filter: filter, in: $0) }
    } else {
      try arguments.present {
        try SequenceDiff(of: Sequences(filter: filter, in: $0), from: versions[0], to: versions[1])
      }
    }
    return .success
  }
}
