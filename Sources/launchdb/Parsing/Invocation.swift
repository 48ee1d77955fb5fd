import LaunchModel
import LaunchText

/// What the command line asks for.
enum Invocation {
  case version
  case help(Command?)
  case run(Command, Arguments)

  init(_ words: [String]) throws {
    var words = words
    // `--db` reads naturally before the command too.
    let leading = words.first == "--db" ? 2 : words.first?.hasPrefix("--db=") == true ? 1 : 0
    if leading > 0, words.count > leading { words.insert(words.remove(at: leading), at: 0) }

    switch words.first {
    case nil: throw Failure(.usage, "name a command, such as ingest or report. See launchdb --help.")
    case "--version": self = .version
    case "--help", "-h": self = .help(nil)
    case let name?:
      let command = try Program.command(named: name)
      let wantsHelp = words.prefix { $0 != "--" }.contains { $0 == "--help" || $0 == "-h" }
      self = wantsHelp ? .help(command) : .run(command, try Arguments(words.dropFirst(), for: command))
    }
  }
}
