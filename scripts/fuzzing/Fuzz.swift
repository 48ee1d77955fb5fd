import LaunchFormats
import LaunchIngest
import LaunchModel

/// libFuzzer's entry point. Every input goes to the JSON reader, the time parser and the whole input reader.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let input = Bytes(UnsafeBufferPointer(start: start, count: count))
  fuzzJSON(input)
  fuzzTime(input.prefix(input.firstIndex(of: "\n") ?? count))
  fuzzReader(input)
  return 0
}

/// What is read can be written, and reads back the same.
private func fuzzJSON(_ input: Bytes) {
  guard let text = (try? JSONScanner.parse(input))?.minified(transform: { $0 }) else { return }
  precondition(text.withBytes { (try? JSONScanner.parse($0))?.minified { $0 } } == text)
}

private func fuzzTime(_ input: Bytes) {
  guard let instant = WrittenTime(input)?.instant else { return }
  precondition(instant.text().withBytes(WrittenTime.init)?.instant == instant)
}

/// Any input derives launches without a trap, and its events survive an export.
private func fuzzReader(_ input: Bytes) {
  let events = read(input, chunkSize: Int(input.last) + 1)
  _ = History(of: events)
  var exporter = EventExporter()
  let exported = events.map { exporter.json(of: $0) + "\n" }.joined()
  precondition(exported.withBytes { read($0, chunkSize: .max) }.map(\.key) == events.map(\.key))
}

private func read(_ input: Bytes, chunkSize: Int) -> [Event] {
  var options = InputOptions()
  options.zone = .utc
  let reader = InputReader(options: options, modified: Timestamp(microseconds: 1_772_442_000_000_000))
  for start in stride(from: 0, to: input.count, by: chunkSize) { reader.feed(input.dropFirst(start).prefix(chunkSize)) }
  reader.finish()
  return reader.drain().events
}
