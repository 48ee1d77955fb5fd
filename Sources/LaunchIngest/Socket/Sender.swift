import LaunchHost
import LaunchModel
import LaunchSystem
import LaunchText

/// `send`: passes each input to a server over a connection of its own, and waits to hear that it is stored.
package struct Sender {
  private let path: String
  private let options: InputOptions
  private let namesZone: Bool

  /// Unless it `namesZone`, times with no zone are read in the server's.
  package init(to path: String, options: InputOptions, namesZone: Bool) throws {
    try SocketFile.checkLength(of: path)
    self.path = path
    self.options = options
    self.namesZone = namesZone
  }

  package func send(_ inputs: InputList) -> (summary: Summary, failures: [Failure]) {
    var total = Summary()
    var failures = inputs.failures
    for (index, entry) in inputs.entries.enumerated() {
      let source: ByteSource
      do { source = try ByteSource(entry) } catch {
        failures.append(Failure(error))
        continue
      }
      do {
        total += try send(source) { failures.append($0) }
      } catch {
        let failure = Failure(error)
        let unsent = inputs.entries.count - index - 1
        let rest = unsent == 0 ? "" : " Not sent: the \(unsent.counting("input")) after \(source.name)."
        failures.append(Failure(failure.kind, failure.description + rest))
        break
      }
    }
    return (total, failures)
  }

  private func send(_ source: ByteSource, onBadInput: (Failure) -> Void) throws -> Summary {
    let socket = try connect()
    var options = options
    options.source = source.name
    var outbox = Array(Hello.line(for: options, namingZone: namesZone).utf8)[...]
    var buffer = [UInt8](repeating: 0, count: 1 << 17)
    var answers = Answers()
    var isInputOver = false
    var isSent = false
    var flushes = FlushCounter()

    // Answers are read while sending, because the input may have flush lines of its own, and an error comes unasked.
    while true {
      let ready = try Poll.wait(
        for: [
          .init(socket, read: true), .init(socket, write: !outbox.isEmpty),
          .init(source.descriptor, read: outbox.isEmpty && !isInputOver),
        ],
        seconds: nil)
      if ready[0] {
        let count: Int?
        do { count = try socket.read(into: &buffer) } catch { count = 0 }
        if count == 0 { break }
        try answers.take(buffer.prefix(count ?? 0))
      } else if ready[1] {
        // If the server has gone, the next read tells why.
        outbox = outbox.dropFirst((try? socket.send(outbox)) ?? 0)
      } else if ready[2] {
        do {
          let count = try source.read(into: &buffer)
          isInputOver = count == 0
          outbox = Array(buffer.prefix(count ?? 0))[...]
          flushes.take(outbox)
        } catch let failure as Failure where failure.kind == .badInput {
          onBadInput(failure)
          isInputOver = true
        }
      }
      if isInputOver, outbox.isEmpty, !isSent { isSent = (try? socket.finishSending()) != nil }
    }
    guard isSent, answers.count > flushes.count, let summary = answers.latest else {
      throw Failure(
        .storage,
        "the server at \(path) went away before it answered, so \(source.name) may not all be stored. Send it again: "
          + "events with a time or an id are never stored twice.")
    }
    return summary
  }

  private func connect() throws -> Descriptor {
    while true {
      do {
        return try Descriptor.connect(to: path, waiting: true)
      } catch let error as SystemError where error.isRefused && SocketFile.isServed(path) {
        // On macOS, a server whose queue is full refuses instead of making us wait.
        try Poll.wait(for: [], seconds: 0.05)
      } catch let error as SystemError where error.isMissingFile || error.isRefused {
        throw Failure(
          error.isRefused ? .storage : .missing,
          "no server is listening at \(path). Start one with launchdb serve --socket \(path).")
      }
    }
  }
}

/// The lines that a server has sent.
private struct Answers {
  private(set) var count = 0
  private(set) var latest: Summary?
  private var splitter = LineSplitter()

  mutating func take(_ chunk: ArraySlice<UInt8>) throws {
    var summaries: [Summary] = []
    var refusal: String?
    Array(chunk).withBytes { bytes in
      splitter.split(bytes) { line in
        guard let answer = try? JSONScanner.parse(line.bytes) else { return }
        if let summary = Summary(answer: answer) { summaries.append(summary) }
        refusal = refusal ?? answer["error"]?.text
      }
    }
    if let refusal { throw Failure(.storage, "the server couldn't store the input: \(refusal)") }
    count += summaries.count
    latest = summaries.last ?? latest
  }
}

/// Counts the flush lines in an input, whose answers say nothing of what was sent after them.
private struct FlushCounter {
  private(set) var count = 0
  private var splitter = LineSplitter()

  mutating func take(_ chunk: ArraySlice<UInt8>) {
    var found = 0
    Array(chunk).withBytes { bytes in
      splitter.split(bytes) { line in
        if line.bytes.count < 64, (try? JSONScanner.parse(line.bytes))?["type"]?.raw.equals("flush") == true {
          found += 1
        }
      }
    }
    count += found
  }
}
