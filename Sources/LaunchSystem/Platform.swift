// Every difference between Linux's and Apple's system calls that LaunchDBKit meets is in this file.

#if canImport(Darwin)
  import Darwin

  let streamSocketType = SOCK_STREAM
  let quietSendFlags: Int32 = 0

  /// Makes writing to a closed socket an error instead of a SIGPIPE, without touching the process's handlers.
  package func silenceBrokenPipe(onSocket socket: Int32) {
    var on: Int32 = 1
    setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &on, socklen_t(MemoryLayout<Int32>.size))
  }

  /// Runs a write to any descriptor so that a closed pipe is an error instead of a SIGPIPE.
  func silencingBrokenPipe(on descriptor: Int32, _ write: () throws -> Void) rethrows {
    // The flag is the open file's, which the host app shares, so it is put back.
    let usual = fcntl(descriptor, F_GETNOSIGPIPE)
    _ = fcntl(descriptor, F_SETNOSIGPIPE, 1)
    defer { if usual == 0 { _ = fcntl(descriptor, F_SETNOSIGPIPE, 0) } }
    try write()
  }

  #if os(macOS)
    package let systemName = "macOS"
  #else
    package let systemName = "iOS"
  #endif

  /// When the kernel created this process, in microseconds since 1970.
  package func processStartMicroseconds() -> Int64? {
    guard let start = kernelRecordOfProcess()?.kp_proc.p_un.__p_starttime else { return nil }
    return Int64(start.tv_sec) * 1_000_000 + Int64(start.tv_usec)
  }

  package func isDebuggerAttached() -> Bool? { kernelRecordOfProcess().map { $0.kp_proc.p_flag & P_TRACED != 0 } }

  private func kernelRecordOfProcess() -> kinfo_proc? {
    var info = kinfo_proc()
    var size = MemoryLayout<kinfo_proc>.stride
    var name: [Int32] = [CTL_KERN, KERN_PROC, KERN_PROC_PID, getpid()]
    return sysctl(&name, 4, &info, &size, nil, 0) == 0 ? info : nil
  }

  /// Darwin's monotonic clock goes on counting while the device sleeps.
  let steadyClock = CLOCK_MONOTONIC
#else
  import Glibc

  let streamSocketType = Int32(SOCK_STREAM.rawValue)
  let quietSendFlags = Int32(MSG_NOSIGNAL)

  /// Linux has a flag for each call instead: `quietSendFlags`.
  package func silenceBrokenPipe(onSocket socket: Int32) {}

  /// Blocks SIGPIPE on this thread for the write, and takes any that the write raised.
  func silencingBrokenPipe(on descriptor: Int32, _ write: () throws -> Void) rethrows {
    var brokenPipe = sigset_t()
    var usual = sigset_t()
    var noWait = timespec()
    sigaddset(&brokenPipe, SIGPIPE)
    pthread_sigmask(SIG_BLOCK, &brokenPipe, &usual)
    defer {
      sigtimedwait(&brokenPipe, nil, &noWait)
      pthread_sigmask(SIG_SETMASK, &usual, nil)
    }
    try write()
  }

  package let systemName = "Linux"

  /// Linux keeps a process's start only in 10 ms ticks, which is too coarse to time a launch from.
  package func processStartMicroseconds() -> Int64? { nil }

  package func isDebuggerAttached() -> Bool? {
    let status = try? Descriptor(path: "/proc/self/status", .read).readToEnd()
    return status.map { !String(decoding: $0, as: UTF8.self).split(separator: "\n").contains("TracerPid:\t0") }
  }

  let steadyClock = CLOCK_BOOTTIME

#endif
