import CLaunchZlib
import LaunchFormats
import LaunchModel
import LaunchStore
import LaunchSystem

/// Recognises a file that was read before, so that nothing in it is stored twice.
///
/// Only a file with untimed events, or one that ends in the middle of a line, needs a checksum. For those it reads the
/// file a second time.
final class FileVersion {
  private(set) var bookmark: Bookmark
  /// What to take back of the last reading, with the first batch of this one.
  var retraction: Retraction?
  /// Where the events that are taken back began, which their replacements keep.
  private(set) var formerly: (time: Timestamp, labels: Labels)?
  private(set) var isFromOlderRelease = false
  private let entry: InputList.Entry
  private var source: ByteSource?
  private var buffer: [UInt8] = []

  init(of path: String, bookmark: Bookmark) {
    entry = .file(path)
    self.bookmark = bookmark
  }

  convenience init(of path: String, record: FileRecord, options: InputOptions, in store: Store) throws {
    self.init(of: path, bookmark: record.bookmark)
    var record = record
    while try !begins(with: record.bookmark) {
      record = try store.write { try $0.replace(record.bookmark, source: options.source) }
    }
    let old = record.bookmark
    isFromOlderRelease = old.reader < Bookmark.currentReader
    if isFromOlderRelease, try untimedLines(of: old, options: options) != store.write({ try $0.untimedLines(of: old) })
    {
      retraction = .untimedEvents(old)
      formerly = try store.write { try $0.firstUntimedEvent(of: old) }
    } else if record.isUnfinished, try advance(to: old.length + 1).length > old.length {
      retraction = .unfinished(old)
    }
  }

  /// The bookmark for having read `length` bytes. One that falls short shows that the file has changed meanwhile.
  func advance(to length: Int64) throws -> Bookmark {
    guard bookmark.length < length else { return bookmark }
    let source = try self.source ?? ByteSource(entry)
    self.source = source
    if buffer.isEmpty { buffer = [UInt8](repeating: 0, count: 1 << 18) }
    while source.offset < length, let count = try? source.read(into: &buffer, limit: Int(length - source.offset)),
      count > 0
    {
      bookmark.checksum = Int64(crc32(UInt(bookmark.checksum), buffer, UInt32(count)))
      bookmark.length = source.offset
    }
    return bookmark
  }

  func begins(with old: Bookmark) throws -> Bool {
    source = nil
    bookmark = Bookmark(path: old.path, run: old.run, fileVersion: old.fileVersion)
    let found = try advance(to: old.length)
    return found.length == old.length && found.checksum == old.checksum
  }

  /// The lines in which this release finds untimed events, of those that were read before.
  private func untimedLines(of old: Bookmark, options: InputOptions) throws -> (count: Int64, sum: Int64) {
    let source = try ByteSource(entry)
    let reader = InputReader(options: options)
    reader.read(fileVersion: old.fileVersion)
    var found: (count: Int64, sum: Int64) = (0, 0)
    func count() {
      for event in reader.drain().events
      where event.writtenClock == 0 && event.key.hash == old.fileVersion &+ Int64(event.line) {
        found = (found.count + 1, found.sum &+ Int64(event.line))
      }
    }
    while source.offset < old.length,
      let size = try? source.read(into: &buffer, limit: Int(old.length - source.offset)),
      size > 0
    {
      buffer.withBytes { reader.feed($0.prefix(size)) }
      count()
    }
    reader.finish()
    count()
    return found
  }
}
