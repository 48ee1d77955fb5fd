import LaunchModel
import LaunchText

/// An app's version as people write it. `v5.3.0` and `5.3.0 (1234)` are both 5.3.0.
package struct AppVersion: Hashable, Comparable, Sendable {
  package let name: String
  /// The numbers that it begins with, as in `5.3.0`. Empty for a name such as `dev`.
  let number: Substring

  package init(_ text: String) {
    var name = text[...]
    if name.first == "v" || name.first == "V", name.dropFirst().first?.isNumber == true { name.removeFirst() }
    if name.first?.isNumber == true, let build = name.firstIndex(where: { $0 == "(" || $0 == "+" }) {
      name = name[..<build]
      while name.last == " " { name.removeLast() }
    }
    self.name = String(name)
    let digits = name.prefix { $0.isASCII && ($0.isNumber || $0 == ".") }
    number = digits.first?.isNumber == true ? digits : ""
  }

  /// False for `5.3.0-beta.1`, `5.3b2` and `dev`.
  var isNamedAsRelease: Bool { !number.isEmpty && number == name }

  /// A pre-release comes before its release.
  package static func < (left: Self, right: Self) -> Bool {
    if left.number != right.number { return Version.precedes(String(left.number), String(right.number)) }
    return left.isNamedAsRelease == right.isNamedAsRelease
      ? Version.precedes(left.name, right.name) : right.isNamedAsRelease
  }
}
