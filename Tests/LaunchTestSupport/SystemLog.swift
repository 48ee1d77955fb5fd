/// Writes the lines that UIKit and SpringBoard log of an app, in the wording of `docs/system-lines.md`.
struct SystemLog {
  let layout: PrintedLayout
  var name = "Shop"
  var app = "com.example.shop"
  var pid = 4101

  init(_ layout: PrintedLayout) {
    self.layout = layout
  }

  func own(_ message: String, at time: Int) -> String { layout.line(message, at: time, process: name, pid: pid) }

  func springBoard(_ message: String, at time: Int) -> String {
    layout.line(message, at: time, process: "SpringBoard", pid: 34)
  }

  /// Changes such as `+10` and `-11`, a millisecond apart, from the set `old`.
  func reasons(_ changes: [Int], from old: Int, at time: Int) -> [String] {
    var set = old
    return changes.enumerated().map { offset, change in
      let before = set
      set ^= 1 << abs(change)
      return own(
        "Deactivation reason \(change > 0 ? "added" : "removed"): \(abs(change)); deactivation reasons: \(before) -> \(set); "
          + "animating application lifecycle event: 1", at: time + offset)
    }
  }

  func scene(at time: Int) -> String {
    own("sceneOfRecord: sceneID: sceneID:\(app)-default  persistentID: 1", at: time)
  }

  func action(_ name: String, at time: Int) -> String {
    own("[(FBSceneManager):sceneID:\(app)-default] Received action(s) in scene-update: <\(name): 0x1>", at: time)
  }

  func bootstrap(at time: Int, intent: String = "foreground-interactive") -> [String] {
    [
      springBoard("Bootstrapping app<\(app)> with intent \(intent)", at: time),
      springBoard("[app<\(app)>:\(pid)] Bootstrap success!", at: time + 5),
    ]
  }

  func request(from sender: String = "testmanagerd", at time: Int) -> String {
    springBoard("[FBSystemService][0x6d1f] Received request to open \"\(app)\" from \(sender):580.", at: time)
  }

  func ready(at time: Int) -> String {
    springBoard("[(FBSceneManager):sceneID:\(app)-default] scene content state changed: ready", at: time)
  }

  func exit(at time: Int) -> String { springBoard("[app<\(app)>:\(pid)] Process exited: <RBS| code:9>.", at: time) }

  /// The app's own lines of a start, up to coming forward.
  func starting(at time: Int) -> [String] {
    reasons([10, 11, -10], from: 0, at: time) + [scene(at: time + 4)] + reasons([5, 12, -11], from: 2048, at: time + 5)
  }

  func returning(at time: Int) -> [String] { [scene(at: time - 2)] + reasons([5, -11], from: 6144, at: time - 1) }
  func active(at time: Int) -> [String] { reasons([-12, -5], from: 4128, at: time - 1) }
  func leaving(at time: Int) -> [String] { reasons([5, 12, 11, -5], from: 0, at: time) }

  func link(_ url: String, at time: Int) -> [String] {
    [
      layout.line("Opening URL (\(url)) with \(app)", at: time, process: "CoreSimulatorBridge", pid: 35),
      action("UIOpenURLAction", at: time + 1),
    ]
  }
}
