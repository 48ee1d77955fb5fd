import LaunchModel

/// Every printed form of every callback, made from `Callback.signatures`.
struct SpellingTable: Sendable {
  struct Match {
    let callback: Callback
    let isScene: Bool
    /// Whether the spelling itself says whose callback it is, as `sceneDidBecomeActive` does.
    let namesOwner: Bool
    var isFromAppDelegate = false
  }

  /// The forms that count in console text.
  let printed: KeywordTable<Match>
  /// Those, and the short names that are too ordinary to look for in text.
  let names: KeywordTable<Match>
  /// For each first letter, a bit for each length that a form's first word can have. It spares most words a lookup.
  private let lengths: SIMD32<UInt64>
  /// For each first letter, a bit for each second letter of the names that can be spelled in words.
  private let secondLetters: SIMD32<UInt32>

  /// Without its owner, each of these could be anybody's method.
  private static let tooOrdinary: Set = [
    "open", "continue", "handle", "handleOpen", "handlerFor", "didReceive", "didReceiveResponse", "didUpdate",
    "didRegister", "willPresent", "DidDisconnect", "WillConnect", "didVisit",
  ]
  private static let sceneOnly: Set<Callback> = [
    .configurationForConnecting, .sceneWillConnect, .sceneDidDisconnect, .openURLContexts, .onOpenURL,
    .windowSceneDidUpdate, .stateRestorationActivity, .restoreInteractionState,
  ]

  init() {
    var forms: [(parts: [String], match: Match)] = []
    for callback in Callback.allCases {
      func add(_ parts: [String], owner: String?) {
        let isScene = Self.sceneOnly.contains(callback) || owner?.lowercased().contains("scene") == true
        forms.append((parts, Match(callback: callback, isScene: isScene, namesOwner: owner != nil)))
      }
      for signature in callback.signatures {
        let (owner, parts) = Self.split(signature)
        for length in 1...parts.count {
          let name = Array(parts.prefix(length))
          if !Self.tooOrdinary.contains(parts[0]) || length > 1 { add(name, owner: nil) }
          for spelling in owner.map(Self.spellings(ofOwner:)) ?? [] { add([spelling] + name, owner: spelling) }
        }
        if let owner, parts[0].hasPrefix(callback.rawValue) { add([owner, callback.rawValue], owner: owner) }
      }
      if !callback.signatures.isEmpty, callback != .backgroundTask, !Self.tooOrdinary.contains(callback.rawValue) {
        add([callback.rawValue], owner: nil)
      }
    }
    // Observers are named for the notification: `didBecomeActiveNotification`, `UIApplicationDidBecomeActive`.
    forms += forms.filter { $0.parts.count <= 2 && !$0.parts.joined().hasSuffix("Receive") }.map { form in
      (form.parts.dropLast() + [form.parts[form.parts.count - 1] + "Notification"], form.match)
    }

    for index in forms.indices where forms[index].parts.joined() == "applicationWillEnterForeground" {
      forms[index].match.isFromAppDelegate = true
    }

    var lengths = SIMD32<UInt64>()
    for form in forms {
      var word = ""
      for part in form.parts {
        word += part
        lengths[Int(word.withBytes { $0[0] } & 31)] |= 1 << min(word.utf8.count, 63)
      }
    }
    self.lengths = lengths
    let entries = forms.map { ($0.parts.joined(), $0.match) }
    let inWords = entries.filter { Spelling.spelledInWords.contains($1.callback) }.map(\.0) + Spelling.dotNetNames.keys
    secondLetters = inWords.reduce(into: SIMD32()) { bits, name in
      name.withBytes { bits[Int($0[0] & 31)] |= 1 << UInt32($0[1] & 31) }
    }
    printed = KeywordTable(entries)
    names = KeywordTable(
      entries
        + Callback.allCases.filter { !$0.isLoggedOnlyBySystem && $0 != .ready }.map {
          ($0.rawValue, Match(callback: $0, isScene: false, namesOwner: false))
        })
  }

  @inline(__always)
  func mayBegin(_ word: Bytes) -> Bool {
    lengths[Int(word[0] & 31)] & (1 &<< UInt64(truncatingIfNeeded: min(word.count, 63))) != 0
  }

  @inline(__always)
  func mayBeginInWords(_ word: Bytes) -> Bool {
    word.count == 1 || secondLetters[Int(word[0] & 31)] >> UInt32(word[1] & 31) & 1 == 1
  }

  /// Separates who is called from what: `applicationDidBecomeActive` is `application` and `DidBecomeActive`.
  private static func split(_ signature: String) -> (owner: String?, parts: [String]) {
    let owners = [
      "application", "scene", "UIScene", "windowScene", "userNotificationCenter", "locationManager", "centralManager",
      "peripheralManager",
    ]
    let owner = owners.first(where: signature.hasPrefix)
    return (owner, signature.dropFirst(owner?.count ?? 0).split(separator: ":").map(String.init))
  }

  private static func spellings(ofOwner owner: String) -> [String] {
    switch owner {
    case "application": ["application", "UIApplication", "app"]
    case "scene": ["scene", "UIScene"]
    default: [owner]
    }
  }
}
