import Foundation
import LaunchModel
import LaunchSystem

/// A small file that the user wrote, or `-` for stdin.
enum TextFile {
  static func text(at path: String) throws -> String {
    guard try path == "-" || FileInfo(path: path) != nil else { throw Failure(.missing, "\(path): no such file.") }
    let bytes = try (path == "-" ? Descriptor.standardInput : Descriptor(path: path, .read)).readToEnd()
    guard let text = String(data: Data(bytes), encoding: .utf8), !text.contains("\0") else {
      throw Failure(.badInput, "\(path) isn't UTF-8 text. Save it as UTF-8.")
    }
    return String(text.trimmingPrefix("\u{feff}"))
  }

  static func lines(at path: String) throws -> [String] {
    try text(at: path).split(whereSeparator: \.isNewline).map { $0.trimmingCharacters(in: .whitespaces) }
  }
}
