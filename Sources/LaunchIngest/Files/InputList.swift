import Foundation
import LaunchHost
import LaunchModel
import LaunchSystem
import LaunchText

/// Expands the paths on the command line into a list of inputs.
package struct InputList {
  package enum Entry {
    case standardInput
    case file(String)
  }

  package private(set) var entries: [Entry] = []
  /// The paths that couldn't be listed. The others are read all the same.
  package private(set) var failures: [Failure] = []
  /// What to do about the paths that were passed over.
  package private(set) var advice: [String] = []
  /// The size of all the files, for showing progress.
  package private(set) var totalBytes: Int64 = 0
  /// Whether any input can be read only once.
  package private(set) var hasPipe = false
  private let excluded: Set<FileInfo.Identity>
  private var visitedFolders: Set<FileInfo.Identity> = []

  /// No path, or `-`, is stdin. A folder is all the files under it in order of name, less hidden ones.
  ///
  /// The database's own files are never opened: closing any descriptor of a file drops SQLite's locks on it.
  package init(paths: [String], excluding databaseFiles: [String] = []) throws {
    excluded = Set(try databaseFiles.compactMap { try FileInfo(path: $0)?.identity })
    for path in paths.isEmpty ? ["-"] : paths {
      if path == "-" { hasPipe = true }
      if path == "-" { entries.append(.standardInput) } else { add(path, isNamed: true) }
    }
  }

  private mutating func add(_ path: String, isNamed: Bool) {
    do {
      guard let info = try FileInfo(path: path) else { throw Failure(.missing, "\(path): no such file or folder.") }
      if excluded.contains(info.identity) {
        if isNamed { throw Failure(.usage, "\(path) is the database itself, not a log.") }
      } else if info.kind == .folder, URL(fileURLWithPath: path).pathExtension == "xcresult" {
        let command = ["xcrun", "xcresulttool", "get", "test-results", "metrics", "--path", path].commandLine
        advice.append("\(path) is a result bundle, which only Xcode can read. Run: \(command) | launchdb ingest")
      } else if info.kind == .folder {
        guard visitedFolders.insert(info.identity).inserted else { return }
        let names = try FileManager.default.contentsOfDirectory(atPath: path).filter { !$0.hasPrefix(".") }
        for name in names.sorted(by: Version.precedes) {
          add(path + (path.hasSuffix("/") ? "" : "/") + name, isNamed: false)
        }
      } else if info.kind == .regular || isNamed {
        entries.append(.file(path))
        totalBytes += info.size
        if info.kind != .regular { hasPipe = true }
      }
    } catch let failure as Failure {
      failures.append(failure)
    } catch {
      failures.append(Failure(.storage, "can't read \(path). Check its permissions."))
    }
  }
}
