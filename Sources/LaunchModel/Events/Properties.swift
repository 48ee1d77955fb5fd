/// An event's or a launch's properties, which are the text of a JSON object.
package enum Properties {
  /// Those that say what explains a launch's time, such as how hot the phone was.
  package static let contextNames: Set = [
    "install", "first_launch", "distribution", "low_power", "thermal", "debugger",
  ]

  /// The first value of a key wins. For the context it is the last, so that an app can correct what LaunchDBKit gave.
  package static func merging(_ objects: [String]) -> String? {
    guard let first = objects.first, objects.contains(where: { $0 != first }) else { return objects.first }
    var values: [String: String] = [:]
    for object in objects {
      object.withBytes { text in
        for (key, value) in (try? JSONScanner.parse(text))?.members ?? []
        where values[key.text] == nil || contextNames.contains(key.text) {
          values[key.text] = value.minified { $0 }
        }
      }
    }
    return JSONObjectWriter { for (key, json) in values.sorted(by: <) { $0.add(key, json: json) } }.text
  }
}
