extension Flag {
  fileprivate static let markdown = Flag(name: "markdown", help: "Print every command's help as one Markdown page.")
}

extension Command {
  static let help = Command(
    name: "help", summary: "Show a command's help.", discussion: "",
    operands: .init(synopsis: "[COMMAND]", count: 0...1, completion: .nothing), flags: [.markdown],
    examples: ["launchdb help report"]
  ) { arguments in
    let command = try arguments.operands.first.map(Program.command(named:))
    try Terminal.write(arguments.has(.markdown) ? Help.markdown : command.map(Help.text(for:)) ?? Help.overview)
    return .success
  }
}
