import Foundation
import Testing

/// It keeps freed memory aside, so only the plain run's figures for memory mean anything.
let isUnderAddressSanitizer = ProcessInfo.processInfo.environment["ASAN_OPTIONS"] != nil

/// A running process, whose output goes to files so that it never blocks.
final class Child {
  private let workspace: Workspace
  private let name = "." + UUID().uuidString
  private var pid: pid_t = 0
  private var input: FileHandle?
  private var status: Int32?

  /// With no `input`, the child reads from a pipe that `send` writes to.
  init(_ program: String, _ arguments: [String], in workspace: Workspace, input text: String?) throws {
    self.workspace = workspace
    signal(SIGPIPE, SIG_IGN)
    if let text { try workspace.write(name + ".in", text) } else { mkfifo(workspace.path(name + ".in"), 0o600) }
    var environment = ProcessInfo.processInfo.environment.filter { !$0.key.hasPrefix("LAUNCHDB") }
    environment["TZ"] = "UTC"
    environment["XDG_DATA_HOME"] = workspace.path("data")
    environment["PATH"] = (binary as NSString).deletingLastPathComponent + ":" + (environment["PATH"] ?? "")
    let script = "cd '\(workspace.folder)' && exec \"$@\" >\(name).out 2>\(name).err <\(name).in"
    let words = (["bash", "-c", script, "bash", program] + arguments).map { strdup($0) }
    let variables = environment.map { strdup("\($0)=\($1)") }
    defer { for text in words + variables { free(text) } }

    #if canImport(Darwin)
      var attributes: posix_spawnattr_t?
    #else
      var attributes = posix_spawnattr_t()
    #endif
    // The test runner's threads block signals, and the child must not inherit that.
    var none = sigset_t()
    var all = sigset_t()
    sigfillset(&all)
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
    try #require(posix_spawn(&pid, "/bin/bash", nil, &attributes, words + [nil], variables + [nil]) == 0)
    if text == nil { input = FileHandle(fileDescriptor: open(workspace.path(name + ".in"), O_WRONLY | O_CLOEXEC)) }
  }

  deinit {
    if status == nil { _ = try? stop(SIGKILL) }
  }

  var output: String { get throws { workspace.exists(name + ".out") ? try workspace.read(name + ".out") : "" } }
  var errors: String { get throws { workspace.exists(name + ".err") ? try workspace.read(name + ".err") : "" } }

  /// Checks the most memory that it has used so far. macOS tells only what it uses now.
  func expectPeak(underMegabytes limit: Int, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let kilobytes = try workspace.shell("grep VmHWM /proc/\(pid)/status || ps -o rss= -p \(pid)").output.filter(
      \.isNumber)
    let used = try #require(Int(kilobytes), sourceLocation: sourceLocation) / 1024
    if !isUnderAddressSanitizer { #expect(used < limit, sourceLocation: sourceLocation) }
  }

  func send(_ text: String) throws { try send(Data(text.utf8)) }
  func send(_ data: Data) throws { try input?.write(contentsOf: data) }

  @discardableResult
  func stop(_ signal: Int32) throws -> RunResult {
    kill(pid, signal)
    return try wait(closingInput: false)
  }

  func wait(closingInput: Bool = true) throws -> RunResult {
    if closingInput { try input.take()?.close() }
    var found: Int32 = 0
    while status == nil {
      if waitpid(pid, &found, 0) == pid || errno != EINTR { status = found }
    }
    try input.take()?.close()
    let code = status.map { $0 & 0x7f == 0 ? $0 >> 8 : -($0 & 0x7f) } ?? -1
    return RunResult(code: code, output: try output, errors: try errors)
  }
}
