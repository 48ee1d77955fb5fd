// Every difference between Linux and macOS that only the collector meets is in this file.

#if canImport(Darwin)
  import Darwin

  /// Darwin's `fsync` stops at the drive's cache. Not every file system can do better.
  func flushToDrive(_ descriptor: Int32) -> Int32 {
    fcntl(descriptor, F_FULLFSYNC) == -1 ? fsync(descriptor) : 0
  }

  func times(of status: stat) -> (modified: timespec, changed: timespec) { (status.st_mtimespec, status.st_ctimespec) }

  let openFilesResource = RLIMIT_NOFILE

  func blankSpawnSettings() -> (posix_spawnattr_t?, posix_spawn_file_actions_t?) { (nil, nil) }

#else
  import Glibc

  func flushToDrive(_ descriptor: Int32) -> Int32 { fsync(descriptor) }

  func times(of status: stat) -> (modified: timespec, changed: timespec) { (status.st_mtim, status.st_ctim) }

  let openFilesResource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)

  func blankSpawnSettings() -> (posix_spawnattr_t, posix_spawn_file_actions_t) { (.init(), .init()) }
#endif
