import LaunchModel
import LaunchText

extension Opening.Problem {
  /// What happened, and what to do about it.
  package func advice(for scenario: Scenario) -> String {
    switch self {
    case .crashed: "the app crashed. Its report is in ~/Library/Logs/DiagnosticReports."
    case .neverActive: "the app never became active. It hung, or needs a longer --timeout."
    case .noHandler: "no app handles this link. Add its scheme to CFBundleURLTypes in the app's Info.plist."
    case .takenBy("com.apple.mobilesafari"):
      "Safari took the link. The app needs the entitlement applinks:\(scenario.url?.link?.split(separator: "/").last ?? "HOST"), "
        + "which CODE_SIGNING_ALLOWED=NO drops, and the site's apple-app-site-association must cover the path."
    case .takenBy(let app): "\(app) took the link. Remove that app from the simulator."
    case .neverReady(let text):
      "the app never logged \(text.quoted), which --ready waits for. Log it with Logger().notice or NSLog, as public text: the log leaves out print, .info and .debug."
    case .behindAlert:
      "the app came up but never became active, so a system alert is in front of it. Answer the alert or restart the "
        + "simulator, and grant permissions beforehand with --setup."
    case .neverShown where scenario.url == nil:
      "the log never showed it. Before iOS 17, the app must log its callbacks."
    case .neverShown: "the log never showed it. If a prompt is in the way, restart the simulator."
    }
  }
}
