import LaunchModel

/// A line that UIKit, SpringBoard or the simulator logs about a launch.
enum SystemLine {
  /// UIKit's set of reasons why the app isn't active has changed.
  case reasons(ReasonsChange)
  /// The process names its scene.
  case scene(SceneOwner)
  /// The process was handed something to do, as the callback that would deliver it.
  case action(Callback, SceneOwner?)
  /// Apple's own timing of a start.
  case measured(milliseconds: Double)
  /// What SpringBoard or the simulator says of an app.
  case appEvent(AppEvent)
  /// The icon's app is named further on in the message, which is mostly on the next line.
  case iconTouch

  struct AppEvent {
    let callback: Callback
    let app: String
    var pid: Int?
    var route: Route?
    var url: String?
    var isInBackground = false
  }

  /// The process that logged a line. Apps log some of the same messages as SpringBoard, about the web sheets that they show.
  enum Speaker {
    case app, springBoard, simulator

    init(_ process: Bytes) {
      self = process.equals("SpringBoard") ? .springBoard : process.equals("CoreSimulatorBridge") ? .simulator : .app
    }
  }

  enum SceneOwner: Equatable {
    case app(String)
    case apple

    /// Reads `sceneID:com.example.shop-default`, whose suffix may also be a UUID.
    init?(sceneID: Bytes) {
      var id = sceneID.after("sceneID:") ?? sceneID
      if ["com.apple.", "SystemUIScene", "UIHostedScene"].contains(where: id.hasPrefix) {
        self = .apple
        return
      }
      let hasUUID = id.count > 37 && [37, 28, 23, 18, 13].allSatisfy { id[id.count - $0] == "-" }
      guard hasUUID || id.hasSuffix("-default") else { return nil }
      id = id.dropLast(hasUUID ? 37 : 8)
      guard let app = bundleID(id) else { return nil }
      self = .app(app)
    }
  }

  /// A change in UIKit's "deactivation reasons", a bit mask that it logs as the app's state changes. Three of its bits matter.
  struct ReasonsChange {
    private static let (starting, inBackground, notActive) = (10, 11, 12)

    let isAdded: Bool
    let reason: Int
    let old: Int
    let new: Int

    var beginsStart: Bool { isAdded && reason == Self.starting }

    var callbacks: [Callback] {
      func had(_ reason: Int) -> Bool { old & (1 << reason) != 0 }
      let first: Callback? =
        switch (isAdded, reason) {
        case (true, Self.starting): .uikitInit
        case (false, Self.starting): .didFinishLaunching
        case _ where had(Self.starting): .uikitStarting
        case (false, Self.inBackground): .willEnterForeground
        case (true, Self.inBackground): .didEnterBackground
        case (true, Self.notActive) where !had(Self.inBackground): .willResignActive
        default: nil
        }
      return [first, new == 0 ? .didBecomeActive : nil].compactMap { $0 }
    }
  }

  /// Reads `com.example.shop`, less any `(UUID)` after it.
  static func bundleID(_ text: Bytes) -> String? {
    var cursor = Cursor(text)
    let id = cursor.take { $0.isAlphanumeric || $0.isOne(of: ".-_") }
    return (1...255).contains(id.count) ? id.string : nil
  }
}
