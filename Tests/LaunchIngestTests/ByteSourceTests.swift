import Testing

@testable import LaunchIngest
@testable import LaunchTestSupport

@Suite struct ByteSourceTests {
  /// A chunk's size bounds the memory of its batch. The device is read directly, as stdin is, and the file through zlib.
  @Test(arguments: ["/dev/zero", repository + "/examples/launches.jsonl"])
  func everyKindOfInputKeepsToTheLimit(path: String) throws {
    var buffer = [UInt8](repeating: 0, count: 4096)
    #expect(try ByteSource(.file(path)).read(into: &buffer, limit: 10) == 10)
  }
}
