import LaunchFormats
import LaunchModel

extension DateOrder {
  /// Reads a file for nothing but its first date that can be read only one way.
  init?(provedByFile path: String, options: InputOptions) {
    // A file that can't be read fails in the reading that counts.
    guard let source = try? ByteSource(.file(path)) else { return nil }
    let reader = InputReader(options: options)
    var buffer = [UInt8](repeating: 0, count: 1 << 18)
    while reader.dateOrder == nil, let count = try? source.read(into: &buffer), count > 0 {
      buffer.withBytes { reader.feed($0.prefix(count)) }
      _ = reader.drain()
    }
    reader.finish()
    guard let order = reader.dateOrder else { return nil }
    self = order
  }
}
