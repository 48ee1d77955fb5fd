import Foundation
import LaunchSystem

/// A program that this one runs, with its output in pipes that never block.
package final class ChildProcess {
  package let output: Descriptor
  package let errors: Descriptor
  private let pid: pid_t
  private var status: Int32?

  /// `arguments` begin with the program, which is looked for on `PATH`. No shell sees them.
  fileprivate init(_ arguments: [String], environment: [String: String], input: Descriptor, group: pid_t) throws {
    let pipes = [try Descriptor.pipe(), try Descriptor.pipe()]
    var (attributes, actions) = blankSpawnSettings()
    posix_spawnattr_init(&attributes)
    posix_spawn_file_actions_init(&actions)
    let words = arguments.map { strdup($0) }
    let variables = environment.map { strdup("\($0)=\($1)") }
    defer {
      posix_spawnattr_destroy(&attributes)
      posix_spawn_file_actions_destroy(&actions)
      for text in words + variables { free(text) }
    }
    for (source, target) in zip([input] + pipes.map(\.input), [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO]) {
      posix_spawn_file_actions_adddup2(&actions, source.number, target)
    }
    // This process ignores SIGPIPE, which a child would inherit.
    var none = sigset_t()
    var all = sigset_t()
    sigemptyset(&none)
    sigfillset(&all)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setpgroup(&attributes, group)
    posix_spawnattr_setflags(
      &attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP))
    var pid: pid_t = 0
    let code = withExtendedLifetime((pipes, input)) {
      posix_spawnp(&pid, arguments[0], &actions, &attributes, words + [nil], variables + [nil])
    }
    guard code == 0 else { throw SystemError(code: code, action: "run \(arguments[0])") }
    self.pid = pid
    output = pipes[0].output
    errors = pipes[1].output
    try output.makeNonBlocking()
    try errors.makeNonBlocking()
  }

  /// Nil while it runs. For one that a signal ended, it is what a shell would give.
  package var exitCode: Int32? {
    var found: Int32 = 0
    if status == nil, waitpid(pid, &found, WNOHANG) == pid { status = found }
    return status.map { $0 & 0x7f == 0 ? $0 >> 8 & 0xff : 128 + $0 & 0x7f }
  }

  /// Asks it to end, and after a second makes it.
  package func stop() {
    for signal in [SIGTERM, SIGKILL] where exitCode == nil {
      kill(pid, signal)
      let deadline = steadySeconds() + 1
      while exitCode == nil, steadySeconds() < deadline { usleep(5000) }
    }
  }

  fileprivate var group: pid_t { pid }
}

/// Children that don't outlive this process, even if it is killed.
///
/// They share a process group, which also keeps a terminal's Ctrl-C from them. Its leader waits on a pipe that only
/// this process holds open, and ends the whole group when that closes.
package final class ProcessGroup {
  private let leader: ChildProcess
  private let lifeline: Descriptor

  /// A word for the arguments of a process that something else starts for us, as a simulator does. It is ended too.
  package let mark = "launchdb-" + UUID().uuidString

  package init() throws {
    let pipe = try Descriptor.pipe()
    let script = "trap '' TERM; read _; kill -TERM 0; /usr/bin/pkill -f \"$MARK\"; /bin/sleep 1; kill -KILL 0"
    leader = try ChildProcess(["/bin/sh", "-c", script], environment: ["MARK": mark], input: pipe.output, group: 0)
    lifeline = pipe.input
  }

  deinit {
    let sweep = try? run(["/usr/bin/pkill", "-f", mark], environment: [:])
    let deadline = steadySeconds() + 1
    while let sweep, sweep.exitCode == nil, steadySeconds() < deadline { usleep(5000) }
    killpg(leader.group, SIGKILL)
    leader.stop()
  }

  package func run(_ arguments: [String], environment: [String: String]) throws -> ChildProcess {
    try ChildProcess(
      arguments, environment: environment, input: Descriptor(path: "/dev/null", .read), group: leader.group)
  }
}
