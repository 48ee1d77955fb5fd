import Foundation
import LaunchHost
import LaunchModel
import LaunchSystem
import LaunchText

/// A small file that the user wrote, or `-` for stdin.
enum TextFile {
  static func bytes(at path: String, atMost limit: Int) throws -> [UInt8] {
    guard try path == "-" || FileInfo(path: path) != nil else { throw Failure(.missing, "\(path): no such file.") }
    let file = try path == "-" ? Descriptor.standardInput : Descriptor(path: path, .read)
    var bytes: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    while bytes.count < limit, let count = try file.read(into: &buffer), count > 0 { bytes += buffer.prefix(count) }
    return bytes
  }

  private static func text(at path: String) throws -> String {
    let bytes = try bytes(at: path, atMost: .max)
    guard let text = String(data: Data(bytes), encoding: .utf8), !text.contains("\0") else {
      throw Failure(.badInput, "\(path) isn't UTF-8 text. Save it as UTF-8.")
    }
    return String(text.trimmingPrefix("\u{feff}"))
  }

  static func lines(at path: String) throws -> [String] {
    try text(at: path).split(whereSeparator: \.isNewline).map { $0.trimmingCharacters(in: .whitespaces) }
  }
}
