import Foundation
import LaunchSystem

extension Descriptor {
  /// Neither end is inherited by other programs.
  static func pipe() throws -> (output: Descriptor, input: Descriptor) {
    var ends: [Int32] = [0, 0]
    try systemCall("make a pipe") { Foundation.pipe(&ends) }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    return (Descriptor(ends[0], name: "a pipe"), Descriptor(ends[1], name: "a pipe"))
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// Returns once what was written is on disk.
  package func synchronize() throws {
    try systemCall("sync \(name)") { flushToDrive(number) }
  }

  /// A second descriptor of the same file, for a library that will close it.
  package func duplicate() throws -> Int32 {
    try systemCall("open \(name)") { dup(number) }
  }

  /// Raises the soft limit on open files to `count`, as far as the hard limit allows. macOS starts at 256.
  package static func raiseLimit(to count: Int) {
    var limit = rlimit()
    guard getrlimit(openFilesResource, &limit) == 0, limit.rlim_cur < rlim_t(count) else { return }
    limit.rlim_cur = min(rlim_t(count), limit.rlim_max)
    setrlimit(openFilesResource, &limit)
  }
}
