import LaunchHost
import LaunchIngest
import LaunchOutput
import LaunchStore
import LaunchSystem

extension Command {
  static let serve = Command(
    name: "serve", summary: "Collect from many senders over a Unix socket.",
    discussion: """
      Each connection is an input of its own. An answered event is on disk, and sending it again is harmless. Ctrl-C
      or SIGTERM stores what has arrived and removes the socket.
      """,
    flags: [.socket, .db] + Flag.labelling + Flag.redacting + [.strict, .follow],
    examples: ["launchdb serve --socket /tmp/launchdb.sock --run nightly"]
  ) { arguments in
    var options = try arguments.inputOptions()
    options.source = "socket"
    let stop = try StopRequest()
    WaitWatcher.shared.honour(stop)
    let socket = try SocketFile(path: arguments.socketPath())
    let store = try Store(path: arguments.databasePath)
    defer { store.close() }
    let server = try Server(on: socket, store: store, options: options, stop: stop)
    if arguments.has(.follow) {
      let zone = try arguments.zone() ?? .utc
      // A server goes on storing when nobody reads what it prints.
      server.onLaunch = { launch, sender in
        try? Terminal.write("\(launch.line(in: zone))  from \(sender.forTerminal)\n")
      }
      server.onNews = { Terminal.say([$0]) }
    }
    WaitWatcher.shared.honour(stop, holdingInput: true)
    Terminal.say(["Listening on \(socket.path), and storing in \(arguments.databasePath)."])
    let (summary, failure) = try server.run()
    Terminal.say([summary.headline] + (summary.reading.lines > 0 ? summary.notes : []))
    return Terminal.report(failure.map { [$0] } ?? [])
  }
}
