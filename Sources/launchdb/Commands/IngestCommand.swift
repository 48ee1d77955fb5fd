import LaunchHost
import LaunchIngest
import LaunchModel
import LaunchOutput
import LaunchStore
import LaunchSystem
import LaunchText

extension Flag {
  fileprivate static let tee = Flag(name: "tee", help: "Pass the input on to stdout.")
}

extension Command {
  static let ingest = Command(
    name: "ingest", summary: "Store launches from stdin, files, folders and .gz files.",
    discussion: """
      Reads JSON events and whatever the simulator prints, with no format flag. Every line is stored, a duplicate,
      rejected with a reason, or counted as ignored. Reading a file again adds nothing twice.
      """,
    operands: .paths, flags: [.db] + Flag.labelling + Flag.redacting + [.ready, .strict, .json, .follow, .tee],
    examples: [
      #"xcrun simctl spawn booted log stream --style ndjson --predicate 'process == "Shop"' \"#,
      "  | launchdb ingest --follow",
      "launchdb ingest logs/ --run nightly --device iPhone15,2",
    ]
  ) { arguments in
    guard [Flag.json, .follow, .tee].count(where: arguments.has) <= 1 else {
      throw Failure(.usage, "--json, --follow and --tee all write to stdout, so give only one of them.")
    }
    let options = try arguments.inputOptions()
    // Mistyped paths alone leave no empty database behind.
    let listed = try InputList(paths: arguments.operands)
    Terminal.say(listed.advice)
    if listed.entries.isEmpty, !listed.failures.isEmpty { return Terminal.report(listed.failures) }
    if listed.entries.isEmpty, !listed.advice.isEmpty { return .badInput }
    let stop = try StopRequest()
    WaitWatcher.shared.honour(stop)
    let store = try Store(path: arguments.databasePath)
    defer { store.close() }
    let inputs = try InputList(paths: arguments.operands, excluding: store.file.allPaths)
    if arguments.operands.isEmpty, Descriptor.standardInput.isTerminal {
      Terminal.say(["Reading from the terminal. Paste a log, then press Ctrl-D."])
    }

    let ingest = try Ingest(into: store, options: options, stop: stop)
    WaitWatcher.shared.honour(stop, holdingInput: inputs.hasPipe)
    var outputFailures: [Failure] = []
    func echo(_ bytes: ArraySlice<UInt8>) {
      guard !ingest.isPipeUnwanted else { return }
      do { try Descriptor.standardOutput.write(bytes) } catch {
        ingest.isPipeUnwanted = true
        if (error as? SystemError)?.isBrokenPipe != true { outputFailures.append(Failure(error)) }
      }
    }
    let followZone = try arguments.zone() ?? .utc
    var progress =
      arguments.has(.tee) ? nil : ProgressLine(totalBytes: inputs.totalBytes, awaitsLaunches: arguments.has(.follow))
    if arguments.has(.follow) {
      ingest.onLaunch = { launch in
        progress?.makeWayForLaunch()
        echo(Array((launch.line(in: followZone) + "\n").utf8)[...])
      }
    }
    if arguments.has(.tee) { ingest.onChunk = echo }
    ingest.onProgress = { progress?.update(bytes: $0, lines: $1) }

    let result = ingest.run(inputs)
    progress?.clear()
    let code = try conclude(result.summary, failures: result.failures + outputFailures, arguments)
    return result.wasStopped ? .interrupted : code
  }
}
