import LaunchModel

/// Writes a message as each tool would print it.
enum PrintedLayout: CaseIterable {
  case nsLog, nsLogWithoutZone, logDefault, logCompact, logSyslog, logNDJSON, logJSON, xcodeMetadata
  case iDeviceSyslog, pyMobileDevice, consoleApp

  func line(_ message: String, at milliseconds: Int, process name: String = "My Shop", pid: Int = 4101) -> String {
    let clock = String(time(milliseconds).dropLast().map { $0 == "T" ? " " : $0 })
    let short = clock.dropLast(3)
    let timeOfDay = clock.dropFirst(11)
    let record = [
      #""formatString" : \#(message.json)"#, #""processImagePath" : "\/data\/\#(name).app\/\#(name)""#,
      #""timestamp" : "\#(clock)+0000""#, #""eventMessage" : \#(message.json)"#, #""processID" : \#(pid)"#,
    ]
    return switch self {
    case .nsLog: "\(clock)+0000 \(name)[\(pid):88001] \(message)\n"
    case .nsLogWithoutZone: "\(short) \(name)[\(pid):60b] \(message)\n"
    case .logDefault:
      "\(clock)-0000 0x1ea44    Default     0x0       \(pid)   0    \(name): (Foundation) [com.example:life] \(message)\n"
    case .logCompact: "\(short) \(pid % 2 == 0 ? "Df" : "E ") \(name)[\(pid):22c7d0] [com.example:] \(message)\n"
    case .logSyslog: "\(clock)+0000  localhost \(name)[\(pid)]: (Foundation) \(message)\n"
    case .logNDJSON: "{" + record.joined(separator: ",") + "}\n"
    case .logJSON: "},{\n  " + record.joined(separator: ",\n  ") + "\n"
    case .xcodeMetadata:
      "\(message)\nType: Notice | Timestamp: \(clock)+00:00 | Process: \(name) | Category:  | TID: 0xf700\n"
    case .iDeviceSyslog: "\u{1b}[0;37mMar  2 \(timeOfDay)\u{1b}[m \(name)(Foundation)[\(pid)] <Notice>: \(message)\n"
    case .pyMobileDevice: "\(clock) \(name){Foundation}[\(pid)] <NOTICE>: \(message)\n"
    case .consoleApp: "default\t\(timeOfDay)+0000\t\(name)\t\(message)\n"
    }
  }

  func file(_ lines: [String]) -> String {
    self == .logJSON ? "[{" + lines.joined().dropFirst(3) + "}]\n" : lines.joined()
  }
}
