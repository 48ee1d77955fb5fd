/// The fields that say where an event came from: its app, OS, device and run.
package enum Label: String, CaseIterable, Sendable {
  case app
  case appVersion = "app_version"
  case os
  case osVersion = "os_version"
  case device
  case run

  fileprivate var bit: UInt8 {
    switch self {
    case .app: 1
    case .appVersion: 2
    case .os: 4
    case .osVersion: 8
    case .device: 16
    case .run: 32
    }
  }

  package init?(keyword: Keyword) {
    guard let label = Self.spellings[keyword] else { return nil }
    self = label
  }

  private static let spellings = KeywordTable<Label>()
  package static let allCases: [Label] = [.app, .appVersion, .os, .osVersion, .device, .run]
}

/// A value, or none, for each label.
package struct Labels: Equatable, Fingerprinted {
  package var app: String?
  package var appVersion: String?
  package var os: String?
  package var osVersion: String?
  package var device: String?
  package var run: String?
  /// A bit for each label that a flag or a console prefix filled in. Anything that an event of the same process says
  /// outranks those.
  package var defaulted: UInt8 = 0
  /// What the system's lines call the app. It becomes the `app` of a process that logs no callbacks of its own.
  package var bundleID: String?

  package init() {}

  package subscript(label: Label) -> String? {
    get {
      switch label {
      case .app: app
      case .appVersion: appVersion
      case .os: os
      case .osVersion: osVersion
      case .device: device
      case .run: run
      }
    }
    set {
      switch label {
      case .app: app = newValue
      case .appVersion: appVersion = newValue
      case .os: os = newValue
      case .osVersion: osVersion = newValue
      case .device: device = newValue
      case .run: run = newValue
      }
    }
  }

  /// Sets a label from text as people type it.
  package mutating func set(_ label: Label, to text: Bytes) {
    let text = text.trimmed
    self[label] = text.isEmpty ? nil : label == .osVersion ? Version.asIdentified(text) : text.string
  }

  package var weight: Int { byteCount(of: app, appVersion, os, osVersion) + byteCount(of: device, run, bundleID) }

  package func isDefaulted(_ label: Label) -> Bool { defaulted & label.bit != 0 }
  package func says(_ label: Label) -> Bool { !isDefaulted(label) && self[label] != nil }

  /// Gives `label` a default, unless an event said something else.
  package mutating func setDefault(_ label: Label, to value: String?) {
    guard let value, !says(label) else { return }
    self[label] = value
    defaulted |= label.bit
  }

  /// Fills in the labels that have no value yet.
  package mutating func addDefaults(from other: borrowing Labels) {
    for label in Label.allCases where self[label] == nil { setDefault(label, to: other[label]) }
  }

  /// Takes over what `other` says, where this says nothing itself.
  package mutating func learn(from other: borrowing Labels) {
    for label in Label.allCases where other.says(label) && !says(label) {
      self[label] = other[label]
      defaulted &= ~label.bit
    }
    if bundleID == nil { bundleID = other.bundleID }
  }

  /// Makes these the labels of a launch, given all that its process's life said.
  package mutating func complete(from life: borrowing Labels) {
    learn(from: life)
    setDefault(.app, to: bundleID.take())
  }

  /// Lets a default count as said, so that it carries over to the whole process.
  package mutating func confirm(_ label: Label) {
    defaulted &= ~label.bit
  }

  package var fingerprint: Int64 {
    var fingerprint = Fingerprint()
    for label in Label.allCases { fingerprint.add(self[label]) }
    fingerprint.add(Int64(defaulted))
    fingerprint.add(bundleID)
    return fingerprint.value
  }
}

extension String {
  /// Whether it has the form of `com.example.shop`, as opposed to an app's name.
  package var isBundleID: Bool { split(separator: ".").count > 1 && !contains(" ") && first?.isLowercase == true }
}
