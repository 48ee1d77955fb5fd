import LaunchFormats
import LaunchHost
import LaunchStore

/// Follows files that were renamed in their folder, as log rotation does, so that their untimed events stay known.
enum Renames {
  /// Which of `paths` now has the bytes that were read from each known file that has lost them.
  static func find(of known: [KnownFile], among paths: [String]) -> [(bookmark: Bookmark, path: String)] {
    let folders = Set(paths.map(Files.folder))
    let nearby = known.filter { folders.contains(Files.folder(of: $0.bookmark.path)) }
    let displaced = nearby.filter { file in
      let now = try? FileInfo(path: file.bookmark.path)
      return now?.modifiedNanoseconds != file.modifiedNanoseconds && !isContinued(file.bookmark, at: file.bookmark.path)
        || now == nil || (now?.inode != file.inode && isReplaced(file, among: paths))
    }
    guard !displaced.isEmpty else { return [] }
    let taken = Set(nearby.map(\.bookmark.path)).subtracting(displaced.map(\.bookmark.path))
    var free = paths.filter { !taken.contains($0) }.compactMap { path in
      (try? FileInfo(path: path)).map { (path: path, info: $0) }
    }
    return displaced.compactMap { file in
      let index = free.firstIndex { isSame(file, as: $0.info, at: $0.path) && isContinued(file.bookmark, at: $0.path) }
      return index.map { (file.bookmark, free.remove(at: $0).path) }
    }
  }

  /// Whether the very file now has another name, so that the one under its old name is new whatever it holds.
  private static func isReplaced(_ file: KnownFile, among paths: [String]) -> Bool {
    file.inode != nil && paths.contains { (try? FileInfo(path: $0))?.inode == file.inode }
  }

  /// Two recordings of one scenario can have the same text, so that alone doesn't make them one file.
  private static func isSame(_ file: KnownFile, as info: FileInfo, at path: String) -> Bool {
    path != file.bookmark.path
      && (info.modifiedNanoseconds == file.modifiedNanoseconds || path.hasPrefix(file.bookmark.path)
        || (info.inode == file.inode && info.size > file.bookmark.length))
  }

  private static func isContinued(_ bookmark: Bookmark, at path: String) -> Bool {
    (try? FileVersion(of: path, bookmark: bookmark).begins(with: bookmark)) ?? false
  }
}
