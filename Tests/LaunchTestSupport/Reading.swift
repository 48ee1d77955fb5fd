import Foundation
import LaunchFormats
import LaunchHistory
import LaunchIngest
import LaunchModel
import LaunchStore

/// Some input, read in this process with no database.
struct Reading {
  let batch: Batch
  let tally: ReadingTally

  init(
    _ text: String, chunkSize: Int = .max, modified: Timestamp? = nil,
    configure: (inout InputOptions) -> Void = { _ in }
  ) {
    self.init(Array(text.utf8), chunkSize: chunkSize, modified: modified, configure: configure)
  }

  init(
    _ bytes: [UInt8], chunkSize: Int = .max, modified: Timestamp? = nil,
    configure: (inout InputOptions) -> Void = { _ in }
  ) {
    var options = InputOptions()
    options.zone = .utc
    configure(&options)
    let reader = InputReader(options: options, modified: modified)
    bytes.withBytes { all in
      for start in stride(from: 0, to: all.count, by: chunkSize) { reader.feed(all.dropFirst(start).prefix(chunkSize)) }
    }
    reader.finish()
    batch = reader.drain()
    tally = reader.tally
  }

  var events: [Event] { batch.events }
  var names: [String] { events.compactMap(\.attributes.name) }

  var launches: [Launch] { History(of: events).launches }
}

extension Launch {
  /// `push not_loaded 250`, with the outcome too unless it is `foreground`.
  var gist: String {
    let duration = durationMilliseconds.map { String(format: "%g", $0) }
    return [
      kind.route.name, kind.startState.rawValue, kind.outcome == .foreground ? nil : kind.outcome.rawValue, duration,
    ]
    .compactMap { $0 }.joined(separator: " ")
  }
}

/// 2026-03-02 09:00:00 UTC.
let nineOClock = Timestamp(microseconds: 1_772_442_000_000_000)
let evening = nineOClock + 10 * Microseconds.hour

func time(_ milliseconds: Int) -> String { (nineOClock + Int64(milliseconds) * 1000).text() }

/// JSON lines from steps such as `250 openURL url=shop://cart`, which give milliseconds, a name and other fields.
/// A step with no number is untimed.
func lifecycle(_ steps: [String], process: String = "p") -> String {
  steps.map { step in
    var words = step.split(separator: " ").map(String.init)
    let milliseconds = Int(words[0]).map { time($0) }
    if milliseconds != nil { words.removeFirst() }
    let fields = words.dropFirst().map { $0.split(separator: "=", maxSplits: 1).map(String.init) }
    return JSONObjectWriter { object in
      if !fields.contains(where: { $0[0] == "type" }) { object.add("type", "lifecycle") }
      object.add("ts", milliseconds)
      object.add("process", process)
      object.add("name", words[0])
      for field in fields { object.add(field[0], field[1]) }
    }.text + "\n"
  }.joined()
}

func lifecycle(_ steps: String..., process: String = "p") -> String { lifecycle(steps, process: process) }

/// A `launch` line whose id and time come from `number`.
func launchLine(_ number: Int, _ fields: String = #""route":"push","start_state":"cold""#) -> String {
  #"{"type":"launch","id":"n\#(number)","ts":\#(1_772_442_000 + number),\#(fields)}"# + "\n"
}

func launchLines(_ numbers: Range<Int>) -> String { numbers.map { launchLine($0) }.joined() }
