import LaunchStore

extension Flag {
  fileprivate static let force = Flag(name: "force", help: "Replace FILE if it exists.")
}

extension Command {
  static let backup = Command(
    name: "backup", summary: "Write a copy of the database.",
    discussion: "Safe while others are writing. The copy gets its name only when it is whole and on disk.",
    operands: .init(synopsis: "FILE", count: 1...1), flags: [.db, .force],
    examples: ["launchdb backup launches-monday.db"]
  ) { arguments in
    try arguments.reading { try $0.backUp(to: arguments.operands[0], replacing: arguments.has(.force)) }
    Terminal.say(["Wrote \(arguments.operands[0])."])
    return .success
  }
}
