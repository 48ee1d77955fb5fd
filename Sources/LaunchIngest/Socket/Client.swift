import LaunchHost
import LaunchModel
import LaunchStore
import LaunchSystem

/// The server's side of one connection, which is one input.
final class Client {
  /// Travels through the `Committer` with a batch, and says what to answer once that batch is on disk.
  struct Ticket: Sendable {
    let client: Int
    let tally: ReadingTally
    let wantsAnswer: Bool
    let isLast: Bool
  }

  private static let longestOutbox = 16 * 1024

  let socket: Descriptor
  private let number: Int
  private let reader: InputReader
  private unowned let committer: Committer<Ticket>
  private(set) var summary = Summary()
  private(set) var isReading = true
  /// When it last sent something, until the silence after that has been acted on.
  private(set) var lastHeard: Double?
  private var isStored = false
  private var refusal: String?
  private var outbox: ArraySlice<UInt8> = []
  /// Answers that didn't fit in the outbox of a client that isn't reading. Each gets the counts of when it is sent.
  private var owedAnswers = 0

  init(socket: Descriptor, number: Int, options: InputOptions, committer: Committer<Ticket>) {
    self.socket = socket
    self.number = number
    self.committer = committer
    reader = InputReader(options: options)
    reader.onRequest = { [unowned self] in handle($0) }
  }

  /// Its number, and whatever its hello said of it.
  var name: String {
    let options = reader.options
    let details = [options.source == "socket" ? nil : options.source, options.labels.device, options.labels.run]
      .compactMap { $0 }
    return "client \(number)"
      + (details.isEmpty ? "" : " (\(options.secrets.redact(text: details.joined(separator: ", "))))")
  }

  var hasOutput: Bool { !outbox.isEmpty }
  var isFinished: Bool { isStored && outbox.isEmpty }

  /// Reads once, and returns false if there was nothing.
  @discardableResult
  func read(using buffer: inout [UInt8]) -> Bool {
    let count: Int?
    do { count = try socket.read(into: &buffer) } catch { count = 0 }
    guard let count else { return false }
    guard count > 0 else {
      finish(cutOff: !socket.isPeerListening, answering: true)
      return false
    }
    lastHeard = steadySeconds()
    buffer.withBytes { reader.feed($0.prefix(count)) }
    if refusal != nil {
      finish(cutOff: true, answering: false)
    } else if reader.hasPendingRecords {
      submit()
    }
    return true
  }

  func noteSilence() {
    lastHeard = nil
    reader.noteSilence()
    submit()
  }

  /// Without `answering`, the client isn't told that all is stored, because it may not have sent all it has.
  func finish(cutOff: Bool, answering: Bool) {
    guard isReading else { return }
    reader.finish(cutOff: cutOff)
    isReading = false
    lastHeard = nil
    submit(wantsAnswer: answering, isLast: true)
  }

  func complete(_ ticket: Ticket, with receipt: Receipt) {
    summary.reading = ticket.tally
    summary.stored += receipt
    isStored = ticket.isLast
    if ticket.wantsAnswer { owedAnswers += 1 }
    write()
  }

  /// Sends an error in place of any further answer, and reads no more.
  func refuse(_ reason: String) {
    guard refusal == nil else { return }
    refusal = reason
    outbox += (JSONObjectWriter { $0.add("error", reason) }.text + "\n").utf8
    owedAnswers = 0
    write()
  }

  func write() {
    repeat {
      while owedAnswers > 0, refusal == nil, outbox.count < Self.longestOutbox {
        outbox += (summary.json + "\n").utf8
        owedAnswers -= 1
      }
      guard !outbox.isEmpty else { return }
      // A client that has gone has no use for answers.
      outbox = outbox.dropFirst((try? socket.send(outbox)) ?? outbox.count)
      if outbox.isEmpty { outbox = [] }
    } while outbox.isEmpty
  }

  private func handle(_ request: InputReader.Request) {
    switch request {
    case .flush:
      reader.settle()
      if refusal == nil { submit(wantsAnswer: true) }
    case .hello(let hello):
      guard reader.tally.lines == 0 else {
        return reader.reject(hello.raw, reason: "a hello must be the first line.")
      }
      do {
        reader.apply(helloOptions: try Hello.apply(hello, to: reader.options), namesSource: hello["source"] != nil)
      } catch {
        refuse(error.reason)
      }
    }
  }

  private func submit(wantsAnswer: Bool = false, isLast: Bool = false) {
    let batch = reader.drain()
    let ticket = Ticket(client: number, tally: reader.tally, wantsAnswer: wantsAnswer, isLast: isLast)
    // After a hello that can't be honoured, events would be stored with the wrong labels or times.
    committer.submit(refusal == nil ? batch : Batch(), tag: ticket)
  }
}
