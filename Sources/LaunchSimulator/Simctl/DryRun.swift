import LaunchModel
import LaunchText

/// Prints each command that would change something, and pretends that every opening works.
package final class DryRun: SimctlDevice {
  package let simulator: Simulator
  package var undoing: [SimctlCommand] = []
  package var log = DeviceLog()
  package private(set) var now = 0.0
  private let show: (String) -> Void

  package init(_ simulator: Simulator, showing show: @escaping (String) -> Void) {
    self.simulator = simulator
    self.show = show
  }

  @discardableResult package func run(_ command: SimctlCommand) throws -> String {
    let variables = command.environment.sorted(by: <).map { "\($0)=\([$1].commandLine) " }
    show(variables.joined() + Simctl.commandLine(command.arguments))
    if ["launch", "openurl"].contains(command.arguments[0]) { log.events.append(Self.start) }
    return ""
  }

  package func answer(to arguments: [String]) -> String? { nil }

  /// A simulator that isn't booted can't be asked.
  package func installedApp(_ bundleID: String) throws -> AppBundle? {
    simulator.isBooted ? try simulator.installedApp(bundleID) : nil
  }

  package func setUp(_ bundleID: String, with command: String) { show(["sh", "-c", command].commandLine) }

  package func restore() {
    for command in undoing.reversed() { show(Simctl.commandLine(command.arguments)) }
    undoing = []
  }

  package func waitUntilSettled() {}
  package func startLog(of builds: [AppBundle]) {}
  package func showLogCommand(for app: AppBundle) { show(Simctl.commandLine(simulator.logArguments(for: [app]))) }
  package func waitForLog(seconds: Double) { now += seconds }

  private static var start: Event {
    var event = Event(callback: .firstFramePresented)
    event.attributes.reporter = .system
    event.durationMilliseconds = 1
    return event
  }
}
