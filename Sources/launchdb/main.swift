import Foundation
import LaunchHost
import LaunchSystem

reportWriteFailuresAsErrors()
WaitWatcher.shared.start()
exit(Program.run(Array(CommandLine.arguments.dropFirst())).rawValue)
