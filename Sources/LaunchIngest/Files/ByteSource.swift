import CLaunchZlib
import Foundation
import LaunchHost
import LaunchModel
import LaunchSystem
import LaunchText

/// The bytes of one input. Files are read through zlib, which unpacks `.gz` and passes anything else through.
final class ByteSource {
  let name: String
  let descriptor: Descriptor
  /// Nil for a pipe or a terminal, which is read directly: zlib would wait to fill its buffer.
  private let file: gzFile?
  /// For a regular file.
  let modified: Timestamp?
  /// How many bytes have been read, after unpacking.
  private(set) var offset: Int64 = 0

  /// With a `stop`, it doesn't go on waiting for somebody to open a named pipe, and throws `CancellationError`.
  init(_ entry: InputList.Entry, stop: StopRequest? = nil) throws {
    guard case .file(let path) = entry else {
      name = "stdin"
      descriptor = .standardInput
      file = nil
      modified = nil
      return
    }
    name = path
    if let stop, try FileInfo(path: path)?.kind == .pipe {
      descriptor = try Self.open(pipe: path, unless: stop)
    } else {
      descriptor = try Descriptor(path: path, .read)
    }
    let info = try FileInfo(of: descriptor)
    let seconds = min(max(info.modifiedSeconds, 0), Timestamp.validRange.upperBound / Microseconds.second)
    modified = info.kind == .regular ? Timestamp(microseconds: seconds * Microseconds.second) : nil
    file = info.kind == .regular ? gzdopen(try descriptor.duplicate(), "rb") : nil
    if let file { gzbuffer(file, 1 << 16) }
  }

  deinit {
    if let file { gzclose(file) }
  }

  /// Opening blocks until there is a writer, so another thread does it.
  private static func open(pipe path: String, unless stop: StopRequest) throws -> Descriptor {
    let opened = try Doorbell()
    // It is written before the bell rings, and read only after.
    nonisolated(unsafe) var result: Result<Descriptor, any Error>?
    Thread {
      result = Result { try Descriptor(path: path, .read) }
      opened.ring()
    }.start()
    guard try Poll.wait(for: [.init(opened.descriptor, read: true), stop.interest], seconds: nil)[0], let result else {
      throw CancellationError()
    }
    return try result.get()
  }

  var isRegularFile: Bool { file != nil }

  /// How far into the file on disk reading has come.
  var offsetOnDisk: Int64 { file.map { Int64(gzoffset($0)) } ?? 0 }

  /// Reads at most `limit` bytes into `buffer`. Returns the count, 0 at the end, or nil if there is nothing yet.
  func read(into buffer: inout [UInt8], limit: Int = .max) throws -> Int? {
    guard let file else { return try descriptor.read(into: &buffer, limit: limit) }
    let count = Int(gzread(file, &buffer, UInt32(min(buffer.count, limit))))
    offset += Int64(max(count, 0))
    if count > 0 { return count }
    var code = Z_OK
    let message = String(cString: gzerror(file, &code)).split(separator: ":").last ?? ""
    switch code {
    case Z_OK: return 0
    case Z_ERRNO: throw Failure(.storage, "can't read \(name):\(message).")
    default:
      let fault = code == Z_BUF_ERROR ? "cut off" : "corrupt (\(message.dropFirst()))"
      throw Failure(
        .badInput, "\(name): the gzip data is \(fault). What came before that was read. Get a whole copy, and repeat.")
    }
  }
}
