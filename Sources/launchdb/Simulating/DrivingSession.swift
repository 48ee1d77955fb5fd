import LaunchFormats
import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchSimulator
import LaunchStore
import LaunchSystem
import LaunchText

extension Flag {
  static let url = Flag(
    name: "url", values: ["URL"], help: "Also open the app by this link. May repeat.", mayRepeat: true)
  fileprivate static let urls = Flag(
    name: "urls", values: ["FILE"], help: "Links, one to a line, with # for comments. - is stdin.", completion: .files)
  fileprivate static let argument = Flag(
    name: "arg", values: ["TEXT"], help: "An argument for the app. Write --arg=--name for one with dashes. May repeat.",
    mayRepeat: true)
  fileprivate static let environment = Flag(
    name: "env", values: ["NAME=VALUE"], help: "A variable for the app. May repeat.", mayRepeat: true)
  fileprivate static let setup = Flag(
    name: "setup", values: ["COMMAND"], help: "Runs in sh after each install, with LAUNCHDB_UDID and LAUNCHDB_APP set.")
  static let replace = Flag(name: "replace", help: "Allow removing the app that is on the simulator, with its data.")

  static func from(default origins: String) -> Flag {
    Flag(
      name: "from", values: ["STATE,..."],
      help:
        "cold, backgrounded, fresh for a new install, or with ab update for an install over the base. Default: \(origins).",
      completion: .list(Scenario.Origin.allCases.map(\.rawValue)), mayRepeat: true)
  }

  static let driving = [urls, argument, environment, setup, replace] + simulating
}

extension Arguments {
  func scenarios(defaultOrigins: [Scenario.Origin]) throws -> [Scenario] {
    let origins: [Scenario.Origin] = try list(.from(default: "")).map { name in
      if let origin = Scenario.Origin(rawValue: name.lowercased()) { return origin }
      switch StartState.spellings[name] {
      case .notLoaded: return .cold
      case .backgrounded: return .backgrounded
      default: throw Failure(.usage, "--from takes cold, backgrounded, fresh and update, not \(name.quoted).")
      }
    }
    let listed = try self[.urls].map { try TextFile.lines(at: $0) } ?? []
    return try Scenario.all(
      urls: all(.url)
        + listed.filter { !$0.isEmpty && !$0.hasPrefix("#") }.map {
          String($0.split(separator: " #")[0]).withBytes(\.trimmed.string)
        },
      from: origins.isEmpty ? defaultOrigins : origins, secrets: inputOptions().secrets)
  }
}

/// What `drive` and `ab` share: a driver, a line of progress, and a database for its openings.
final class DrivingSession {
  let driver: Driver
  /// Shown on a terminal while anything is waited for.
  var status = "Waiting for the log"
  private(set) var launches: [EventKey: Launch] = [:]
  private(set) var rejects = 0
  private let session: SimulatorSession
  private let store: Store?
  private let keptNames: [String]
  private var progress = ProgressLine()

  init(_ app: AppBundle, in session: SimulatorSession, scenarios: [Scenario], arguments: Arguments) throws {
    var settings = Driver.Settings()
    settings.arguments = arguments.all(.argument)
    settings.environment = Dictionary(try arguments.pairs(.environment)) { $1 }
    settings.setup = arguments[.setup]
    settings.timeout = session.timeout
    settings.readyText = arguments[.ready]
    self.session = session
    keptNames = arguments.list(.keepParam)
    driver = Driver(app, on: session.device, settings: settings)
    store = session.live == nil ? nil : try Store(path: arguments.databasePath)
    session.live?.onTick = { [weak self] in self?.showStatus() }
    session.warnIfDebug(app)
    if !settings.arguments.isEmpty, scenarios.contains(where: { $0.url != nil }) {
      Terminal.say(["--arg can't reach a start by link. --env can."])
    }
  }

  /// Runs `body`, and then puts the simulator back. Returns the error that ended it, since what was measured still counts.
  func run(_ body: () throws -> Void) -> (any Error)? {
    defer {
      progress?.clear()
      if driver.repeatedOpenings > 0 {
        say("The simulator missed \(driver.repeatedOpenings.counting("opening")), and launchdb tried again.")
      }
      session.device.restore()
      store?.close()
    }
    do { try body() } catch { return error }
    return nil
  }

  func say(_ line: String) {
    progress?.clear()
    Terminal.say([line])
  }

  func store(_ opening: Opening) throws {
    rejects += opening.log.rejects.count
    var batch = opening.batch
    batch.keptNames = keptNames
    for change in try store?.write({ try $0.store(batch, listingChanges: true) }).changes ?? [] {
      switch change {
      case .stored(let launch, _): launches[launch.key] = launch
      case .removed(let key): launches[key] = nil
      }
    }
  }

  private func showStatus() { progress?.show(String(status.prefix(100))) }
}

extension SimulatorSession {
  /// For a run that has to uninstall the app. Returns whether it is there.
  @discardableResult
  func requireLeave(toRemove bundleID: String, _ arguments: Arguments) throws -> Bool {
    let isThere = try device.installedApp(bundleID) != nil
    guard isThere, !arguments.has(.replace) else { return isThere }
    throw Failure(
      .usage, "\(bundleID) is on \(name), and this would remove it with its data. Allow that with --replace.")
  }
}

extension Scenario {
  var storedName: ScenarioName { ScenarioName(name, from: startState) }
}

extension Double {
  /// For a number of seconds.
  var asTimeLeft: String { self < 90 ? "\(Int(max(self, 0))) s" : "\(Int(min(self / 60, 1e6).rounded())) min" }
}
