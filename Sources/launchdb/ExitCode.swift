import LaunchModel
import LaunchText

/// The program's exit codes. When several apply, the highest wins.
enum ExitCode: Int32, CaseIterable, Comparable {
  case success = 0
  case failed = 1
  case tooLittleData = 2
  case usage = 64
  case badInput = 65
  case missing = 66
  case unavailable = 69
  case storage = 74
  case interrupted = 130

  init(_ failure: Failure) {
    self =
      switch failure.kind {
      case .usage: .usage
      case .badInput: .badInput
      case .missing: .missing
      case .unavailable: .unavailable
      case .storage: .storage
      }
  }

  /// For Ctrl-C. Any other error is thrown on.
  init(endedBy error: any Error) throws {
    guard error is CancellationError else { throw error }
    self = .interrupted
  }

  var meaning: String {
    switch self {
    case .success: "Fine"
    case .failed: "A gate failed: health, ab, check, compare, trend or links. Or drive dropped a scenario"
    case .tooLittleData: "compare has too little data, or ab is inconclusive"
    case .usage: "Wrong usage, or a mistake in an SQL query"
    case .badInput: "Bad input. The rest of it was stored"
    case .missing: "No such file, database, socket or launch"
    case .unavailable: "xcrun is absent or failed, or --setup failed"
    case .storage: "A storage or I/O error"
    case .interrupted: "Stopped by Ctrl-C or SIGTERM. ingest has stored all that it read"
    }
  }

  static func < (left: ExitCode, right: ExitCode) -> Bool { left.rawValue < right.rawValue }
}
