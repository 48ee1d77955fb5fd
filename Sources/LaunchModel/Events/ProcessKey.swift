/// One run of an app, or several in turn where the input can't tell them apart.
package struct ProcessKey: Hashable, Fingerprinted {
  /// The `process` field, or `Shop[4101]` from a console line.
  package var name: String
  /// Keeps apart the processes of inputs with different `--device` or `--run`. Empty when neither was given.
  package var scope: String

  package init(name: String, scope: String = "") {
    self.name = name
    self.scope = scope
  }

  /// The number in `Shop[4101]`.
  package var pid: Int? {
    guard name.hasSuffix("]"), let bracket = name.lastIndex(of: "[") else { return nil }
    return Int(name[bracket...].dropFirst().dropLast())
  }

  package var weight: Int { byteCount(of: name, scope) }

  package var fingerprint: Int64 {
    var fingerprint = Fingerprint()
    fingerprint.add(name)
    fingerprint.add(scope)
    return fingerprint.value
  }
}
