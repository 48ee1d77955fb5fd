/// The system's requests to open an app, for which no launch has been seen yet. They give their route to the next launch.
struct PendingRequests {
  private static let capacity = 16

  private(set) var inputs: [LifeCycleInput] = []

  var isEmpty: Bool { inputs.isEmpty }
  /// SpringBoard's own, if it shows who asked. It gets others that open nothing.
  var routed: LifeCycleInput? { inputs.last { $0.callback == .request && $0.evidence != nil } }

  mutating func add(_ input: LifeCycleInput) {
    // A link that a prompt held up didn't cause what is asked for after it.
    if ![.request, .scenePreparing, .firstFrameBegan].contains(input.callback) { inputs = [] }
    if inputs.count == Self.capacity { inputs.removeFirst() }
    inputs.append(input)
  }

  mutating func expire(before input: LifeCycleInput) {
    inputs.removeAll {
      input.role == .background || input.index - $0.index >= Window.events
        || input.isBeyond(
          [.linkRequest, .firstFrameBegan].contains($0.callback) ? Window.link : Window.request, after: $0.time)
    }
  }

  /// A scene is also prepared for a snapshot.
  mutating func forgetPreparing() {
    inputs.removeAll { $0.callback == .scenePreparing }
  }

  /// Those that explain a launch which has come as far as `input`.
  mutating func take(for input: LifeCycleInput) -> [LifeCycleInput] {
    let wasLetThrough = routed.map { $0.evidence?.route != .direct } ?? false
    func explains(_ request: LifeCycleInput) -> Bool {
      wasLetThrough || request.callback == .firstFrameBegan || !input.isBeyond(Window.request, after: request.time)
    }
    defer { inputs.removeAll(where: explains) }
    return inputs.filter(explains)
  }

  /// What the requests show of the link that `action` delivers. The system's action names none.
  func link(deliveredBy action: LifeCycleInput) -> Evidence? {
    let links = inputs.compactMap(\.evidence).filter { $0.route != .direct }
    guard action.isFromSystem, let link = links.first(where: { $0.url != nil }) ?? links.first,
      action.callback == .openURL || (action.callback == .continueUserActivity && link.route == .universalLink)
    else { return nil }
    return link
  }

  /// Those that come directly before `index`, and so can go with it into a new life of the process.
  func carried(before index: Int) -> PendingRequests {
    var run: [LifeCycleInput] = []
    for input in inputs.reversed() where input.index == index - run.count - 1 { run.insert(input, at: 0) }
    for place in run.indices { run[place].index = place }
    return PendingRequests(inputs: run)
  }

  mutating func removeAll() {
    inputs = []
  }
}
