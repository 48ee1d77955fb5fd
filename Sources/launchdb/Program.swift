import LaunchIngest
import LaunchModel
import LaunchStore
import LaunchSystem
import LaunchText

enum Program {
  static let version = "1.3.0"

  /// The one table that drives parsing, help, completions and the command reference. The everyday commands come first.
  static let groups: [(title: String, commands: [Command])] = [
    ("EVERYDAY", [.ingest, .health, .report, .list, .show, .sql]),
    ("MEASURE IN A SIMULATOR", [.drive, .ab, .watch]),
    ("FIND REGRESSIONS", [.compare, .trend, .check, .links]),
    ("LOOK CLOSER", [.phases, .metrickit, .tracking, .sequences]),
    ("COLLECT", [.serve, .send, .rules, .rejects]),
    ("MAINTAIN", [.status, .prune, .backup, .merge, .export, .completions, .help]),
  ]
  static let commands = groups.flatMap(\.commands)

  static func run(_ words: [String]) -> ExitCode {
    defer { pointOutSecrets() }
    do {
      switch try Invocation(words) {
      case .version: try Terminal.write("launchdb \(version)\n")
      case .help(let command): try Terminal.write(command.map(Help.text(for:)) ?? Help.overview)
      case .run(let command, let arguments): return try command.run(arguments)
      }
      return .success
    } catch let error as SystemError where error.isBrokenPipe {
      // Whoever was reading, such as `head`, has all that they wanted.
      return .success
    } catch is CancellationError {
      return .interrupted
    } catch {
      return Terminal.report([Failure(error)])
    }
  }

  private static func pointOutSecrets() {
    for name in StoreActivity.shared.takeDatabasesWithSecrets() {
      let command = ["launchdb", "prune", "--secrets", "--db", name].commandLine
      Terminal.say([
        "\(name) holds tokens, passwords or addresses that this release would have redacted. To remove them: \(command)"
      ])
    }
  }

  static func command(named name: String) throws -> Command {
    if let command = commands.first(where: { $0.name == name }) { return command }
    let suggestion = name.suggestion(among: commands.map(\.name))
    throw Failure(.usage, "\(name.quoted) isn't a command.\(suggestion) See launchdb --help.")
  }
}
