import Foundation
import Testing

let repository = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized.path
let binary = ProcessInfo.processInfo.environment["LAUNCHDB_BINARY"] ?? repository + "/.build/debug/launchdb"

/// A folder of a test's own, in which it runs the real binary. The database is `launches.db` in it.
final class Workspace: Sendable {
  /// Under /tmp, because a socket's path must be short.
  let folder = "/tmp/launchdb-test-" + UUID().uuidString.prefix(13)

  init() throws {
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
  }

  deinit {
    try? FileManager.default.removeItem(atPath: folder)
  }

  func path(_ name: String) -> String { folder + "/" + name }
  func exists(_ name: String) -> Bool { FileManager.default.fileExists(atPath: path(name)) }
  func data(_ name: String) throws -> Data { try Data(contentsOf: URL(fileURLWithPath: path(name))) }
  func read(_ name: String) throws -> String { String(decoding: try data(name), as: UTF8.self) }
  func write(_ name: String, _ text: String) throws { try Data(text.utf8).write(to: URL(fileURLWithPath: path(name))) }

  func permissions(_ name: String) throws -> Int? {
    try FileManager.default.attributesOfItem(atPath: path(name))[.posixPermissions] as? Int
  }

  @discardableResult
  func run(_ arguments: String..., input: String = "") throws -> RunResult {
    try Child(binary, arguments, in: self, input: input).wait()
  }

  /// Runs a shell script, in which `launchdb` is the binary.
  @discardableResult
  func shell(_ script: String) throws -> RunResult {
    try Child("/bin/bash", ["-c", script], in: self, input: "").wait()
  }

  /// Starts the binary with a pipe for its input.
  func start(_ arguments: String...) throws -> Child { try Child(binary, arguments, in: self, input: nil) }

  /// Starts a server on the socket `s`, and waits until it listens.
  func serve(_ arguments: String...) throws -> Child {
    let server = try Child(binary, ["serve", "--socket", path("s")] + arguments, in: self, input: "")
    try eventually { try server.errors.contains("Listening") }
    return server
  }

  /// The rows of a query, as CSV lines.
  func rows(_ sql: String, db: String = "launches.db") throws -> [String] {
    let outcome = try run("sql", "--db", db, "--format", "csv", sql)
    guard outcome.code == 0 else { throw QueryFailure(description: outcome.errors) }
    return Array(outcome.lines.dropFirst())
  }

  func count(_ source: String) throws -> Int? { try rows("select count(*) from \(source)").first.flatMap { Int($0) } }
}

struct QueryFailure: Error, CustomStringConvertible {
  let description: String
}

struct RunResult {
  /// The exit code, or minus the signal that ended the process.
  let code: Int32
  let output: String
  let errors: String

  var lines: [String] { output.split(separator: "\n").map(String.init) }

  func json<T: Decodable>(_ type: T.Type = T.self) throws -> T {
    try JSONDecoder().decode(type, from: Data(output.utf8))
  }
}
