import LaunchModel
import LaunchStore
import LaunchText

extension Command {
  static let merge = Command(
    name: "merge", summary: "Add the events of other launchdb databases.",
    discussion: "Launches are derived by this database's rules. Merging again adds nothing.",
    operands: .init(synopsis: "FILE...", count: 1...Int.max), flags: [.db],
    examples: ["launchdb merge ci-1.db ci-2.db --db all.db"]
  ) { arguments in
    // Every file is checked before anything is changed.
    for path in arguments.operands { try Snapshot.check(path: path) }
    let store = try Store(path: arguments.databasePath)
    for path in arguments.operands {
      let added = try store.merge(databaseAt: path)
      Terminal.say([
        "\(path): \(added.events.counting("new event")), \(added.duplicates.counting("duplicate")), "
          + "\(max(added.launches, 0).counting("new launch"))."
      ])
    }
    return .success
  }
}
