import LaunchModel
import LaunchSystem

/// Writes to stdout in large pieces.
struct BufferedOutput {
  private var buffer: [UInt8] = []

  static func writing(_ body: (inout BufferedOutput) throws -> Void) throws {
    var output = BufferedOutput()
    try body(&output)
    try Descriptor.standardOutput.write(output.buffer[...])
  }

  mutating func write(line: String) throws {
    line.withBytes { buffer += $0.buffer }
    try write("\n")
  }

  mutating func write(_ text: String) throws {
    text.withBytes { buffer += $0.buffer }
    guard buffer.count >= 1 << 16 else { return }
    try Descriptor.standardOutput.write(buffer[...])
    buffer.removeAll(keepingCapacity: true)
  }
}
