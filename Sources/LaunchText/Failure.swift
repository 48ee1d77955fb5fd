import LaunchModel

/// Why a command can't go on, in words that say what happened, where, and what to do next.
package struct Failure: Error, CustomStringConvertible {
  package enum Kind: Sendable { case usage, badInput, missing, unavailable, storage }

  package let kind: Kind
  package let description: String

  package init(_ kind: Kind, _ description: String) {
    self.kind = kind
    self.description = description
  }
}
